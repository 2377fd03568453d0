# Shellac's shell integration for PowerShell 7: OSC 633 marks around every
# prompt and command. To install it, put this anywhere in $PROFILE:
#
#     shellac script pwsh | Out-String | Invoke-Expression
#
# The host calls `prompt` and `PSConsoleHostReadLine` by name, and an alias wins
# over a function. So two aliases lead here, and the functions stay the user's,
# to read, wrap or replace at any time. No process is started.
#
# The host loads PSReadLine only for an interactive shell.
if ($ExecutionContext.SessionState.LanguageMode -eq 'FullLanguage' -and
    $ExecutionContext.SessionState.InvokeProvider.Item.Exists('Function:PSConsoleHostReadLine') -and
    -not $ExecutionContext.SessionState.PSVariable.Get('global:__Shellac')) {

    $global:__Shellac = @{
        Nonce    = if ($env:SHELLAC_NONCE) { $env:SHELLAC_NONCE }
                   elseif ($env:VSCODE_NONCE) { $env:VSCODE_NONCE }
                   elseif ($ExecutionContext.SessionState.PSVariable.GetValue('global:__VSCodeState', @{})['Nonce']) { $global:__VSCodeState.Nonce }
                   else { [guid]::NewGuid().ToString() }
        Osc      = "$([char]27)]633;"
        Running  = $null  # the syntax tree of the command, from C to D
        Number   = 0      # its number in the history
        Rejected = $false # the last line was a comment or did not parse
        Drawing  = $false # the user's prompt function is running
        ExitCode = $null  # $LASTEXITCODE and $Error[0] when the command started
        Error    = $null
        Folder   = $null
        Cwd      = ''
    }
    $global:__Shellac.Marks = "$($global:__Shellac.Osc)P;ShellacNonce=$($global:__Shellac.Nonce)`a"
    $env:SHELLAC_NONCE = $null

    function global:__Shellac-Escape([string] $Text) {
        $Text = $Text.Replace('\', '\\').Replace(';', '\x3b')
        foreach ($match in [regex]::Matches($Text, '[\x00-\x1f\x7f]')) {
            $Text = $Text.Replace($match.Value, '\x' + ([int] $match.Value[0]).ToString('x2'))
        }
        $Text
    }

    # The exit code of a command after which $? is false.
    function global:__Shellac-Failure {
        $state = $global:__Shellac
        $last = Microsoft.PowerShell.Core\Get-History -Count 1
        if ($last -and $last.ExecutionStatus -eq 'Stopped') { return 130 }

        # $LASTEXITCODE outlives its command. Each native program stores a new object
        # there, even for the same number.
        $code = $ExecutionContext.SessionState.PSVariable.GetValue('global:LASTEXITCODE')
        if ($code -isnot [int] -or $code -eq 0 -or [object]::ReferenceEquals($code, $state.ExitCode)) { return 1 }

        # A program failed, but PowerShell itself may have failed after it.
        $record = if ($global:Error.Count) { $global:Error[0] }
        if ($record -is [Management.Automation.ErrorRecord] -and -not [object]::ReferenceEquals($record, $state.Error) -and
            $record.FullyQualifiedErrorId -notmatch '^(NativeCommandError|ProgramExitedWithNonZeroCode)') {
            if ($last -and $last.ExecutionStatus -eq 'Failed') { return 1 }
            $where = $record.InvocationInfo
            if ($where -and $state.Running.EndBlock -and $state.Running.EndBlock.Statements.Count) {
                $final = $state.Running.EndBlock.Statements[-1].Extent
                if ($where.ScriptLineNumber -eq $final.StartLineNumber -and $where.OffsetInLine -ge $final.StartColumnNumber) { return 1 }
            }
        }
        $code
    }

    function global:__Shellac-Prompt {
        $__succeeded = $global:?
        $__state = $global:__Shellac
        # Called by a command, a debugger or the user's own prompt, it is just the prompt.
        $__plain = $__state.Drawing -or ($__state.Running -and ($NestedPromptLevel -or $MyInvocation.HistoryId -eq $__state.Number))

        if (-not $__plain) {
            $__marks = ''
            if ($__state.Running) {
                $__marks = $__state.Marks + $__state.Osc + 'D;' + $(if ($__succeeded) { 0 } else { __Shellac-Failure }) + "`a"
            }
            elseif ($__state.Rejected) {
                # Tell a waiting client that nothing ran.
                $__marks = $__state.Osc + 'E;;' + $__state.Nonce + "`a" + $__state.Osc + "C`a" + $__state.Marks + $__state.Osc + "D`a"
            }
            elseif (-not $__state.Folder) {
                # The command that injected this script is not the user's.
                Microsoft.PowerShell.Core\Clear-History -CommandLine ". '*shellac.ps1'*" -ErrorAction Ignore
            }
            $__state.Running = $null
            $__state.Rejected = $false

            $__folder = $ExecutionContext.SessionState.Path.CurrentFileSystemLocation.ProviderPath
            if (-not $__folder.Equals($__state.Folder)) {
                $__state.Folder = $__folder
                $__state.Cwd = $__state.Osc + 'P;Cwd=' + (__Shellac-Escape $__folder) + "`a"
            }
            # Written at once, since the user's function may print as well as return.
            [Console]::Write($__marks + $__state.Cwd + $__state.Osc + "A`a")
            $__state.Drawing = $true
        }

        $__text = $null
        try {
            $__prompt = $ExecutionContext.InvokeCommand.GetCommand('prompt', 'Function')
            # VS Code's script would send each mark a second time.
            if ($__prompt -and $__prompt.Definition.Contains('$Global:__VSCodeState.OriginalPrompt')) {
                $__prompt = $global:__VSCodeState.OriginalPrompt
            }
            if ($__prompt) {
                # An ignored error makes $? false again, and leaves $Error alone.
                if (-not $__succeeded) { Microsoft.PowerShell.Utility\Write-Error '' -ErrorAction Ignore }
                $__text = & $__prompt
            }
        }
        catch {
            # The host swallows a prompt's error, and shows its default.
            if ($__plain) { throw }
        }
        finally {
            if (-not $__plain) { $__state.Drawing = $false }
        }
        if ($__plain) { return $__text }

        # The host shows only the first object, and "PS>" for none.
        $__text = [string] @($__text; $null)[0]
        $(if ($__text) { $__text } else { 'PS>' }) + $__state.Osc + "B`a"
    }

    function global:__Shellac-ReadLine {
        $__succeeded = $global:?
        $__state = $global:__Shellac

        # PSReadLine has no bracketed paste, and a terminal cannot send Shift+Enter.
        # Choosing an edit mode drops every binding, so this is checked for each line.
        if (-not @([Microsoft.PowerShell.PSConsoleReadLine]::GetKeyHandlers([string[]] 'Ctrl+Alt+Shift+F12')).Count) {
            PSReadLine\Set-PSReadLineKeyHandler -Chord 'Ctrl+Alt+Shift+F12' -Function AddLine
        }

        $__read = $ExecutionContext.InvokeCommand.GetCommand('PSConsoleHostReadLine', 'Function')
        if ($__read.Definition.Contains('$Global:__VSCodeState.OriginalPSConsoleHostReadLine')) {
            $__read = $global:__VSCodeState.OriginalPSConsoleHostReadLine
        }
        if (-not $__succeeded) { Microsoft.PowerShell.Utility\Write-Error '' -ErrorAction Ignore }
        [string] $__line = & $__read
        if ($__state.Running -and $NestedPromptLevel) { return $__line }

        $__errors = $null
        $__tree = [Management.Automation.Language.Parser]::ParseInput($__line, [ref] $null, [ref] $__errors)
        $__empty = $__tree.EndBlock -and $__tree.EndBlock.Unnamed -and -not $__tree.EndBlock.Statements.Count -and -not $__tree.UsingStatements.Count
        if ($__errors.Count -or $__empty) {
            $__state.Rejected = [bool] $__line.Trim()
        }
        else {
            $__state.Running = $__tree
            $__state.Number = $MyInvocation.HistoryId
            $__state.ExitCode = $ExecutionContext.SessionState.PSVariable.GetValue('global:LASTEXITCODE')
            $__state.Error = if ($global:Error.Count) { $global:Error[0] }
            [Console]::Write($__state.Osc + 'E;' + (__Shellac-Escape $__line) + ';' + $__state.Nonce + "`a" + $__state.Osc + "C`a")
        }
        $__line
    }

    Microsoft.PowerShell.Utility\Set-Alias -Scope Global -Name prompt -Value __Shellac-Prompt
    Microsoft.PowerShell.Utility\Set-Alias -Scope Global -Name PSConsoleHostReadLine -Value __Shellac-ReadLine

    # `(Get-Command prompt).ScriptBlock` is a documented way to save the prompt.
    $ExecutionContext.InvokeCommand.GetCommand('prompt', 'Alias').PSObject.Properties.Add([psscriptproperty]::new('ScriptBlock', { $function:prompt }))
    $ExecutionContext.InvokeCommand.GetCommand('PSConsoleHostReadLine', 'Alias').PSObject.Properties.Add([psscriptproperty]::new('ScriptBlock', { $function:PSConsoleHostReadLine }))

    [Console]::Write($global:__Shellac.Marks + $global:__Shellac.Osc + "P;HasRichCommandDetection=True`a" + $global:__Shellac.Osc +
        'P;ContinuationPrompt=' + (__Shellac-Escape ([Microsoft.PowerShell.PSConsoleReadLine]::GetOptions().ContinuationPrompt)) + "`a")
}

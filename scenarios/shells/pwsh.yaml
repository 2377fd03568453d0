about: PowerShell 7
needs:
  shell: {program: pwsh, version: {args: --version}, conda: powershell}
rc_file: '{{.home}}/.config/powershell/Microsoft.PowerShell_profile.ps1'
start_up:
  - ${XDG_CONFIG_HOME:-~/.config}/powershell/profile.ps1
  - ${XDG_CONFIG_HOME:-~/.config}/powershell/Microsoft.PowerShell_profile.ps1
quote: pwsh
# A parse error leaves $? as it was. A cmdlet that fails leaves an earlier program's code in $LASTEXITCODE.
# An error of the start-up files has the number of the first command.
status: >-
  $(if ($? -and (Get-History -Count 1).ExecutionStatus -ne 'Failed') {0} elseif ($LASTEXITCODE -and -not ($Error -and $Error[0].InvocationInfo.HistoryId -eq [Math]::Max(2, (Get-History -Count 1).Id))) {$LASTEXITCODE} else {1})
# PSReadLine has no bracketed paste. These are the keys Ctrl+Alt+Shift+F12, which our script binds too.
add_line: "\e[24;8~"
bind_add_line: Set-PSReadLineKeyHandler -Chord Ctrl+Alt+Shift+F12 -Function AddLine
setup:
  args: ['{{if .login}}-Login{{end}}', -NoLogo, -NoProfileLoadTime]
  env:
    POWERSHELL_TELEMETRY_OPTOUT: '1'
    POWERSHELL_UPDATECHECK: 'Off'
    # Otherwise each shell leaves its debugger's sockets in the temporary folder.
    POWERSHELL_DIAGNOSTICS_OPTOUT: '1'
    DOTNET_EnableDiagnostics: '0'
  rc: |
    function global:prompt { '$ ' }
    Set-PSReadLineKeyHandler -Chord Ctrl+Alt+Shift+F12 -Function AddLine

# Shellac's shell integration for fish 3.6 and later: OSC 633 marks around every
# prompt and command. To install it, put this anywhere in config.fish:
#
#     shellac script fish | source
#
# The last fish_preexec handler sends E and C, the first fish_postexec handler
# sends D, and the prompt functions are wrapped again whenever they are
# replaced. Fish gives each handler the command's $status, and restores it
# afterwards. Nothing forks.
if status is-interactive; and not set -q __shellac_nonce

    set -gu __shellac_nonce (builtin string match -v '' -- $SHELLAC_NONCE $VSCODE_NONCE (builtin random)(builtin random)-(builtin random)(builtin random)-$fish_pid)[1]
    set -eg SHELLAC_NONCE
    set -q VSCODE_NONCE; and set -gu VSCODE_NONCE $VSCODE_NONCE
    set -gu __shellac_marks \e"]633;P;ShellacNonce=$__shellac_nonce"\a
    set -gu __shellac_not_run \e"]633;E;;$__shellac_nonce"\a\e"]633;C"\a$__shellac_marks\e"]633;D"\a
    set -gu __shellac_wraps 0

    # Sets __shellac_text to the argument, escaped for a mark.
    function __shellac_escape
        set -g __shellac_text $argv[1]
        builtin string match -qr '[\\\\;\x00-\x1f\x7f]' -- $argv[1]; or return 0
        set -l lines (builtin string replace -a \\ \\\\ -- $argv[1] | builtin string replace -a ';' '\x3b')
        set -g __shellac_text (builtin string join '\x0a' -- $lines)
        while builtin string match -qr '(?<char>[\x00-\x1f\x7f])' -- $__shellac_text
            set -g __shellac_text (builtin string replace -a -- $char (builtin printf '\\\\x%02x' "'$char") $__shellac_text)
        end
    end

    # Handlers run in the order of their definition, so this one is defined anew
    # at each prompt to stay behind the user's.
    function __shellac_listen
        function __shellac_start --on-event fish_preexec
            # Fish runs a comment as a command that leaves the last status.
            if builtin string match -qr '\A(?:[\s;]++|#.*+)*+\z' -- $argv[1]
                builtin printf %s $__shellac_not_run
                return
            end
            __shellac_escape $argv[1]
            set -g __shellac_running 1
            builtin printf '\e]633;E;%s;%s\a\e]633;C\a' "$__shellac_text" $__shellac_nonce
        end
    end

    function __shellac_end --on-event fish_postexec
        set -l code $status
        if set -q __shellac_running
            set -e __shellac_running
            builtin printf '%s\e]633;D;%s\a' $__shellac_marks $code
        end
    end

    # A line with a syntax error stays in the editor, where the next one would be
    # added to it.
    function __shellac_reject --on-event fish_posterror
        builtin printf %s $__shellac_not_run
    end

    # Prints a prompt's lines between two marks. Other tools copy our wrapper and
    # call it from their own, so only the outermost one adds marks.
    function __shellac_draw -a open close
        set -e argv[1..2]
        set -l text "$argv[1]"
        for line in $argv[2..]
            set text $text\n$line
        end
        if set -q __shellac_running
            builtin printf '%s\n' $text
        else if builtin string match -q -- '*'\e']633;*' $text
            builtin printf '\e]633;%s\a%s\e]633;%s\a\n' $open "$(builtin string replace -ar '\e\]633;[ABHI]\a' '' -- $text)" $close
        else
            builtin printf '\e]633;%s\a%s\e]633;%s\a\n' $open $text $close
        end
    end

    # Wraps the prompt function `name`, unless it is ours already. The user's
    # function runs first, to see the command's $status and $pipestatus. Each copy
    # has a name of its own, since a saved wrapper may be called or put back later.
    function __shellac_wrap -a name open close
        builtin functions -q $name; or return 0
        builtin string match -q -- '*__shellac_draw*' (builtin functions $name); and return 0
        set -g __shellac_wraps (builtin math $__shellac_wraps + 1)
        set -l copy __shellac_{$name}_$__shellac_wraps
        builtin functions -c $name $copy
        builtin printf 'function %s; __shellac_draw %s %s (%s $argv); end' $name $open $close $copy | builtin source
    end

    function __shellac_prompt --on-event fish_prompt
        # VS Code's script would send each mark a second time.
        if builtin functions -q __vsc_cmd_executed
            builtin functions -e __vsc_cmd_executed __vsc_cmd_finished __vsc_cmd_clear __vsc_update_cwd
            function __vsc_esc
                builtin contains -- $argv[1] A B; or builtin printf '\e]633;%s\a' (builtin string join ';' -- $argv)
            end
        end
        __shellac_listen
        __shellac_wrap fish_prompt A B
        __shellac_wrap fish_right_prompt H I
        if test "$PWD" != "$__shellac_pwd"
            __shellac_escape $PWD
            set -g __shellac_pwd $PWD
            set -g __shellac_cwd $__shellac_text
        end
        builtin printf '\e]633;P;Cwd=%s\a' $__shellac_cwd
    end

    # The fish_postexec handlers that came before ours would print ahead of D.
    # Defining them again, unchanged, moves them behind it.
    for __shellac_text in (builtin functions --handlers-type generic | builtin string replace -rf '^fish_postexec (?!__shellac_)' '')
        builtin functions $__shellac_text | builtin source
    end

    builtin printf '%s\e]633;P;HasRichCommandDetection=True\a' $__shellac_marks
end

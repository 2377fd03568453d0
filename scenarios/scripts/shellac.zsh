# Shellac's shell integration for zsh: OSC 633 marks around every prompt and
# command. To install it, put this anywhere in ~/.zshrc:
#
#     eval "$(shellac script zsh)"
#
# The last preexec hook sends E and C. D goes at the front of PROMPT_EOL_MARK,
# which zsh prints before its own padding and before any hook. The last precmd
# hook marks the prompts, and a command sees them unmarked. Each hook puts the
# others back in their places. Nothing forks.
#
# Marks go to /dev/tty, as prompts do, wherever the user has sent stdout. Hooks
# discard stderr to stay out of `set -x`. The file is parsed under the user's
# options and aliases, so it has no brace expansion, no (a|b) pattern and no bare
# capital, which may be a global alias. There is no early `return`: under eval it
# would end the user's start-up file.
if [[ -o interactive && -z ${__shellac_nonce-} ]]; then

# Sets REPLY to $1, escaped for a mark.
function __shellac_escape {
	REPLY=${${1//\\/\\\\}//;/\\x3b}
	if [[ $REPLY == *[[:cntrl:]]* ]]; then
		\builtin local -i code
		for ((code = 0; code < 128; code = code == 31 ? 127 : code + 1)); do
			REPLY=${REPLY//${(#)code}/\\x${(Ll:2::0:)$(([##16] code))}}
		done
	fi
}

# Puts our hooks first and last, wherever they had got to.
function __shellac_place_hooks {
	\builtin set -A precmd_functions __shellac_end ${precmd_functions:#__shellac_*} __shellac_prompt
	if [[ $__shellac_hurried ]]; then
		\builtin set -A preexec_functions __shellac_start ${preexec_functions:#__shellac_*}
	else
		\builtin set -A preexec_functions __shellac_notice ${preexec_functions:#__shellac_*} __shellac_start
	fi
	\builtin set -A zshaddhistory_functions __shellac_submit ${zshaddhistory_functions:#__shellac_*}
}

# Takes D out of PROMPT_EOL_MARK, so that a line that does not run gets no code.
function __shellac_disarm {
	if [[ $PROMPT_EOL_MARK == *$__shellac_eol* ]]; then
		PROMPT_EOL_MARK=${PROMPT_EOL_MARK/$__shellac_eol}
		if [[ $__shellac_eol_unset && $PROMPT_EOL_MARK == '%B%S%#%s%b' ]]; then
			\builtin unset PROMPT_EOL_MARK
		fi
	fi
}

# Takes the marks out of the prompts. RPS1 and RPROMPT are one value, of which
# only the name that the user assigned counts as set.
function __shellac_unmark {
	\builtin local name
	for name in PS1 PS2 RPS1 RPROMPT; do
		if [[ ${(P)name} == *$'%{\e]633;'* && ${(Pt)name} != *readonly* ]]; then
			\builtin : ${(P)name::=${(P)name//$'%{\e]633;'[ABFGHI]$'\a%}'}}
		fi
	done
}

# Puts the prompt named $1 between the marks $2 and $3.
function __shellac_mark {
	if [[ ${(Pt)1} != *readonly* ]]; then
		\builtin : ${(P)1::=$'%{\e]633;'$2$'\a%}'${(P)1}$'%{\e]633;'$3$'\a%}'}
	fi
}

# The history hook, which sees a line before HIST_REDUCE_BLANKS does. It also
# brings the other hooks back after a command that emptied both their arrays.
function __shellac_submit {
	\builtin emulate -L zsh
	if [[ $ZSH_EVAL_CONTEXT == shfunc ]]; then
		__shellac_line=${1%$'\n'} __shellac_running=
		__shellac_disarm
		__shellac_place_hooks
	fi
} 2>/dev/null

# The first preexec hook. An error in a later one keeps zsh from running the rest.
function __shellac_notice {
	[[ -z $3 ]] || __shellac_running=unmarked
} 2>/dev/null

# The last preexec hook or, once one of the user's has failed, the first.
function __shellac_start {
	\builtin emulate -L zsh
	# With INTERACTIVE_COMMENTS, a comment comes here as an empty program.
	[[ $3 ]] || \builtin return 0
	\builtin local REPLY
	__shellac_escape "${__shellac_line:-${1:-$3}}"
	__shellac_running=hook __shellac_line=
	__shellac_unmark
	__shellac_disarm
	__shellac_place_hooks

	# zsh prints no end-of-line mark after refusing to exit because of jobs.
	if [[ -o promptsp && -o promptcr && ${(t)PROMPT_EOL_MARK} != *readonly* && -z ${${(z)3}:*__shellac_exits} ]]; then
		__shellac_running=eol __shellac_eol_unset=${${+PROMPT_EOL_MARK}#1}
		PROMPT_EOL_MARK=$__shellac_eol${PROMPT_EOL_MARK-'%B%S%#%s%b'}
	elif (($+functions[precmd])); then
		# The function precmd runs before all hooks, so it waits its turn behind ours.
		functions[__shellac_precmd]=$functions[precmd]
		functions[precmd]='__shellac_waiting=1'
		precmd_functions[1]=(__shellac_end __shellac_precmd)
	fi
	\builtin print -rn -- $'\e]633;E;'"$REPLY;$__shellac_nonce"$'\a\e]633;C\a' >/dev/tty
} 2>/dev/null

# The first precmd hook.
function __shellac_end {
	\builtin local code=$? end= REPLY
	\builtin emulate -L zsh
	if [[ $__shellac_running == eol && -o promptsp && -o promptcr && $PROMPT_EOL_MARK == *$__shellac_eol* ]]; then
		\builtin : # zsh has sent it.
	elif [[ $__shellac_running ]]; then
		if [[ $__shellac_running == unmarked ]]; then
			__shellac_escape "$__shellac_line"
			end=$'\e]633;E;'"$REPLY;$__shellac_nonce"$'\a\e]633;C\a' __shellac_hurried=1
		fi
		end+=$__shellac_marks$'\e]633;D;'$code$'\a'
	elif [[ $__shellac_line == *[^[:space:]]* && $code != 130 ]]; then
		# A comment or a rejected line: tell a waiting client that nothing ran.
		end=$'\e]633;E;;'$__shellac_nonce$'\a\e]633;C\a'$__shellac_marks$'\e]633;D\a'
	fi
	# An error in one hook keeps zsh from running the rest. So until our last is
	# seen to run, its work is done here as well.
	if [[ $__shellac_ended || -z $__shellac_prompted ]]; then
		__shellac_ended=1
		__shellac_prompt
	fi
	__shellac_running= __shellac_line= __shellac_ended=1 __shellac_prompted=1
	__shellac_disarm

	if [[ $__shellac_waiting ]]; then
		functions[precmd]=$functions[__shellac_precmd]
		__shellac_waiting=
	elif (($+functions[__shellac_precmd])); then
		\builtin unfunction __shellac_precmd
	fi

	__shellac_escape "$PWD"
	\builtin print -rn -- "$end"$'\e]633;P;Cwd='"$REPLY"$'\a' >/dev/tty
} 2>/dev/null

# The last precmd hook.
function __shellac_prompt {
	[[ -n $__shellac_ended ]] || __shellac_end
	\builtin local percent=
	[[ ! -o promptpercent ]] || percent=1
	\builtin emulate -L zsh
	__shellac_ended=
	__shellac_place_hooks

	# VS Code's script would send each mark a second time.
	if (($precmd_functions[(I)__vsc_precmd])); then
		precmd_functions=(${precmd_functions:#__vsc_precmd})
		preexec_functions=(${preexec_functions:#__vsc_preexec})
	fi

	__shellac_unmark
	if [[ $percent ]]; then
		__shellac_mark PS1 'A' 'B'
		__shellac_mark PS2 'F' 'G'
		if [[ $RPROMPT ]]; then
			__shellac_mark RPROMPT 'H' 'I'
		elif [[ $RPS1 ]]; then
			__shellac_mark RPS1 'H' 'I'
		fi
	else
		# Without %{ %}, a mark in a prompt would count towards its width.
		\builtin print -n '\e]633;A\a' >/dev/tty
	fi
} 2>/dev/null

function {
	\builtin emulate -L zsh
	\builtin typeset -g +x __shellac_nonce __shellac_marks __shellac_eol __shellac_eol_unset __shellac_exits \
		__shellac_line __shellac_running __shellac_ended __shellac_prompted __shellac_waiting __shellac_hurried
	__shellac_nonce=${SHELLAC_NONCE:-${VSCODE_NONCE:-${__vsc_nonce:-$RANDOM$RANDOM-$RANDOM$RANDOM-$$}}}
	\builtin unset SHELLAC_NONCE
	((!$+VSCODE_NONCE)) || \builtin typeset -g +x VSCODE_NONCE
	__shellac_marks=$'\e]633;P;ShellacNonce='$__shellac_nonce$'\a'
	# The empty %{%} keeps `echo $PROMPT_EOL_MARK` from printing a mark.
	__shellac_eol=$'%{\e%{%}]633;P;ShellacNonce='${__shellac_nonce//\%/%%}$'\a\e%{%}]633;D;%?\a%}'
	__shellac_exits=(exit logout bye)
	__shellac_place_hooks

	# The rest of the start-up file may add hooks or drop ours. A scheduled command
	# runs after them all, just before the first prompt.
	if [[ $ZSH_EVAL_CONTEXT != toplevel* ]] && \builtin zmodload zsh/sched; then
		\builtin sched +0 '__shellac_prompt "$_"'
	fi
	\builtin print -rn -- "$__shellac_marks"$'\e]633;P;HasRichCommandDetection=True\a' >/dev/tty
} 2>/dev/null

fi

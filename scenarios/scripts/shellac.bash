# Shellac's shell integration for bash 4.4 and later: OSC 633 marks around
# every prompt and command. To install it, put this anywhere in ~/.bashrc:
#
#     eval "$(shellac script bash)"
#
# The Enter key keeps the line, PS0 sends E and C, the first prompt hook sends
# D, and the last one puts back whatever was replaced. Nothing forks after
# start-up, and no trap is set.
#
# A DEBUG trap sees every simple command, and many take the first one after the
# prompt for the user's. So the work between prompt and command is done by
# expansions, which no trap sees.
#
# There is no early `return`: under eval it would end the user's start-up file.
if [[ $- == *i* && -z ${__shellac_nonce[0]-} ]] && ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)); then

# Sets the state, and the texts that go into prompts, hooks and key bindings.
__shellac_define() {
	# All are arrays, even those with one value: `set -a` cannot export an array.
	\builtin declare -ga __shellac_{nonce,state,typed,first,step,none,marks,cwd,pwd,pipes,count,seen,flags,literal,status} \
		__shellac_{hook,head,open,close,check,tail,ps0_head,ps0_tail,ps1_head,from,to,send_e,send_c,send_d,e,d}

	__shellac_nonce=${SHELLAC_NONCE:-${VSCODE_NONCE:-${__vsc_nonce:-${SRANDOM-$RANDOM}-${SRANDOM-$RANDOM}-$$}}}
	\builtin unset SHELLAC_NONCE
	\builtin export -n VSCODE_NONCE
	__shellac_marks=$'\e]633;P;ShellacNonce='$__shellac_nonce$'\a'

	# 0 at the prompt, 1 while a command runs, 2 once PS1 has had to send D.
	__shellac_state=0
	__shellac_none= __shellac_first=0 __shellac_pwd= __shellac_count= __shellac_seen=. __shellac_literal= __shellac_flags=

	# __shellac_send_* are prompt strings, indexed by the state. Bash expands PS0
	# for each command of a pasted block, and only the first may send marks.
	# `${__shellac_none/x/…}` expands … for its side effects, and gives nothing.
	#
	# E: join the kept lines, then escape them step by step. A line with a control
	# character other than these is left without an E.
	__shellac_from=('\' ';' $'\n' $'\t' $'\037 ' $'\037')
	__shellac_to=('\\' '\x3b' '\x0a' '\x09' '\x0a' '')
	\builtin local i steps='${__shellac_step[0]:=${__shellac_typed[@]:__shellac_first}}'
	for i in 0 1 2 3 4 5; do
		steps+='${__shellac_step['$((i + 1))']:=${__shellac_step['$i']//"${__shellac_from['$i']}"/"${__shellac_to['$i']}"}}'
	done
	steps+='${__shellac_step[7]:=${__shellac_step[6]/[[:cntrl:]]}}'
	__shellac_e=('' '\e]633;E;${__shellac_step[6]};$__shellac_nonce\a')
	__shellac_send_e=('${__shellac_none/x/'$steps'}${__shellac_e[${#__shellac_step[6]} && ${#__shellac_step[6]} == ${#__shellac_step[7]}]@P}' '' '')
	__shellac_send_c=('${__shellac_none/x/$((__shellac_state = 1))}\e]633;C\a' '')
	__shellac_send_c[2]=$__shellac_send_c

	# D, when a prompt is drawn and no hook has sent it. A rejected history
	# expansion runs no hook, so here too the lines kept so far are dropped.
	# Readline repaints only a prompt's last line: the newline, hidden in a privacy
	# message, keeps D from being sent twice.
	__shellac_d=('${__shellac_none/x/$((__shellac_state = 2))}${__shellac_marks}\e]633;D;$?\a\e^\]\n\[\e\\' '')
	__shellac_send_d=('${__shellac_none/x/$((__shellac_first = ${#__shellac_typed[@]}))}'
		# A command that prints ${PS1@P} is not at its end.
		'${__shellac_d[0${__shellac_state#"${BASH_COMMAND/*@P*/1}"} == 0]@P}' '')

	# Prompts may be exported to shells that have none of these variables.
	__shellac_ps0_head='${__shellac_state+${__shellac_send_e[__shellac_state]@P}}'
	__shellac_ps0_tail='${__shellac_state+${__shellac_send_c[__shellac_state]@P}}'
	__shellac_ps1_head='\[${__shellac_state+${__shellac_send_d[__shellac_state]@P}}\]'

	# The first hook. It hands $? and $_ on, hides from `set -x` and from a trap
	# that prints, and only passes $? on in a shell that inherits it. The call has
	# a line to itself so that bash-preexec knows it for a hook.
	__shellac_hook=__shellac_end
	__shellac_head=$'{ {\n"${__shellac_hook-eval}" "${__shellac_hook+$_}${__shellac_none-(exit $?)}"\n} && \\: "$_"; } 9>&2 &>/dev/null'
	# Around the user's first hook: the redirection puts PIPESTATUS back.
	__shellac_open=$'; {\n'
	__shellac_close=$'\n} 2>&$((${__shellac_pipes-}2))'

	# A test that is no command: a loop over nothing, whose redirection fails when
	# anything differs from what __shellac_repair left.
	__shellac_check='for _ in; do \:; done 2>&- <&"0${__shellac_seen+${__shellac_none/x/$((__shellac_status = $?))}${__shellac_seen##"$__shellac_state${PS0-}${PS1-}${PS2-}${PROMPT_COMMAND[*]-}$BASHOPTS."}}"'
	__shellac_tail=$__shellac_check' || { __shellac_last_hook; } 9>&2 &>/dev/null'
}

# Sets __shellac_step to $1, escaped for a mark.
__shellac_escape() {
	\builtin local text="${1//\\/\\\\}" char code
	text=${text//;/\\x3b}
	if [[ $text == *[[:cntrl:]]* ]]; then
		for code in {0,1}{{0..9},{a..f}} 7f; do
			\builtin printf -v char "\\x$code"
			[[ -z $char ]] || text=${text//"$char"/\\x$code}
		done
	fi
	__shellac_step=("$text")
}

# Ends the command, if one ran, with the code $1, and reports the folder.
__shellac_finish() {
	\builtin local end= number='\#'
	# Bash counts the commands that it runs, which stands in for a literal PS0.
	if [[ $__shellac_state == 1 || ($__shellac_literal && $__shellac_count != "${number@P}") ]]; then
		end=$__shellac_marks$'\e]633;D;'$1$'\a'
	elif [[ $__shellac_state == 0 && $1 != 130 && ${__shellac_typed[__shellac_first]-} == *[![:space:]$'\037']* ]]; then
		# A comment or a rejected line: tell a waiting client that nothing ran.
		end=$'\e]633;E;;'$__shellac_nonce$'\a\e]633;C\a'$__shellac_marks$'\e]633;D\a'
	fi
	if [[ ${PWD-} != "$__shellac_pwd" ]]; then
		__shellac_escape "${PWD-}"
		__shellac_pwd=${PWD-} __shellac_cwd=$'\e]633;P;Cwd='$__shellac_step$'\a'
	fi
	__shellac_state=0 __shellac_first=0 __shellac_typed=() __shellac_step=() __shellac_count=${number@P}
	\builtin printf %s "$end${__shellac_cwd-}" >&9 || \builtin :
}

# The first prompt hook.
__shellac_end() {
	\builtin set -- "$?" "${PIPESTATUS[@]}"
	__shellac_pipes=
	if [[ $# != 2 || $1 != "$2" ]]; then
		\builtin local i
		for ((i = 2; i <= $#; i++)); do __shellac_pipes+="PIPESTATUS[$((i - 2))]=${!i},"; done
	fi
	# Behind another hook, or inside one, $? is no longer the command's.
	if [[ ${#FUNCNAME[@]} == 1 && ${PROMPT_COMMAND-} == "$__shellac_head"* ]]; then
		__shellac_finish "$1"
		[[ ${PROMPT_COMMAND@a} == "$__shellac_flags" ]] || __shellac_seen=.
	fi
	\builtin return "$1"
}

# The last prompt hook, called only when something has changed.
__shellac_last_hook() {
	# In an array, each hook starts with the command's $?, which the failed test
	# has saved. In a string it is lost, and PS1 sends D.
	if [[ $__shellac_state != 0 && ${PROMPT_COMMAND[*]} != "${PROMPT_COMMAND-}" || $__shellac_literal ]]; then
		__shellac_finish "$__shellac_status"
	elif [[ -z $__shellac_pwd ]]; then
		__shellac_finish 0
	fi
	__shellac_repair
}

# Enter, when it cannot simply keep the line: the hooks are gone or read-only,
# prompts are literal, or a command is reading with `read -e`.
__shellac_enter() {
	if [[ $__shellac_state == 1 && ${PROMPT_COMMAND[*]-} == *"$__shellac_head"* ]]; then
		\builtin return 0
	elif [[ $__shellac_state != 0 || -z $__shellac_pwd ]]; then
		__shellac_finish "$__shellac_status"
	fi
	__shellac_typed+=("$READLINE_LINE"$'\037')
	__shellac_repair
}

# Sets the prompt named $1 to $2, the user's text, $3, wherever ours had got to.
__shellac_wrap() {
	\builtin local text="${!1}" piece
	for piece in "${@:4}"; do
		text=${text//"$piece"}
	done
	[[ ${!1@a} == *r* ]] || \builtin printf -v "$1" %s "$2$text$3"
}

# Takes $1 out of the caller's `hook`, and leaves valid code on both sides.
__shellac_cut() {
	\builtin local before after
	while [[ $hook == *"$1"* ]]; do
		before=${hook%%"$1"*} after=${hook#*"$1"}
		before=${before%$'\n'} after=${after#"${after%%[![:space:];]*}"}
		hook=$before${before:+${after:+$'\n'}}$after
	done
}

# Puts our hooks first and last. The user's keep their indexes, so assigning to
# PROMPT_COMMAND or searching it does what it would without us.
__shellac_place_hooks() {
	\builtin local hook i last=0 hooks preexec=__bp_interactive_mode
	hooks=()
	for i in "${!PROMPT_COMMAND[@]}"; do
		hook=${PROMPT_COMMAND[i]}
		__shellac_cut "$__shellac_head$__shellac_open"
		__shellac_cut "$__shellac_head"
		__shellac_cut "$__shellac_close"
		__shellac_cut "$__shellac_tail"
		[[ $hook != *[![:space:]]* ]] || hooks[last = i]=$hook
	done
	# bash-preexec takes whatever follows its own last hook for the command.
	hook=${hooks[last]}
	if [[ $hook == *"$preexec" ]]; then
		__shellac_cut "$preexec"
		hooks[last]=$hook
	else
		preexec=
	fi
	hooks[0]=$__shellac_head${hooks[0]:+$__shellac_open${hooks[0]}$__shellac_close}

	# A slot of its own outlives an assignment to PROMPT_COMMAND. But bash runs
	# arrays only since 5.1, and never exports one.
	if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < 501)) || [[ $last == 0 && ${PROMPT_COMMAND@a} == *x* ]]; then
		\builtin local exported="${PROMPT_COMMAND@a}"
		\builtin unset PROMPT_COMMAND
		PROMPT_COMMAND=${hooks[0]}$'\n'$__shellac_tail${preexec:+$'\n'$preexec}
		[[ $exported != *x* ]] || \builtin export PROMPT_COMMAND
	else
		hooks[last + 64]=$__shellac_tail
		[[ -z $preexec ]] || hooks+=("$preexec")
		PROMPT_COMMAND=()
		for i in "${!hooks[@]}"; do PROMPT_COMMAND[i]=${hooks[i]}; done
	fi
	__shellac_placed=("${PROMPT_COMMAND[*]}${PROMPT_COMMAND@a}")
}

# Puts our hooks and marks back, and notes how it left things.
__shellac_repair() {
	\builtin local - a='\[\e]633;A\a\]' b='\[\e]633;B\a\]' f='\[\e]633;F\a\]' g='\[\e]633;G\a\]' c='\e]633;C\a' e=
	\builtin set +aeu
	[[ ${PROMPT_COMMAND@a} == *r* || ${PROMPT_COMMAND[*]}${PROMPT_COMMAND@a} == "${__shellac_placed-.}" ]] || __shellac_place_hooks
	__shellac_flags=${PROMPT_COMMAND@a}

	# VS Code's script would send each mark a second time.
	if [[ ${__vsc_custom_PS1-} ]]; then
		__vsc_command_output_start() { \builtin :; }
		__vsc_command_complete() { \builtin :; }
		__vsc_update_prompt() { \builtin :; }
		__shellac_wrap PS1 '' '' $'\\[\e]633;'{A,B}$'\a\\]'
		__shellac_wrap PS2 '' '' $'\\[\e]633;'{F,G}$'\a\\]'
		__vsc_custom_PS1=
	fi

	__shellac_wrap PS2 "$f" "$g" "$f" "$g"
	if \builtin shopt -q promptvars || [[ -o posix ]]; then
		__shellac_wrap PS1 "$__shellac_ps1_head$a" "$b" "$__shellac_ps1_head" "$a" "$b"
		__shellac_wrap PS0 "$__shellac_ps0_head" "$__shellac_ps0_tail" "$__shellac_ps0_head" "$__shellac_ps0_tail" "$__shellac_literal"
		__shellac_literal= __shellac_seen=0$PS0$PS1$PS2${PROMPT_COMMAND[*]}$BASHOPTS.
	else
		# Nothing expands, so every Enter comes here to write the marks into PS0.
		if [[ ${#__shellac_typed[@]} == 1 ]]; then
			__shellac_escape "${__shellac_typed%?}"
			e='\e]633;E;'${__shellac_step//\\/\\\\}';'$__shellac_nonce'\a'
		fi
		__shellac_wrap PS1 "$a" "$b" "$__shellac_ps1_head" "$a" "$b"
		__shellac_wrap PS0 '' "$e$c" "$__shellac_ps0_head" "$__shellac_ps0_tail" "$__shellac_literal"
		__shellac_literal=$e$c __shellac_seen=.
	fi

	# Binding a key made readline read its file, maybe before INPUTRC was set.
	if [[ ${__shellac_inputrc-$INPUTRC} != "$INPUTRC" ]]; then
		\builtin bind -f "$INPUTRC"
	fi
	\builtin unset __shellac_inputrc
}

# Makes Enter keep the line before it accepts it: history is stale or off too
# often, and cannot be read without a fork. A key that the user has bound to
# something else stays theirs, and its commands go without an E.
__shellac_bind() {
	[[ -o emacs || -o vi ]] || \builtin return 0
	\builtin local map key keys listing
	listing=$(
		\builtin bind -v
		for map in emacs vi-insert vi-command; do
			\builtin printf '<%s>' "$map"
			\builtin bind -m "$map" -q accept-line || \builtin :
		done
	)
	# On a terminal that cannot erase, readline would show each line twice.
	[[ ${TERM:-dumb} != dumb && $listing != *'horizontal-scroll-mode on'* ]] || \builtin return 0
	for map in emacs vi-insert vi-command; do
		keys=${listing##*"<$map>"}
		\builtin bind -m "$map" -x '"\e[6331~": '"$__shellac_check"' <&"0${__shellac_none/x/"${__shellac_typed[${#__shellac_typed[@]}]:=$READLINE_LINE${__shellac_from[5]}}"}" || { __shellac_enter "$_"; } 9>&2 &>/dev/null'
		\builtin bind -m "$map" '"\e[6332~": accept-line'
		for key in '"\C-m"' '"\C-j"'; do
			[[ ${keys%%$'\n'*} != *"$key"* ]] || \builtin bind -m "$map" "$key"': "\e[6331~\e[6332~"'
		done
	done
}

{
	\builtin export -fn __shellac_{define,escape,finish,end,last_hook,enter,wrap,cut,place_hooks,repair,bind}
	__shellac_define
	__shellac_bind
	__shellac_repair
	# The rest of the start-up file is still to come: look again at the first prompt.
	__shellac_seen=. __shellac_inputrc=("${INPUTRC-}")
} 2>/dev/null
\builtin printf '%s\e]633;P;HasRichCommandDetection=True\a' "$__shellac_marks" >&2

fi

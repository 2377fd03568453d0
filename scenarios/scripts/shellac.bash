# Shellac's shell integration for bash 4.4 and later: OSC 633 marks around
# every prompt and command. To install it, put this anywhere in ~/.bashrc:
#
#     eval "$(shellac script bash)"
#
# The Enter key keeps the line, PS0 sends E and C, the first prompt hook sends
# D, and the last one puts back whatever was replaced. Nothing forks after
# start-up, and no trap is set.
#
# Local names start with `_s_`, out of the way of read-only variables and of those
# that a DEBUG trap sets. `local` assigns nothing, which `set -k` would undo.
# There is no early `return`: under eval it would end the user's start-up file.
if [[ $- == *i* && -z ${__shellac_nonce[0]-} ]] && ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)); then

# Sets the state, and the texts that go into prompts and hooks.
__shellac_define() {
	# All are arrays, even those with one value: `set -a` cannot export an array.
	\builtin declare -ga __shellac_{nonce,marks,state,status,line,more,text,pwd,cwd,pipes,count,literal} \
		__shellac_{number,seen,placed,flags,kept,code,none,e,c,d,hook,head,open,close,tail,ps0_head,ps0_tail,ps1_head,ps2_head}

	__shellac_nonce=${SHELLAC_NONCE:-${VSCODE_NONCE:-${__vsc_nonce:-${SRANDOM-$RANDOM}-${SRANDOM-$RANDOM}-$$}}}
	\builtin unset SHELLAC_NONCE
	\builtin export -n VSCODE_NONCE
	__shellac_marks=$'\e]633;P;ShellacNonce='$__shellac_nonce$'\a'
	__shellac_line= __shellac_more=0 __shellac_pwd= __shellac_count= __shellac_literal= __shellac_none= __shellac_placed=.
	__shellac_number='\#'

	# 0 at the prompt, 1 once a command has started, 2 once PS1 has been expanded
	# after it. Bash expands PS0 and PS1 for each command of a pasted block, but
	# shows PS1 and runs the hooks only after the last.
	__shellac_state=0

	# `${__shellac_none/x/…}` expands … for its side effects and gives nothing.
	# Prompts may be exported, so they do nothing without our variables.
	__shellac_c=$'\e]633;C\a'
	__shellac_ps0_head='${__shellac_state+${__shellac_e[__shellac_state]-}}'
	__shellac_ps0_tail='${__shellac_state+${__shellac_c[__shellac_state]-}${__shellac_none/x/$((__shellac_state = 1))}}'
	__shellac_ps2_head='${__shellac_state+${__shellac_none/x/$((__shellac_more = 1))}}'

	# PS1 sends D when no hook has, except to a command that prints ${PS1@P}. If
	# the hooks are as we kept them, they were skipped for a failed history
	# expansion, and $? is not that line's. Readline repaints only a prompt's last
	# line, so a newline, hidden in a privacy message, keeps D from coming twice.
	__shellac_d=('' '${__shellac_none/x/$((__shellac_state = 2))${__shellac_code:=${__shellac_kept##"${PROMPT_COMMAND[*]-}"}}}')
	__shellac_d[1]+='$__shellac_marks\e]633;D${__shellac_code:+;$?}\a\e^\]\n\[\e\\\]\['
	__shellac_d[2]='${__shellac_d[${#__shellac_code} == 0]@P}'
	__shellac_ps1_head='\[${__shellac_state+${__shellac_d[0${__shellac_state#"${BASH_COMMAND/*@P*/$__shellac_state}"}]@P}}\]'

	# The first hook. It hands $? and $_ on, hides from `set -x` and from a trap
	# that prints, and only passes $? on in a shell that inherits it. The call has
	# a line to itself so that bash-preexec knows it for a hook.
	__shellac_hook=__shellac_end
	__shellac_head=$'{ {\n"${__shellac_hook-eval}" "${__shellac_hook+$_}${__shellac_none-(exit $?)}"\n} && \\: "$_"; } 9>&2 &>/dev/null'
	# These go around the user's first hook: the redirection puts PIPESTATUS back.
	__shellac_open=$'\n{\n'
	__shellac_close=$'\n} 2>&$((${__shellac_pipes-}2))'

	# The last hook. A DEBUG trap may take the first command after the user's hooks
	# for the next line, so the test is no command: it is a loop over nothing, whose
	# redirection fails when anything differs from what __shellac_repair left.
	__shellac_tail='for _ in; do \:; done 2>&- <&"0${__shellac_seen+${__shellac_none/x/$((__shellac_status = $?))}'
	__shellac_tail+='${__shellac_seen##"$__shellac_state${PS0-}${PS1-}${PS2-}${PROMPT_COMMAND[*]-}$BASHOPTS."}}"'
	__shellac_tail+=' || { __shellac_last_hook; } 9>&2 &>/dev/null'
}

# Sets __shellac_text to $1, escaped for a mark.
__shellac_escape() {
	__shellac_text=$1
	if [[ $1 == *[\\\;[:cntrl:]]* ]]; then
		# By bytes, a long line takes time in step with its length.
		\builtin local 'LC_ALL=C' _s_char _s_code || \builtin :
		__shellac_text=${1//\\/\\\\}
		__shellac_text=${__shellac_text//;/\\x3b}
		while [[ $__shellac_text == *[[:cntrl:]]* ]]; do
			_s_char=${__shellac_text/[[:cntrl:]]*}
			_s_char=${__shellac_text:${#_s_char}:1}
			\builtin printf -v _s_code %02x "'$_s_char"
			__shellac_text=${__shellac_text//"$_s_char"/\\x$_s_code}
		done
	fi
}

# Ends the command, if one ran, with the code $1, and reports the folder.
__shellac_finish() {
	\builtin local _s_end _s_number
	# Bash counts the commands that it runs, which stands in for a literal PS0.
	_s_end= _s_number=${__shellac_number@P}
	if [[ $__shellac_state != 0 || ($__shellac_literal && ${__shellac_count:-$_s_number} != "$_s_number") ]]; then
		_s_end=$__shellac_marks$'\e]633;D;'$1$'\a'
	elif [[ $__shellac_line == *[![:space:]]* && $1 != 130 && $__shellac_count == "$_s_number" ]]; then
		# A comment or a rejected line: tell a waiting client that nothing ran.
		_s_end=$'\e]633;E;;'$__shellac_nonce$'\a\e]633;C\a'$__shellac_marks$'\e]633;D\a'
	fi
	if [[ ${PWD-} != "$__shellac_pwd" ]]; then
		__shellac_escape "${PWD-}"
		__shellac_pwd=${PWD-} __shellac_cwd=$'\e]633;P;Cwd='$__shellac_text$'\a'
	fi
	__shellac_state=0 __shellac_more=0 __shellac_line= __shellac_e= __shellac_code= __shellac_count=$_s_number
	\builtin printf %s "$_s_end${__shellac_cwd-}" >&9 || \builtin :
}

# The first prompt hook.
__shellac_end() {
	\builtin set -- "$?" "${PIPESTATUS[@]}"
	__shellac_pipes=
	if [[ $# != 2 || $1 != "$2" ]]; then
		\builtin local _s_i
		for ((_s_i = 2; _s_i <= $#; _s_i++)); do __shellac_pipes+="PIPESTATUS[$((_s_i - 2))]=${!_s_i},"; done
	fi
	# Behind another hook, or inside one, $? is no longer the command's.
	if [[ ${#FUNCNAME[@]} == 1 && ${PROMPT_COMMAND-} == "$__shellac_head"* ]]; then
		__shellac_finish "$1"
		[[ ${PROMPT_COMMAND@a} == "$__shellac_flags" ]] || __shellac_seen=.
	fi
	\builtin return "$1"
}

# The last prompt hook, called only when something has changed. In an array it
# starts with the command's $?. In a string that is lost, and PS1 sends D.
__shellac_last_hook() {
	if [[ -z $__shellac_pwd || ($__shellac_count != "${__shellac_number@P}" && ${PROMPT_COMMAND[*]} != "${PROMPT_COMMAND-}") ]]; then
		__shellac_finish "$__shellac_status"
	fi
	__shellac_repair PS0
}

# The Enter key: keeps the line for E.
__shellac_enter() {
	__shellac_status=$?
	if [[ $__shellac_state != 0 || -z $__shellac_pwd ]]; then
		# This is `read -e`, or the open end of a pasted block.
		if [[ $__shellac_state$__shellac_more == 21 || ($__shellac_state == 1 && ${PROMPT_COMMAND[*]-} == *"$__shellac_head"*) ]]; then
			__shellac_more=0
			\builtin return 0
		fi
		# No hook ran. PS1 has sent D, unless it was replaced as well.
		[[ $__shellac_state == 1 ]] || __shellac_state=0 __shellac_line= __shellac_count=
		__shellac_finish "$__shellac_status"
	fi
	__shellac_escape "$READLINE_LINE"
	# Without a continuation prompt, an earlier line was a failed history expansion.
	if [[ $__shellac_more == 1 ]]; then
		__shellac_line+='\x0a'$__shellac_text __shellac_more=0
	else
		__shellac_line=$__shellac_text
	fi
	__shellac_e=$'\e]633;E;'$__shellac_line';'$__shellac_nonce$'\a'
	[[ ${PROMPT_COMMAND[*]-} == "$__shellac_kept" ]] || __shellac_repair
} 9>&2 2>/dev/null

# Sets the prompt named $1 to $2, the user's text, and $3. The other arguments
# are older pieces of ours, to take out of it first.
__shellac_wrap() {
	\builtin local _s_text _s_piece
	_s_text=${!1}
	for _s_piece in "${@:2}"; do
		[[ -z $_s_text || -z $_s_piece ]] || _s_text=${_s_text//"$_s_piece"}
	done
	[[ ${!1@a} == *r* ]] || \builtin printf -v "$1" %s "$2$_s_text$3"
}

# Takes $1 out of the caller's _s_hook, and leaves valid code on both sides.
__shellac_cut() {
	\builtin local _s_before _s_after
	while [[ $_s_hook == *"$1"* ]]; do
		_s_before=${_s_hook%%"$1"*}
		_s_after=${_s_hook:${#_s_before}+${#1}}
		_s_before=${_s_before%$'\n'} _s_after=${_s_after#"${_s_after%%[![:space:];]*}"}
		_s_hook=$_s_before${_s_before:+${_s_after:+$'\n'}}$_s_after
	done
}

# Succeeds if $1 holds more than comments, as the inside of braces must.
__shellac_is_code() {
	\builtin local _s_rest
	_s_rest=$1$'\n'
	while _s_rest=${_s_rest#"${_s_rest%%[![:space:]]*}"} && [[ $_s_rest == \#* ]]; do _s_rest=${_s_rest#*$'\n'}; done
	[[ $_s_rest ]]
}

# Puts our hooks first and last. The user's keep their indexes, so assigning to
# PROMPT_COMMAND or searching it does what it would without us.
__shellac_place_hooks() {
	\builtin local _s_hook _s_i _s_last _s_hooks _s_flags _s_preexec
	_s_hooks=() _s_last=0 _s_flags=${PROMPT_COMMAND@a} _s_preexec=__bp_interactive_mode
	for _s_i in "${!PROMPT_COMMAND[@]}"; do
		_s_hook=${PROMPT_COMMAND[_s_i]}
		__shellac_cut "$__shellac_head$__shellac_open"
		__shellac_cut "$__shellac_head"
		__shellac_cut "$__shellac_close"
		__shellac_cut "$__shellac_tail"
		[[ $_s_hook != *[![:space:]]* ]] || _s_hooks[_s_last = _s_i]=$_s_hook
	done
	# bash-preexec takes whatever follows its own last hook for the command.
	_s_hook=${_s_hooks[_s_last]}
	if [[ $_s_hook == *"$_s_preexec" ]]; then
		__shellac_cut "$_s_preexec"
		_s_hooks[_s_last]=$_s_hook
	else
		_s_preexec=
	fi
	if __shellac_is_code "${_s_hooks[0]}"; then
		_s_hooks[0]=$__shellac_head$__shellac_open${_s_hooks[0]}$__shellac_close
	else
		_s_hooks[0]=$__shellac_head${_s_hooks[0]:+$'\n'${_s_hooks[0]}}
	fi

	# A slot of its own outlives an assignment to PROMPT_COMMAND. But bash runs
	# arrays only since 5.1, and never exports one.
	\builtin unset PROMPT_COMMAND
	if [[ $_s_last == 0 && $_s_flags == *x* ]] || ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < 501)); then
		PROMPT_COMMAND=${_s_hooks[0]}$'\n'$__shellac_tail${_s_preexec:+$'\n'$_s_preexec}
	else
		_s_hooks[_s_last + 64]=$__shellac_tail
		[[ -z $_s_preexec ]] || _s_hooks+=("$_s_preexec")
		for _s_i in "${!_s_hooks[@]}"; do PROMPT_COMMAND[_s_i]=${_s_hooks[_s_i]}; done
	fi
	[[ $_s_flags != *x* ]] || \builtin export PROMPT_COMMAND
	__shellac_placed=${PROMPT_COMMAND[*]}${PROMPT_COMMAND@a}
}

# Makes room for the two other scripts that people load most.
__shellac_coexist() {
	# VS Code's would send each mark a second time.
	if [[ $__vsc_custom_PS1 ]]; then
		__vsc_command_output_start() { \builtin :; }
		__vsc_command_complete() { \builtin :; }
		__vsc_update_prompt() { \builtin :; }
		__shellac_wrap PS1 '' '' $'\\[\e]633;'{A,B}$'\a\\]'
		__shellac_wrap PS2 '' '' $'\\[\e]633;'{F,G}$'\a\\]'
		__vsc_custom_PS1=
	fi
	# Older releases of bash-preexec take a key binding for the command.
	if [[ -z $__shellac_preexec ]] && \builtin declare -F __bp_preexec_invoke_exec >/dev/null; then
		__shellac_preexec=("$(\builtin declare -f __bp_preexec_invoke_exec)")
		if [[ ${__shellac_preexec[0]} != *READLINE_POINT* ]]; then
			\builtin eval "${__shellac_preexec/\{/'{ [[ -z ${READLINE_POINT-} ]] || return 0'}"
		fi
	fi
}

# Puts our hooks and marks back, and notes how it left things. PS0 is mended
# only when named: while it reads a line, bash holds a pointer to the old value.
__shellac_repair() {
	\builtin local - _s_a _s_b _s_c _s_f _s_g
	\builtin set +aeu
	\builtin local 'LC_ALL=C'
	_s_a='\[\e]633;A\a\]' _s_b='\[\e]633;B\a\]' _s_c='\e]633;C\a' _s_f='\[\e]633;F\a\]' _s_g='\[\e]633;G\a\]'
	[[ ${PROMPT_COMMAND@a} == *r* || ${PROMPT_COMMAND[*]}${PROMPT_COMMAND@a} == "$__shellac_placed" ]] || __shellac_place_hooks
	__shellac_flags=${PROMPT_COMMAND@a} __shellac_kept=${PROMPT_COMMAND[*]}
	[[ $__shellac_state == 0 && $__shellac_kept == "$__shellac_head"* ]] || __shellac_kept+=.
	__shellac_coexist

	if \builtin shopt -q promptvars || [[ -o posix ]]; then
		[[ -z $1 ]] || __shellac_wrap PS0 "$__shellac_ps0_head" "$__shellac_ps0_tail" "$_s_c"
		__shellac_wrap PS1 "$__shellac_ps1_head$_s_a" "$_s_b" "$_s_a"
		__shellac_wrap PS2 "$__shellac_ps2_head$_s_f" "$_s_g" "$_s_f"
		__shellac_literal=
	else
		# Nothing in a prompt expands, so there is no E.
		[[ -z $1 ]] || __shellac_wrap PS0 '' "$_s_c" "$__shellac_ps0_head" "$__shellac_ps0_tail"
		__shellac_wrap PS1 "$_s_a" "$_s_b" "$__shellac_ps1_head"
		__shellac_wrap PS2 "$_s_f" "$_s_g" "$__shellac_ps2_head"
		__shellac_literal=1
	fi
	__shellac_seen=${1:+0$PS0$PS1$PS2${PROMPT_COMMAND[*]}$BASHOPTS}.

	# Binding a key made readline read its file, maybe before INPUTRC was set.
	if [[ ${__shellac_inputrc-$INPUTRC} != "$INPUTRC" ]]; then
		\builtin bind -f "$INPUTRC"
	fi
	\builtin unset __shellac_inputrc
}

# Makes Enter keep the line before it accepts it: history is too often stale or
# off, and cannot be read without a fork. A key that the user has bound to
# something else stays theirs, and its commands go without an E.
__shellac_bind() {
	[[ -o emacs || -o vi ]] || \builtin return 0
	\builtin local _s_map _s_key _s_keys _s_listing
	_s_listing=$(
		\builtin bind -v
		for _s_map in emacs vi-insert vi-command; do
			\builtin printf '<%s>' "$_s_map"
			\builtin bind -m "$_s_map" -q accept-line || \builtin :
		done
	)
	# On a terminal that cannot erase, readline would show each line twice.
	[[ ${TERM:-dumb} != dumb && $_s_listing != *'horizontal-scroll-mode on'* ]] || \builtin return 0
	for _s_map in emacs vi-insert vi-command; do
		_s_keys=${_s_listing##*"<$_s_map>"}
		# At a continuation prompt this is parsed in the middle of the user's command,
		# where anything but plain words can crash bash. The argument keeps $_.
		\builtin bind -m "$_s_map" -x '"\e[6331~": __shellac_enter "$_"'
		\builtin bind -m "$_s_map" '"\e[6332~": accept-line'
		for _s_key in '"\C-m"' '"\C-j"'; do
			[[ ${_s_keys%%$'\n'*} != *"$_s_key"* ]] || \builtin bind -m "$_s_map" "$_s_key"': "\e[6331~\e[6332~"'
		done
	done
}

{
	\builtin export -fn __shellac_{define,escape,finish,end,last_hook,enter,wrap,cut,is_code,place_hooks,coexist,repair,bind}
	__shellac_define
	__shellac_bind
	__shellac_repair PS0
	# The rest of the start-up file is still to come: look again at the first prompt.
	__shellac_seen=. __shellac_inputrc=("${INPUTRC-}")
} 2>/dev/null
\builtin printf '%s\e]633;P;HasRichCommandDetection=True\a' "$__shellac_marks" >&2

fi

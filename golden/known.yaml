# What the shells make impossible for Shellac's scripts, and the faults in the shells' own marks.

- subject: script
  scenario: strict-options
  cell: 'zsh/shellac/spaceship'
  fault: output-before-start
  reason: &aborted spaceship's hooks fail under nounset, and zsh then runs no later hook, so the first C comes late and the error is in the output
- {subject: script, scenario: strict-options, cell: 'zsh/shellac/spaceship', fault: wrong-output, reason: *aborted}
- {subject: script, scenario: strict-options, cell: 'zsh/shellac/crowded', fault: output-before-start, reason: *aborted}
- {subject: script, scenario: strict-options, cell: 'zsh/shellac/crowded', fault: wrong-output, reason: *aborted}

- subject: script
  scenario: bare-enter
  cell: 'zsh/shellac/powerlevel10k-marks'
  fault: false-success
  reason: &p10k powerlevel10k's own OSC 133 marks repeat the last code on an empty line
- {subject: script, scenario: blank-line, cell: 'zsh/shellac/powerlevel10k-marks', fault: false-success, reason: *p10k}

- subject: script
  scenario: old-log
  cell: '*/native/*'
  fault: false-success
  reason: &printed a shell's own marks have no nonce, so nothing tells them from marks that a command prints
- {subject: script, scenario: old-log, cell: '*/native/*', fault: wrong-command, reason: *printed}
- {subject: script, scenario: old-log, cell: '*/native/*', fault: wrong-output, reason: *printed}
- {subject: script, scenario: old-log, cell: '*/native/*', fault: output-before-start, reason: *printed}
- {subject: script, scenario: printed-end-mark, cell: '*/native/*', fault: false-success, reason: *printed}
- {subject: script, scenario: printed-end-mark, cell: '*/native/*', fault: missing-start, reason: *printed}
- {subject: script, scenario: printed-end-mark, cell: '*/native/*', fault: output-after-end, reason: *printed}
- {subject: script, scenario: printed-end-mark, cell: '*/native/*', fault: output-before-start, reason: *printed}
- {subject: script, scenario: split-mark, cell: '*/native/*', fault: false-success, reason: *printed}
- {subject: script, scenario: split-mark, cell: '*/native/*', fault: missing-start, reason: *printed}

- subject: script
  scenario: blank-line
  cell: 'fish*/native/*'
  fault: false-success
  reason: &blank fish 4 runs a blank line or a comment, and marks it with the last code
- {subject: script, scenario: comment-only, cell: 'fish*/native/*', fault: false-success, reason: *blank}

- subject: script
  scenario: noisy-hooks
  cell: 'fish*/native/*'
  fault: wrong-output
  reason: fish 4 sends its C ahead of the fish_preexec handlers

- subject: script
  scenario: bare-enter
  cell: 'nu/native/oh-my-posh-transient'
  fault: false-success
  reason: &posh oh-my-posh sends D with the last code from each prompt, also after a line that did not run
- {subject: script, scenario: blank-line, cell: 'nu/native/oh-my-posh-transient', fault: false-success, reason: *posh}
- {subject: script, scenario: invalid-line-pasted, cell: 'nu/native/oh-my-posh-transient', fault: false-success, reason: *posh}
- {subject: script, scenario: open-quote, cell: 'nu/native/oh-my-posh-transient', fault: false-success, reason: *posh}

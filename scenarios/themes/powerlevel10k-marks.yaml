about: powerlevel10k with POWERLEVEL9K_TERM_SHELL_INTEGRATION, so that it sends marks of its own
stack: [powerlevel10k-switch, powerlevel10k]
loaded: '[[ $_p9k_t == *133\;A* ]]'

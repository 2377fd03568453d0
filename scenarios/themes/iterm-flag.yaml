about: "A workaround of coding agents: ITERM_SHELL_INTEGRATION_INSTALLED=Yes, on which some themes send marks"
opt_in: true
shells:
  default:
    env: {ITERM_SHELL_INTEGRATION_INSTALLED: 'Yes'}
loaded: printenv ITERM_SHELL_INTEGRATION_INSTALLED

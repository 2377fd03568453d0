about: The shell as a login shell
login: true
shells: {default: {}}

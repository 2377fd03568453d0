about: No script. A shell that has marks of its own still sends them
opt_in: true
shells: {default: {}}

about: No theme
shells: {default: {}}

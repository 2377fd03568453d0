about: Start-up files that print, and then keep the first prompt waiting
shells:
  default:
    rc: |
      printf 'Loading...\n'
      /bin/sh -c 'sleep 0.2 && touch "$HOME/.waited"'
loaded: test -e .waited

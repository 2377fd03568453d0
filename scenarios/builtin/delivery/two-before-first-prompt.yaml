about: An editor's activation command and an agent's, both sent at start-up, each get their own answer.
source: https://github.com/kirodotdev/Kiro/issues/10149
# fish 4 joins the two lines under oh-my-posh's transient prompt, whose Enter is a function.
shells: [bash, zsh, fish3]
steps:
  - run: touch activated
    early: true
    expect: {output: '', exit: 0, creates: activated}
  - run: sh -c 'echo mine; exit 7'
    early: true
    expect: {output: mine, exit: 7}

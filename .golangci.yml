version: "2"

run:
  tests: true
  allow-parallel-runners: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable: [copyloopvar, depguard, errorlint, gochecknoinits, misspell, nolintlint, revive, unconvert, usestdlibvars, wastedassign]
  settings:
    staticcheck:
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -QF1008] # r.Cell.String() says more than r.String()
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    revive:
      rules:
        - name: blank-imports
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,*testing.B,testing.TB"}]
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: exported
          arguments: [disableStutteringCheck]
        - name: file-length-limit
          arguments: [{max: 500}]
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-declaration
        - name: var-naming
    # A folder imports only the folders in the rows below its own:
    #   cmd / harness / containers / recorder, replayer / golden / scenarios / parser, cast
    # Tests may reach upward, for real recordings and shells.
    depguard:
      rules:
        harness:
          files: ["${base-path}/harness/**", "!$test"]
          deny:
            - &cmd {pkg: github.com/shellac-harness/shellac/cmd, desc: it is in a higher layer}
        containers:
          files: ["${base-path}/containers/**", "!$test"]
          deny:
            - *cmd
            - &harness {pkg: github.com/shellac-harness/shellac/harness, desc: it is in a higher layer}
        recorder:
          files: ["${base-path}/recorder/**", "!$test"]
          deny:
            - *cmd
            - *harness
            - &containers {pkg: github.com/shellac-harness/shellac/containers, desc: it is in a higher layer}
            - &replayer {pkg: github.com/shellac-harness/shellac/replayer, desc: it is not in a lower layer}
        replayer:
          files: ["${base-path}/replayer/**", "!$test"]
          deny:
            - *cmd
            - *harness
            - *containers
            - &recorder {pkg: github.com/shellac-harness/shellac/recorder, desc: it is not in a lower layer}
        golden:
          files: ["${base-path}/golden/**", "!$test"]
          deny:
            - *cmd
            - *harness
            - *containers
            - *recorder
            - *replayer
        scenarios:
          files: ["${base-path}/scenarios/**", "!$test"]
          deny:
            - *cmd
            - *harness
            - *containers
            - *recorder
            - *replayer
            - &golden {pkg: github.com/shellac-harness/shellac/golden, desc: it is in a higher layer}
        # The two lowest folders list what they may import, so that a program that only
        # parses pulls in no PTY, Docker or YAML package.
        parser:
          files: ["${base-path}/parser/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/shellac-harness/shellac/parser
            - github.com/clipperhouse/
            - github.com/mattn/go-runewidth
            - github.com/segmentio/encoding
            - golang.org/x/text
        cast:
          files: ["${base-path}/cast/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/shellac-harness/shellac/cast
            - github.com/google/renameio
            - github.com/segmentio/encoding
            - golang.org/x/sys
            - golang.org/x/text
        # Only test helpers, whose package names end in "test", may import goldie.
        goldie:
          files: ["!$test", "!${base-path}/**/*test/*.go"]
          deny:
            - {pkg: github.com/sebdah/goldie, desc: it registers an -update flag in whatever imports it}
            - {pkg: github.com/shellac-harness/shellac/harness/shellactest, desc: it imports goldie}
            - {pkg: github.com/shellac-harness/shellac/golden/goldentest, desc: it imports goldie}
  exclusions:
    paths: [node_modules, ^\.tools/]
    rules:
      - linters: [errcheck]
        source: '^\s*defer .*\b(Close|Remove|RemoveAll)\('

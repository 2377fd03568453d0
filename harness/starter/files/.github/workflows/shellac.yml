name: shellac
on: [push, pull_request]
permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        # Add to the list as the suite grows.
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: go install github.com/shellac-harness/shellac/cmd/shellac@latest
      # Build your parser here.
      - run: >-
          shellac run --on docker --shard ${{ matrix.shard }}/${{ strategy.job-total }}
          --junit .shellac/junit.xml --html .shellac/report.html
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shellac-${{ matrix.shard }}
          path: .shellac
          include-hidden-files: true

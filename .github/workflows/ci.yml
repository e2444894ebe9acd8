name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  debian:
    name: ${{ matrix.step }}
    strategy:
      fail-fast: false
      matrix:
        # The steps of .ci/run, side by side.
        step: [test, lint, python, sanitize, consume, toolchains]
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # To give Wine a network namespace with nothing in it.
      options: --cap-add SYS_ADMIN
    timeout-minutes: 60
    steps:
      # Without git, the checkout is a plain download, from which no clone or archive can be made.
      - name: Install git
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          git config --global --add safe.directory "$GITHUB_WORKSPACE/.git"
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ./dev ${{ matrix.step }}

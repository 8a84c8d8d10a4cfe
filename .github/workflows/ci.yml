name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # Debian 12 fixes the versions of clang-format, clang-tidy and shellcheck.
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y git make python3-venv
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: make -j3 deps test CFLAGS='-O2 -Werror'

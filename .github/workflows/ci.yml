name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # The format check needs the clang-format that the code was formatted with.
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y git make python3-venv
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

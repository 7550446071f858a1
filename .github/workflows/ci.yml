name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        python: ["3.11", "3.13"]
    # Debian, since Ubuntu has no 32-bit MicroPython, and its chromium is only a stub for a snap.
    container: python:${{ matrix.python }}-bookworm
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # pip cannot install from a shallow clone
      - run: git config --system --add safe.directory "*" # the checkout is another user's
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run

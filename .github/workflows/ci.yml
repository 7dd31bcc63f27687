name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    name: Lint, types, every test and the installed wheel
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: |
            3.14
            3.11
          cache: pip
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: .ci/run

  fresh-machine:
    name: The README's commands on ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - if: runner.os == 'Linux'
        # With CI set, the test that hears a call fails where it would otherwise skip, so it needs its sound server.
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq libgl1 libglib2.0-0 libportaudio2 libasound2-plugins pulseaudio pulseaudio-utils
      - run: python run.py demo --fast --no-ui --mute
      - run: python run.py test

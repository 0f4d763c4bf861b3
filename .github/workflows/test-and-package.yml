name: Test and package

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  # The runner's own Python, whose licences the bundles know how to find.
  UV_PYTHON_DOWNLOADS: never

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: astral-sh/setup-uv@v6
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os != 'Linux'
        run: uv run --locked pytest

  package:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle runs on no older glibc than it was built on.
        os: [ubuntu-22.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: astral-sh/setup-uv@v6
      - name: Install Qt's libraries and a virtual screen
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libegl1 libgl1 libglib2.0-0 libxkbcommon0 libdbus-1-3 libfontconfig1 \
            fonts-dejavu-core libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 \
            libxcb-xkb1 xvfb xdotool
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: |
          choco install nsis --yes --no-progress
          Add-Content $env:GITHUB_PATH "${env:ProgramFiles(x86)}\NSIS"
      - run: uv run --locked packaging/build.py
      - if: runner.os != 'Windows'
        run: uv run --locked --group package packaging/check.py
      - name: Install it, and check the installed copy
        if: runner.os == 'Windows'
        run: |
          Start-Process (Get-Item dist/*-setup.exe).FullName /S -Wait
          uv run --locked --group package packaging/check.py --folder "$env:LOCALAPPDATA\Programs\Skysea"
      - uses: actions/upload-artifact@v4
        with:
          name: Skysea-${{ runner.os }}
          path: dist/Skysea-*
          if-no-files-found: error

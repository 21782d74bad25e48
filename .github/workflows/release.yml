# For a tag, makes the drop-in zip and the source rocks, tries them on Windows and macOS, and
# attaches them to a release. Started by hand, it attaches nothing. The work is in mk/release.mk.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}

jobs:
  build:
    runs-on: ubuntu-latest
    # Debian 12 with make and GCC. The zip's libraries come from Debian's archive.
    container: buildpack-deps:bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: make release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release
          if-no-files-found: error

  macos:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: build/release
      - run: make test-release

  windows:
    needs: build
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: build/release
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          update: true
          install: make mingw-w64-ucrt-x86_64-gcc
      - run: make test-release
        shell: msys2 {0}

  publish:
    if: github.event_name == 'push'
    needs: [macos, windows]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: build/release
      - run: make publish
        env:
          GH_TOKEN: ${{ github.token }}

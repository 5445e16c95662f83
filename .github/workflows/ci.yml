name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  # Debian, since Ubuntu has Chromium only as a snap.
  linux:
    strategy:
      fail-fast: false
      matrix:
        task: [bash .ci/run, cargo xtask dist, cargo xtask cross]
    name: ${{ matrix.task }}
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          # `cargo install --git` cannot clone a shallow one.
          fetch-depth: 0
      - run: git config --global --add safe.directory "$PWD"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: ${{ matrix.task }}

  # Both have an adapter with no display: WARP on Windows, and Metal on macOS.
  gallery:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal
      - run: cargo xtask gallery

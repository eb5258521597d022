name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  # Each release of Clippy brings new warnings, and a warning fails the run.
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        # A test that lacks a tool fails, unless it is named here. The Linux job lacks none, so it runs every test.
        include:
          - { os: ubuntu-latest }
          - { os: macos-latest, lacks: actionlint chromium dotnet go kotlinc parallel pypy3 ruby tsc }
          - { os: windows-latest, lacks: actionlint dotnet go kotlinc parallel pypy3 ruby tsc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: cargo clippy --locked --all-targets -- -D warnings
      - uses: mamba-org/setup-micromamba@v2
        if: runner.os == 'Linux'
      - name: Test with every toolchain
        if: runner.os == 'Linux'
        run: |
          # Some tests need private mounts.
          sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0
          bash .ci/run tests
      - name: Test
        if: runner.os != 'Linux'
        run: cargo test --locked --no-fail-fast
        env:
          JUDGE_TESTS_NO_SKIP: "1"
          JUDGE_TESTS_MAY_LACK: ${{ matrix.lacks }}
      - name: Judge every solution
        if: ${{ !cancelled() }}
        run: cargo run --locked --bin judge -- --junit reports/junit.xml --html reports/report.html
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: reports-${{ matrix.os }}
          path: reports

  checks:
    strategy:
      fail-fast: false
      matrix:
        steps: [format dependencies scripts solutions, wheel, oldest_rust]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run ${{ matrix.steps }}

  # How to spread a large set of problems over machines. The merged report is the gate.
  shard:
    strategy:
      fail-fast: false
      matrix:
        part: [1, 2]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
        with:
          shared-key: shard
      - run: cargo run --locked --bin judge -- --shard ${{ matrix.part }}/2 --json part-${{ matrix.part }}.json
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: part-${{ matrix.part }}
          path: part-${{ matrix.part }}.json

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
        with:
          shared-key: shard
      - uses: actions/download-artifact@v7
        with:
          pattern: part-*
          merge-multiple: true
      - run: cargo run --locked --bin judge -- merge part-*.json

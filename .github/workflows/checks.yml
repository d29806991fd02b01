name: Checks

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: checks-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-24.04
    # As root on Debian, the script installs what it needs.
    container: rust:1-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: GOBIN=/usr/local/bin go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
      - run: rustup component add clippy rustfmt
      - run: .ci/run

  bench:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: rustup default stable && rustup update stable
      - run: cargo build --locked --release --bin shisan
      - name: Count the nodes on the tuned path and the portable one
        run: |
          mkdir counts
          target/release/shisan bench --json > "counts/$RUNNER_OS.json"
          target/release/shisan bench --json --portable > "counts/$RUNNER_OS-portable.json"
      - uses: actions/upload-artifact@v7
        with:
          name: bench-${{ matrix.os }}
          path: counts

  same-count:
    needs: bench
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: bench-*
          merge-multiple: true
      - name: Every system and path counts the same nodes
        run: |
          jq -r '"- \(input_filename): \(.nodes) nodes"' ./*.json | tee -a "$GITHUB_STEP_SUMMARY"
          jq -es 'map(.nodes | numbers) | length == 6 and min == max' ./*.json

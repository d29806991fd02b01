# A tag such as v1.2.3 drafts a release. A run by hand only builds the archives and wheels.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
          # The container's older glibc lets the programs run on older systems.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, container: "rust:1-bookworm" }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, container: "rust:1-bookworm" }
          - { os: macos-15, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      NAME: shisan-${{ matrix.target }}
      # Without this the programs would need the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
      - run: rustup default stable && rustup update stable
        if: ${{ !matrix.container }}
      - name: Build
        run: cargo install --locked --path . --target ${{ matrix.target }} --root installed
      - name: Play two games
        run: installed/bin/shisan match --games 2 --nodes 5000
      - name: Gather the files
        run: |
          mkdir -p dist "$NAME/completions"
          cp -r installed/bin/* README.md protocol.md docs LICENSE-* "$NAME"
          for shell in bash fish powershell zsh; do
            installed/bin/shisan completions "$shell" > "$NAME/completions/shisan.$shell"
          done
      - name: Pack
        if: runner.os != 'Windows'
        run: tar czf "dist/$NAME.tar.gz" "$NAME"
      - name: Pack, also for Gomocup
        if: runner.os == 'Windows'
        run: |
          7z a "dist/$NAME.zip" "$NAME"
          cp installed/bin/pbrain-shisan.exe pbrain-shisan64.exe
          7z a dist/shisan-gomocup.zip pbrain-shisan64.exe LICENSE-*
          test "$(wc -c < dist/shisan-gomocup.zip)" -lt 8000000
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  # On the stable ABI, one wheel serves every Python from 3.11 on.
  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, ubuntu-24.04, ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: stable
          manylinux: auto
          args: --locked --release --manifest-path bindings/python/Cargo.toml --out dist
      - name: Train and rate an agent
        run: |
          pip install "$(echo dist/*.whl)[rl]"
          python bindings/python/examples/train_agent.py --steps 300 --games 4
      - uses: PyO3/maturin-action@v1
        if: matrix.os == 'ubuntu-24.04'
        with:
          command: sdist
          args: --manifest-path bindings/python/Cargo.toml --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: python-${{ matrix.os }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: [build, wheels]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

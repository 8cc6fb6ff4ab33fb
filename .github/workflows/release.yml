# Tests each system. For a tag, it also puts wheels and archives into a draft release.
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
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      # The binaries then need no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Install the GNU tools that the tests use
        if: runner.os == 'macOS'
        run: |
          brew install coreutils gnu-sed
          printf '%s\n' "$(brew --prefix)"/opt/{coreutils,gnu-sed}/libexec/gnubin >>"$GITHUB_PATH"
      - name: Test
        run: cargo test --locked
        # In Git's bash, another `link` hides the linker.
        shell: pwsh

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2014"
          args: --release --out dist
      - name: Check a wrong program with the wheel
        run: .ci/wheel dist/*.whl
      - name: Pack the same binaries as an archive
        run: |
          python -m zipfile --extract dist/*.whl unpacked
          mv unpacked/*.data/scripts "bouton-$TARGET"
          chmod +x "bouton-$TARGET"/*
          cp -R LICENSE CHANGELOG.md README*.md docs examples "bouton-$TARGET"
          python - <<'PYTHON'
          import os, shutil
          name = "bouton-" + os.environ["TARGET"]
          shutil.make_archive(f"dist/{name}", "zip" if os.name == "nt" else "gztar", base_dir=name)
          PYTHON
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --notes ""
        env:
          GH_TOKEN: ${{ github.token }}

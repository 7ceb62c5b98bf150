# Builds the archive and the wheel on each system, and tries the wheel there.
# A tag also puts the files in a draft release, which a person then publishes.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build needs the C library of the system that built it, so these are the oldest.
        system: [ubuntu-22.04, ubuntu-22.04-arm, macos-14, windows-2022]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install Rust and maturin
        run: |
          rustup toolchain install 1.95.0 --profile minimal
          rustup default 1.95.0
          python -m pip install maturin==1.17.2
      - name: Build the archive and the wheel
        run: cargo xtask dist
      - name: Try the wheel outside the checkout
        run: |
          python -m pip install "$(echo target/dist/*.whl)[env]"
          cp examples/games/connect4.py "$RUNNER_TEMP"
          cd "$RUNNER_TEMP"
          arena init --game transit
          arena run
          arena publish
          arena verify site
          arena new mybot --lang python
          arena check mybot
          python -c "from arena.env import gym_env; gym_env('connect4.py').reset()"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/dist/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Make the draft
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"

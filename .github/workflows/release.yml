# A tag such as v0.2.0 builds the archives, starts each on its own system, and attaches them to a
# draft release.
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
  oldest-rust:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: |
          oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install --profile minimal "$oldest"
          cargo "+$oldest" check --locked --package noughts

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm }
          - { target: x86_64-pc-windows-gnu, runner: ubuntu-24.04 }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-apple-darwin, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: |
          rustup toolchain install --profile minimal --no-self-update stable
          rustup default stable
      - run: scripts/release ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: target/archives/*
          if-no-files-found: error

  start:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm }
          - { target: x86_64-pc-windows-gnu, runner: windows-2025 }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: ${{ matrix.target }}
      - name: Unpack it
        run: if [ "$RUNNER_OS" = Windows ]; then 7z x noughts-*.zip; else tar -xzf noughts-*.tar.gz; fi
      - name: Serve the client, back up and search
        run: |
          cd noughts-*/
          ./noughts &
          trap 'kill $!' EXIT
          curl --fail --retry 30 --retry-delay 1 --retry-all-errors http://127.0.0.1:8080/readyz
          curl --fail --output page.html http://127.0.0.1:8080/
          grep -q Noughts page.html
          ./noughts backup copy.db
          ./noughts analyse --variant gomoku --moves h8 --time-ms 500

  publish:
    if: github.ref_type == 'tag'
    needs: [oldest-rust, start]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: The tag must be the program's version
        run: ls "noughts-${GITHUB_REF_NAME#v}"-*.zip
      - run: |
          sha256sum noughts-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes noughts-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

# Builds the packages of a tagged version, and keeps them with the run. It publishes nothing.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, part: page, target: wasm32-unknown-unknown }
          - { os: ubuntu-24.04, part: x86_64-unknown-linux-gnu, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04, part: x86_64-pc-windows-gnu, target: x86_64-pc-windows-gnu }
          - { os: macos-15, part: aarch64-apple-darwin, target: aarch64-apple-darwin }
          - { os: macos-15, part: x86_64-apple-darwin, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable && rustup target add ${{ matrix.target }}
      - if: contains(matrix.part, 'windows')
        run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64-win32
      # The scripts need a later bash than macOS has.
      - if: runner.os == 'macOS'
        run: brew install bash
      - run: scripts/package ${{ matrix.part }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.part }}
          path: dist

name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # musl, so that one binary runs on every distribution and on Alpine.
          - { platform: linux-x64, runner: ubuntu-24.04, target: x86_64-unknown-linux-musl, binary: faultbook }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, binary: faultbook }
          - { platform: darwin-arm64, runner: macos-15, target: aarch64-apple-darwin, binary: faultbook }
          - { platform: darwin-x64, runner: macos-15-intel, target: x86_64-apple-darwin, binary: faultbook }
          - { platform: win32-x64, runner: windows-2025, target: x86_64-pc-windows-msvc, binary: faultbook.exe }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y musl-tools

      - name: Build and pack
        run: |
          rustup target add "$TARGET"
          cargo build --release --locked -p faultbook-cli --target "$TARGET"
          node npm/pack.mjs "target/$TARGET/release/${{ matrix.binary }}" target/npm ${{ matrix.platform }}

      - name: Try the tarballs
        run: |
          mkdir target/trial && cd target/trial
          npm init --yes && npm install ../npm/*.tgz
          npx --no faultbook init && npx --no faultbook generate && npx --no faultbook check

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: target/npm/*.tgz

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: artifacts
      - name: Attach the tarballs to a draft release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          # Each platform has packed the launcher too, and one copy is enough.
          mkdir tarballs
          for tarball in artifacts/*/*.tgz; do cp "$tarball" tarballs; done
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft tarballs/*.tgz

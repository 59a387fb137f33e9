# A tag such as v0.1.0 drafts a release with the packages of all three systems. Run by hand, it only builds them.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # The packages run on this release of Debian and on anything newer.
    container: golang:1.26-bookworm
    steps:
      - uses: actions/checkout@v5
        with: { fetch-depth: 0, persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 22 }
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: make package
      - name: Install the .deb
        run: apt-get install -y --no-install-recommends ./build/dist/*.deb && ropewalk --version && rope --version
      - uses: actions/upload-artifact@v5
        with: { name: linux-and-windows, path: build/dist, if-no-files-found: error }

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v5
        with: { fetch-depth: 0, persist-credentials: false }
      - uses: actions/setup-go@v6
        with: { go-version: "1.26" }
      - uses: actions/setup-node@v5
        with: { node-version: 22 }
      - run: make package
      - run: build/bin/Ropewalk.app/Contents/MacOS/ropewalk --version
      - uses: actions/upload-artifact@v5
        with: { name: macos, path: build/dist, if-no-files-found: error }

  windows:
    needs: linux
    runs-on: windows-latest
    steps:
      - uses: actions/download-artifact@v6
        with: { name: linux-and-windows }
      - name: Open a data folder with rope.exe
        shell: bash
        run: unzip -qj ./*-windows-amd64.zip "*/rope.exe" && ./rope.exe project list

  release:
    if: github.ref_type == 'tag'
    needs: [linux, macos, windows]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with: { merge-multiple: true }
      - run: sha256sum ropewalk* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "CHANGELOG.md, in each package, says what is new." ropewalk* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

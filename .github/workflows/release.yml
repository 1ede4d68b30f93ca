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
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64, program: turnwright, libraries: libturnwright.so libturnwright.a }
          - { os: macos-14, name: macos-arm64, program: turnwright, libraries: libturnwright.dylib libturnwright.a }
          - os: windows-2022
            name: windows-x86_64
            program: turnwright.exe
            libraries: turnwright.dll turnwright.dll.lib turnwright.lib
    runs-on: ${{ matrix.os }}
    env:
      FOLDER: turnwright-${{ matrix.name }}
      PROGRAM: ${{ matrix.program }}
      LIBRARIES: ${{ matrix.libraries }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: cargo build --release --locked
      - run: cargo build --release --package turnwright-c
        working-directory: engine/bindings
      - name: Play the demo and run the standard scenarios
        run: |
          "target/release/$PROGRAM" run
          "target/release/$PROGRAM" test effects
      - name: Pack
        run: |
          mkdir -p "$FOLDER/lib"
          cp "target/release/$PROGRAM" README.md LICENSE "$FOLDER"
          cp -r engine/bindings/c/include engine/bindings/csharp engine/bindings/protocol.schema.json "$FOLDER"
          for library in $LIBRARIES; do cp "engine/bindings/target/release/$library" "$FOLDER/lib"; done
          tar -czf "$FOLDER.tar.gz" "$FOLDER"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: "*.tar.gz"

  web:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown && rustup default stable
      - name: Build the package and the playground
        working-directory: engine/bindings
        run: |
          npm ci --ignore-scripts
          npm run --workspaces build
          npm pack --workspace wasm --pack-destination "$GITHUB_WORKSPACE"
          tar -czf "$GITHUB_WORKSPACE/turnwright-playground.tar.gz" -C playground/dist .
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: |
            *.tar.gz
            *.tgz

  publish:
    if: github.ref_type == 'tag'
    needs: [native, web]
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}

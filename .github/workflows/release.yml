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
          - os: ubuntu-22.04
            name: linux-x86_64
            program: turnwright
            libraries: libturnwright.so libturnwright.a
          - os: macos-14
            name: macos-arm64
            program: turnwright
            libraries: libturnwright.dylib libturnwright.a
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
      - run: cargo build --release --locked --package turnwright-c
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

  godot-library:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-2022, macos-14]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
        working-directory: engine/bindings
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: cargo build --release --locked --package turnwright-godot
      - name: Add Intel's half, since Godot exports for both kinds of Mac
        if: runner.os == 'macOS'
        run: |
          rustup target add x86_64-apple-darwin
          cargo build --release --locked --package turnwright-godot --target x86_64-apple-darwin
          lipo -create target/{,x86_64-apple-darwin/}release/libturnwright_godot.dylib -output universal.dylib
          mv universal.dylib target/release/libturnwright_godot.dylib
      - uses: actions/upload-artifact@v4
        with:
          name: library-${{ matrix.os }}
          path: |
            engine/bindings/target/release/libturnwright_godot.so
            engine/bindings/target/release/libturnwright_godot.dylib
            engine/bindings/target/release/turnwright_godot.dll

  godot:
    needs: godot-library
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: library-*
          path: libraries
          merge-multiple: true
      - run: engine/bindings/godot/package libraries/*
      - run: zip --quiet --recurse-paths turnwright-godot-demo.zip demo
        working-directory: engine/bindings/godot/dist
      - uses: actions/upload-artifact@v4
        with:
          name: godot
          path: engine/bindings/godot/dist/*.zip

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
    needs: [native, godot, web]
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*.tar.gz ./*.tgz ./*.zip
        env:
          GH_TOKEN: ${{ github.token }}

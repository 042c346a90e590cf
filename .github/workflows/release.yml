# Builds, tests and packs for each system, and drafts a release for a tag. docs/platforms.md says what has been run.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates curl bzip2 file dpkg-dev
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: scripts/test
      - run: cpack --config build/test/CPackConfig.cmake -B build/packed
      - run: NAVCHECK_BUILD_DIR=$PWD/build/test scripts/build-wheel && cp build/wheel/*.whl build/packed
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: build/packed/navcheck*

  vcpkg:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {runner: windows-2022, preset: visual-studio}
          - {runner: macos-14, preset: vcpkg}
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      PRESET: ${{ matrix.preset }}
      VCPKG_ROOT: ${{ github.workspace }}/build/vcpkg-root
      NAVCHECK_BUILD_DIR: ${{ github.workspace }}/build/${{ matrix.preset }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: microsoft/vcpkg
          ref: 2025.04.09
          path: build/vcpkg-root
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: cmake --preset "$PRESET"
      - run: cmake --build --preset "$PRESET" --parallel 3
      - run: ctest --preset "$PRESET" --parallel 3
      - run: cpack --config "build/$PRESET/CPackConfig.cmake" -C Release -B build/packed
      - run: pip wheel . --no-deps --wheel-dir build/packed
      - run: pip install build/packed/*.whl pytest numpy && pytest tests/python
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: build/packed/navcheck*

  draft:
    if: github.ref_type == 'tag'
    needs: [linux, vcpkg]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" --notes "" navcheck*
        env:
          GH_TOKEN: ${{ github.token }}

# Builds, tests and packs for each system, and drafts a release for a tag. docs/reference/platforms.md says what has run.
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
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: git config --global --add safe.directory "$PWD" && .ci/run --all
      - run: cpack --config build/test/CPackConfig.cmake -B build/packed
      # In a container the shell is sh, and the checkout is not where github.workspace says.
      - run: NAVCHECK_BUILD_DIR=$PWD/build/test scripts/build-wheel && cp build/wheel/* build/packed
      - run: |
          cp build/web/navcheck-*.tgz build/packed
          cd build/web && cmake -E tar cf "../packed/$(basename navcheck-*.tgz .tgz)-site.zip" --format=zip site
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: build/packed/navcheck*
          if-no-files-found: error

  vcpkg:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {runner: windows-2022, preset: visual-studio}
          - {runner: macos-15, preset: vcpkg}
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      PRESET: ${{ matrix.preset }}
      VCPKG_ROOT: ${{ github.workspace }}/build/vcpkg-root
      NAVCHECK_BUILD_DIR: ${{ github.workspace }}/build/${{ matrix.preset }}
      # CMake 4 refuses the ports that ask for a version before 3.5. On Windows, vcpkg passes on only what it is told to.
      CMAKE_POLICY_VERSION_MINIMUM: "3.5"
      VCPKG_KEEP_ENV_VARS: CMAKE_POLICY_VERSION_MINIMUM
    steps:
      - uses: actions/checkout@v4
      - id: manifest
        run: echo "baseline=$(jq -r '."builtin-baseline"' vcpkg.json | tr -d '\r')" >>"$GITHUB_OUTPUT"
      - uses: actions/checkout@v4
        with:
          repository: microsoft/vcpkg
          ref: ${{ steps.manifest.outputs.baseline }}
          path: build/vcpkg-root
          # With a baseline, vcpkg takes each port from its history, and a shallow clone has none.
          fetch-depth: 0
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
          if-no-files-found: error

  npm:
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-2022, macos-15]
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: linux
          path: build/packed
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm install --no-save --prefix build/npm ./build/packed/navcheck-*.tgz
      - run: cmake -DEMULATOR=node "-DTOOL=$GITHUB_WORKSPACE/build/npm/node_modules/navcheck/bin/navcheck.js" -P tests/golden/compare.cmake

  draft:
    if: github.ref_type == 'tag'
    needs: [linux, vcpkg, npm]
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

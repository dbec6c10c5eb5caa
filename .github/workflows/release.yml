name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  bundle:
    needs: tests
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old Ubuntu, because a bundle needs the glibc that it was built with, or a later one.
          - { system: ubuntu-22.04, program: Aetherium/aetherium }
          - { system: windows-latest, program: Aetherium/aetherium.exe }
          - { system: macos-latest, program: Aetherium.app/Contents/MacOS/aetherium }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: bash .ci/install-packages
      - run: python launch.py bundle
      - run: bash .ci/try-app "$PWD/dist/${{ matrix.program }}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/Aetherium-*
          if-no-files-found: error

  publish:
    needs: bundle
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes Aetherium-*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

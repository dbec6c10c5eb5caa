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
          # In an old Debian, because a bundle needs the glibc that it was built with, or a later one.
          - { system: ubuntu-latest, image: "python:3.11-bookworm", program: Aetherium/aetherium }
          - { system: windows-latest, program: Aetherium/aetherium.exe }
          - { system: macos-latest, program: Aetherium.app/Contents/MacOS/aetherium }
          - { system: macos-15-intel, program: Aetherium.app/Contents/MacOS/aetherium }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.image }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: bash .ci/install-packages
      - run: python launch.py bundle
      - run: bash .ci/try-app "$PWD/dist/${{ matrix.program }}"
      - uses: actions/upload-artifact@v7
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
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes --notes "$NOTES" Aetherium-*
        env:
          NOTES: >-
            These apps are not signed. See
            [how to open one](${{ github.server_url }}/${{ github.repository }}/blob/${{ github.ref_name }}/docs/building.md#opening-an-unsigned-app).
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

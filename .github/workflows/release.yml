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
      - if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python launch.py bundle
      - name: The tag is the app's version
        run: test "$("dist/${{ matrix.program }}" --version | tr -d '\r')" = "Aetherium ${GITHUB_REF_NAME#v}"
      - if: runner.os == 'Linux'
        run: bash .ci/try-app "$PWD/dist/${{ matrix.program }}"
      - name: Install it, use it and uninstall it
        if: runner.os == 'Windows'
        run: |
          place=$(cygpath "$LOCALAPPDATA")/Programs/Aetherium
          "$(echo dist/Aetherium-*-setup.exe)" //S
          bash .ci/try-app "$place/aetherium.exe"
          "$place/uninstall.exe" //S
          timeout 60 bash -c "while test -e '$place'; do sleep 1; done"
      - name: Use the app in the disk image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach -nobrowse -mountpoint "$RUNNER_TEMP/image" dist/Aetherium-*.dmg
          plutil -extract UTExportedTypeDeclarations json -o - "$RUNNER_TEMP/image/Aetherium.app/Contents/Info.plist"
          bash .ci/try-app "$RUNNER_TEMP/image/${{ matrix.program }}"
          hdiutil detach "$RUNNER_TEMP/image"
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
      - run: gh release create "$GITHUB_REF_NAME" --draft --notes "$NOTES" Aetherium-*
        env:
          NOTES: >-
            See [what has changed](${{ github.server_url }}/${{ github.repository }}/blob/${{ github.ref_name }}/CHANGELOG.md).
            These apps are not signed. See
            [how to open one](${{ github.server_url }}/${{ github.repository }}/blob/${{ github.ref_name }}/docs/installing.md#opening-an-unsigned-app).
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

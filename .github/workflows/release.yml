name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Check the tag against package.json
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - name: Build the installers
        env:
          CSC_LINK: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE || runner.os == 'Windows' && secrets.WINDOWS_CERTIFICATE || '' }}
          CSC_KEY_PASSWORD: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE_PASSWORD || runner.os == 'Windows' && secrets.WINDOWS_CERTIFICATE_PASSWORD || '' }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
        run: |
          # electron-builder takes an empty CSC_LINK for the path of a certificate.
          [ -n "$CSC_LINK" ] || unset CSC_LINK CSC_KEY_PASSWORD
          npm run package -- --all
      - name: Install and start the deb
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes xvfb dbus ./release/aide-notify-*.deb
          xvfb-run dbus-run-session node build/smoke.mjs /usr/bin/aide-notify
      - name: Install and start the Windows app
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item release/aide-notify-*.exe).FullName /S -Wait
          node build/smoke.mjs (Get-Item "$env:LOCALAPPDATA/Programs/*/aide-notify.cmd").FullName
      - name: Install and start the macOS app
        if: runner.os == 'macOS'
        run: |
          hdiutil attach release/aide-notify-*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/dmg"
          ditto "$RUNNER_TEMP/dmg/AIDE Notify.app" "/Applications/AIDE Notify.app"
          codesign --verify --deep "/Applications/AIDE Notify.app"
          node build/smoke.mjs "/Applications/AIDE Notify.app/Contents/Resources/aide-notify"
      - if: runner.os == 'Linux'
        # The compiled code would double the archive, and suits only this runner's Node.
        run: rm -r dist/compiled && npm pack --pack-destination release
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.os }}
          path: |
            release/aide-notify-*.exe
            release/aide-notify-*.dmg
            release/aide-notify-*.AppImage
            release/aide-notify-*.deb
            release/aide-notify-*.tar.gz
            release/aide-notify-*.tgz
          if-no-files-found: error

  draft:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: packages
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packages/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}

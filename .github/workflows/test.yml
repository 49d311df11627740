name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            command: xvfb-run -a npm test
          - os: macos-latest
            command: npm test
          # The UI tests need code-server, which has no Windows build.
          - os: windows-latest
            command: npm test -- lint format types knip unit host
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - if: runner.os != 'Windows'
        uses: mamba-org/setup-micromamba@v2
      - name: Allow the user namespaces that a browser's sandbox needs
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install a current bash for the library's shell cards
        if: runner.os == 'macOS'
        run: brew install bash
      - run: ${{ matrix.command }}
      - run: npm run package
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: screenshots-${{ matrix.os }}
          path: .cache/screenshots
          include-hidden-files: true

name: test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  all:
    runs-on: ubuntu-latest
    container: node:20.19-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - run: .ci/run
  systems:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, node: current, browser: google-chrome }
          - { os: macos-latest, node: lts/*, browser: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome }
          - { os: windows-latest, node: lts/*, browser: C:/Program Files/Google/Chrome/Application/chrome.exe }
          - { os: windows-latest, node: "20.19", browser: C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      LOOP_AUDIT_BROWSER: ${{ matrix.browser }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
      - run: npm run test:systems
      - run: npm run check:install

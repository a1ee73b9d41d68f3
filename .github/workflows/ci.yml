name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: ['20.19', '22', '24']
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - name: Let Chrome's sandbox start
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    env:
      HARDENED: >-
        --rm --read-only --tmpfs /tmp --cap-drop ALL --security-opt no-new-privileges
        --memory 2g --pids-limit 512 -e VIBELENS_NO_SANDBOX=1
    steps:
      - uses: actions/checkout@v4
      - run: docker build -t vibelens .
      - name: Capture, and answer MCP
        run: |
          read -ra flags <<< "$HARDENED"
          docker run "${flags[@]}" vibelens doctor
          { echo '{"jsonrpc":"2.0","id":1,"method":"tools/list"}'; sleep 5; } | docker run -i "${flags[@]}" vibelens > tools.json
          grep -q inspect_localhost_ui tools.json
      - name: Find the faults of the broken fixture
        run: |
          read -ra flags <<< "$HARDENED"
          python3 -m http.server 8000 --bind 127.0.0.1 --directory fixtures/broken-shop &
          status=0
          docker run "${flags[@]}" --network host vibelens check 8000 --viewport mobile --wait-for-server 10 > check.txt || status=$?
          test "$status" = 1
          grep -q viewport-overflow check.txt

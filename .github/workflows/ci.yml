name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    # The container provides Debian's packages and root, which some sandbox tests require.
    container:
      image: rust:1.95-bookworm
      options: --init
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

  solver:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: cargo build --release --locked
      - name: Prove the solver shortest on every board
        run: target/release/judge prove target/release/solver --batch --shortest
      - name: Compare the solver with its base
        if: github.event_name == 'pull_request'
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          git worktree add "$RUNNER_TEMP/base" "$BASE"
          cargo install --locked --path "$RUNNER_TEMP/base/solver" --root "$RUNNER_TEMP/old"
          cargo install --locked --path solver --root "$RUNNER_TEMP/new"
          target/release/judge compare "$RUNNER_TEMP/old/bin/solver" "$RUNNER_TEMP/new/bin/solver" --cases cases

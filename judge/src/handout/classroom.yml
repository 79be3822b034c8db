# Runs the public cases on every push. Set the variable JUDGE_REPOSITORY, in the classroom's
# organization, to the Git URL of the judge.
name: Public cases
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  judge:
    runs-on: ubuntu-24.04
    if: github.actor != 'github-classroom[bot]'
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - id: cache
        uses: actions/cache/restore@v4
        with:
          path: ~/.cargo/bin/judge
          key: judge-{version}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --git "$JUDGE_REPOSITORY" judge
        env:
          JUDGE_REPOSITORY: ${{ vars.JUDGE_REPOSITORY }}
      # Saved before the cases run, because a failed job saves no cache at its end.
      - if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: ~/.cargo/bin/judge
          key: judge-{version}
      - run: {command}

name: Release
on:
  push:
    tags: ['v*']
permissions:
  contents: write

jobs:
  archive:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: .ci/archive
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes 'See CHANGELOG.md.' target/judge-linux-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}

name: Checks

on:
  push:
  pull_request:
  workflow_dispatch:
  # Nothing is pinned, so a monthly run shows when a new release breaks a lesson.
  schedule:
    - cron: "17 4 1 * *"

permissions:
  contents: read

jobs:
  check:
    name: .ci/${{ matrix.script }}
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        # Every push gets the main checks. The other routes are tried monthly, or when asked for.
        script: >-
          ${{ fromJSON(contains(fromJSON('["push", "pull_request"]'), github.event_name) && '["run"]'
          || '["run", "oldest", "conda", "binder", "installed"]') }}
    steps:
      - name: Install git, so that the checkout is a repository
        run: |
          apt-get update -qq
          apt-get install -qq -y --no-install-recommends bzip2 ca-certificates git
          git config --system --add safe.directory '*'
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        if: matrix.script == 'conda' || matrix.script == 'binder'
        with:
          init-shell: none
      - run: bash .ci/${{ matrix.script }}

# Publishes the course as a website. To turn it on, see docs/website.md.
name: Website

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: website-${{ github.ref }}
  cancel-in-progress: false

jobs:
  build:
    # A push publishes only from the default branch, and only where Pages has been turned on.
    if: >-
      github.event_name == 'workflow_dispatch' ||
      (github.ref_name == github.event.repository.default_branch && github.event.repository.has_pages)
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install ".[export]"
      - run: metricslib export "$RUNNER_TEMP/site" --from notebooks --lang all --runnable
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

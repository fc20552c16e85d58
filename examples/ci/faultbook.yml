# Copy to .github/workflows/faultbook.yml.
name: API error contract

on:
  pull_request:

permissions:
  contents: read
  pull-requests: write

env:
  # Where your repository keeps Faultbook's source, as a submodule or a copy.
  FAULTBOOK_SOURCE: vendor/faultbook

defaults:
  run:
    # Naming the shell turns on `pipefail`, so that `tee` hides no failure.
    shell: bash

jobs:
  contract:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # `diff` reads the base branch and the revisions under `shipped`.
          fetch-depth: 0
          submodules: true
          persist-credentials: false

      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/faultbook
          key: faultbook-${{ runner.os }}-${{ hashFiles(format('{0}/**', env.FAULTBOOK_SOURCE)) }}

      - name: Install Faultbook
        if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --path "$FAULTBOOK_SOURCE/generator/cli"

      - id: check
        name: Check the catalog, its outputs and the hand-written code
        run: faultbook check --format github

      - id: diff
        name: Compare with the base branch
        if: ${{ !cancelled() }}
        # The checkout is the pull request's merge commit, whose first parent is the base.
        run: faultbook diff --against HEAD^1 --format markdown | tee -a "$RUNNER_TEMP/contract.md" "$GITHUB_STEP_SUMMARY"

      # Remove this step if your catalog has no `shipped` section.
      - id: shipped
        name: Compare with the installed releases
        if: ${{ !cancelled() }}
        run: faultbook diff --shipped --format markdown | tee -a "$RUNNER_TEMP/contract.md" "$GITHUB_STEP_SUMMARY"

      - id: comment
        name: Comment on the pull request
        # A fork's token cannot write; its report is in the job's summary.
        if: ${{ !cancelled() && !github.event.pull_request.head.repo.fork }}
        continue-on-error: true
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.number }}
        run: gh pr comment "$PULL_REQUEST" --edit-last --create-if-none --body-file "$RUNNER_TEMP/contract.md"

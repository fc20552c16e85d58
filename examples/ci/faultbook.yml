# Copy to .github/workflows/faultbook.yml.
name: API error contract

on:
  pull_request:
  # A new pull request can use only the caches of the default branch and its base, so they are made there.
  push:

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}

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
    if: github.event_name == 'pull_request' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # `diff` reads the base branch and the revisions under `shipped`.
          fetch-depth: 0
          submodules: true
          persist-credentials: false

      - id: cache
        uses: actions/cache/restore@v4
        with:
          path: ~/.cargo/bin/faultbook
          key: faultbook-${{ runner.os }}-${{ hashFiles(format('{0}/**', env.FAULTBOOK_SOURCE)) }}

      - name: Install Faultbook
        if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --path "$FAULTBOOK_SOURCE/generator/cli"

      # Saved at once, since a job that fails saves nothing at its end.
      - if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: ~/.cargo/bin/faultbook
          key: ${{ steps.cache.outputs.cache-primary-key }}

      - id: check
        name: Check the catalog, its outputs and the hand-written code
        run: faultbook check --format github

      - id: diff
        name: Compare with the base branch
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        # The checkout is the pull request's merge commit, whose first parent is the base.
        run: faultbook diff --against HEAD^1 --format markdown | tee -a "$RUNNER_TEMP/contract-base.md" "$GITHUB_STEP_SUMMARY"

      # Remove this step if your catalog has no `shipped` section.
      - id: shipped
        name: Compare with the installed releases
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        run: faultbook diff --shipped --format markdown | tee -a "$RUNNER_TEMP/contract-shipped.md" "$GITHUB_STEP_SUMMARY"

      - id: comment
        name: Comment on the pull request
        # A fork's token cannot write; its report is in the job's summary.
        if: ${{ !cancelled() && github.event_name == 'pull_request' && !github.event.pull_request.head.repo.fork }}
        continue-on-error: true
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.number }}
          RUN_URL: ${{ github.server_url }}/${{ github.repository }}/actions/runs/${{ github.run_id }}
        run: |
          # Every workflow comments as the same user, so this one knows its comment by the first line.
          export FIRST_LINE="<!-- faultbook: $GITHUB_WORKFLOW -->"
          {
            echo "$FIRST_LINE"
            # A comment takes 65,536 characters.
            for report in "$RUNNER_TEMP"/contract-*.md; do
              LC_ALL=C awk '(size += length($0) + 1) > 32000 { print "\n(cut short)"; exit } { print }' "$report"
              echo
            done
            echo "[The whole report]($RUN_URL)"
          } > "$RUNNER_TEMP/comment.md"

          issues="repos/$GITHUB_REPOSITORY/issues"
          own='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.FIRST_LINE))) | .id'
          id=$(gh api "$issues/$PULL_REQUEST/comments" --paginate --jq "$own" | tail -n 1)
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$issues/comments/$id" --field "body=@$RUNNER_TEMP/comment.md"
          else
            gh api --silent --method POST "$issues/$PULL_REQUEST/comments" --field "body=@$RUNNER_TEMP/comment.md"
          fi

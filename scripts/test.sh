#!/usr/bin/env bash
# Every test that needs only cargo, a C compiler and Python 3.10 or later.
set -euo pipefail
cd "$(dirname "$0")/.."

# Side by side, since the scripts' tests keep only one core busy. Either one's failure fails xargs.
suites=(
    "nice cargo test --workspace --locked --quiet"
    "python3 -m unittest discover --quiet --start-directory scripts/tests --top-level-directory scripts"
)
printf '%s\0' "${suites[@]}" | xargs -0 -n 1 -P 2 sh -c
scripts/diff.py

#!/usr/bin/env bash
# Every test that needs only cargo, a C compiler and Python 3.10 or later.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo test --workspace --locked --quiet
python3 -m unittest discover --start-directory scripts/tests --top-level-directory scripts
scripts/diff.py

#!/usr/bin/env bash
# Every test that needs only cargo, a C compiler and Python 3.10 or later.
set -euo pipefail
cd "$(dirname "$0")/.."

# The tests start Python and rustc hundreds of times, so both are made quick to start: a Python with
# no packages that caches its bytecode, and rustc without rustup in front of it.
python3 -m venv --clear --without-pip target/test-python
PATH=$PWD/target/test-python/bin:$(rustc --print sysroot)/bin:$PATH
unset PYTHONDONTWRITEBYTECODE

# Two suites at a time, since each of the scripts' keeps one core busy. Any failure fails xargs.
suites=("nice cargo test --workspace --locked --quiet")
for file in scripts/tests/test_*.py; do
    suites+=("cd scripts && python3 -m unittest --quiet ${file#scripts/}")
done
printf '%s\0' "${suites[@]}" | xargs -0 -n 1 -P 2 sh -c
scripts/diff.py

#!/usr/bin/env bash
# The tests to run after every change. They need only cargo, a C compiler and Python 3.10 or later.
set -euo pipefail
cd "$(dirname "$0")/.."

# The tests start Python and rustc hundreds of times, so both are made quick to start: a Python with
# no packages that caches its bytecode, and rustc without rustup in front of it.
python3 -m venv --clear --without-pip target/test-python
PATH=$PWD/target/test-python/bin:$(rustc --print sysroot)/bin:$PATH
unset PYTHONDONTWRITEBYTECODE

cd scripts
puzzles=$(python3 -c 'from puzzles import PUZZLES; print(*PUZZLES)')

list_commands() {
    echo cargo test --quiet $(printf -- '--package %s ' chess-core $puzzles)
    echo tests/test_*.py | xargs -n 2 echo python3 -m unittest --quiet
}
# Three at a time keep two cores busy, since some tests wait out a limit. Any failure fails xargs.
list_commands | xargs -L 1 -P 3 env
./diff.py # Every problem, those that were added too.

#!/usr/bin/env python3
"""judge-diff, which here also knows this workspace's problems and library."""

from localjudge.commands import diff
from puzzles import WORKSPACE

if __name__ == "__main__":
    diff.command(WORKSPACE)

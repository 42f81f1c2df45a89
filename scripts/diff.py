#!/usr/bin/env python3
"""judge-diff, which here also knows this workspace's problems."""

from localjudge.commands import diff
from puzzles import PUZZLES

if __name__ == "__main__":
    diff.command(PUZZLES)

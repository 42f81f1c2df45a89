#!/usr/bin/env python3
"""judge-stress, which here also knows this workspace's problems."""

from localjudge.commands import stress
from puzzles import PUZZLES

if __name__ == "__main__":
    stress.command(PUZZLES)

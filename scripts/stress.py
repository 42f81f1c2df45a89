#!/usr/bin/env python3
"""judge-stress, which here also knows this workspace's problems and library."""

from localjudge.commands import stress
from puzzles import WORKSPACE

if __name__ == "__main__":
    stress.command(WORKSPACE)

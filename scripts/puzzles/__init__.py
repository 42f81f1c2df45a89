"""This workspace's problems. A module here that is named after one gives it random inputs."""

from puzzles._crate import CrateProblem
from puzzles._library import CHESS_CORE, LIB_RS, version
from puzzles._paths import ROOT
from puzzles._puzzle import Puzzle
from puzzles._workspace import PUZZLES, WORKSPACE

__all__ = [
    "CHESS_CORE",
    "LIB_RS",
    "PUZZLES",
    "ROOT",
    "WORKSPACE",
    "CrateProblem",
    "Puzzle",
    "version",
]

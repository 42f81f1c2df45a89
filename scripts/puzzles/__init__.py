"""This workspace's problems. Each is a module here that defines `PUZZLE`."""

from importlib import import_module
from pathlib import Path

from puzzles._library import CHESS_CORE, LIB_RS, version
from puzzles._puzzle import ROOT, Puzzle

__all__ = ["CHESS_CORE", "LIB_RS", "PUZZLES", "ROOT", "Puzzle", "version"]

_FILES = Path(__file__).parent.glob("[a-z]*.py")
PUZZLES: list[Puzzle] = [import_module(f"puzzles.{file.stem}").PUZZLE for file in _FILES]
_PLACES_IN_REPORTS = {"dancing-queens": -3, "back-to-8-queens": -2, "pawn-brotherhood": -1}
PUZZLES.sort(key=lambda puzzle: (_PLACES_IN_REPORTS.get(puzzle.name, 0), puzzle.name))

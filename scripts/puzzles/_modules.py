"""Gives a problem what its module adds: king_walk.py is the module of king-walk."""

from importlib import import_module
from pathlib import Path

from localjudge.support.faults import Fault
from localjudge.support.text import excerpt, shell_path
from puzzles._crate import CrateProblem
from puzzles._puzzle import Puzzle


def problem_called(name: str) -> CrateProblem:
    """A fault in its module waits until the module is needed, and so stops nothing else."""
    file = Path(__file__).with_name(f"{name.replace('-', '_')}.py")
    if not file.is_file():
        return CrateProblem(name)
    try:
        return _puzzle_in(file)(name)
    except Fault as fault:
        return CrateProblem(name, module_fault=fault)


def _puzzle_in(file: Path) -> type[Puzzle]:
    try:
        module = import_module(f"puzzles.{file.stem}")
    except Exception as error:
        from traceback import format_exc  # Slow to import.

        _, _, where_and_why = format_exc(limit=-1).partition("\n")
        detail = excerpt(where_and_why.encode(errors="replace"), 10)
        raise Fault(f"{shell_path(file)} cannot be loaded", detail) from error

    classes = [cls for cls in Puzzle.__subclasses__() if cls.__module__ == module.__name__]
    if len(classes) != 1:
        raise Fault(f"{shell_path(file)} must define one subclass of Puzzle")
    [puzzle] = classes
    if missing := sorted(puzzle.__abstractmethods__):
        raise Fault(f"{shell_path(file)}: {puzzle.__name__} must define {' and '.join(missing)}")
    return puzzle

"""Asks rustc what it compiles into a program, by reading the LLVM IR that it writes.

That a program compiles without some code proves nothing: it does so without a `Drop`.
"""

import re
from pathlib import Path
from typing import NamedTuple

from localjudge.support.text import decoded

# With no optimization and no passes, no function is inlined or merged into another.
IR_FLAGS = ("--emit=llvm-ir", "-Cdebuginfo=1", "-Ccodegen-units=1", "-Cno-prepopulate-passes")

_SYMBOL = r'@(?:[-\w$.]+|"[^"\n]*")'
_FUNCTION = re.compile(rf"\n(?P<text>define [^@]*(?P<symbol>{_SYMBOL}).*\n(?:(?!}}).*\n)*)")
_DATA = re.compile(rf"\n(?P<text>(?P<symbol>{_SYMBOL}) = .*)")
_UNKNOWN_TO_THE_LINKER = re.compile(r"(?:define|\S+ =) (?:internal|private) ")
_COMMENT_OR_LOCAL_NAME = re.compile(r'\n;.*|%"[^"\n]*"|%[-\w$.]+|[!#]\d+')
# With another impl of an operator to choose from, rustc may take a value through more temporaries.
_ONLY_MOVES_A_VALUE = re.compile(
    r"\n +(?:= (?:alloca|load|getelementptr|extractvalue) |store \w+ ,|call void @llvm.memcpy).*"
)
_DEBUG_ENTRY = re.compile(r"\n(!\d+) = (?:distinct )?!DI(?:Subprogram|Namespace|File)\((.*)")


class Function(NamedTuple):
    line: int
    """Where it is written, or 0 if that is in one of std's macros."""
    path: tuple[str, ...]
    """From the crate's root. If a macro made it, that leads to where the macro is called."""


class Compiled(NamedTuple):
    functions: set[Function]
    """The crate's own that `main` can reach."""
    code: list[str]
    """All that `main` can reach, data too. Two builds of one program have the same."""


def read_ir(file: Path, source: Path) -> Compiled:
    """rustc names the `file` after the crate."""
    ir = decoded(file.read_bytes())
    found = [*_FUNCTION.finditer(ir), *_DATA.finditer(ir)]
    reached = _reached({definition["symbol"]: definition["text"] for definition in found})
    entries = dict(_DEBUG_ENTRY.findall(ir))

    functions, code = set(), []
    for text in reached:
        if not text.startswith("define"):
            code.append(text)
            continue
        debug = re.match(r".* !dbg (!\d+)", text)
        entry = entries[debug[1]] if debug else ""
        code.append(_essence(f"{_field('name', entry)} {text}"))
        path = _path_to(_field("scope", entry), entries)
        if path[:1] == [file.stem]:
            is_here = _field("filename", entries[_field("file", entry)]).endswith(source.name)
            line = _field("line", entry) if is_here else ""
            functions.add(Function(int(line or 0), tuple(path[1:])))
    return Compiled(functions, code)


def _reached(definitions: dict[str, str]) -> list[str]:
    """Those that the linker's symbols, such as `main`, lead to. An unused `static` is not one.

    Each symbol is replaced by its place in the list, since its hash moves when other code goes.
    """
    symbols = [name for name, text in definitions.items() if not _UNKNOWN_TO_THE_LINKER.match(text)]
    symbols.sort()
    places = {symbol: place for place, symbol in enumerate(symbols)}

    def place_of(found: re.Match[str]) -> str:
        symbol = found[0]
        if symbol not in definitions:
            return symbol
        if symbol not in places:
            places[symbol] = len(symbols)
            symbols.append(symbol)
        return f"@{places[symbol]}"

    reached: list[str] = []
    while len(reached) < len(symbols):
        reached.append(re.sub(_SYMBOL, place_of, definitions[symbols[len(reached)]]))
    return reached


def _essence(function: str) -> str:
    """Its name with its generic arguments, and its calls, sums, branches and constants."""
    return _ONLY_MOVES_A_VALUE.sub("", _COMMENT_OR_LOCAL_NAME.sub("", function))


def _field(name: str, entry: str) -> str:
    found = re.search(rf'\b{name}: ("[^"]*"|!?\w+)', entry)
    return found[1].strip('"') if found else ""


def _path_to(scope: str, entries: dict[str, str]) -> list[str]:
    entry = entries.get(scope, "")
    name = _field("name", entry)
    return [*_path_to(_field("scope", entry), entries), name] if name else []

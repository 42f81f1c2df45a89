"""Runs a Python file as CheckiO's Check does. It is a program, run once for each case.

_checkio.py probe FILE FUNCTION          exits 0 if FILE reads its input; if not, 42 if it
                                         provides FUNCTION and 43 if it does neither
_checkio.py call FILE FUNCTION PATTERN   prints what FUNCTION returns for the set of
                                         PATTERN's matches in standard input
"""

import atexit
import os
import re
import signal
import sys
from numbers import Real
from types import ModuleType


def load(file: str, module: ModuleType) -> None:
    sys.argv, sys.path[0] = [file], os.path.dirname(file)
    module.__file__, sys.modules[module.__name__] = file, module
    with open(file, "rb") as source:
        code = compile(source.read(), file, "exec")
    exec(code, vars(module))


def probe(file: str, function: str) -> None:
    """Run it as a program: does it provide the function, and leave its input unread?"""
    unread, feed = os.pipe()
    os.write(feed, b"\n")
    os.close(feed)
    os.dup2(unread, 0)
    module = ModuleType("__main__")

    @atexit.register
    def tell() -> None:
        if not os.read(unread, 1):
            os._exit(0)
        os._exit(42 if hasattr(module, function) else 43)

    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.alarm(5)  # Some files time themselves when run.
    load(file, module)


def call(file: str, function: str, pattern: str) -> None:
    argument = set(re.findall(pattern, sys.stdin.buffer.read().decode("latin-1").lower()))
    with open(os.dup(1), "w", encoding="utf-8") as answer:
        os.dup2(2, 1)  # What the file prints is not the answer, but may help whoever debugs it.
        module = ModuleType("solution")
        load(file, module)
        value = getattr(module, function)(argument)
        # Check compares with ==, so 6.0 will do for 6.
        is_whole = isinstance(value, Real) and value % 1 == 0
        print(int(value) if is_whole else f"{value!r} ({type(value).__name__})", file=answer)


if __name__ == "__main__":
    if sys.argv[1] == "probe":
        probe(*sys.argv[2:])
    else:
        call(*sys.argv[2:])

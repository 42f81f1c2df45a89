"""Java, whose file names, entry point and memory each need care."""

import re
from pathlib import Path

from localjudge.running.limits import HALF_THE_MEMORY, MB
from localjudge.running.programs import Command, Program, run_tool, usual_environment
from localjudge.solutions.compiling import CompileError, Settings, run_compiler
from localjudge.support.lifetime import scratch
from localjudge.support.text import visible

_JVM = [
    "-XX:+UseSerialGC",
    # It would keep its counters in /tmp.
    "-XX:-UsePerfData",
    # It would print its own troubles on standard output.
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    "-Xlog:all=warning:stderr",
    "-XX:+IgnoreUnrecognizedVMOptions",  # JDK 8 has no -Xlog.
    # It would follow the desktop's language and encoding.
    "-Duser.language=en",
    "-Duser.country=US",
    "-Dfile.encoding=UTF-8",
    "-Dstdin.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
]
_TOOL = [f"-J{flag}" for flag in (*_JVM, "-XX:TieredStopAtLevel=1")]
_JAVAC = ["javac", *_TOOL, "-encoding", "UTF-8"]
# These would overrule the flags above, or the size of the heap.
_USERS_OPTIONS = ("_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS")
_STACK_MB = 64  # As on Kattis and DOMjudge.
_SPARE_MB = 1024  # Beyond the heap. The JVM needs far less, so this stops only a runaway.
_USUAL_MAIN = rb"public static [a-z ]*void main\(java\.lang\.String(\[\]|\.\.\.)\)"
_COMMENT_OR_LITERAL = r"""(?s)//[^\n]*|/\*.*?\*/|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'"""


def build(source: Path, settings: Settings) -> Program:
    classes = scratch()
    text = source.read_text(encoding="utf-8-sig", errors="replace")
    public = _compile_into(classes, source, text)
    members = _members(classes)
    mains = [name for name in members if _starts(name, members[name], classes)]
    if not mains:
        reason = "no class has a main method: public static void main(String[])"
        raise CompileError(f"{source.name} did not compile", [reason])
    code = re.sub(_COMMENT_OR_LITERAL, " ", text)
    as_declared = re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", code)
    preferred = [public, "Main", source.stem, *as_declared]
    main = min(mains, key=lambda name: _rank(name, members[name], preferred))

    hint = []
    if len(mains) > 1:
        hint.append(f"the class {visible(main)} ran, of {len(mains)} with a main")
    flags = [*_JVM, "-DONLINE_JUDGE=true", *_memory_flags(settings.memory_mb)]
    command: Command = ["java", *flags, "-cp", classes, main]
    return Program(str(source), command, hint, spare_mb=_SPARE_MB, environment=_environment())


def _rank(name: str, members: bytes, preferred: list[str]) -> tuple[bool, bool, int]:
    """Of the classes with a main, the lowest runs.

    A Main with only a short main, which older JDKs pass over, yields to the public class.
    """
    own_name = name.rpartition(".")[2]
    is_the_usual_main = own_name == "Main" and bool(re.search(_USUAL_MAIN, members))
    is_nested = "$" in own_name
    place = preferred.index(own_name) if own_name in preferred else len(preferred)
    return not is_the_usual_main, is_nested, place


def _environment() -> dict[str, str]:
    usual = usual_environment()
    return {name: value for name, value in usual.items() if name not in _USERS_OPTIONS}


def _compile_into(classes: Path, source: Path, text: str) -> str:
    """Under the name of its public class, as javac demands. Returns that name."""

    def compile_as(name: str) -> str:
        copy = classes / f"{name}.java"
        copy.write_text(text, encoding="utf-8")
        command: Command = [*_JAVAC, "-cp", classes, "-d", classes, copy]
        run_compiler(source, command, environment=_environment())
        return name

    try:
        is_a_class_name = re.fullmatch("[A-Z][A-Za-z0-9_]*", source.stem)
        return compile_as(source.stem if is_a_class_name else "Main")
    except CompileError as error:
        demanded = re.search(r"in a file named (.+)\.java", "\n".join(error.detail))
        if not demanded:
            raise
        return compile_as(demanded[1])


def _members(classes: Path) -> dict[str, bytes]:
    files = sorted(classes.rglob("*.class"))
    _, listing = run_tool(["javap", *_TOOL, *files], environment=_environment())
    names = [".".join(file.relative_to(classes).with_suffix("").parts) for file in files]
    return dict(zip(names, listing.split(b"}\n")))


def _starts(name: str, members: bytes, classes: Path) -> bool:
    """Every JDK starts the usual main. Of a short or inherited one, the installed JDK is asked."""
    if re.search(_USUAL_MAIN, members):
        return True
    if not re.search(rb" main\(| extends | implements ", members):
        return False
    dry_run: Command = ["java", *_JVM, "--dry-run", "-cp", classes, name]
    starts, _ = run_tool(dry_run, environment=_environment())
    return starts


def _memory_flags(limit_mb: float) -> list[str]:
    """The heap is the limit. Its young part is small, so that one array can fill most of it."""
    kb = int(min(limit_mb * MB, HALF_THE_MEMORY)) // 1024
    young = max(kb // 32, 1024)  # The least that a JVM takes.
    sizes = [f"-Xms{kb}k", f"-Xmx{kb}k", f"-Xmn{young}k", f"-Xss{_STACK_MB}m"]
    return [*sizes, "-XX:+ExitOnOutOfMemoryError"]

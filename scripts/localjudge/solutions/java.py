"""Java, whose file names, entry point and memory each need care."""

import re
from pathlib import Path

from localjudge.running.limits import HALF_THE_MEMORY, MB
from localjudge.running.programs import Program, run_tool
from localjudge.solutions.compiling import CompileError, Settings, run_compiler
from localjudge.support.lifetime import scratch

_QUICK_START = ("-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC")
_JAVAC = ("javac", *_QUICK_START, "-J-Duser.language=en", "-encoding", "UTF-8")
_JAVA = ("java", "-XX:+UseSerialGC", "-XX:-UsePerfData")
_PROPERTIES = ("-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=true")
_MAIN = re.compile(rb"public static [a-z ]*void main\(java\.lang\.String(\[\]|\.\.\.)\)")


def build(source: Path, settings: Settings) -> Program:
    classes = scratch()
    public = _compile_into(classes, source)
    mains = _classes_with_main(classes)
    if not mains:
        reason = "no class has a main method: public static void main(String[])"
        raise CompileError(f"{source.name} did not compile", [reason])

    def preference(name: str) -> tuple[bool, bool, str]:
        without_package = name.rpartition(".")[2]
        return without_package != "Main", without_package != public, without_package

    main = min(mains, key=preference)
    flags = [*_PROPERTIES, *_memory_flags(settings.memory_mb)]
    return Program(str(source), [*_JAVA, *flags, "-cp", classes, main])


def _compile_into(classes: Path, source: Path) -> str:
    """Under the name of its public class, as javac demands. Returns that name."""
    text = source.read_text(encoding="utf-8-sig", errors="replace")

    def compile_as(name: str) -> str:
        copy = classes / f"{name}.java"
        copy.write_text(text, encoding="utf-8")
        run_compiler(source, [*_JAVAC, "-cp", classes, "-d", classes, copy])
        return name

    try:
        is_a_class_name = re.fullmatch("[A-Z][A-Za-z0-9_]*", source.stem)
        return compile_as(source.stem if is_a_class_name else "Main")
    except CompileError as error:
        demanded = re.search(r"in a file named (.+)\.java", "\n".join(error.detail))
        if not demanded:
            raise
        return compile_as(demanded[1])


def _classes_with_main(classes: Path) -> list[str]:
    files = list(classes.rglob("*.class"))
    _, listing = run_tool(["javap", *_QUICK_START, "-public", *files])
    names = [".".join(file.relative_to(classes).with_suffix("").parts) for file in files]
    return [name for name, members in zip(names, listing.split(b"}\n")) if _MAIN.search(members)]


def _memory_flags(limit_mb: float) -> list[str]:
    """So that garbage is never MLE, and too much live data always is.

    The heap starts as large as fits in the limit, and grows only if collecting leaves it full.
    For 256 MB that is 204: the JVM takes 36, and a full heap may spill by its young part of 8.
    """
    mb = int(min(max(limit_mb, 64), HALF_THE_MEMORY // MB, 8192))
    young = mb // 32
    heap = [f"-Xmn{young}m", f"-Xms{mb - 36 - 2 * young}m", "-Xmx16g", "-XX:MinHeapFreeRatio=0"]
    return [*heap, f"-Xss{min(mb, 1024)}m"]

"""Runs the scripts as a user would, from a folder of the test's own."""

import atexit
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
import unittest
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

from localjudge.running.parallel import CORES
from localjudge.support.lifetime import at_exit
from puzzles import PUZZLES, ROOT, WORKSPACE

PROBLEMS = dict(zip(PUZZLES, WORKSPACE.select(PUZZLES)))
ADD = "print(sum(map(int, input().split())))\n"
linux_only = unittest.skipUnless(sys.platform == "linux", "needs /proc")
two_cores = unittest.skipUnless(CORES >= 2, "needs two cores")

_rust_minor_version = int(subprocess.check_output(["rustc", "--version"]).split(b".")[1])
RUST_EDITIONS = [2015, 2018, 2021, 2024] if _rust_minor_version >= 85 else [2015, 2018, 2021]

atexit.register(at_exit.close)


@cache
def _launcher():
    command, pipe = [sys.executable, "-m", "tests.launcher"], subprocess.PIPE
    launcher = subprocess.Popen(command, cwd=ROOT / "scripts", stdin=pipe, stdout=pipe, text=True)
    atexit.register(launcher.communicate)
    return launcher


def python(code):
    """A --cmd that runs this code."""
    return shlex.join([sys.executable, "-S", "-c", code])


def eventually(condition):
    """Whether it comes true. The deadline only turns a hang into a failure."""
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


def is_running(pid):
    try:
        return "State:\tZ" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


class ScriptTest(unittest.TestCase):
    maxDiff = None
    root = ROOT
    forks_watchers = True
    """A fork is quicker than a new Python. Tests of limits and killing use the real thing."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        self.temporary = self.folder / "tmp"
        self.temporary.mkdir()
        # For what a test runs in its own process.
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        redirected = patch("tempfile.tempdir", scratch.name)
        redirected.start()
        self.addCleanup(redirected.stop)

    def tearDown(self):
        self.assertEqual(list(self.temporary.iterdir()), [], "temporary files were left")

    def write(self, files):
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)  # Writing over a file may wait for the disk.
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def on_the_path(self, programs):
        """Writes these scripts, and returns the settings under which they are found first."""
        for name, text in programs.items():
            self.write({f"bin/{name}": text})
            (self.folder / "bin" / name).chmod(0o755)
        return {"PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}"}

    def environment(self, env=None):
        return {**os.environ, "TMPDIR": str(self.temporary), "NO_COLOR": "", **(env or {})}

    @contextmanager
    def start(self, script, *arguments, env=None, **options):
        """In a Python of its own."""
        command = [sys.executable, self.root / "scripts" / script, *arguments]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, **options}
        options |= {"cwd": self.folder, "env": self.environment(env), "encoding": "utf-8"}
        with subprocess.Popen(command, **options) as process:
            try:
                yield process
            except BaseException:
                process.terminate()  # Or a failed test would wait for it for ever.
                raise

    def script(self, script, *arguments, status, **options):
        """All that the script printed, once it has exited with this status."""
        actual_status, output = self.outcome(script, *arguments, **options)
        self.assertEqual(actual_status, status, output)
        self.assertNotRegex(output, "(?m)^Traceback")
        return output

    def outcome(self, script, *arguments, stdin=None, env=None):
        """Its exit status and output. Only a new Python can take input or settings of its own."""
        if stdin is not None or any(name.startswith("PYTHON") for name in env or {}):
            with self.start(script, *arguments, stdin=subprocess.PIPE, env=env) as process:
                output, _ = process.communicate(stdin, timeout=300)
            return process.returncode, output
        with tempfile.NamedTemporaryFile() as log:
            request = {
                "command": [self.root / "scripts" / script, *arguments],
                "folder": self.folder,
                "env": self.environment(env),
                "log": log.name,
                "forks_watchers": self.forks_watchers,
            }
            print(json.dumps(request, default=str), file=_launcher().stdin, flush=True)
            return int(_launcher().stdout.readline()), log.read().decode()

    def diff(self, *arguments, status, **options):
        return self.script("diff.py", *arguments, status=status, **options)

    def verdicts(self, *arguments, status, **options):
        self.diff(*arguments, "--json=report.json", status=status, **options)
        return [(result["case"], result["verdict"]) for result in self.results()]

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def results(self):
        return json.loads(self.read("report.json"))["results"]

    def notes(self):
        """The names in each kind of note."""
        notes = json.loads(self.read("report.json"))["notes"]
        return {note["kind"]: note["names"] for note in notes}

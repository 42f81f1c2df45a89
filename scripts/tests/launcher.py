"""Runs scripts in forks of one process that has done their imports, which are most of a short run.

A request is a line of JSON on standard input, and the reply is the exit status.
"""

import json
import os
import pkgutil  # noqa: F401 (for runpy)
import runpy
import signal
import sys
from subprocess import Popen

import localjudge.commands.diff
import localjudge.commands.stress  # noqa: F401
from localjudge.cases import table
from localjudge.running import programs
from localjudge.running.watcher import Watcher


def become_script(command, folder, env, log, forks_watchers):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(log, os.O_WRONLY), 1)
    os.dup2(1, 2)
    signal.alarm(300)  # Only so that a hang is a failure.
    if forks_watchers:
        programs.Popen = forked_watcher
    sys.argv, sys.path[0] = command, os.path.dirname(command[0])
    runpy.run_path(command[0], run_name="__main__")
    sys.exit()


def forked_watcher(command, env, **options):
    """It serves from the fork that `Popen` makes, and so never gets to start a new Python."""

    def serve():
        os.closerange(3, 256)  # As starting one would. `Popen` waits for that.
        os.environ.clear()
        os.environ.update(env)
        Watcher().serve()

    return Popen(command, preexec_fn=serve, **options)


if __name__ == "__main__":
    table.fits("")  # Compiles the patterns.
    for request in sys.stdin:
        child = os.fork()
        if child == 0:
            become_script(**json.loads(request))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)

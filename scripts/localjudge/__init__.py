"""A local judge for any contest. Data goes one way: cases and solutions, runs, verdicts, reports.

Every script imports this first, so it must stay readable to any Python.
"""

import os
import sys

if sys.version_info < (3, 10) or os.name != "posix" or sys.platform == "win32":
    sys.stderr.write("This needs Python 3.10 or later, on Linux, macOS or WSL.\n")
    sys.exit(2)

"""The two commands. Each turns its command line into typed values, and then does what they ask."""

from localjudge.solutions.languages import LANGUAGES

CMD_HELP = "a program, split into words as a shell would; no shell is run"
SOURCE_HELP = f"a source file ({' '.join(LANGUAGES)}), built as judges do"
PROGRAM_HELP = "A PROGRAM is a source file or an executable."

"""Makes the files that judges take."""

import localjudge  # noqa: F401 - first, to say so if this Python or system will not do.

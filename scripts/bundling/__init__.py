"""Makes the files that judges take."""

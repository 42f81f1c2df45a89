"""A report harms no file of the run, and no earlier pass outlives a run that went wrong.

`files_read` only answers which files a run may read. `reports` empties, claims and writes.
"""

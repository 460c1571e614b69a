"""Importing, exporting and the archive.

Start with `imports.py`, whose `_stage` is the whole path of a file. `comparing` finds the rows that
are already here, `intake.py` adds the new ones, and `import_undo.py` takes an import back. Reading
the file's bytes is in `bot/formats`.
"""

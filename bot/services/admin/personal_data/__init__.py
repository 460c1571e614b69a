"""A member's own data: exporting it, and forgetting them.

Start with `privacy.py`, which lists how each kind of record is handled.
"""

"""Tournaments in words.

Start at `tournaments.py`. `crosstables.py` words the results and tie-breaks, and
`tournament_changes.py` words the previews of changes.
"""

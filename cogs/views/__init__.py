"""The commands that look things up, and store nothing.

Start at `odds.py` for `/expected`, or `lookups.py` for `/leaderboard`. `calc.py` has the
calculators.
"""

"""The commands that set ladders up.

Start at `ladder.py`. `settings.py` has the rules, and `seasons.py` has seasons, tiers and boards.
"""

"""Ladders, with their rules, settings, picks, tiers and seasons.

Start with `ladders.py`, which finds the ladder that a command means. `managing.py` creates and
archives them, and `previews.py` is how any change is shown before it is applied.
"""

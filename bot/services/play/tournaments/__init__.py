"""Tournaments: brackets, round robins and Swiss events.

Only entrants and pairings are stored. Start with `state.py`, which derives the rest from the
matches, and then `advancing.py`, which stores whatever that calls for next. The pairing arithmetic
is in `bot/pairing`.
"""

"""Entering a result, and deciding when it counts.

Start with `entering.py`, through which every typed or tapped result is stored. `trust.py` has
Confirm, Dispute and Undo, and `rulings.py` the corrections that end a dispute. `same_game.py` asks
whether a result is already recorded.
"""

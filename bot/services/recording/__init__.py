"""Entering a result, and deciding when it counts.

Start with `entering.py`, through which every typed or tapped result is stored. `trust.py` has
Confirm, Dispute and Undo, and `rulings.py` the corrections that end a dispute. `twins.py` asks
whether a result is already recorded.
"""

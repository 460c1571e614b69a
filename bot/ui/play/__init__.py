"""The cards of games that are arranged before they are played.

Start at `fixtures.py`, the card on which any arranged game is tapped in. `challenges.py`,
`nights.py` and `tournaments.py` have the buttons that arrange games, and each `*_cards.py` has
their words.
"""

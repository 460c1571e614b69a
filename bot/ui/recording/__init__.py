"""A match's card, and the buttons that settle it.

Start at `matches.py`, whose words are in `match_cards.py`. `picker.py` is how a finishing order is
tapped in, and `picks.py` asks who played what.
"""

"""The data for the cards of challenges, games and nights, with a file for each kind of card.

`ui/play` words them. Start with `fixture_views.py`.
"""

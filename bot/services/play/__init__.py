"""Games that are arranged before they are played: nights, challenges and tournaments.

Start with `fixtures.py`. A fixture is an arranged game, and `results.py` records its result by
taps. `nights.py`, `challenges.py` and `tournaments` differ only in how they make fixtures, and
`showing` has the data for their cards.
"""

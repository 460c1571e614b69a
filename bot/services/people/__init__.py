"""Players, and the lineups that name them.

Start with `roster.py`, which finds and enrols players. A typed lineup goes through `phrasing.py`,
then `syntax.py` or `score_syntax.py`, and `lineups.py` turns it into sides. `strangers.py` asks
about the names that no player has.
"""

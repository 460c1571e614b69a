"""Who plays whom. Like `rating`, this package has no I/O and no clock.

For tournaments, start with `meetings.py`. `brackets.py`, `round_robin.py` and `swiss.py` pair the
formats, `tiebreaks.py` ranks a table, and `chances.py` estimates who will win. `dealing.py` seats
a game night, and `teams.py` splits a lineup into fair teams.
"""

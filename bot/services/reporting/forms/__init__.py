"""Reports that are put together by taps.

Start with `state.py`, which says what the form holds. `opening.py` has the ways into it,
`players.py` its first step and `results.py` its second, which ends in an ordinary report.
`duels.py` is the short form on a member's menu.
"""

"""The cards that answer lookups.

Start at `leaderboards.py` or `odds.py`. Each module draws what the module of the same subject in
`bot/services/views` returns.
"""

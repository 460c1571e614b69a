"""Games that have not been played: odds, forecasts and calculators.

Start with `odds.py`, which answers `/expected` from the ratings. `outlooks.py` asks the forecast,
which `forecasts.py` keeps up to date with the log.
"""

"""Chances learned from a group's own games. The visible rating owes nothing to them.

Start with `Forecaster` in `forecaster.py`. It adds up the players' skills (`tracker.py` and
`blend.py`), their traits (`seats.py` and `effects.py`) and their picks (`picks.py`), and
`outcomes.py` turns the sum into chances. `record.py` says whether to trust them yet.
"""

from bot.rating.forecast.forecaster import ONLY_GAME, Forecaster
from bot.rating.forecast.outcomes import Chances

__all__ = ["ONLY_GAME", "Chances", "Forecaster"]

"""Chances learned from a ladder's own games. The visible rating owes nothing to them."""

from bot.rating.forecast.forecaster import Forecaster
from bot.rating.forecast.outcomes import Chances

__all__ = ["Chances", "Forecaster"]

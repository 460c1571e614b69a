"""Chances learned from a group's own games. The visible rating owes nothing to them."""

from bot.rating.forecast.forecaster import ONLY_GAME, Forecaster
from bot.rating.forecast.outcomes import Chances

__all__ = ["ONLY_GAME", "Chances", "Forecaster"]

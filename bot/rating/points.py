"""How sides' scores and their places bear on each other."""

from collections.abc import Sequence
from itertools import pairwise

from bot.rating.model import Best


def agree(places: Sequence[int], points: Sequence[float], best: Best) -> bool:
    """Return whether each better score has a better place.

    Level scores may have any places, since they may have had a tie-break.
    """
    sign = 1 if best == "lowest" else -1
    pairs = zip(points, places, strict=True)
    ordered = sorted((sign * score, place) for score, place in pairs)
    for (score, place), (next_score, next_place) in pairwise(ordered):
        if score != next_score and place >= next_place:
            return False
    return True


def best_shown(places: Sequence[int], points: Sequence[float]) -> Best | None:
    """Return which score won, or None if the scores are all level or didn't decide the result."""
    highest_won = agree(places, points, "highest")
    lowest_won = agree(places, points, "lowest")
    if highest_won == lowest_won:
        return None
    return "highest" if highest_won else "lowest"

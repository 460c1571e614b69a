"""How sides' scores and their places bear on each other."""

from collections.abc import Sequence
from itertools import pairwise

from bot.rating.model import Best


def agree(places: Sequence[int], points: Sequence[float], best: Best) -> bool:
    """Whether each better score has a better place. Level scores may have had a tie-break."""
    sign = 1 if best == "lowest" else -1
    pairs = zip(points, places, strict=True)
    ordered = sorted((sign * score, place) for score, place in pairs)
    return all(a == b or ahead < behind for (a, ahead), (b, behind) in pairwise(ordered))


def best_shown(places: Sequence[int], points: Sequence[float]) -> Best | None:
    """Which score won, unless they are all level or didn't decide it."""
    highest, lowest = agree(places, points, "highest"), agree(places, points, "lowest")
    if highest == lowest:
        return None
    return "highest" if highest else "lowest"

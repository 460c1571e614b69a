"""What sets the overall ladder apart from a game's."""

from collections.abc import Iterable
from itertools import groupby

from bot.ids import OVERALL, LadderId
from bot.rating.model import Rules, Standing, shared_ranks

NAME = "All games"
RULES = Rules(k=16.0)  # One game says less about all games than about itself.
REGULAR_GAMES = 3


def first_rules(ladder: LadderId) -> Rules:
    """Return the rules before any entry of a ladder's log."""
    return RULES if ladder == OVERALL else Rules()


def is_listed_last(ladder: LadderId, standing: Standing) -> bool:
    return ladder == OVERALL and standing.games < REGULAR_GAMES


def order(ladder: LadderId, standing: Standing) -> tuple[bool, float]:
    """Return the key by which a leaderboard is sorted."""
    return is_listed_last(ladder, standing), -standing.rating


def ranks(ladder: LadderId, table: Iterable[Standing], above: int = 0, first: int = 1) -> list[int]:
    """Return ranks as `shared_ranks` does, but nobody listed last ties with one of the rest."""
    found: list[int] = []
    for _, group in groupby(table, lambda standing: is_listed_last(ladder, standing)):
        rows_above = above + len(found)
        top_rank = rows_above + 1 if found else first
        found += shared_ranks(list(group), rows_above, top_rank)
    return found

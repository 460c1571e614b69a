"""What sets the overall ladder apart from a game's."""

from collections.abc import Iterable
from itertools import groupby

from bot.ids import OVERALL, LadderId
from bot.rating.model import Rules, Standing, shared_ranks

NAME = "All games"
RULES = Rules(k=16.0)  # one game says less about all games than about itself
REGULAR_GAMES = 3


def first_rules(ladder: LadderId) -> Rules:
    """The rules before any entry of a ladder's log."""
    return RULES if ladder == OVERALL else Rules()


def is_listed_last(ladder: LadderId, standing: Standing) -> bool:
    return ladder == OVERALL and standing.games < REGULAR_GAMES


def order(ladder: LadderId, standing: Standing) -> tuple[bool, float]:
    """The key by which a leaderboard is sorted."""
    return is_listed_last(ladder, standing), -standing.rating


def ranks(ladder: LadderId, table: Iterable[Standing], above: int = 0, first: int = 1) -> list[int]:
    """`shared_ranks`, but nobody who is listed last ties with one of the rest."""
    found: list[int] = []
    for _, group in groupby(table, lambda standing: is_listed_last(ladder, standing)):
        passed = above + len(found)
        found += shared_ranks(list(group), passed, passed + 1 if found else first)
    return found

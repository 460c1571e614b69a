"""The rows of a player's history, in words."""

from bot.rating.log import Adjustment, SeasonStart
from bot.services.views.careers import SCORES, Finish
from bot.services.views.past_games import EventRow
from bot.text import day_text, ordinal

LETTERS = {1: "W", 0.5: "D", 0: "L"}


def mark(finish: Finish) -> str:
    """Return `W`, `D` or `L`, or a place such as `2nd` or `=2nd` in a free-for-all."""
    if finish.sides == 2 and finish.outcome:
        return LETTERS[SCORES[finish.outcome]]
    return f"={ordinal(finish.place)}" if finish.is_tied else ordinal(finish.place)


def event(row: EventRow) -> tuple[str, str]:
    """Return what happened, and its details."""
    if isinstance(row.change, SeasonStart):
        return f"{row.change.name} began", f"{day_text(row.day)} · {row.change.carry}% carried over"
    is_of_games = isinstance(row.change, Adjustment) and row.change.rating is None
    what = "Earlier games set" if is_of_games else "Rating adjusted"
    if not row.step.games:
        return what, "Before any game"
    return what, day_text(row.day)

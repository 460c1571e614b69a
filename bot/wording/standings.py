"""Where a player stands, in words."""

from collections.abc import Iterable

from bot.rating.model import Standing
from bot.services.ladders.podiums import Medallist
from bot.services.views.careers import Tally
from bot.services.views.standings import BoardRow
from bot.text import count, whole

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def rating(standing: Standing) -> str:
    mark = "?" if standing.is_provisional else ""
    return f"{whole(standing.rating)}{mark}"


def record(tally: Standing | Tally, beside: Iterable[BoardRow] = ()) -> str:
    """Second of four is no loss, so with free-for-alls it has none, and nor has its table."""
    if tally.has_free_for_alls or any(row.standing.has_free_for_alls for row in beside):
        return (
            f"{count(tally.wins + tally.draws + tally.losses, 'game')}, {count(tally.wins, 'win')}"
        )
    if tally.draws:
        return f"{tally.wins}W {tally.draws}D {tally.losses}L"
    return f"{tally.wins}W {tally.losses}L"


def head_to_head(tally: Tally) -> str:
    """How often one finished ahead of the other, and behind."""
    score = f"{tally.wins}–{tally.losses}"
    return f"{score}, {tally.draws} drawn" if tally.draws else score


def margin(points: float) -> str:
    return f"could be {round(points, -1):.0f} points off either way"


def badges(row: BoardRow) -> list[str]:
    return [_MEDALS[row.medal], *row.badges] if row.medal else list(row.badges)


def medallist(it: Medallist) -> str:
    return f"{_MEDALS[it.place]} {it.name}"

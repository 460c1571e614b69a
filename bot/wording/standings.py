"""Where a player stands, in words."""

from collections.abc import Iterable

from bot.rating.model import Standing
from bot.services.ladders.podiums import Medallist
from bot.services.views.careers import Tally
from bot.services.views.sets import SetsAndPoints
from bot.services.views.standings import BoardRow
from bot.text import count, points_text, whole

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def rating(standing: Standing) -> str:
    mark = "?" if standing.is_provisional else ""
    return f"{whole(standing.rating)}{mark}"


def record(tally: Standing | Tally, beside: Iterable[BoardRow] = ()) -> str:
    """Return a record such as `3W 1L`.

    Second of four is no loss. So a record with free-for-alls in it, or in the rows `beside` it,
    gives only games and wins.
    """
    if tally.has_free_for_alls or any(row.standing.has_free_for_alls for row in beside):
        return (
            f"{count(tally.wins + tally.draws + tally.losses, 'game')}, {count(tally.wins, 'win')}"
        )
    if tally.draws:
        return f"{tally.wins}W {tally.draws}D {tally.losses}L"
    return f"{tally.wins}W {tally.losses}L"


def head_to_head(tally: Tally) -> str:
    """Say how often one player finished ahead of the other, and how often behind."""
    score = f"{tally.wins}–{tally.losses}"
    return f"{score}, {tally.draws} drawn" if tally.draws else score


def margin(points: float) -> str:
    return f"The rating could be {round(points, -1):.0f} points off either way."


def badges(row: BoardRow) -> list[str]:
    return [_MEDALS[row.medal], *row.badges] if row.medal else list(row.badges)


def medallist(winner: Medallist) -> str:
    return f"{_MEDALS[winner.place]} {winner.name}"


def sets_and_points(total: SetsAndPoints) -> str:
    """Return `sets 5–3, points 81–70 (+11), over 3 games`."""
    difference = round(total.points_for - total.points_against, 6)
    scored = points_text(round(total.points_for, 6))
    conceded = points_text(round(total.points_against, 6))
    signed_difference = f"{difference:+g}".replace("-", "−")
    points = f"points {scored}–{conceded} ({signed_difference}), over {count(total.games, 'game')}"
    return f"sets {total.sets_for}–{total.sets_against}, {points}" if total.has_sets else points

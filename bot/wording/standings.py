"""Where a player stands, in words."""

from bot.rating.model import Standing
from bot.services.ladders.podiums import Medallist
from bot.services.views.careers import Tally
from bot.services.views.standings import Row
from bot.text import whole

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def rating(standing: Standing) -> str:
    mark = "?" if standing.is_provisional else ""
    return f"{whole(standing.rating)}{mark}"


def record(tally: Standing | Tally) -> str:
    if tally.draws:
        return f"{tally.wins}W {tally.draws}D {tally.losses}L"
    return f"{tally.wins}W {tally.losses}L"


def badges(row: Row) -> list[str]:
    return [_MEDALS[row.medal], *row.badges] if row.medal else list(row.badges)


def medallist(it: Medallist) -> str:
    return f"{_MEDALS[it.place]} {it.name}"

"""A ladder's seasons, and how the closed ones ended."""

from collections.abc import Mapping

from msgspec import Struct

from bot.errors import NotFound
from bot.ids import LadderId, PlayerId
from bot.rating.log import SeasonStart
from bot.rating.model import BEGINNING, UNDATED, Standing
from bot.services.core import ledger
from bot.services.core.context import Context
from bot.services.ladders import ladders, presence
from bot.services.people import roster
from bot.store.ratings import Position
from bot.store.records import Ladder
from bot.text import fold, listing, quoted

MAX_SEASONS = 500
FIRST_NAME = "First season"


class Season(Struct, frozen=True):
    number: int  # Seasons are counted from 1.
    name: str
    ladder: LadderId
    end: Position

    @property
    def is_closed(self) -> bool:
        return self.end != ledger.LAST


def of_ladder(ctx: Context, ladder: LadderId) -> list[Season]:
    starts = ctx.store.events(ladder, "season")
    names = [
        FIRST_NAME,
        *(event.change.name for event in starts if isinstance(event.change, SeasonStart)),
    ]
    ends = [*map(ledger.position, starts), ledger.LAST]
    numbered = enumerate(zip(names, ends, strict=True), start=1)
    return [Season(number, name, ladder, end) for number, (name, end) in numbered]


def pick(ctx: Context, ladder: Ladder, which: str | int | None) -> Season:
    """Return a season by name or number, or else the current one."""
    seasons = of_ladder(ctx, ladder.id)
    if not which:
        return seasons[-1]
    wanted = fold(str(which))
    by_name = [season for season in seasons if fold(season.name) == wanted]
    by_number = [season for season in seasons if str(season.number) == wanted]
    if by_name and isinstance(which, str):
        return by_name[0]
    if by_number:
        return by_number[0]
    known = listing([quoted(season.name) for season in reversed(seasons)])
    raise NotFound(f"{quoted(ladder.name)} has no season {quoted(str(which))}. It has {known}.")


def standings_at(ctx: Context, ladder: LadderId, end: Position) -> dict[PlayerId, Standing]:
    ratings = ctx.snapshot.ratings(ladder)
    return ratings.before(ratings.summaries(), end)


def final_board(
    ctx: Context, season: Season, table: Mapping[PlayerId, Standing], *, everyone: bool = False
) -> list[Standing]:
    """Return the board at a season's end, without those who didn't play in that season."""
    played = {player: standing for player, standing in table.items() if standing.season_games}
    latest = max((standing.last_played for standing in played.values()), default=UNDATED)
    since = BEGINNING if everyone else presence.cutoff(ctx, latest)
    people = roster.stored(ctx, played)
    listed = []
    away = set()
    for player, standing in played.items():
        if presence.is_listed(people[player], standing, since):
            listed.append(standing)
        elif not people[player].hidden:
            away.add(player)
    if away:
        elsewhere = ctx.snapshot.ratings(season.ladder).played_elsewhere(since, season.end)
        listed += [played[player] for player in away & elsewhere]
    return sorted(listed, key=lambda standing: (-standing.rating, standing.player))


def choices(ctx: Context, typed: str, ladder: str | None) -> list[tuple[str, str]]:
    seasons = reversed(of_ladder(ctx, ladders.resolve(ctx, ladder).id))
    return [(season.name, season.name) for season in seasons if fold(typed) in fold(season.name)]

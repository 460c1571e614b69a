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
    number: int  # from 1
    name: str
    ladder: LadderId
    end: Position

    @property
    def is_closed(self) -> bool:
        return self.end != ledger.LAST


def of_ladder(ctx: Context, ladder: LadderId) -> list[Season]:
    starts = ctx.store.events(ladder, "season")
    names = [FIRST_NAME, *(e.change.name for e in starts if isinstance(e.change, SeasonStart))]
    ends = [*map(ledger.position, starts), ledger.LAST]
    numbered = enumerate(zip(names, ends, strict=True), start=1)
    return [Season(number, name, ladder, end) for number, (name, end) in numbered]


def pick(ctx: Context, ladder: Ladder, which: str | int | None) -> Season:
    """A season by name or number, or else the current one."""
    seasons = of_ladder(ctx, ladder.id)
    if not which:
        return seasons[-1]
    wanted = fold(str(which))
    by_name = [s for s in seasons if isinstance(which, str) and fold(s.name) == wanted]
    if found := by_name or [season for season in seasons if str(season.number) == wanted]:
        return found[0]
    known = listing([quoted(season.name) for season in reversed(seasons)])
    raise NotFound(f"{quoted(ladder.name)} has no season {quoted(str(which))}. It has {known}.")


def standings_at(ctx: Context, ladder: LadderId, end: Position) -> dict[PlayerId, Standing]:
    ratings = ctx.snapshot.ratings(ladder)
    return ratings.before(ratings.summaries(), end)


def final_board(
    ctx: Context, season: Season, table: Mapping[PlayerId, Standing], *, everyone: bool = False
) -> list[Standing]:
    """The board that a season's last standings give, less those who didn't play in it."""
    played = {player: standing for player, standing in table.items() if standing.season_games}
    latest = max((standing.last_played for standing in played.values()), default=UNDATED)
    since = BEGINNING if everyone else presence.cutoff(ctx, latest)
    people = roster.stored(ctx, played)
    listed = [it for p, it in played.items() if presence.is_listed(people[p], it, since)]
    if away := {p for p in played if not people[p].hidden} - {it.player for it in listed}:
        elsewhere = ctx.snapshot.ratings(season.ladder).played_elsewhere(since, season.end)
        listed += [played[player] for player in away & elsewhere]
    return sorted(listed, key=lambda standing: (-standing.rating, standing.player))


def choices(ctx: Context, typed: str, ladder: str | None) -> list[tuple[str, str]]:
    seasons = reversed(of_ladder(ctx, ladders.pick(ctx, ladder).id))
    return [(season.name, season.name) for season in seasons if fold(typed) in fold(season.name)]

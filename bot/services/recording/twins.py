"""Finding the earlier report of what may be the same game."""

from collections.abc import Iterator
from itertools import islice, product

from msgspec import Struct

from bot.ids import LadderId, MatchId
from bot.rating.model import ANONYMOUS, Side, Sides, canonical
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.recording import series
from bot.store.records import Match

WINDOW = 600
_MAX_SPELLINGS = 256


class Twin(Struct, frozen=True):
    """An earlier report of what may be the same game."""

    number: MatchId
    reporter: str
    seconds_ago: int
    tally: series.Tally | None = None  # of the series that it belongs to
    first_game: MatchId | None = None


def same_results(ctx: Context, sides: Sides, since: int) -> list[Match]:
    """Reports of this very result, latest first."""
    found = [match for it in _spellings(ctx, sides) for match in ctx.store.reported_as(it, since)]
    return sorted(found, key=lambda match: match.number, reverse=True)


def by_someone_else(
    ctx: Context, recent: list[Match], ladder: LadderId, at: int, is_named: bool
) -> Match | None:
    me = roster.author(ctx)
    for match in recent:
        # Those who have arranged a game don't think to name its ladder again.
        may_be_meant = match.ladder == ladder or (match.fixture is not None and not is_named)
        same = may_be_meant and abs(match.at - at) <= WINDOW
        if same and match.status != "void" and match.reporter != me:
            return match
    return None


def hold_for(ctx: Context, earlier: Match) -> Twin:
    """Drop what was staged, so as to ask about an earlier report first."""
    reporter = earlier.reporter or ANONYMOUS
    name = roster.people(ctx, [reporter])[reporter].name
    tally = series.tally(ctx, standing_games(ctx, earlier)) if earlier.series else None
    ctx.discard()
    return Twin(earlier.number, name, ctx.now - earlier.reported_at, tally, earlier.series)


def standing_games(ctx: Context, match: Match) -> list[Match]:
    return [game for game in series.games(ctx, match) if game.status != "void"]


def _spellings(ctx: Context, sides: Sides) -> Iterator[Sides]:
    """The same result under the other ids of merged players."""
    seats = [sorted(roster.aliases(ctx, ctx.root(p))) for side in sides for p in side.players]
    yield sides
    for choice in map(iter, islice(product(*seats), _MAX_SPELLINGS)):
        other = canonical([Side(s.place, tuple(islice(choice, len(s.players)))) for s in sides])
        if other != sides:
            yield other

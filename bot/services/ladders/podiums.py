"""Who takes a season's medals, and how a recalculation changes that."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from bot.ids import PlayerId
from bot.rating.model import Standing, shared_ranks
from bot.services.core.context import Context
from bot.services.ladders import seasons
from bot.services.people import roster
from bot.store.ratings import Replay
from bot.store.records import Ladder, Player

MEDAL_GAMES = 3
_MEDALS = 3
_MEDALLISTS_NAMED = 10  # Ties can make many.

FinalStandings = Mapping[PlayerId, Standing]  # This is everyone's standing at a season's end.


class Medallist(Struct, frozen=True):
    place: int
    name: str
    rating: float


class PodiumChange(Struct, frozen=True):
    ladder: str
    season: str
    before: list[Medallist]
    after: list[Medallist]


def medals(ctx: Context, season: seasons.Season, table: FinalStandings) -> dict[PlayerId, int]:
    """Return each medallist's place, best first."""
    board = seasons.final_board(ctx, season, table)
    eligible = [standing for standing in board if standing.season_games >= MEDAL_GAMES]
    ranked = zip(eligible, shared_ranks(eligible), strict=True)
    return {standing.player: rank for standing, rank in ranked if rank <= _MEDALS}


def named(ctx: Context, season: seasons.Season, table: FinalStandings) -> list[Medallist]:
    won = medals(ctx, season, table)
    # They go by their own names, since two of them may be about to be merged.
    players = [ctx.need(Player, player) for player in list(won)[:_MEDALLISTS_NAMED]]
    return [
        Medallist(won[player.id], player.name, table[player.id].rating)
        for player in roster.shown(ctx, players)
    ]


def changes(ctx: Context, replay: Replay) -> list[PodiumChange]:
    """Return the closed seasons in which a replay gives any medal to someone else."""
    ladder, found = ctx.need(Ladder, replay.ladder), []
    for season, new in _replayed_ends(ctx, replay):
        old = seasons.standings_at(ctx, ladder.id, season.end)
        held = {ctx.root(player): medal for player, medal in medals(ctx, season, old).items()}
        if held != medals(ctx, season, new):
            before, after = named(ctx, season, old), named(ctx, season, new)
            found.append(PodiumChange(ladder.name, season.name, before, after))
    return found


def _replayed_ends(ctx: Context, replay: Replay) -> Iterator[tuple[seasons.Season, FinalStandings]]:
    """Yield each closed season that a replay reaches, with the standings at its end."""
    closed = seasons.of_ladder(ctx, replay.ladder)[:-1]
    reached = [season for season in closed if season.end > replay.start]
    table = seasons.standings_at(ctx, replay.ladder, replay.start) if reached else {}
    steps = iter(replay.steps)
    step = next(steps, None) if reached else None
    for season in reached:
        while step and (step.at, step.seq) < season.end:
            table[step.player] = step
            step = next(steps, None)
        yield season, table

"""A whole server at a glance: its games, and where each player's story is told."""

from bisect import bisect_right

from msgspec import Struct

from bot.ids import OVERALL, LadderId, PlayerId
from bot.rating.model import TIE, Standing
from bot.rating.overall import is_listed_last
from bot.services.core import overall, paging
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.people import roster
from bot.services.views import coop_plays, standings
from bot.services.views.standings import Champion, Line
from bot.store.records import Ladder, Player
from bot.text import fold


class GameTile(Struct, frozen=True):
    ladder: Ladder
    matches: int
    champion: Champion | None


class GameTiles(Struct, frozen=True):
    rows: list[GameTile]
    page: int
    pages: int
    total: int
    matches: int  # These are the rated ones, in all the games.


class LoadedRanking(standings.Leaderboard):
    """A leaderboard for ranking everyone in turn, which reads the board only once."""

    def __init__(self, ctx: Context, ladder: LadderId) -> None:
        super().__init__(ctx, ladder)
        listed = self.ratings.current(self.ratings.page(self.since, -1, 0))
        self._ascending: dict[bool, list[float]] = {False: [], True: []}
        for standing in sorted(listed.values(), key=lambda standing: standing.rating):
            self._ascending[is_listed_last(ladder, standing)].append(standing.rating)

    def _count_above(self, rating: float, is_last: bool) -> int:
        ratings = self._ascending[is_last]
        return len(ratings) - bisect_right(ratings, rating + TIE)


def every_ladder(ctx: Context) -> list[Ladder]:
    return [ladder for ladder in ctx.all(Ladder) if not ladder.merged_into]


def main_ladder(ctx: Context) -> Ladder | None:
    if whole := overall.find(ctx):
        return whole
    if played := ctx.snapshot.most_played(1):
        return played[0]
    return ladders.resolve(ctx, None) if ladders.games(ctx) else None


def games(ctx: Context, page: int, page_size: int, *, by_name: bool = False) -> GameTiles:
    """Return a page of the games, the most played first unless they are wanted by name."""
    counted = [(ctx.snapshot.count_games(game.id), game) for game in ladders.games(ctx)]
    if by_name:
        counted.sort(key=lambda pair: fold(pair[1].name))
    else:
        counted.sort(key=lambda pair: -pair[0])
    page, pages = paging.turn_to(page, len(counted), page_size)
    rows = [
        GameTile(game, matches, standings.champion(ctx, game))
        for matches, game in counted[page * page_size :][:page_size]
    ]
    return GameTiles(rows, page, pages, len(counted), sum(matches for matches, _ in counted))


def careers(ctx: Context) -> list[tuple[LadderId, PlayerId]]:
    """Return everyone who isn't hidden, on each ladder that they have played on."""
    found = set()
    for ladder, player in coop_plays.players(ctx):
        found |= {(home, player) for home in homes(ctx, ladder)}
    for ladder in every_ladder(ctx):
        found |= {(ladder.id, player) for player in ctx.snapshot.ratings(ladder.id).summaries()}
    people = roster.stored(ctx, {player for _, player in found})
    return sorted((ladder, player) for ladder, player in found if not people[player].hidden)


def homes(ctx: Context, ladder: Ladder) -> set[LadderId]:
    """Return the ladders whose histories hold this one's matches."""
    return {ladder.id, OVERALL} if overall.includes(ladder) and overall.find(ctx) else {ladder.id}


def everyone(ctx: Context) -> list[tuple[Player, LadderId]]:
    """List the players by name, each with their first ladder. That is All games, if it exists."""
    first = {player: ladder for ladder, player in reversed(careers(ctx))}
    people = sorted(
        roster.people(ctx, first).values(), key=lambda person: (fold(person.name), person.id)
    )
    return [(player, first[player.id]) for player in people]


def ratings_of(ctx: Context, player: PlayerId) -> list[tuple[Ladder, Standing]]:
    """Return a player's standing on each ladder, the most played first."""
    found = ctx.snapshot.standings_of(player)
    rated_on = [ladder for ladder in ctx.store.with_ids(Ladder, found) if not ladder.merged_into]
    rated_on.sort(key=lambda ladder: (-found[ladder.id].games, ladder.id))
    return [(ladder, found[ladder.id]) for ladder in rated_on]


def lines(ctx: Context, ladder: Ladder) -> list[Line]:
    """Return one ladder's `standings.full`, under the names that its leaderboard shows."""
    table = ctx.snapshot.ratings(ladder.id).current()
    people = roster.people(ctx, table)
    return standings.lines(ladder, [(people[player], table[player]) for player in table])

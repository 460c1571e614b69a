"""A player's matches and other entries, a page at a time."""

from datetime import date

from msgspec import Struct

from bot.ids import LadderId, MatchId, PlayerId
from bot.rating.log import Change
from bot.rating.model import Standing
from bot.services.core import dates, ledger, paging
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.people import roster
from bot.services.people.roster import Who
from bot.services.views import careers, coop_plays, matches, named_results, profiles
from bot.services.views.careers import Played
from bot.services.views.coop_plays import CoopRow
from bot.store.coop import CoopPlay
from bot.store.ratings import Position
from bot.store.records import Event, Ladder, Player

PAGE_SIZE = 8


class EventRow(Struct, frozen=True):
    """An adjustment or a season start."""

    change: Change
    step: Standing
    day: date | None


class MatchRow(Struct, frozen=True):
    """A single game, or a whole series."""

    game: Played
    day: date | None
    result: named_results.NamedSides
    ladder: str | None  # A history on All games names the match's own ladder.


class History(Struct, frozen=True):
    player: Player
    ladder: Ladder
    rows: list[MatchRow | EventRow | CoopRow]
    page: int
    pages: int
    elsewhere: list[str]  # These ladders are where to look, if there is nothing here.


def history_pages(ctx: Context, player: PlayerId, ladder: LadderId, size: int) -> int:
    plays = coop_plays.on(ctx, ladder, coop_plays.of(ctx, player))
    rows = ctx.snapshot.ratings(ladder).history_length(player) + len(plays)
    return paging.turn_to(0, rows, size)[1]


def history(
    ctx: Context,
    who: Who | PlayerId,
    which: str | LadderId | None,
    page: int = 0,
    size: int = PAGE_SIZE,
) -> History:
    player = profiles.player_meant(ctx, who)
    ladder = ladders.resolve(ctx, which)
    ratings = ctx.snapshot.ratings(ladder.id)
    all_plays = coop_plays.of(ctx, player.id)
    plays = coop_plays.on(ctx, ladder.id, all_plays)
    page, pages = paging.turn_to(page, ratings.history_length(player.id) + len(plays), size)
    # However the plays fall among the steps, so many steps lie before this page.
    passed = max(0, page * size - len(plays))
    start = page * size - passed
    both: list[Standing | CoopPlay] = [*ratings.history(player.id, start + size, passed)]
    entries = sorted(both + plays, key=lambda entry: (entry.at, entry.seq), reverse=True)[start:][
        :size
    ]
    steps = [entry for entry in entries if isinstance(entry, Standing)]
    games = _whole_matches(ctx, ladder.id, steps)
    people = roster.people(ctx, {seat for game in games.values() for seat in game.match.players})

    def end_of(entry: Standing | CoopPlay) -> Position:
        """Return where an entry is sorted.

        A series is on the page of its first game, and shows the rating after its last.
        """
        game = games.get(entry.match) if isinstance(entry, Standing) else None
        return ledger.position(game.match) if game else (entry.at, entry.seq)

    entries.sort(key=end_of, reverse=True)
    homes = ctx.store.with_ids(Ladder, {game.match.ladder for game in games.values()})
    names, zone = {home.id: home.name for home in homes}, ctx.zone

    def row(step: Standing | CoopPlay) -> MatchRow | EventRow | CoopRow:
        if isinstance(step, CoopPlay):
            return coop_plays.row(ctx, step, ladder.id)
        day = dates.local_day(step.at, zone)
        if game := games.get(step.match):
            home = None if ladder.is_game else names[game.match.ladder]
            return MatchRow(
                game, day, named_results.named_with_games(ctx, game.match, people), home
            )
        return EventRow(ctx.need(Event, step.seq).change, step, day)

    elsewhere = []
    if not (plays or any(step.games for step in steps)):
        elsewhere = profiles.shared_ladders(ctx, ladder, player, player)
        elsewhere += [
            game.name for game in coop_plays.games(ctx, all_plays) if game.name not in elsewhere
        ]
    [player] = roster.shown(ctx, [player])
    return History(player, ladder, list(map(row, entries)), page, pages, elsewhere)


def _whole_matches(ctx: Context, ladder: LadderId, steps: list[Standing]) -> dict[MatchId, Played]:
    """Return the match of each of a player's steps. A series has the change of all its games."""
    found = ctx.store.matches([step.match for step in steps if step.match])
    ratings, played = ctx.snapshot.ratings(ladder), {}
    for step in steps:
        if match := found.get(step.match):
            later = [ratings.at([step.player], ledger.position(game)) for game in match.games[1:]]
            summed = matches.sum_of_steps([step, *(table[step.player] for table in later)])
            played[match.number] = careers.seen_by(ctx, ladder, match, summed if later else step)
    return played

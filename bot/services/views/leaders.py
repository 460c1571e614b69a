"""A ladder's leading players, compared with one another."""

from collections import Counter, defaultdict
from itertools import permutations, product

from msgspec import Struct

from bot.ids import LadderId, PlayerId
from bot.rating.model import score_against
from bot.services.core import ledger
from bot.services.core.context import Context
from bot.services.views import profiles, standings
from bot.services.views.careers import Tally
from bot.services.views.profiles import Curve
from bot.services.views.standings import BoardRow, Page
from bot.store.ratings import FIRST

_CURVE_GAMES = 300


class HeadToHead(Struct, frozen=True):
    board: Page
    # Each is the first player's record against the second.
    tallies: dict[tuple[PlayerId, PlayerId], Tally]


def curves(ctx: Context, ladder: LadderId, rows: list[BoardRow]) -> list[Curve]:
    """Return the leaders' ratings over one stretch of the log, which the busiest may cut short."""
    ratings = ctx.snapshot.ratings(ladder)
    timelines = [ratings.timeline(row.player.id, _CURVE_GAMES) for row in rows]
    cuts = [(steps[0].at, steps[0].seq) for steps in timelines if len(steps) == _CURVE_GAMES]
    start = max(cuts, default=FIRST)
    found = []
    for row, steps in zip(rows, timelines, strict=True):
        recent = [step for step in steps if (step.at, step.seq) >= start]
        if steps:  # A leader who hasn't played in that stretch is a level line.
            found.append(profiles.curve(ctx, row.player, recent or steps[-1:]))
    return found


def grid(ctx: Context, ladder: LadderId, size: int) -> HeadToHead:
    """Return each leader's record against each other, counted as `profiles.versus` counts."""
    board = standings.leaderboard(ctx, ladder, page_size=size)
    players = {row.player.id for row in board.rows}
    ratings = ctx.snapshot.ratings(ladder)
    steps = (step for player in players for step in ratings.timeline(player))
    seats = Counter(step.match for step in steps if step.game == 0)
    shared = ctx.store.matches([number for number, seated in seats.items() if seated > 1])
    tallies: defaultdict[tuple[PlayerId, PlayerId], Tally] = defaultdict(Tally)
    for game in (entry for match in shared.values() for entry in match.entries):
        sides = ledger.merged(game, ctx.roots).sides
        theirs = [(side.place, players.intersection(side.players)) for side in sides]
        for (place, own), (other_place, others) in permutations(theirs, 2):
            for pair in product(own, others):
                tallies[pair].add(score_against(place, other_place))
    return HeadToHead(board, dict(tallies))

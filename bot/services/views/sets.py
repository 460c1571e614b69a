"""Sets and points for and against, read from the scores of games between two sides."""

import re
from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from bot.ids import LadderId, PlayerId
from bot.services.core.context import Context
from bot.services.recording import typed_games
from bot.store.records import Ladder, Match

_LADDERS_SHOWN = 3
_TIE_BREAK = re.compile(r"\(\d+(?:[-–:]\d+)?\)")  # as in `7-6(4)`
_TIME = re.compile(r"\d:[0-5]\d")

Pairs = list[tuple[float, float]]  # For each set, one side's points and then the other's.


class SetsAndPoints(Struct):
    ladder: str = ""
    games: int = 0
    has_sets: bool = False  # Some game had several sets.
    sets_for: int = 0
    sets_against: int = 0
    points_for: float = 0
    points_against: float = 0


def of(ctx: Context, player: PlayerId, games: Iterable[Match]) -> list[SetsAndPoints]:
    """Add up a player's games. Each ladder has its own sum, and the most played comes first."""
    sums: defaultdict[LadderId, SetsAndPoints] = defaultdict(SetsAndPoints)
    for game in games:
        pairs = _for_first_side(game)
        if not pairs:
            continue
        if player not in map(ctx.root, game.sides[0].players):
            pairs = [(theirs, own) for own, theirs in pairs]
        total = sums[game.ladder]
        total.games += 1
        total.has_sets |= len(pairs) > 1
        total.points_for += sum(own for own, _ in pairs)
        total.points_against += sum(theirs for _, theirs in pairs)
        total.sets_for += sum(own > theirs for own, theirs in pairs)
        total.sets_against += sum(own < theirs for own, theirs in pairs)
    for ladder, total in sums.items():
        total.ladder = ctx.need(Ladder, ladder).name
    return sorted(sums.values(), key=lambda total: -total.games)[:_LADDERS_SHOWN]


def _for_first_side(game: Match) -> Pairs:
    """Return a game's sets as its first side had them, or none if its score doesn't tell.

    A score may be typed from either side, so the winner is whoever took more sets.
    """
    if len(game.sides) != 2 or game.timed:
        return []
    if game.points:
        return [(game.points[0], game.points[1])]
    pairs = _typed_pairs(game.score or "")
    lead = sum(own > theirs for own, theirs in pairs) - sum(own < theirs for own, theirs in pairs)
    if game.sides[0].place == game.sides[1].place:
        return pairs if all(own == theirs for own, theirs in pairs) else []
    if lead == 0:
        return []
    return pairs if lead > 0 else [(theirs, own) for own, theirs in pairs]


def _typed_pairs(score: str) -> Pairs:
    """Read a typed score, unless it is a lone tally such as `3-1` or a time such as `1:59`."""
    found = typed_games.pairs_in(_TIE_BREAK.sub("", score))
    if len(found) == 1:
        own, theirs, text = found[0]
        if max(own, theirs) <= typed_games.USUAL_WINS or _TIME.fullmatch(text):
            return []
    return [(own, theirs) for own, theirs, _ in found]

"""Places from the scores that were typed, and which score wins on a ladder."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import mode

from bot.errors import Refusal
from bot.ids import LadderId
from bot.rating import points
from bot.rating.model import Best, Points, Side, Sides, canonical, canonical_points
from bot.services.core.context import Context
from bot.services.people.score_syntax import Score
from bot.store.records import Ladder, Match
from bot.text import points_text
from bot.values import replace

_LOOKED_BACK = 25  # matches with scores


def placed(sides: Sequence[Side], scores: Sequence[Score], best: Best) -> tuple[Sides, Points]:
    """As `ranked`, but it refuses a `>` that the scores contradict."""
    for ahead, behind in pairwise(scores):
        if behind.is_behind and not points.agree([1, 2], [ahead.points, behind.points], best):
            raise Refusal(
                f"`>` puts {points_text(ahead.points)} ahead of {points_text(behind.points)}, but "
                f"the {best} score wins. Put commas between the sides, or give `best`."
            )
    return ranked(sides, scores, best)


def ranked(sides: Sequence[Side], scores: Sequence[Score], best: Best) -> tuple[Sides, Points]:
    """Equal scores tie, unless a `>` parts them."""
    sign = 1 if best == "lowest" else -1
    keys: list[tuple[float, int]] = []
    for score in scores:
        is_level = keys and keys[-1][0] == sign * score.points
        keys.append((sign * score.points, keys[-1][1] + score.is_behind if is_level else 0))
    order = sorted(keys)
    placed = [Side(order.index(key), side.players) for key, side in zip(keys, sides, strict=True)]
    return canonical(placed), canonical_points(placed, [score.points for score in scores])


def best_on(ctx: Context, ladder: LadderId) -> Best:
    return ctx.need(Ladder, ladder).best or "highest"


def best_in(ctx: Context, match: Match) -> Best | None:
    """Which score won a match, whatever its ladder has said since. None if scores didn't decide."""
    if len(match.points) < 2:
        return None
    places, usual = [side.place for side in match.sides], best_on(ctx, match.ladder)
    if points.agree(places, match.points, usual):
        return usual
    # A file may name a winner who won in some other way.
    return points.best_shown(places, match.points) if match.reporter else None


def remember(ctx: Context, match: Match, best: Best) -> None:
    """A report that waits doesn't overrule what the ladder has been told."""
    ladder = ctx.need(Ladder, match.ladder)
    if ladder.best is None or (ladder.best != best and match.status == "counted"):
        ctx.put(replace(ladder, best=best))


def forget(ctx: Context, gone: Match) -> None:
    """The ladder goes back to what its other matches show: the latest report, or most of a file."""
    if not gone.points:
        return
    waiting = [it for it in ctx.store.waiting_matches() if it.ladder == gone.ladder]
    imported: list[Best] = []
    best = None
    for match in [*ctx.store.latest_scored(gone.ladder, _LOOKED_BACK), *waiting]:
        places = [side.place for side in match.sides]
        if match.points and (shown := points.best_shown(places, match.points)):
            if match.reporter:
                best = shown
                break
            imported.append(shown)
    if imported:
        best = mode(imported)
    ctx.put(replace(ctx.need(Ladder, gone.ladder), best=best))

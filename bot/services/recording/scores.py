"""Places from the scores that were typed, and which score wins on a ladder."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import mode

from bot.errors import Refusal
from bot.ids import LadderId
from bot.rating import points
from bot.rating.model import Best, Points, Side, Sides, canonical, canonical_points
from bot.services.core import ledger, questions
from bot.services.core.context import Answer, Context
from bot.services.people.score_syntax import Score
from bot.store.records import Ladder, Match
from bot.text import points_text
from bot.values import replace

_LOOKED_BACK = 25  # So many of the latest matches with scores tell which score wins.


class WhichScoreWins(questions.Question, frozen=True):
    ladders: dict[str, Best]  # These ladders disagree.
    is_timed: bool


class TimesOrPoints(questions.Question, frozen=True):
    ladder: str
    had_times: bool


def are_times(
    ctx: Context, typed: Sequence[Score], ladder: LadderId, edited: Match | None = None
) -> bool:
    """Return whether typed scores are times, and ask if the ladder's latest are of another kind.

    New scores for a match that has some are compared with those instead.
    """
    like = edited if edited and edited.points else _latest_on(ctx, ladder)
    look_like_times = any(score.is_time for score in typed)
    if like is None or like.timed == look_like_times or any(score.points < 0 for score in typed):
        return look_like_times
    offered = [Answer("times"), Answer("points")]
    question = TimesOrPoints(offered, ctx.need(Ladder, ladder).name, had_times=like.timed)
    return questions.ask(ctx, question).kind == "times"


def _latest_on(ctx: Context, ladder: LadderId) -> Match | None:
    """Return the ladder's latest counted match that has scores of either kind."""
    with_points = ctx.store.latest_scored(ladder, timed=False, limit=1)
    with_times = ctx.store.latest_scored(ladder, timed=True, limit=1)
    return max([*with_points, *with_times], key=ledger.position, default=None)


def placed(sides: Sequence[Side], scores: Sequence[Score], best: Best) -> tuple[Sides, Points]:
    """Place sides as `ranked` does, but refuse a `>` that the scores contradict."""
    for ahead, behind in pairwise(scores):
        if behind.is_behind and not points.agree([1, 2], [ahead.points, behind.points], best):
            first, second = (points_text(score.points, score.is_time) for score in (ahead, behind))
            raise Refusal(
                f"`>` puts {first} ahead of {second}, but the {best} score wins. Put commas "
                "between the sides, or give `best`."
            )
    return ranked(sides, scores, best)


def ranked(sides: Sequence[Side], scores: Sequence[Score], best: Best) -> tuple[Sides, Points]:
    """Place sides by their scores. Equal scores tie, unless a `>` parts them."""
    sign = 1 if best == "lowest" else -1
    keys: list[tuple[float, int]] = []
    for score in scores:
        value = sign * score.points
        tie_break = 0
        if keys and keys[-1][0] == value:
            tie_break = keys[-1][1] + score.is_behind
        keys.append((value, tie_break))
    order = sorted(keys)
    placed = [Side(order.index(key), side.players) for key, side in zip(keys, sides, strict=True)]
    return canonical(placed), canonical_points(placed, [score.points for score in scores])


def best_on(ctx: Context, ladder: LadderId, timed: bool) -> Best | None:
    """Return which score wins on a ladder, or None if no match tells.

    That is what a report last said, or else what most of the latest matches show. Times and other
    scores are kept apart.
    """
    for match in ctx.store.told_what_wins(ladder, timed, limit=1):
        return match.best
    votes = list(filter(None, map(shown, ctx.store.latest_scored(ladder, timed, _LOOKED_BACK))))
    return mode(votes) if votes else None


def usual(timed: bool) -> Best:
    return "lowest" if timed else "highest"


def best_for_report(ctx: Context, ladder: LadderId, timed: bool) -> Best:
    """Return which score wins for a new report, and ask if only a waiting report has said."""
    if best := best_on(ctx, ladder, timed):
        return best
    for match in ctx.store.waiting_matches():
        is_alike = match.ladder == ladder and match.timed == timed
        if is_alike and match.best not in (None, usual(timed)):
            return ask(ctx, {}, timed)
    return usual(timed)


def ask(ctx: Context, ladders: dict[str, Best], timed: bool) -> Best:
    """Ask which score wins. Times have answers of their own, which say nothing of points."""
    highest, lowest = Answer("highest"), Answer("lowest")
    if timed:
        highest, lowest = Answer("highest-time"), Answer("lowest-time")
    answer = questions.ask(ctx, WhichScoreWins([highest, lowest], ladders, timed))
    return "lowest" if answer == lowest else "highest"


def shown(match: Match) -> Best | None:
    """Return which score wins by a match's own places, if they show that."""
    if not match.points:
        return None
    return points.best_shown([side.place for side in match.sides], match.points)


def best_in(ctx: Context, match: Match) -> Best | None:
    """Return which score won a match, whatever its ladder has said since, if scores decided."""
    if len(match.points) < 2:
        return None
    best = shown(match) or match.best
    if match.reporter and best:
        return best
    # A file may name a winner who won in some other way.
    best = best_on(ctx, match.ladder, match.timed) or usual(match.timed)
    return best if points.agree([side.place for side in match.sides], match.points, best) else None


def hold_to(ctx: Context, ladder: LadderId, timed: bool, best: Best, *sources: LadderId) -> None:
    """Keep a score winning on a ladder, after matches have come to it from the sources."""
    if best_on(ctx, ladder, timed) == best:
        return
    for match in ctx.store.told_what_wins(ladder, timed):
        if match.best != best:
            ctx.put(replace(match, best=None))
    for source in sources:
        told = ctx.snapshot.told_what_wins(source, timed, limit=1)
        for match in [*told, *ctx.snapshot.latest_scored(source, timed, _LOOKED_BACK)]:
            if best in (match.best, shown(match)):
                ctx.put(replace(ctx.need(Match, match.number), best=best))
                return

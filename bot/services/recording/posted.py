"""Which posted cards a change outdates, and which disputes it settles."""

from bot.services.core import cards, ledger, timers
from bot.services.core.changes import Changes
from bot.services.core.context import Context
from bot.services.recording import series
from bot.store.records import Ladder, Match

MATCH = "match"  # the kinds of card, each about a match, or a series' first
EXPLANATION = "match-explanation"
DISPUTE = "dispute"
REMINDER = "confirm-reminder"
FIXTURE = "fixture"  # about a fixture, and showing its match once it has one
RECAP = "night-recap"  # about a night that has ended
SETTLED = "dispute-settled"  # a timer, whose subject is the match
_LATEST_FEW = 10  # cards that follow the numbers or names around them, and settlements told at once


def follow(ctx: Context, changes: Changes) -> None:
    outdate(ctx, changes.corrected)
    _watch_disputes(ctx, changes)
    if _renames(ctx, changes) or _rates_others_again(ctx):
        cards.mark_latest(ctx, _LATEST_FEW)


def outdate(ctx: Context, matches: list[Match]) -> None:
    numbers = {match.number for match in matches}
    cards.mark(ctx, EXPLANATION, numbers)
    for kind in (MATCH, DISPUTE, REMINDER):
        cards.mark(ctx, kind, numbers.union(map(series.first_of, matches)))
    cards.mark(ctx, FIXTURE, {match.fixture for match in matches if match.fixture})
    cards.mark(ctx, RECAP, {match.night for match in matches if match.night})


def _watch_disputes(ctx: Context, changes: Changes) -> None:
    settled = {
        series.report_of(it.after): it.after.number
        for it in changes.matches
        if it.before and it.after and it.before.status == "disputed" != it.after.status
    }
    for number in sorted(settled.values())[-_LATEST_FEW:]:
        timers.set_soon(ctx, SETTLED, number)


def _renames(ctx: Context, changes: Changes) -> bool:
    for ladder in ctx.changed(Ladder):
        stored = ctx.snapshot.get(Ladder, ladder.id)
        if stored and stored.name != ladder.name:
            return True
    return any(it.before and it.after and it.before.name != it.after.name for it in changes.players)


def _rates_others_again(ctx: Context) -> bool:
    """Whether the log is replayed through a match that the use case itself left alone."""
    touched = ctx.staged.get(Match, {})
    steps = (step for replay in ledger.plan(ctx) for step in replay.steps)
    return any(step.match and (step.match,) not in touched for step in steps)

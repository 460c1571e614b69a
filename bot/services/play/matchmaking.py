"""Pairing 1v1 calls by rating."""

from bot.ids import PlayerId
from bot.services.core import timers
from bot.services.core.context import Context
from bot.services.play import challenges, fixtures, kinds
from bot.services.views.predicting import odds
from bot.store.records import Challenge

RETRY = "call-pairing"  # a timer, whose subject is a call
ANYONE_AFTER = 600  # seconds
_FAIR_AT_ONCE = 0.25  # how far an expected score may be from 50%
_RETRY_EVERY = 60


def pairs_by_rating(call: Challenge) -> bool:
    return call.team_size == 1 and challenges.kind_of(call) == "call"


def closest(ctx: Context, call: Challenge) -> Challenge | None:
    """The most even of the other calls that are in range. The longer wait sets the range."""
    gaps = {other: _unevenness(ctx, call, other.joined[0]) for other in _others(ctx, call)}
    in_range = [other for other, gap in gaps.items() if gap <= _reach(ctx, call, other)]
    return min(in_range, key=lambda other: (gaps[other], other.id), default=None)


def keep_looking(ctx: Context, call: Challenge) -> None:
    if others := _others(ctx, call):
        anyone_from = min(map(_opened_at, [call, *others])) + ANYONE_AFTER
        timers.set_for(ctx, RETRY, call.id, min(ctx.now + _RETRY_EVERY, anyone_from))


def retry(ctx: Context, number: int) -> None:
    call = ctx.get(Challenge, number)
    if call is None or not challenges.is_waiting(ctx, call):
        return
    if (other := closest(ctx, call)) is None:
        keep_looking(ctx, call)
        return
    older, newer = sorted((call, other), key=lambda waiting: waiting.id)
    if game := challenges.admit(ctx, older, newer.joined[0]).fixture:
        challenges.leave_calls(ctx, newer.joined)
        fixtures.announce(ctx, game)


def _others(ctx: Context, call: Challenge) -> list[Challenge]:
    terms = call.ladder, call.channel, call.best_of
    return [
        other
        for other in ctx.store.open_challenges()
        if pairs_by_rating(other) and challenges.is_waiting(ctx, other)
        if (other.ladder, other.channel, other.best_of) == terms
        if kinds.teams(ctx, [other.joined]) != kinds.teams(ctx, [call.joined])
    ]


def _unevenness(ctx: Context, call: Challenge, opponent: PlayerId) -> float:
    return abs(odds.expected_score(ctx, call.ladder, call.joined, [opponent]) - 0.5)


def _reach(ctx: Context, *calls: Challenge) -> float:
    waited = ctx.now - min(map(_opened_at, calls))
    return _FAIR_AT_ONCE + (0.5 - _FAIR_AT_ONCE) * waited / ANYONE_AFTER


def _opened_at(call: Challenge) -> int:
    return call.closes_at - challenges.TIME_TO_FILL

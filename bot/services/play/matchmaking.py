"""Pairing 1v1 calls by rating."""

from bot.ids import PlayerId
from bot.services.core import timers
from bot.services.core.context import Context
from bot.services.people import rooted
from bot.services.play import challenges, fixtures
from bot.services.views.predicting import odds
from bot.store.records import Challenge
from bot.values import replace

RETRY = "call-pairing"  # This timer's subject is a call.
ANYONE_AFTER = 600  # seconds
_FAIR_AT_ONCE = 0.25  # An expected score may be so far from 50%, without any wait.
_RETRY_EVERY = 60


def pairs_by_rating(call: Challenge) -> bool:
    return call.team_size == 1 and challenges.kind_of(call) == "call"


def closest(ctx: Context, call: Challenge) -> Challenge | None:
    """Return the most even of the other calls that are in range. The longer wait sets the range."""
    others = [other for other in _others(ctx, call) if _agree_on_length(ctx, call, other)]
    gaps = {other: _unevenness(ctx, call, other.joined[0]) for other in others}
    in_range = [other for other, gap in gaps.items() if gap <= _reach(ctx, call, other)]
    return min(in_range, key=lambda other: (gaps[other], other.id), default=None)


def keep_looking(ctx: Context, call: Challenge) -> None:
    if others := _others(ctx, call):
        deadlines = [waiting.made_at + ANYONE_AFTER for waiting in [call, *others]]
        to_come = [deadline for deadline in deadlines if deadline > ctx.now]
        timers.set_for(ctx, RETRY, call.id, min([ctx.now + _RETRY_EVERY, *to_come]))


def retry(ctx: Context, number: int) -> None:
    call = ctx.get(Challenge, number)
    if call is None or not challenges.is_waiting(ctx, call):
        return
    if (other := closest(ctx, call)) is None:
        keep_looking(ctx, call)
        return
    older, newer = sorted((call, other), key=lambda waiting: waiting.id)
    older = replace(older, best_of=min(older.best_of, newer.best_of))
    if game := challenges.admit(ctx, older, newer.joined[0]).fixture:
        challenges.become(ctx, newer, game)
        fixtures.announce(ctx, game)


def _others(ctx: Context, call: Challenge) -> list[Challenge]:
    return [
        other
        for other in ctx.store.open_challenges()
        if pairs_by_rating(other) and challenges.is_waiting(ctx, other)
        if (other.ladder, other.channel) == (call.ladder, call.channel)
        if rooted.teams(ctx, [other.joined]) != rooted.teams(ctx, [call.joined])
    ]


def _agree_on_length(ctx: Context, call: Challenge, other: Challenge) -> bool:
    """Return whether two calls agree on `best_of`. Once both have waited, the shorter will do."""
    have_both_waited = ctx.now >= max(call.made_at, other.made_at) + ANYONE_AFTER
    return call.best_of == other.best_of or have_both_waited


def _unevenness(ctx: Context, call: Challenge, opponent: PlayerId) -> float:
    return abs(odds.expected_score(ctx, call.ladder, call.joined, [opponent]) - 0.5)


def _reach(ctx: Context, *calls: Challenge) -> float:
    waited = ctx.now - min(call.made_at for call in calls)
    return _FAIR_AT_ONCE + (0.5 - _FAIR_AT_ONCE) * waited / ANYONE_AFTER

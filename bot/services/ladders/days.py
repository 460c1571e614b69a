"""Matches that are known only by their day, and keeping them on it when the time zone changes.

Such a match is logged at the last second of its day, or at once if that day isn't over.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, date, time, tzinfo

from bot.rating.model import DAY, UNDATED
from bot.services.core import dates, ledger, timers
from bot.services.core.context import Context
from bot.store.records import Match, Note, Version
from bot.values import replace

LAST_SECOND = time(23, 59, 59)
LEFT_IN_UTC = "days-left-in-utc"  # The migration from format 1 also sets this timer.


def given_day(match: Match, zone: tzinfo, version: Version | None = None) -> date | None:
    """Return the day of a match, or of an earlier version of it, if it has no time of day."""
    at = version.at if version else match.at
    if at <= UNDATED:
        return None
    if at == match.at and match.day_only:
        return dates.local(at, zone).date()
    if at == match.reported_at:  # It was reported as it was played, or imported on its own day.
        return None if match.reporter else dates.local(at, zone).date()
    # Format 1 left these behind in UTC when a server chose its zone.
    for moment in (dates.local(at, zone), dates.local(at, UTC)):
        if moment.time() == LAST_SECOND:
            return moment.date()
    return None


def keep_days_in_new_zone(ctx: Context, old: tzinfo, new: tzinfo) -> None:
    """Keep each match that has only a day on that day, when the time zone changes.

    Each moves only as far as it has to, so it keeps its order.
    """
    ctx.move_to_long_lane_if_large()
    notes = ctx.all(Note)
    noted = ctx.snapshot.matches({note.match for note in notes})
    waiting = sorted(ctx.snapshot.all(Match), key=ledger.position, reverse=True)
    together: defaultdict[int, list[Match]] = defaultdict(list)
    while waiting:
        match = waiting.pop()  # A long log isn't held twice.
        if day := given_day(match, old):
            at = min(max(match.at, dates.start_of(day, new)), dates.played_at(day, new, ctx.now))
            carried = replace(match.moved_to(at), day_only=True)
            together[at].append(carried if carried == match else ctx.put(carried))
    for group in together.values():
        put_in_order(ctx, group)
    for note in notes:
        match = noted[note.match]
        if note.previous and (day := given_day(match, old, note.previous)):
            at = dates.played_at(day, new, ctx.now)
            # Going back to this version must keep the match's place.
            if note.previous.at == match.at:
                at = ctx.need(Match, match.number).at
            games = tuple(replace(game, at=at) for game in note.previous.games)
            ctx.put(replace(note, previous=replace(note.previous, at=at, games=games)))


def catch_up_later(ctx: Context, matches: Iterable[Match]) -> None:
    """Set a timer to carry over any matches that format 1 left behind in UTC."""
    if ctx.server.timezone != "UTC" and any(_may_be_left_in_utc(match) for match in matches):
        timers.set_soon(ctx, LEFT_IN_UTC)


def catch_up(ctx: Context) -> None:
    keep_days_in_new_zone(ctx, ctx.zone, ctx.zone)


def _may_be_left_in_utc(match: Match) -> bool:
    return not match.day_only and match.at % DAY == DAY - 1


def put_in_order(ctx: Context, matches: Iterable[Match]) -> None:
    """Have matches of one time rated in this order, by sharing out their places in the log."""
    matches = list(matches)
    if matches:
        reassign_seqs(ctx, matches, matches[0].at, [])


def reassign_seqs(ctx: Context, matches: list[Match], at: int, new_seqs: list[int]) -> list[int]:
    """Share out the `seq`s of some matches' games at one time, and some new ones, in this order.

    Return the first `seq`s, one for each new one, which are left free.
    """
    held = [game.seq for match in matches for game in match.played if game.at == at]
    in_order = iter(sorted([*held, *new_seqs]))
    left_free = [next(in_order) for _ in new_seqs]
    for match in matches:
        positions = [
            (game.at, next(in_order) if game.at == at else game.seq) for game in match.played
        ]
        if (placed := match.placed(positions)) != match:
            ctx.put(placed)
    return left_free

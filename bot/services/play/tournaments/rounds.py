"""Pairing a Swiss round in two steps, so that no write waits for the arithmetic."""

from msgspec import Struct

from bot.pairing import swiss
from bot.pairing.meetings import Meeting
from bot.services.core.context import Context
from bot.services.play.tournaments import events
from bot.services.play.tournaments.state import State
from bot.store.records import Pairing, Tournament
from bot.values import replace


class Paired(Struct, frozen=True):
    tournament: int
    field: swiss.Field
    meetings: list[Meeting]


def work_out(ctx: Context, number: int) -> Paired | None:
    """The next round, if it is due. Run it as a read."""
    if (field := _field(ctx, number)) is None:
        return None
    if field.entrants > events.QUICK_UP_TO:
        ctx.take_time()
    return Paired(number, field, swiss.pair(field))


def commit(ctx: Context, paired: Paired) -> bool:
    """Store the round, unless a result or an entrant has changed since it was worked out."""
    if _field(ctx, paired.tournament) != paired.field:
        return False
    if not paired.meetings:
        ctx.put(replace(ctx.need(Tournament, paired.tournament), has_run_out=True))
    store(ctx, paired.tournament, paired.meetings, first_slot=len(paired.field.meetings))
    return True


def pair_if_it_may_run_out(ctx: Context, number: int) -> bool:
    """So that a preview can tell. It takes a field so small that pairing it is quick."""
    field = _field(ctx, number)
    if field is None or field.entrants - len(field.absent) > 2 * field.next_round + 4:
        return False
    return commit(ctx, Paired(number, field, swiss.pair(field)))


def store(ctx: Context, tournament: int, meetings: list[Meeting], first_slot: int = 0) -> None:
    for slot, meeting in enumerate(meetings, first_slot):
        ctx.put(Pairing(tournament, slot, meeting.first, meeting.second, meeting.round))


def _field(ctx: Context, number: int) -> swiss.Field | None:
    tournament = ctx.get(Tournament, number)
    return State(ctx, tournament).field if tournament and tournament.state == "running" else None

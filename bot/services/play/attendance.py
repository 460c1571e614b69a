"""Coming to a night and leaving it."""

from collections.abc import Collection

from bot.errors import Outdated, Refusal
from bot.ids import PlayerId
from bot.pairing.dealing import MAX_AT_FREE_TABLE, MAX_ATTENDEES
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.play import night_games, nights
from bot.services.play.seating import Seating
from bot.store.records import Attendee, Fixture, Night, OwnTable
from bot.values import replace


def join(ctx: Context, number: int) -> None:
    ctx.require_unblocked()
    admit(ctx, nights.find(ctx, number), [roster.of_member(ctx, ctx.member).id], joined=True)


def leave(ctx: Context, number: int) -> list[Fixture]:
    """Returns the games that they are still in."""
    night, me = nights.find(ctx, number), ctx.store.member(ctx.member.id)
    if me is None or ctx.root(me.id) not in [ctx.root(it.player) for it in night.attendees]:
        raise Outdated("You aren't in this night.")
    return dismiss(ctx, night, [me.id])


def admit(
    ctx: Context,
    night: Night,
    players: Collection[PlayerId],
    *,
    joined: bool,
    table: OwnTable | None = None,
) -> Night:
    """Seat them at an own table, or with none, have them dealt in."""
    seating = Seating(ctx, night)
    attendees = dict(seating.present)
    fewest = min(seating.turns.values(), default=0)
    roster.require_available(ctx, players)
    for player, person in roster.stored(ctx, players).items():
        attendee = attendees.get(person.id) or Attendee(player, joined, is_dealt=False)
        if table:
            attendee = replace(attendee, table=table)
        elif not attendee.is_dealt:  # a late arrival owes no turns, and is owed none
            credit = max(0, fewest - seating.played[person.id])
            attendee = replace(attendee, credit=credit, is_dealt=True)
        attendees[person.id] = replace(attendee, joined=attendee.joined or joined)
    if len(attendees) > MAX_ATTENDEES:
        raise Refusal(f"A night has room for {MAX_ATTENDEES} players.")
    if table and len(nights.sitters(attendees).get(table, ())) > MAX_AT_FREE_TABLE:
        raise Refusal(f"A table has room for {MAX_AT_FREE_TABLE} players.")
    night = nights.save(ctx, replace(night, attendees=tuple(attendees.values())))
    if sum(attendee.is_dealt for attendee in attendees.values()) > len(seating.turns):
        night_games.deal_if_ready(ctx, night)
    return night


def dismiss(ctx: Context, night: Night, players: Collection[PlayerId]) -> list[Fixture]:
    """Returns the games that they are still in. Those stay, since they may have been played."""
    gone = set(map(ctx.root, players))
    staying = tuple(it for it in night.attendees if ctx.root(it.player) not in gone)
    night = nights.save(ctx, replace(night, attendees=staying))
    at_play = Seating(ctx, night).at_play
    return [it for it in at_play if gone.intersection(map(ctx.root, it.players))]

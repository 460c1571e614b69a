"""Coming to a night and leaving it."""

from collections.abc import Collection

from bot.errors import Outdated, Refusal
from bot.ids import PlayerId
from bot.pairing.dealing import MAX_ATTENDEES
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.play import night_games, nights
from bot.services.play.seating import Seating
from bot.store.records import Attendee, Fixture, Night
from bot.values import replace


def join(ctx: Context, number: int) -> None:
    ctx.require_unblocked()
    admit(ctx, nights.find(ctx, number), [roster.of_member(ctx, ctx.member).id], joined=True)


def leave(ctx: Context, number: int) -> list[Fixture]:
    """Take the member out of a night, and return the games that they are still in."""
    night = nights.find(ctx, number)
    me = ctx.store.member(ctx.member.id)
    if me is None or not roster.is_among(ctx, [attendee.player for attendee in night.attendees]):
        raise Outdated("You aren't in this night.")
    return dismiss(ctx, night, [me.id])


def admit(
    ctx: Context, night: Night, players: Collection[PlayerId], *, joined: bool, deals: bool = True
) -> None:
    """Add players to a night. Without `deals`, a newcomer is there only for an own table."""
    roster.require_available(ctx, players)
    seating = Seating(ctx, night)
    attendees = dict(seating.present)
    fewest = min(seating.turns.values(), default=0)
    for player in players:
        person = ctx.root(player)
        attendee = attendees.get(person) or Attendee(player, joined, is_dealt=False)
        if deals and not attendee.is_dealt:  # A late arrival owes no turns, and is owed none.
            credit = max(0, fewest - seating.played[person])
            attendee = replace(attendee, credit=credit, is_dealt=True)
        attendees[person] = replace(attendee, joined=attendee.joined or joined)
    if len(attendees) > MAX_ATTENDEES:
        raise Refusal(f"A night has room for {MAX_ATTENDEES} players.")
    night = nights.save(ctx, replace(night, attendees=tuple(attendees.values())))
    if sum(attendee.is_dealt for attendee in attendees.values()) > len(seating.turns):
        night_games.deal_if_ready(ctx, night)


def dismiss(ctx: Context, night: Night, players: Collection[PlayerId]) -> list[Fixture]:
    """Take players out of a night, and return the games that they are still in.

    Those games stay open, since they may have been played.
    """
    gone = set(map(ctx.root, players))
    staying = tuple(
        attendee for attendee in night.attendees if ctx.root(attendee.player) not in gone
    )
    night = nights.save(ctx, replace(night, attendees=staying))
    return Seating(ctx, night).games_of(*gone)

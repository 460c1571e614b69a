"""The form that adds people to a night or to one of its own tables, and removes them."""

from msgspec import Struct

from bot.errors import Outdated, Refusal
from bot.ids import PlayerId
from bot.pairing.dealing import MAX_ATTENDEES
from bot.services.core.context import Context, Member
from bot.services.core.questions import Request
from bot.services.people import lineups, roster, strangers
from bot.services.people.strangers import Namesakes, Seat
from bot.services.people.syntax import Name
from bot.services.play import attendance, challenges, nights
from bot.store.records import Challenge, Fixture, Night
from bot.text import clean


class PeopleChanged(Struct, frozen=True):
    night: int
    table: int | None
    left_behind: list[Fixture]  # Those who were removed are still in these games.


class ChangePeople(Request[PeopleChanged], frozen=True, tag="night-people"):
    night: int
    table: int | None
    members: list[Member]
    guests: list[PlayerId]
    typed: str  # Each line has a name.
    namesakes: Namesakes
    gone: list[PlayerId]

    def carry_out(self, ctx: Context) -> PeopleChanged:
        night = nights.as_participant(ctx, self.night)
        gone = set(self.gone) & set(nights.present(ctx, night))
        if roster.accounts(ctx, gone):
            nights.require_host(
                ctx, night, "Only whoever started the night, or a scorekeeper, can remove a member."
            )
        added = self._added(ctx)
        if roster.accounts(ctx, added):
            refusal = (
                "Only whoever started the night, or a scorekeeper, can add a member. They can "
                "press Join themselves."
            )
            nights.require_host(ctx, night, refusal)
        if self.table is None:
            left_behind = attendance.dismiss(ctx, night, gone)
            attendance.admit(ctx, nights.find(ctx, night.id), added, joined=False)
            return PeopleChanged(night.id, None, left_behind)
        table = challenges.seat(ctx, own_table(ctx, night, self.table), added, joined=False)
        if gone:
            staying = tuple(player for player in table.joined if ctx.root(player) not in gone)
            challenges.keep_only(ctx, table, staying)
        return PeopleChanged(night.id, self.table, [])

    def _added(self, ctx: Context) -> list[PlayerId]:
        lines = _lines(self.typed)
        if len(lines) > MAX_ATTENDEES:
            raise Refusal(f"A night has room for {MAX_ATTENDEES} players.")
        guests = [guest.id for guest in ctx.store.players(self.guests) if not guest.forgotten]
        # A line that is no list counts as quoted, so it picks the guest among several of its name.
        names = [Name(line, is_quoted=not strangers.parts(line)) for line in lines]
        seats: list[Seat] = [*self.members, *guests, *names]
        [seats] = strangers.settle(ctx, [seats], self.namesakes, are_guests=True)
        return [lineups.player_in(ctx, seat) for seat in seats]


def own_table(ctx: Context, night: Night, number: int) -> Challenge:
    table = challenges.find_call(ctx, number)
    if table.night != night.id:
        raise Outdated("That table isn't at this night.")
    return table


def names_in(typed: str) -> list[str]:
    """Return all that the typed lines could name, for looking up among the server's members."""
    lines = _lines(typed)
    return [*lines, *(part for line in lines for part in strangers.parts(line))]


def _lines(typed: str) -> list[str]:
    return list(filter(None, map(clean, typed.splitlines())))

"""Putting someone else in a seat of a game that is yet to be played."""

from msgspec import Struct

from bot.errors import Outdated, Refusal
from bot.ids import PlayerId
from bot.pairing.dealing import Lineup
from bot.services.core import cards
from bot.services.core.context import Context, Member
from bot.services.core.questions import Request
from bot.services.people import lineups, roster, strangers
from bot.services.people.strangers import Namesakes, Seat
from bot.services.people.syntax import Name
from bot.services.play import busy, fixtures, nights, pings
from bot.services.play.seating import Seating
from bot.store.records import NIGHT_KINDS, Fixture, Night, Player
from bot.text import quoted
from bot.values import replace

SWAPPABLE = (*NIGHT_KINDS, "call")
_OFFERED = 25


class SwapChoices(Struct, frozen=True):
    seated: list[Player]
    others: list[Player]  # Those who are free at its night come first, and then guests.


class Swap(Request[int], frozen=True, tag="swap"):
    fixture: int
    leaving: PlayerId
    members: list[Member]  # The substitute is in this field, or in one of the next two.
    players: list[PlayerId]
    typed: str
    namesakes: Namesakes

    def carry_out(self, ctx: Context) -> int:
        fixture = _unplayed(ctx, self.fixture)
        if ctx.root(self.leaving) not in map(ctx.root, fixture.players):
            raise Outdated("That player has already left this game.")
        new = self._substitute(ctx)
        agreed = _admit(ctx, fixture, new)
        sides = tuple(
            tuple(new if ctx.root(player) == ctx.root(self.leaving) else player for player in side)
            for side in fixture.sides
        )
        game = _replace(ctx, fixture, sides, [*fixture.agreed, *agreed])
        if roster.accounts(ctx, [new]) and not roster.is_among(ctx, [new]):
            cards.reply(ctx, cards.Topic(fixtures.GAME_ON, game.id), [new])
        return game.id

    def _substitute(self, ctx: Context) -> PlayerId:
        known = [player.id for player in ctx.store.players(self.players)]
        seats: list[Seat] = [*self.members, *known, *([Name(self.typed)] if self.typed else [])]
        if len(seats) == 1:
            [seats] = strangers.settle(ctx, [seats], self.namesakes)
        if len(seats) != 1:
            raise Refusal("Give one person to take the seat: pick them, or type their name.")
        return ctx.root(lineups.player_in(ctx, seats[0]))


def choices(ctx: Context, number: int) -> SwapChoices:
    fixture = _unplayed(ctx, number)
    seated = list(roster.people(ctx, fixture.players).values())
    night = _night_of(ctx, fixture)
    free = Seating(ctx, night).free if night else []
    others = [*roster.people(ctx, free).values(), *roster.shown(ctx, ctx.store.guests()[:_OFFERED])]
    unseated = {player.id: player for player in others if player not in seated}
    return SwapChoices(seated, list(unseated.values())[:_OFFERED])


def _unplayed(ctx: Context, number: int) -> Fixture:
    fixture = fixtures.find_own(ctx, number, "You can't change who is in this game.")
    if fixture.kind not in SWAPPABLE or fixtures.progress(ctx, fixture).games:
        raise Outdated("Its players are settled. Call it off, and start another game.")
    return fixture


def _night_of(ctx: Context, fixture: Fixture) -> Night | None:
    return ctx.need(Night, fixture.owner) if fixture.kind in NIGHT_KINDS else None


def _replace(ctx: Context, old: Fixture, sides: Lineup, agreed: list[PlayerId]) -> Fixture:
    """Call a game off, and arrange it again with other sides.

    The old game is kept, so that a swap can't erase a result that is yet to be given.
    """
    fixtures.call_off(ctx, old.id)
    where = (old.owner, old.merged_from or old.ladder, sides, old.channel)
    new = fixtures.make(ctx, old.kind, *where, slot=old.slot, best_of=old.best_of, agreed=agreed)
    posted = cards.of(ctx, fixtures.CARD, old.id)
    cards.turn_into(ctx, posted, fixtures.topic(new.id))
    # Or else whoever has left would stay mentioned above the card.
    cards.mark_all_stale(ctx, posted, force_edit=True)
    for table in ctx.store.own_tables(old.owner) if old.kind == "own-table" else []:
        if table.fixture == old.id:
            ctx.put(replace(table, fixture=new.id, joined=tuple(new.players)))
    return ctx.put(replace(new, swapped_by=roster.author(ctx), is_left_behind=old.is_left_behind))


def _admit(ctx: Context, fixture: Fixture, new: PlayerId) -> list[PlayerId]:
    """Refuse someone who can't take the seat. Return them if they are known to be willing."""
    roster.require_available(ctx, [new])
    person, night = roster.stored(ctx, [new])[new], _night_of(ctx, fixture)
    if new in map(ctx.root, fixture.players):
        raise Refusal(f"{quoted(person.name)} is already in this game.")
    if not fixture.is_left_behind:  # That one is over, and the swap only says who played it.
        busy.require_free(ctx, [new])
    if roster.is_among(ctx, [new]) or (night and nights.there_by_choice(ctx, night, [new])):
        return [new]
    if person.discord_id:
        pings.record_or_refuse(ctx, roster.of_member(ctx, ctx.member).id, person)
    return []

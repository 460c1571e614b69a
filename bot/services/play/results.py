"""Giving a fixture its result by a tap on its card."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from bot.errors import Outdated, ScoreChanged
from bot.rating.model import Side, canonical
from bot.services.core import cards
from bot.services.core.context import Context
from bot.services.core.questions import Request
from bot.services.ladders import ladders
from bot.services.people import lineups, rooted, roster
from bot.services.play import fixtures, kinds, nights
from bot.services.recording import entering, finishing, same_game, trust
from bot.services.recording.entering import Occasion, Recorded
from bot.services.recording.finishing import Order
from bot.services.recording.same_game import Repeated
from bot.store.records import NIGHT_KINDS, Fixture, Result
from bot.text import quoted
from bot.values import replace


class Tapped(Struct, frozen=True):
    fixture: int
    result: Recorded | Repeated | None  # This is None while an order is half entered.


class Tap(Request[Tapped], frozen=True):
    """A tap on the card of a fixture that has had so many games."""

    fixture: int
    games_before: int

    def _record(self, ctx: Context, fixture: Fixture, sides: list[Side]) -> Tapped:
        lineups.require_distinct(ctx, sides)
        result = canonical(sides)
        repeated = same_game.ask_about_tap(ctx, result)
        if repeated:
            fixtures.review(ctx, fixture)  # This clears a tapped order.
            return Tapped(self.fixture, repeated)
        occasion = occasion_of(ctx, fixture, sides, ctx.now)
        match = entering.record(ctx, occasion, Result(result), ctx.now)
        trust.remind(ctx, match)
        return Tapped(fixture.id, entering.recorded(ctx, match))


class TapWinner(Tap, frozen=True, tag="tapped-winner"):
    winner: int | None  # This is the side's index, or None for a draw.

    def carry_out(self, ctx: Context) -> Tapped:
        fixture = _awaiting(ctx, self.fixture, self.games_before)
        if self.winner not in (None, *range(len(fixture.sides))):
            raise Outdated("That side isn't in this game.")
        sides = []
        for index, players in enumerate(fixture.sides):
            sides.append(Side(1 if self.winner in (None, index) else 2, players))
        return self._record(ctx, fixture, sides)


class TapPlace(Tap, frozen=True, tag="tapped-place"):
    """A step in a finishing order. All of it is one person's, who is its reporter."""

    stamp: int
    step: int

    def carry_out(self, ctx: Context) -> Tapped:
        fixture = _awaiting(ctx, self.fixture, self.games_before)
        order = finishing.after(order_of(ctx, fixture), self.step, self.stamp)
        if fixture.tapper and not roster.is_among(ctx, [fixture.tapper]):
            if self.step != finishing.BACK:
                name = quoted(roster.name_for(ctx, fixture.tapper))
                raise Outdated(f"{name} is entering this order. To take over, press Back.")
            order = replace(order, taps=())
        if order.left:
            tapper = roster.author(ctx) if order.taps else None
            ctx.put(replace(fixture, taps=order.taps, tapper=tapper))
            # Two answers may overtake each other on their way to Discord.
            cards.mark_stale(ctx, fixtures.CARD, [fixture.id])
            return Tapped(fixture.id, None)
        places = finishing.numbered(order.places)
        return self._record(
            ctx, fixture, [Side(place, fixture.sides[index]) for place, (index,) in places]
        )


def order_of(ctx: Context, fixture: Fixture) -> Order:
    people = roster.people(ctx, fixture.players)
    names = (" + ".join(people[player].name for player in side) for side in fixture.sides)
    members = [person for person in people.values() if person.discord_id]
    bearers = Counter(member.folded for member in members)
    alike = []
    for member in members:
        if member.discord_id and bearers[member.folded] > 1:
            alike.append((member.name, member.discord_id))
    return Order(tuple(names), fixture.taps, alike=tuple(alike))


def _awaiting(ctx: Context, number: int, games_before: int) -> Fixture:
    ctx.require_unblocked()
    fixture = fixtures.find_open(ctx, number)
    so_far = fixtures.progress(ctx, fixture)
    if 0 <= games_before < so_far.games:
        raise fixtures.already_recorded(so_far.matches[-1])
    if games_before != so_far.games:
        raise ScoreChanged
    return fixture


def occasion_of(ctx: Context, fixture: Fixture, sides: Sequence[Side], at: int) -> Occasion:
    """Return what a fixture's result is part of.

    A night's game counts in that night wherever it is reported. Any other game counts in the night
    at which it is reported.
    """
    tonight = nights.here(ctx) if at == ctx.now else None
    night = tonight.id if tonight else None
    if fixture.kind in NIGHT_KINDS:
        night = fixture.owner
    players = rooted.players_in(ctx, sides)
    as_host = kinds.speaks_for(ctx, fixture, players)
    agreed = fixture.best_of if kinds.is_agreed(ctx, fixture, players) else 0
    ladder = ladders.resolve_for_report(ctx, fixture.ladder)
    begun = fixtures.series_under_way(ctx, fixture)
    return Occasion(ladder.id, night, fixture.id, as_host, agreed, begun.number if begun else None)

"""Giving a fixture its result, by a tap on its card or by a typed report."""

from msgspec import Struct

from bot.errors import Outdated
from bot.ids import LadderId, MatchId, PlayerId
from bot.rating.model import Side, Sides, canonical
from bot.services.core import cards, drafts
from bot.services.core.context import Context
from bot.services.core.occasions import Occasion, Schedule
from bot.services.ladders import ladders
from bot.services.people import lineups, roster
from bot.services.play import challenges, fixtures, nights, origins, own_tables
from bot.services.recording import entering, finishing, states, trust, twins
from bot.services.recording.entering import Recorded
from bot.services.recording.finishing import Order
from bot.services.recording.twins import Twin
from bot.store.records import Fixture, Match
from bot.values import replace

ECHO_WINDOW = 60  # seconds from a game's start, in which the last result again may be that game's


class Tap(drafts.Content, frozen=True, tag="tapped-result"):
    """A result for the game that follows so many others of the fixture."""

    fixture: int
    games_before: int
    sides: Sides


class AskIfEcho(Struct, frozen=True):
    draft: int
    twin: Twin


def tap_winner(
    ctx: Context, number: int, games_before: int, winner: int | None
) -> Recorded | AskIfEcho:
    """A win for the side with that index, or a draw."""
    fixture = _awaiting(ctx, number, games_before)
    if winner is not None and not 0 <= winner < len(fixture.sides):
        raise Outdated("That side isn't in this game.")
    sides = [Side(1 if winner in (None, n) else 2, it) for n, it in enumerate(fixture.sides)]
    return _ask_or_record(ctx, fixture, Tap(number, games_before, canonical(sides)))


def tap_order(
    ctx: Context, number: int, games_before: int, stamp: int, tap: int
) -> Recorded | AskIfEcho | None:
    """A step in a finishing order. The step that places the last side records it."""
    fixture = _awaiting(ctx, number, games_before)
    order = finishing.after(order_of(ctx, fixture), tap, stamp)
    if order.left:
        ctx.put(replace(fixture, taps=order.taps))
        cards.mark(ctx, fixtures.CARD, [number])  # in case two answers overtake each other
        return None
    sides = [Side(place, fixture.sides[n]) for place, (n,) in finishing.numbered(order.places)]
    return _ask_or_record(ctx, fixture, Tap(number, games_before, canonical(sides)))


def order_of(ctx: Context, fixture: Fixture) -> Order:
    people = roster.people(ctx, fixture.players)
    names = (" + ".join(people[player].name for player in side) for side in fixture.sides)
    return Order(tuple(names), fixture.taps)


def as_new_game(ctx: Context, draft: int) -> Recorded:
    tap = drafts.load(ctx, draft, Tap)
    drafts.close(ctx, draft)
    return _record(ctx, _awaiting(ctx, tap.fixture, tap.games_before), tap.sides)


def as_same_game(ctx: Context, draft: int, match: MatchId) -> Recorded | None:
    """Drop the tap. It confirms the earlier match, if that waits for this member's word."""
    fixture = fixtures.find(ctx, drafts.load(ctx, draft, Tap).fixture)
    drafts.close(ctx, draft)
    if fixture.taps:
        fixtures.review(ctx, fixture)  # which clears the order that was tapped in by mistake
    earlier = ctx.get(Match, match)
    return entering.confirm_if_awaited(ctx, earlier) if earlier else None


class Arranged(Schedule):
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx

    def ladder_here(self) -> LadderId | None:
        night = nights.here(self._ctx)
        return night.ladder if night else None

    def occasion(self, sides: Sides, ladder: LadderId, at: int, *, is_named: bool) -> Occasion:
        ctx = self._ctx
        night = nights.here(ctx) if at == ctx.now else None
        if night:
            own_tables.start_for_report(ctx, night, sides, ladder if is_named else None)
        candidates = [
            fixture
            for fixture in fixtures.open_for(ctx, sides[0].players[0])
            if fixture.ladder == ladder or (_is_here(ctx, fixture) and not is_named)
            if at >= fixture.made_at and origins.of(fixture).is_filled_by(ctx, fixture, sides)
        ]
        candidates.sort(key=lambda fixture: not _is_here(ctx, fixture))
        if candidates:
            return _occasion(ctx, candidates[0], sides)
        if at == ctx.now and (taken_up := challenges.take_up(ctx, sides, ladder, is_named)):
            return _occasion(ctx, taken_up, sides)
        last = _repeated(ctx, sides, since=ctx.now - ECHO_WINDOW) if at == ctx.now else None
        echoed = last if last and last.fixture and (last.ladder == ladder or not is_named) else None
        if night is None:
            return Occasion(ladder, echo_of=echoed)
        own = None if is_named else own_tables.game_of(ctx, night, sides)
        return Occasion(own or ladder, night.id, echo_of=echoed)


def _is_here(ctx: Context, fixture: Fixture) -> bool:
    return fixture.channel in ctx.actor.channels


def _awaiting(ctx: Context, number: int, games_before: int) -> Fixture:
    ctx.require_unblocked()
    fixture = fixtures.find_open(ctx, number)
    games = fixtures.progress(ctx, fixture).games
    if 0 <= games_before < len(games):
        raise fixtures.already_recorded(games[games_before])
    if games_before != len(games):
        raise Outdated("The score changed just before your tap. Have a look, and tap again.")
    return fixture


def _ask_or_record(ctx: Context, fixture: Fixture, tap: Tap) -> Recorded | AskIfEcho:
    if earlier := _echoed(ctx, fixture, tap.sides):
        twin = twins.hold_for(ctx, earlier)
        return AskIfEcho(drafts.save(ctx, tap), twin)
    return _record(ctx, fixture, tap.sides)


def _record(ctx: Context, fixture: Fixture, sides: Sides) -> Recorded:
    lineups.require_distinct(ctx, sides)
    ladders.pick_open(ctx, fixture.ladder)
    match = entering.record(ctx, _occasion(ctx, fixture, sides), sides, ctx.now)
    return Recorded(match.number)


def _occasion(ctx: Context, fixture: Fixture, sides: Sides) -> Occasion:
    origin = origins.of(fixture)
    as_host = origin.speaks_for_players(ctx, fixture)
    echoed = _echoed(ctx, fixture, sides)
    under_way = fixture.best_of > 1 and bool(fixtures.progress(ctx, fixture).games)
    return Occasion(fixture.ladder, origin.night(fixture), fixture.id, as_host, echoed, under_way)


def _echoed(ctx: Context, fixture: Fixture, sides: Sides) -> Match | None:
    """The players' last match, if this may only be its result again.

    So it is with no time for a game between, and when that match waits for this member's word.
    """
    games = fixtures.progress(ctx, fixture).games
    began = games[-1].reported_at if games else fixture.made_at
    last = _repeated(ctx, sides, since=began - ECHO_WINDOW)
    if last and (ctx.now <= began + ECHO_WINDOW or _awaits_member(ctx, last)):
        return last
    return None


def _awaits_member(ctx: Context, match: Match) -> bool:
    is_pending = states.state(ctx, match) == "pending"
    return is_pending and challenges.is_among(ctx, trust.confirmers(ctx, match))


def _repeated(ctx: Context, sides: Sides, since: int) -> Match | None:
    """The last match of one of these players, if it had this result."""
    seats = roster.aliases(ctx, ctx.root(sides[0].players[0]))
    last = ctx.store.last_report_with(seats, since)
    return last if last and _result(ctx, last.sides) == _result(ctx, sides) else None


def _result(ctx: Context, sides: Sides) -> set[tuple[int, frozenset[PlayerId]]]:
    return {(side.place, frozenset(map(ctx.root, side.players))) for side in sides}

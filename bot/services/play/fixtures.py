"""Games that are agreed and not yet played, and how their state follows their matches."""

from bot.errors import NotAllowed, NotFound, Outdated
from bot.ids import LadderId, PlayerId
from bot.pairing.dealing import Lineup
from bot.rating.model import Side
from bot.services.core import cards, timers
from bot.services.core.changes import Changes
from bot.services.core.checks import require_within
from bot.services.core.context import Context
from bot.services.people import lineups, roster
from bot.services.play import origins
from bot.services.recording import posted, series
from bot.services.recording.series import Tally
from bot.store.records import (
    Booking,
    Fixture,
    FixtureKind,
    FixtureState,
    Ladder,
    Match,
    Night,
    Tournament,
)
from bot.values import replace

CARD = posted.FIXTURE
POST, LAPSE = "fixture-post", "fixture-lapse"  # timers, whose subject is the fixture
MAX_BEST_OF = series.MAX_GAMES


def make(
    ctx: Context,
    kind: FixtureKind,
    owner: int,
    home: LadderId,
    sides: Lineup,
    channel: int,
    *,
    slot: int = 0,
    best_of: int = 1,
) -> Fixture:
    """It has no card until it is announced or shown. Its `home` may be merged into another."""
    require_within("The length of a series", best_of, 1, MAX_BEST_OF)
    lineups.require_distinct(ctx, [Side(1, side) for side in sides])
    into = ctx.need(Ladder, home).merged_into
    fixture = Fixture(
        *(ctx.next_id(Fixture), into or home, sides, kind, owner, slot, best_of, channel, ctx.now),
        announced_at=None if kind == "tournament" else ctx.now,  # whose rounds take turns
        merged_from=home if into else None,
    )
    _book(ctx, fixture)
    return ctx.put(fixture)


def announce(ctx: Context, number: int) -> None:
    """Have its card posted, with a ping for its players, in place of any that it has."""
    cards.turn_into(ctx, CARD, number, cards.Topic(cards.SPENT, 0))
    timers.set_for(ctx, POST, number, ctx.now)
    ctx.put(replace(ctx.need(Fixture, number), announced_at=ctx.now))


def find(ctx: Context, number: int) -> Fixture:
    if fixture := ctx.get(Fixture, number):
        return fixture
    raise NotFound("That game is no longer here.")


def find_open(ctx: Context, number: int) -> Fixture:
    fixture = find(ctx, number)
    if fixture.state == "off":
        raise Outdated("That game was called off. If it was played, use `/report form`.")
    if fixture.state != "open":
        raise already_recorded(progress(ctx, fixture).games[-1])
    return fixture


def already_recorded(match: Match) -> Outdated:
    return Outdated(f"That game is already recorded, as match {match.number}. Nothing was added.")


def open_for(ctx: Context, player: PlayerId) -> list[Fixture]:
    """The games that a player has yet to play, oldest first."""
    return ctx.store.open_fixtures_of(roster.aliases(ctx, ctx.root(player)))


def progress(ctx: Context, fixture: Fixture, matches: list[Match] | None = None) -> Tally:
    matches = ctx.store.matches_of_fixture(fixture.id) if matches is None else matches
    kept, draw_settles = (
        standing(ctx, fixture, matches),
        origins.of(fixture).draw_settles(ctx, fixture),
    )
    return series.tally(ctx, fixture.sides, kept, fixture.best_of, draw_settles)


def standing(ctx: Context, fixture: Fixture, matches: list[Match]) -> list[Match]:
    origin = origins.of(fixture)
    return [it for it in matches if it.status != "void" and origin.keeps(ctx, fixture, it)]


def call_off(ctx: Context, number: int) -> None:
    ctx.require_unblocked()
    fixture = find_open(ctx, number)
    origin = origins.of(fixture)
    if not (origin.can_be_called_off and origin.may_call_off(ctx, fixture)):
        raise NotAllowed("You can't call this game off. Ask its players, or whoever runs it.")
    cancel(ctx, fixture)


def cancel(ctx: Context, fixture: Fixture) -> None:
    """Call it off, whoever asks. The games that it has had still count."""
    review(ctx, replace(fixture, called_off=True))


def lapse(ctx: Context, number: int) -> None:
    if (fixture := ctx.get(Fixture, number)) and fixture.state == "open":
        review(ctx, fixture)


def follow(ctx: Context, changes: Changes) -> None:
    """Keep fixtures in step with their matches and players, wherever those were changed."""
    versions = [match for it in changes.matches for match in (it.before, it.after)]
    touched = sorted({match.fixture for match in versions if match and match.fixture})
    for number, matches in ctx.store.matches_of_fixtures(touched).items() if touched else []:
        _restate(ctx, ctx.need(Fixture, number), matches)
    cards.mark(ctx, CARD, touched)  # all at once, which bounds what a bulk correction redraws

    rerated = {
        player
        for match in filter(None, versions)
        for side in match.sides
        for player in side.players
    }
    waiting = ctx.store.open_fixtures_of({*rerated, *map(ctx.root, rerated)}) if rerated else []
    cards.mark(ctx, CARD, [fixture.id for fixture in waiting])  # for their expected scores

    changed = [it.after.id for it in changes.players if it.before and it.after]
    for fixture in ctx.store.open_fixtures_of(changed) if changed else []:
        if len(set(map(ctx.root, fixture.players))) < len(fixture.players):
            cancel(ctx, fixture)  # two of its players have turned out to be one
        else:
            cards.mark(ctx, CARD, [fixture.id])


def follow_ladders(ctx: Context, _: Changes) -> None:
    """What was arranged on a ladder goes with its matches: into a merge, and back out of it."""
    changed = {ladder.id: ladder.merged_into for ladder in ctx.changed(Ladder)}
    was = (
        {it.id: it.merged_into for it in ctx.snapshot.with_ids(Ladder, changed)} if changed else {}
    )
    moved = {ladder: into for ladder, into in changed.items() if into != was.get(ladder)}
    if not moved:
        return
    cards.mark_latest(ctx, cards.MOST_AT_ONCE)
    arranged: list[Fixture | Night | Tournament]
    arranged = [*ctx.all(Fixture), *ctx.all(Night), *ctx.all(Tournament)]
    for record in arranged:
        home = record.merged_from or record.ladder
        if home in moved:
            into = moved[home]
            ctx.put(replace(record, ladder=into or home, merged_from=home if into else None))


def review(ctx: Context, fixture: Fixture) -> None:
    """Store the state that its matches give it, and tell its card and its origin."""
    cards.mark(ctx, CARD, [fixture.id])
    _restate(ctx, fixture, ctx.store.matches_of_fixture(fixture.id))


def _restate(ctx: Context, fixture: Fixture, matches: list[Match]) -> None:
    was = fixture.state
    fixture = ctx.put(replace(fixture, state=_state(ctx, fixture, matches), taps=(), tapper=None))
    if was != "open" and fixture.state == "open":
        _book(ctx, fixture)
    elif was == "open" and fixture.state != "open":
        timers.cancel(ctx, LAPSE, fixture.id)
        for player in fixture.players:
            ctx.delete(Booking, player, fixture.id)
    origins.of(fixture).follow(ctx, fixture, was)


def _state(ctx: Context, fixture: Fixture, matches: list[Match]) -> FixtureState:
    so_far = progress(ctx, fixture, matches)
    if so_far.is_decided:
        return "settled" if all(it.status == "counted" for it in so_far.games) else "reported"
    deadline = _deadline(fixture)
    has_lapsed = deadline is not None and ctx.now >= deadline
    return "off" if fixture.called_off or has_lapsed else "open"


def _deadline(fixture: Fixture) -> int | None:
    lifetime = origins.of(fixture).lifetime
    return None if lifetime is None else fixture.made_at + lifetime


def _book(ctx: Context, fixture: Fixture) -> None:
    for player in fixture.players:
        ctx.put(Booking(player, fixture.id))
    if deadline := _deadline(fixture):
        timers.set_for(ctx, LAPSE, fixture.id, deadline)

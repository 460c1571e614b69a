"""Games that are agreed and not yet played, and how their state follows their matches."""

from collections.abc import Iterable

from bot.errors import NotAllowed, NotFound, Outdated
from bot.ids import LadderId, PlayerId
from bot.pairing.dealing import Lineup
from bot.rating.model import DAY, Side
from bot.services.core import cards, ledger, timers
from bot.services.core.cards import Topic
from bot.services.core.changes import Changes
from bot.services.core.checks import require_within
from bot.services.core.context import Context
from bot.services.people import lineups, rooted, roster
from bot.services.play import busy, kinds
from bot.services.recording import posted, series, states, typed_games
from bot.services.recording.series import SeriesTally
from bot.store.records import (
    NIGHT_KINDS,
    Booking,
    Fixture,
    FixtureKind,
    FixtureState,
    Ladder,
    Match,
    Night,
    Note,
    Tournament,
)
from bot.values import replace

CARD = posted.FIXTURE
GAME_ON = "game-on"  # This card pings those who have gathered for a game.
LAPSE = "fixture-lapse"  # This timer's subject is the fixture.
MAX_BEST_OF = typed_games.MAX_GAMES
LATE_RESULT = DAY  # For so long, a report may still be of a game that ended with no result.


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
    agreed: Iterable[PlayerId] = (),
) -> Fixture:
    """Arrange a game, which has no card until it is announced or shown.

    If its `home` ladder is merged into another, it is played on that one.
    """
    require_within(
        "The length of a series must be from {low} to {high}, and {value} isn't.",
        best_of,
        1,
        MAX_BEST_OF,
    )
    lineups.require_distinct(ctx, [Side(1, side) for side in sides])
    into = ctx.need(Ladder, home).merged_into
    fixture = Fixture(
        id=ctx.next_id(Fixture),
        ladder=into or home,
        sides=sides,
        kind=kind,
        owner=owner,
        slot=slot,
        best_of=best_of,
        channel=channel,
        made_at=ctx.now,
        merged_from=home if into else None,
        agreed=tuple(agreed),
        night=_night_of(ctx, kind, owner, channel),
    )
    _book(ctx, fixture)
    return ctx.put(fixture)


def _night_of(ctx: Context, kind: FixtureKind, owner: int, channel: int) -> int | None:
    """Return the night during which a new game is arranged, if any."""
    if kind in NIGHT_KINDS:
        return owner
    if kind == "tournament":
        return None
    for night in ctx.store.open_nights():
        if night.channel in (channel, *ctx.actor.channels):
            return night.id
    return None


def topic(number: int) -> Topic:
    return Topic(CARD, number)


def announce(ctx: Context, number: int) -> None:
    """Have a game's card posted, with a ping for its players, in place of any that it has."""
    fixture = ctx.need(Fixture, number)
    cards.post(ctx, topic(number), fixture.channel, fixture.players, replaces=True)


def find(ctx: Context, number: int) -> Fixture:
    if fixture := ctx.get(Fixture, number):
        return fixture
    raise NotFound("That game is no longer here.")


def find_open(ctx: Context, number: int) -> Fixture:
    fixture = find(ctx, number)
    if fixture.state == "off":
        raise Outdated("That game was called off. If it was played, use `/report`.")
    if fixture.state != "open":
        raise already_recorded(progress(ctx, fixture).matches[-1])
    return fixture


def already_recorded(match: Match) -> Outdated:
    return Outdated(f"That game is already recorded, as match {match.number}. Nothing was added.")


def open_for(ctx: Context, player: PlayerId) -> list[Fixture]:
    """Return the games that a player has yet to play, oldest first."""
    return ctx.store.open_fixtures_of(roster.aliases(ctx, ctx.root(player)))


def progress(
    ctx: Context, fixture: Fixture, matches: list[Match] | None = None, draws: bool | None = None
) -> SeriesTally:
    """Return how a fixture's games have gone so far.

    A caller that goes through many fixtures passes in their `matches`, and as `draws` whether a
    draw settles one, to save the queries.
    """
    matches = ctx.store.matches_of_fixture(fixture.id) if matches is None else matches
    kept = [match for match in matches if match.status != "void"]
    if fixture.kind == "tournament":
        # Nobody can confirm an expired report, so it would hold its pairing for good.
        kept = [match for match in kept if states.state(ctx, match) != "expired"]
        kept = [match for match in kept if kinds.is_filled_by(ctx, fixture, match.sides)]
    draws = kinds.draw_settles(ctx, fixture) if draws is None else draws
    return series.tally(ctx, fixture.sides, kept, fixture.best_of, draws)


def series_under_way(ctx: Context, fixture: Fixture) -> Match | None:
    """Return the match that a fixture's next game would be added to, if its series has begun."""
    begun = progress(ctx, fixture).matches[-1:] if fixture.best_of > 1 else []
    return next((match for match in begun if kinds.is_filled_by(ctx, fixture, match.sides)), None)


def find_own(ctx: Context, number: int, refusal: str) -> Fixture:
    """Return an open game that the member may change. A tournament's takes a forfeit instead."""
    ctx.require_unblocked()
    fixture = find_open(ctx, number)
    host = [ctx.need(Night, fixture.owner).starter] if fixture.kind in NIGHT_KINDS else []
    is_allowed = roster.is_scorekeeper_or_among(ctx, [*fixture.players, *host])
    if fixture.kind == "tournament" or not is_allowed:
        raise NotAllowed(f"{refusal} Ask its players, or whoever runs it.")
    return fixture


def call_off(ctx: Context, number: int) -> None:
    fixture = find_own(ctx, number, "You can't call this game off.")
    cancel(ctx, replace(fixture, called_off_by=roster.author(ctx)))


def cancel(ctx: Context, fixture: Fixture) -> None:
    """Call a game off, whoever asks. The games that its series has had still count."""
    review(ctx, replace(fixture, called_off=True))


def lapse(ctx: Context, number: int) -> None:
    fixture = ctx.get(Fixture, number)
    if fixture and fixture.state == "open":
        review(ctx, fixture)


def follow(ctx: Context, changes: Changes) -> None:
    """Keep fixtures in step with their matches and players, wherever those were changed."""
    versions = [match for change in changes.matches for match in (change.before, change.after)]
    touched = sorted({match.fixture for match in versions if match and match.fixture})
    undone = {note.match for note in ctx.changed(Note) if note.action in ("undone", "taken-back")}
    for number, matches in ctx.store.matches_of_fixtures(touched).items() if touched else []:
        fixture = ctx.need(Fixture, number)
        had_ended = fixture.state in ("reported", "settled")
        if had_ended and fixture.kind != "tournament":
            was_undone = any(match.number in undone for match in matches)
            if not progress(ctx, fixture, matches).is_decided:
                fixture = _after_losing_its_result(ctx, fixture, matches, was_undone)
        _restate(ctx, fixture, matches)
    for kind in (CARD, GAME_ON):
        cards.mark_stale(ctx, kind, touched)

    rerated = {player for replay in ledger.plan(ctx) for player in replay.players}
    rerated |= {alias for alias, root in ctx.roots.items() if root in rerated}
    waiting = ctx.store.open_fixtures_of(rerated) if rerated else []
    # Their expected scores have changed.
    cards.mark_stale(ctx, CARD, [fixture.id for fixture in waiting])

    changed = [change.after.id for change in changes.players if change.before and change.after]
    for fixture in ctx.store.open_fixtures_of(changed) if changed else []:
        if len(set(map(ctx.root, fixture.players))) < len(fixture.players):
            cancel(ctx, fixture)  # Two of its players have turned out to be one.
        else:
            cards.mark_stale(ctx, CARD, [fixture.id])


def _after_losing_its_result(
    ctx: Context, fixture: Fixture, matches: list[Match], was_undone: bool
) -> Fixture:
    """Decide whether a game whose result is gone is to be played again.

    Only its reporter's Undo or Take back reopens it. A scorekeeper's correction is about a game
    that is over.
    """
    if not was_undone:
        return replace(fixture, called_off=True)
    return replace(fixture, is_left_behind=_have_moved_on(ctx, fixture, matches[-1]))


def _have_moved_on(ctx: Context, fixture: Fixture, last_game: Match) -> bool:
    """Return whether one of a game's players has begun or played another since, at its night."""
    if fixture.night is None:
        return False
    moved_on = set(busy.current_games(ctx))
    for match in ctx.store.matches_of_night(fixture.night):
        if match.number > last_game.number and match.status != "void":
            moved_on |= rooted.players_in(ctx, match.sides)
    return any(ctx.root(player) in moved_on for player in fixture.players)


def follow_ladders(ctx: Context) -> None:
    """Move what was arranged on a ladder along with its matches, into a merge or back out."""
    changed = {ladder.id: ladder.merged_into for ladder in ctx.changed(Ladder)}
    if not changed:
        return
    was = {ladder.id: ladder.merged_into for ladder in ctx.snapshot.with_ids(Ladder, changed)}
    moved = {ladder: into for ladder, into in changed.items() if into != was.get(ladder)}
    if not moved:
        return
    cards.mark_all_stale(ctx, ctx.snapshot.latest_cards(cards.MOST_REDRAWN))
    arranged: list[Fixture | Night | Tournament]
    arranged = [*ctx.all(Fixture), *ctx.all(Night), *ctx.all(Tournament)]
    for record in arranged:
        home = record.merged_from or record.ladder
        if home in moved:
            into = moved[home]
            ctx.put(replace(record, ladder=into or home, merged_from=home if into else None))


def review(ctx: Context, fixture: Fixture) -> None:
    """Store the state that a fixture's matches give it, and have its cards drawn again."""
    for kind in (CARD, GAME_ON):
        cards.mark_stale(ctx, kind, [fixture.id])
    _restate(ctx, fixture, ctx.store.matches_of_fixture(fixture.id))


def _restate(ctx: Context, fixture: Fixture, matches: list[Match]) -> None:
    was, state = fixture.state, _state(ctx, fixture, matches)
    if state != was:
        # A game whose result is voided ended when it was played, which may be long ago.
        ended_at = matches[-1].reported_at if matches and was != "open" else ctx.now
        fixture = replace(fixture, state=state, ended_at=ended_at if state == "off" else None)
    fixture = ctx.put(replace(fixture, taps=(), tapper=None))
    if was != "open" and fixture.state == "open":
        _book(ctx, fixture)
    elif was == "open" and fixture.state != "open":
        timers.cancel(ctx, LAPSE, fixture.id)
        cards.withdraw(ctx, lambda post: cards.topic_of(post) == topic(fixture.id))
        for player in fixture.players:
            ctx.delete(Booking, player, fixture.id)


def _state(ctx: Context, fixture: Fixture, matches: list[Match]) -> FixtureState:
    so_far = progress(ctx, fixture, matches)
    if so_far.is_decided:
        all_count = all(match.status == "counted" for match in so_far.matches)
        return "settled" if all_count else "reported"
    deadline = kinds.deadline(fixture)
    has_lapsed = deadline is not None and ctx.now >= deadline
    return "off" if fixture.called_off or has_lapsed else "open"


def _book(ctx: Context, fixture: Fixture) -> None:
    for player in fixture.players:
        ctx.put(Booking(player, fixture.id))
    if deadline := kinds.deadline(fixture):
        timers.set_for(ctx, LAPSE, fixture.id, deadline)

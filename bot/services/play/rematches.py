"""Again: a fixture with the sides of a result."""

from bot.errors import NotAllowed, Outdated
from bot.ids import LadderId, MatchId
from bot.pairing.dealing import MAX_AT_FREE_TABLE, Lineup, seated
from bot.rating.model import ANONYMOUS
from bot.services.core import cards
from bot.services.core.changes import Changes
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.people import rooted, roster
from bot.services.play import busy, fixtures, night_games, nights, pings
from bot.services.play.seating import Seating
from bot.services.recording import states
from bot.store.records import Fixture, Match

_CARD_STAYS_IN_SIGHT = 60  # For so many seconds, a new card is still at the foot of the channel.


def is_offered(ctx: Context, match: Match) -> bool:
    if not 2 <= len(match.sides) <= MAX_AT_FREE_TABLE or ANONYMOUS in match.players:
        return False
    if states.state(ctx, match) not in ("counted", "pending"):
        return False
    if match.fixture and ctx.need(Fixture, match.fixture).kind == "tournament":
        return False
    return bool(roster.accounts(ctx, match.players))


def again(ctx: Context, number: MatchId) -> None:
    ctx.require_unblocked()
    match = states.find_match(ctx, number)
    if not is_offered(ctx, match):
        raise Outdated(f"Match {number} can't be played again from here. Use `/challenge`.")
    if not roster.is_among(ctx, match.players):
        raise NotAllowed(f"Again is for the players of match {number}. Try `/challenge`.")
    ladder = ladders.resolve_for_report(ctx, match.ladder).id
    sides = tuple(tuple(map(ctx.root, side.players)) for side in match.sides)
    waiting = _already_on(ctx, ladder, sides)
    if waiting:
        if (
            waiting.channel in ctx.actor.channels
            and ctx.now < waiting.made_at + _CARD_STAYS_IN_SIGHT
        ):
            raise Outdated("That game is already on: its card has just been posted here.")
        cards.reply(ctx, fixtures.topic(waiting.id), replaces=True)
        return

    me = roster.of_member(ctx, ctx.member).id
    roster.require_available(ctx, match.players)
    busy.require_free(ctx, match.players)
    for person in roster.stored(ctx, match.players).values():
        if person.discord_id and person.id != ctx.root(me):
            pings.record_or_refuse(ctx, me, person)
    cards.reply(ctx, fixtures.topic(_make(ctx, match, ladder, sides).id), match.players)


def follow(ctx: Context, changes: Changes) -> None:
    """Clear the pings among the players of an arranged game that has just been played."""
    for change in changes.matches:
        new = None if change.before else change.after
        if new and new.fixture and new.reported_at == ctx.now:
            pings.clear_among(ctx, new.players)


def _already_on(ctx: Context, ladder: LadderId, sides: Lineup) -> Fixture | None:
    for fixture in fixtures.open_for(ctx, sides[0][0]):
        is_alike = rooted.teams(ctx, fixture.sides) == rooted.teams(ctx, sides)
        if is_alike and fixture.ladder == ladder and fixture.kind != "tournament":
            return fixture
    return None


def _make(ctx: Context, match: Match, ladder: LadderId, sides: Lineup) -> Fixture:
    """Make the rematch. At a night, it takes a table if one is vacant and they have all joined."""
    best_of = ctx.need(Fixture, match.fixture).best_of if match.fixture and len(sides) == 2 else 1
    night = nights.here(ctx)
    if night is None or (match.night != night.id and ladder != night.ladder):
        channel = ctx.actor.channels[0]
        return fixtures.make(ctx, "again", match.number, ladder, sides, channel, best_of=best_of)
    seating = Seating(ctx, nights.save(ctx, night))
    night_games.require_room(seating)
    at_night = (night.id, ladder, sides, night.channel)
    if seating.vacant and set(seated([sides])) <= set(seating.free):
        return fixtures.make(ctx, "dealt", *at_night, slot=seating.vacant[0], best_of=best_of)
    return fixtures.make(ctx, "extra", *at_night, best_of=best_of)

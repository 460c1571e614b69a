"""Again: a fixture with the sides of a result."""

from msgspec import Struct

from bot.errors import NotAllowed, Outdated, Refusal
from bot.ids import DiscordId, LadderId, MatchId
from bot.pairing.dealing import MAX_AT_FREE_TABLE, MAX_TABLES, Lineup, seated
from bot.rating.model import ANONYMOUS
from bot.services.core.changes import Changes
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.people import roster
from bot.services.play import fixtures, night_games, nights, origins, pings
from bot.services.play.origins import Origin
from bot.services.play.seating import Seating, label_of
from bot.services.recording import states
from bot.store.records import Fixture, Match, Night

ORIGIN = "again"  # whose fixtures are owned by the match that they repeat
LABEL = "Again"
_IN_SIGHT = 60  # seconds for which a new card is still at the foot of the channel
_EXTRA_SLOTS = range(MAX_TABLES + 1, 2 * MAX_TABLES + 1)  # for a night's games with no table


class RematchOrigin(Origin):
    allows_again = True


class Rematch(Struct, frozen=True):
    fixture: int
    others: list[DiscordId]


def is_offered(ctx: Context, match: Match) -> bool:
    if not 2 <= len(match.sides) <= MAX_AT_FREE_TABLE or ANONYMOUS in match.players:
        return False
    if states.state(ctx, match) not in ("counted", "pending"):
        return False
    if match.fixture and not origins.of(ctx.need(Fixture, match.fixture)).allows_again:
        return False
    return any(person.discord_id for person in roster.stored(ctx, match.players).values())


def again(ctx: Context, number: MatchId) -> Rematch:
    ctx.require_unblocked()
    match = states.find_match(ctx, number)
    if not is_offered(ctx, match):
        raise Outdated(f"Match {number} can't be played again from here. Use `/challenge`.")
    if not roster.is_among(ctx, match.players):
        raise NotAllowed(f"Again is for the players of match {number}. Try `/challenge`.")
    ladder = ladders.pick_open(ctx, match.ladder).id
    sides = tuple(tuple(map(ctx.root, side.players)) for side in match.sides)
    if waiting := _already_on(ctx, ladder, sides):
        if waiting.channel in ctx.actor.channels and ctx.now < waiting.made_at + _IN_SIGHT:
            raise Outdated("That game is already on: its card has just been posted here.")
        return Rematch(waiting.id, others=[])

    me, others = roster.of_member(ctx, ctx.member).id, []
    roster.require_available(ctx, match.players)
    for person in roster.stored(ctx, match.players).values():
        if person.discord_id and person.id != ctx.root(me):
            pings.spend(ctx, me, person)
            others.append(person.discord_id)
    return Rematch(_make(ctx, match, ladder, sides).id, others=others)


def follow(ctx: Context, changes: Changes) -> None:
    """An arranged game that gets played was one that its players wanted."""
    for change in changes.matches:
        new = None if change.before else change.after
        if new and new.fixture and new.reported_at == ctx.now:
            pings.clear_among(ctx, new.players)


def _already_on(ctx: Context, ladder: LadderId, sides: Lineup) -> Fixture | None:
    for fixture in fixtures.open_for(ctx, sides[0][0]):
        is_alike = origins.teams(ctx, fixture.sides) == origins.teams(ctx, sides)
        if is_alike and fixture.ladder == ladder and origins.of(fixture).allows_again:
            return fixture
    return None


def _make(ctx: Context, match: Match, ladder: LadderId, sides: Lineup) -> Fixture:
    night = nights.here(ctx)
    if night and (match.night == night.id or ladder == night.ladder):
        slot = _slot(ctx, nights.save(ctx, night), sides)
        label = LABEL if slot in _EXTRA_SLOTS else label_of(slot)
        where = (night.id, ladder, sides, night.channel)
        return fixtures.make(ctx, nights.ORIGIN, *where, label=label, slot=slot, posts_card=False)
    best_of = ctx.need(Fixture, match.fixture).best_of if match.fixture and len(sides) == 2 else 1
    where = (match.number, ladder, sides, ctx.actor.channels[0])
    return fixtures.make(ctx, ORIGIN, *where, label=LABEL, best_of=best_of, posts_card=False)


def _slot(ctx: Context, night: Night, sides: Lineup) -> int:
    """A free table if they are free too. Otherwise it is an extra game, and displaces none."""
    seating = Seating(ctx, night)
    night_games.require_room(seating)
    if seating.vacant and set(seated([sides])) <= set(seating.free):
        return seating.vacant[0]
    taken = {fixture.slot for fixture in seating.at_play}
    for slot in _EXTRA_SLOTS:
        if slot not in taken:
            return slot
    raise Refusal(f"This night has {len(_EXTRA_SLOTS)} extra games on. Finish or call off one.")

"""A game night: starting, finding and ending one, and who may change it."""

from collections.abc import Iterable
from statistics import mode

from bot.errors import NotAllowed, NotFound, Outdated, Refusal
from bot.ids import LadderId, PlayerId
from bot.pairing.dealing import FREE_FOR_ALL, MAX_TABLES, MAX_TEAM_SIZE, OWN_TABLES_ONLY
from bot.services.core import cards, timers
from bot.services.core.cards import Topic
from bot.services.core.checks import require_within
from bot.services.core.context import Context
from bot.services.core.questions import Request
from bot.services.ladders import ladders
from bot.services.people import roster
from bot.services.recording import posted
from bot.store.records import Attendee, Ladder, Night
from bot.values import replace

CARD = "night"
IDLE_LIMIT = 6 * 3600  # A night with no tap for this long closes by itself.
IDLE = "night-idle"  # This timer closes an idle night.
MAX_OPEN = 25
_LOOKED_BACK = 25  # matches


class NightPlan(Request[int], frozen=True, tag="night-plan"):
    game: str | None
    team_size: int | None  # With None, it is the one that the ladder is usually played in.
    tables: int

    def carry_out(self, ctx: Context) -> int:
        ctx.require_unblocked()
        nights = ctx.store.open_nights()
        channel = ctx.actor.channels[0]
        if any(night.channel == channel for night in nights):
            raise Refusal("A night is on in this channel. Use `/night panel`, or `/night end`.")
        if len(nights) >= MAX_OPEN:
            raise Refusal(f"A server can have {MAX_OPEN} nights at once. `/night end` ends one.")
        needs_game = self.game or self.team_size != OWN_TABLES_ONLY
        ladder = ladders.resolve_for_play(ctx, self.game).id if needs_game else None
        team_size = self.team_size
        if team_size is None:
            team_size = usual_format(ctx, ladder)
        require_playable(team_size, self.tables)
        number = ctx.next_id(Night)
        starter = roster.of_member(ctx, ctx.member).id
        night = Night(number, channel, ladder, starter, ctx.now, team_size, self.tables)
        cards.reply(ctx, Topic(CARD, number))
        return save(ctx, night).id


def usual_format(ctx: Context, ladder: LadderId | None) -> int:
    """Return the commonest size of a team in a ladder's latest matches, or FREE_FOR_ALL."""
    formats = []
    for match in ctx.store.latest_rated(ladder, _LOOKED_BACK) if ladder else []:
        team_size = min(len(side.players) for side in match.sides)
        formats.append(FREE_FOR_ALL if len(match.sides) > 2 else min(team_size, MAX_TEAM_SIZE))
    return mode(formats) if formats else 1


def require_playable(team_size: int, tables: int) -> None:
    require_within(
        "The size of a team must be from {low} to {high}, and {value} isn't.",
        team_size,
        OWN_TABLES_ONLY,
        MAX_TEAM_SIZE,
    )
    require_within(
        "The number of tables must be from {low} to {high}, and {value} isn't.",
        tables,
        1,
        MAX_TABLES,
    )


def here(ctx: Context) -> Night | None:
    """Return the night in this channel, or else in the one that this thread is in."""
    channels = ctx.actor.channels
    nights = [night for night in ctx.store.open_nights() if night.channel in channels]
    return min(nights, key=lambda night: channels.index(night.channel), default=None)


def game_here(ctx: Context, named: str | None) -> Ladder:
    """Return the ladder to play on: the one that is named, or else the night's, or else the
    default.
    """
    night = None if named else here(ctx)
    if night and night.ladder:
        return ladders.resolve_for_report(ctx, night.ladder)
    return ladders.resolve_for_play(ctx, named)


def games_at(ctx: Context, night: Night) -> list[Ladder]:
    """List the night's own game, and then those of its own tables, latest first."""
    played = [night.ladder] if night.ladder else []
    played += [table.ladder for table in reversed(ctx.store.own_tables(night.id))]
    return [ladders.resolve(ctx, ladder) for ladder in dict.fromkeys(played)]


def find(ctx: Context, number: int | None) -> Night:
    """Return an open night by its id, or the one in this channel."""
    if number is None:
        if night := here(ctx):
            return night
        raise NotFound("No night is on in this channel. `/night start` begins one.")
    night = ctx.get(Night, number)
    if night is None or night.closes_at is None:
        raise Outdated("That night has ended. `/night start` begins another.")
    return night


def save(ctx: Context, night: Night) -> Night:
    """Store an open night after any sign of life, which puts off its end."""
    timers.set_for(ctx, IDLE, night.id, ctx.now + IDLE_LIMIT)
    cards.mark_stale(ctx, CARD, [night.id])
    return ctx.put(replace(night, closes_at=ctx.now + IDLE_LIMIT))


def end(ctx: Context) -> None:
    night = find(ctx, None)
    require_host(ctx, night, "Only whoever started the night, or a scorekeeper, can end it.")
    timers.cancel(ctx, IDLE, night.id)
    _close(ctx, night)
    cards.reply(ctx, Topic(posted.RECAP, night.id))


def end_if_idle(ctx: Context, number: int) -> None:
    night = ctx.need(Night, number)
    if night.closes_at is not None and night.closes_at <= ctx.now:
        _close(ctx, night)
        cards.post(ctx, Topic(posted.RECAP, number), night.channel)


def present(ctx: Context, night: Night) -> dict[PlayerId, Attendee]:
    """Return the attendees who can play, each under the player whom they count as."""
    people = roster.stored(ctx, [attendee.player for attendee in night.attendees])
    found: dict[PlayerId, Attendee] = {}
    for attendee in night.attendees:
        if roster.is_available(ctx, people[attendee.player]):
            found.setdefault(people[attendee.player].id, attendee)
    return found


def there_by_choice(ctx: Context, night: Night, players: Iterable[PlayerId]) -> list[PlayerId]:
    """Return which of these players started the night or pressed Join."""
    joined = [attendee.player for attendee in night.attendees if attendee.joined]
    willing = set(map(ctx.root, [night.starter, *joined]))
    return [player for player in players if ctx.root(player) in willing]


def is_host(ctx: Context, night: Night) -> bool:
    return roster.is_scorekeeper_or_among(ctx, [night.starter])


def require_host(ctx: Context, night: Night, refusal: str) -> None:
    if not is_host(ctx, night):
        raise NotAllowed(refusal)


def as_participant(ctx: Context, number: int) -> Night:
    ctx.require_unblocked()
    night = find(ctx, number)
    if not (is_host(ctx, night) or roster.is_among(ctx, present(ctx, night))):
        raise NotAllowed("Press Join first: only those in the night can change it.")
    return night


def _close(ctx: Context, night: Night) -> None:
    """Close a night. Its open games stay open, since they may have been played."""
    cards.mark_stale(ctx, CARD, [night.id])
    ctx.put(replace(night, closes_at=None))
    games = {
        Topic(posted.FIXTURE, fixture.id)
        for fixture in ctx.store.fixtures_from(["dealt"], night.id)
    }
    cards.withdraw(ctx, lambda post: cards.topic_of(post) in games)

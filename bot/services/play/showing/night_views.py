"""What a night's panel and forms show."""

from msgspec import Struct

from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.people import roster
from bot.services.play import kinds, night_people, nights, results
from bot.services.play.seating import Seating
from bot.services.play.showing import challenge_views
from bot.services.play.showing.challenge_views import ChallengeView
from bot.store.records import Fixture, Ladder, Night, Player


class OpenGame(Struct, frozen=True):
    fixture: Fixture
    caption: str
    sides: tuple[str, ...]
    is_earlier: bool  # Its result was taken back after its table had been dealt again.
    ladder: str | None  # This is given only if it isn't the night's.


class Panel(Struct, frozen=True):
    night: Night
    ladder: str | None
    open_games: list[OpenGame]
    gatherings: list[ChallengeView]  # These own tables have yet to start.
    free: list[str]
    missing: int  # A game needs so many more players.
    can_deal: bool
    has_dealt_games: bool  # Some dealt games are being played.
    players: int
    games: int


class NightChoices(Struct, frozen=True):
    night: Night
    ladders: list[Ladder]
    guests: list[Player]
    removable: list[Player]
    is_host: bool


def panel(ctx: Context, number: int) -> Panel | None:
    """Return what a night's panel shows, or None once the night has ended."""
    night = ctx.get(Night, number)
    if night is None or night.closes_at is None:
        return None
    seating = Seating(ctx, night)
    return Panel(
        night=night,
        ladder=ctx.need(Ladder, night.ladder).name if night.ladder else None,
        open_games=open_games(ctx, night, seating),
        gatherings=[challenge_views.view(ctx, table.id) for table in seating.gathering],
        free=[player.name for player in roster.people(ctx, seating.free).values()],
        missing=max(0, seating.needed - len(seating.free)),
        can_deal=seating.can_deal,
        has_dealt_games=bool(seating.dealt),
        players=len(seating.present),
        games=len(seating.history),
    )


def games_on_offer(ctx: Context, number: int) -> list[Ladder]:
    return ladders.on_offer(ctx, *nights.games_at(ctx, nights.find(ctx, number)))


def my_games(ctx: Context, number: int) -> list[Fixture]:
    """Return the night's games that the member is still in."""
    return Seating(ctx, ctx.need(Night, number)).games_of(roster.find(ctx, None).id)


def open_games(
    ctx: Context, night: Night, seating: Seating, *, shows_hidden_names: bool = True
) -> list[OpenGame]:
    games = []
    for fixture in sorted(seating.at_play, key=lambda fixture: (fixture.kind, fixture.slot)):
        has_hidden = any(person.hidden for person in roster.stored(ctx, fixture.players).values())
        sides = (
            results.order_of(ctx, fixture).entrants if shows_hidden_names or not has_hidden else ()
        )
        other = None if fixture.ladder == night.ladder else ctx.need(Ladder, fixture.ladder).name
        is_earlier = _has_table_moved_on(fixture, seating)
        games.append(OpenGame(fixture, kinds.caption(ctx, fixture), sides, is_earlier, other))
    return games


def _has_table_moved_on(fixture: Fixture, seating: Seating) -> bool:
    """Return whether a game's table has had a later game, or has people gathering for one."""
    if fixture.slot == 0:
        return False
    for other in seating.fixtures:
        if (other.kind, other.slot) == (fixture.kind, fixture.slot) and other.id > fixture.id:
            return True
    is_gathering = any(table.slot == fixture.slot for table in seating.gathering)
    return fixture.kind == "own-table" and is_gathering


def choices(ctx: Context, number: int, table: int | None = None) -> NightChoices:
    """Return what the forms of a night, or of one of its own tables, can offer."""
    night = nights.as_participant(ctx, number)
    is_host, seating = nights.is_host(ctx, night), Seating(ctx, night)
    present, placed = list(seating.present), list(seating.turns)
    if table:
        present = placed = list(map(ctx.root, night_people.own_table(ctx, night, table).joined))
    people = roster.people(ctx, present).values()
    absent = [guest for guest in ctx.store.guests() if guest.id not in placed]
    return NightChoices(
        night=night,
        ladders=games_on_offer(ctx, number),
        guests=roster.shown(ctx, absent[:25]),
        removable=[player for player in people if is_host or not player.discord_id][:25],
        is_host=is_host,
    )

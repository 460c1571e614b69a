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
    is_earlier: bool  # its result was taken back after its table had been dealt again
    ladder: str | None  # if it isn't the night's


class Panel(Struct, frozen=True):
    night: Night
    ladder: str | None
    open_games: list[OpenGame]
    gatherings: list[ChallengeView]  # the own tables that have yet to start
    free: list[str]
    missing: int  # how many more players a game needs
    can_deal: bool
    has_dealt_games: bool  # that are being played
    players: int
    games: int


class NightChoices(Struct, frozen=True):
    night: Night
    ladders: list[Ladder]
    guests: list[Player]
    removable: list[Player]
    is_host: bool


def panel(ctx: Context, number: int) -> Panel | None:
    """None once the night has ended."""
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
    """Those of a night that the member is still in."""
    return Seating(ctx, ctx.need(Night, number)).games_of(roster.find(ctx, None).id)


def open_games(
    ctx: Context, night: Night, seating: Seating, *, names_hidden: bool = True
) -> list[OpenGame]:
    games = []
    for fixture in sorted(seating.at_play, key=lambda it: (it.kind, it.slot)):
        has_hidden = any(it.hidden for it in roster.stored(ctx, fixture.players).values())
        sides = results.order_of(ctx, fixture).entrants if names_hidden or not has_hidden else ()
        other = None if fixture.ladder == night.ladder else ctx.need(Ladder, fixture.ladder).name
        is_earlier = fixture.slot > 0 and (
            any(
                (it.kind, it.slot) == (fixture.kind, fixture.slot) and it.id > fixture.id
                for it in seating.fixtures
            )
            or (
                fixture.kind == "own-table"
                and any(it.slot == fixture.slot for it in seating.gathering)
            )
        )
        games.append(OpenGame(fixture, kinds.caption(ctx, fixture), sides, is_earlier, other))
    return games


def choices(ctx: Context, number: int, table: int | None = None) -> NightChoices:
    """For the night, or for one of its own tables."""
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

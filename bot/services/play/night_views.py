"""What a night's panel and forms show."""

from msgspec import Struct

from bot.services.core.context import Context
from bot.services.ladders import offers
from bot.services.people import roster
from bot.services.play import nights, results
from bot.services.play.night_games import Seating
from bot.store.records import Fixture, Ladder, Night, Player


class OpenGame(Struct, frozen=True):
    fixture: Fixture
    sides: tuple[str, ...]
    is_earlier: bool  # its result was taken back after its table had been dealt again


class Panel(Struct, frozen=True):
    night: Night
    ladder: str
    open_games: list[OpenGame]
    free: list[str]
    missing: int  # how many more players a game needs
    can_deal: bool
    players: int
    games: int


class Choices(Struct, frozen=True):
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
        ladder=ctx.need(Ladder, night.ladder).name,
        open_games=open_games(ctx, seating),
        free=[player.name for player in roster.people(ctx, seating.free).values()],
        missing=max(0, seating.needed - len(seating.free)),
        can_deal=seating.can_deal,
        players=len(seating.present),
        games=len(seating.history),
    )


def open_games(ctx: Context, seating: Seating, *, names_hidden: bool = True) -> list[OpenGame]:
    earlier = [it for it in seating.fixtures if it.state == "open" and it not in seating.at_play]
    games = []
    for fixture in [*seating.at_play, *earlier]:
        has_hidden = any(it.hidden for it in roster.stored(ctx, fixture.players).values())
        sides = results.order_of(ctx, fixture).entrants if names_hidden or not has_hidden else ()
        games.append(OpenGame(fixture, sides, fixture in earlier))
    return games


def choices(ctx: Context, number: int) -> Choices:
    night = nights.as_participant(ctx, number)
    is_host, present = nights.is_host(ctx, night), nights.present(ctx, night)
    people = roster.people(ctx, present).values()
    absent = [guest for guest in ctx.store.guests() if guest.id not in present]
    return Choices(
        night=night,
        ladders=offers.ladders_on_offer(ctx, ctx.need(Ladder, night.ladder)),
        guests=roster.shown(ctx, absent[:25]),
        removable=[player for player in people if is_host or not player.discord_id][:25],
        is_host=is_host,
    )

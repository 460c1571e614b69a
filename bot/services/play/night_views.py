"""What a night's panel and forms show."""

from msgspec import Struct

from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.people import roster
from bot.services.play import nights, results
from bot.services.play.seating import Seating, label_of
from bot.store.records import Fixture, Ladder, Night, Player


class OpenGame(Struct, frozen=True):
    fixture: Fixture
    sides: tuple[str, ...]
    is_earlier: bool  # its result was taken back after its table had been dealt again
    ladder: str | None  # if it isn't the night's


class Gathering(Struct, frozen=True):
    """An own table that has yet to start."""

    key: int
    label: str
    ladder: str
    names: list[str]


class Panel(Struct, frozen=True):
    night: Night
    ladder: str
    open_games: list[OpenGame]
    gatherings: list[Gathering]
    free: list[str]
    missing: int  # how many more players a game needs
    can_deal: bool
    has_dealt_games: bool  # that are being played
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
        open_games=open_games(ctx, night, seating),
        gatherings=_gatherings(ctx, night),
        free=[player.name for player in roster.people(ctx, seating.free).values()],
        missing=max(0, seating.needed - len(seating.free)),
        can_deal=seating.can_deal,
        has_dealt_games=bool(seating.dealt),
        players=len(seating.present),
        games=len(seating.history),
    )


def gathering(ctx: Context, number: int, key: int) -> Gathering | None:
    night = ctx.get(Night, number)
    if night is None or night.closes_at is None:
        return None
    return next((it for it in _gatherings(ctx, night) if it.key == key), None)


def _gatherings(ctx: Context, night: Night) -> list[Gathering]:
    found = []
    for table, sitters in nights.sitters(nights.present(ctx, night)).items():
        names = [player.name for player in roster.people(ctx, sitters).values()]
        game = ladders.pick(ctx, table.ladder).name
        found.append(Gathering(table.key, label_of(table.slot), game, names))
    return found


def games_on_offer(ctx: Context, number: int) -> list[Ladder]:
    return ladders.on_offer(ctx, ctx.need(Ladder, nights.find(ctx, number).ladder))


def open_games(
    ctx: Context, night: Night, seating: Seating, *, names_hidden: bool = True
) -> list[OpenGame]:
    earlier = [it for it in seating.fixtures if it.state == "open" and it not in seating.at_play]
    games = []
    for fixture in [*seating.at_play, *earlier]:
        has_hidden = any(it.hidden for it in roster.stored(ctx, fixture.players).values())
        sides = results.order_of(ctx, fixture).entrants if names_hidden or not has_hidden else ()
        other = None if fixture.ladder == night.ladder else ctx.need(Ladder, fixture.ladder).name
        games.append(OpenGame(fixture, sides, fixture in earlier, other))
    return games


def choices(ctx: Context, number: int, table: int | None = None) -> Choices:
    """For the night, or for the own table with that key."""
    night = nights.as_participant(ctx, number)
    is_host, seating = nights.is_host(ctx, night), Seating(ctx, night)
    present, placed = list(seating.present), list(seating.turns)
    if table:
        present = placed = seating.sitters[seating.own_table(table)]
    people = roster.people(ctx, present).values()
    absent = [guest for guest in ctx.store.guests() if guest.id not in placed]
    return Choices(
        night=night,
        ladders=games_on_offer(ctx, number),
        guests=roster.shown(ctx, absent[:25]),
        removable=[player for player in people if is_host or not player.discord_id][:25],
        is_host=is_host,
    )

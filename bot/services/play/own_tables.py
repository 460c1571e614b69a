"""A night's own tables, each with its game and those who chose to sit at it.

A table lasts while someone sits there. Start turns it into a fixture.
"""

from msgspec import Struct

from bot.errors import NotAllowed, Outdated, Refusal
from bot.ids import LadderId, PlayerId
from bot.pairing.dealing import Lineup, seated
from bot.pairing.teams import fairest_split
from bot.rating.model import Sides
from bot.services.core.context import Context
from bot.services.core.questions import Request
from bot.services.ladders import ladders
from bot.services.people import roster
from bot.services.play import attendance, fixtures, night_games, nights
from bot.services.play.seating import OWN_SLOTS, Seating, label_of
from bot.services.views.standings import Leaderboard
from bot.store.records import Fixture, Night, OwnTable
from bot.text import clean, quoted

FEWEST_FOR_TEAMS = 4


class Seated(Struct, frozen=True):
    night: int
    table: int
    left_behind: list[Fixture]  # the games that they are still in


class Opening(Request[Seated], frozen=True, tag="own-table"):
    night: int
    picked: LadderId | None
    typed: str  # a name goes before a picked game

    def carry_out(self, ctx: Context) -> Seated:
        ctx.require_unblocked()
        night, name = nights.find(ctx, self.night), clean(self.typed)
        game = ladders.pick_for_play(ctx, name).id if name else self.picked
        if game is None:
            raise Refusal("A table needs a game. Pick one from the list, or type its name.")
        return _open(ctx, night, game)


def sit(ctx: Context, number: int, key: int) -> list[Fixture]:
    """Returns the games that they are still in."""
    ctx.require_unblocked()
    night = nights.find(ctx, number)
    return _take_seat(ctx, night, Seating(ctx, night).own_table(key))


def get_up(ctx: Context, number: int, key: int) -> None:
    night = nights.find(ctx, number)
    seating = Seating(ctx, night)
    if (me := _me(ctx)) not in seating.sitters[seating.own_table(key)]:
        raise Outdated("You aren't at this table.")
    night_games.deal_if_ready(ctx, nights.unseat(ctx, night, [me]))


def close(ctx: Context, number: int, key: int) -> None:
    night, _, sitters = _run_by_member(ctx, number, key)
    night_games.deal_if_ready(ctx, nights.unseat(ctx, night, sitters))


def start(ctx: Context, number: int, key: int, in_teams: bool) -> Fixture:
    night, table, sitters = _run_by_member(ctx, number, key)
    ladder, seating = ladders.pick_open(ctx, table.ladder).id, Seating(ctx, night)
    if len(sitters) < (fewest := FEWEST_FOR_TEAMS if in_teams else 2):
        raise Outdated(f"That takes {fewest} players. Others join with Sit here.")
    night_games.require_room(seating)
    for player in sitters:
        for game in seating.games_of(player):
            name = roster.people(ctx, [player])[player].name
            raise Refusal(
                f"{quoted(name)} is still in a game ({game.label}). Tap its result, or call it off."
            )
    sides = _each_alone(sitters)
    if in_teams:
        standings = Leaderboard(ctx, ladder).standings(sitters)
        split = fairest_split({player: it.rating for player, it in standings.items()})
        sides = tuple(tuple(sorted(team)) for team in split)  # in the order that its result has
    return _begin(ctx, night, table, sides)


def start_for_report(ctx: Context, night: Night, sides: Sides, named: LadderId | None) -> None:
    """A table whose players report their game needn't have pressed Start."""
    teams = tuple(tuple(map(ctx.root, side.players)) for side in sides)
    for table, sitters in nights.sitters(nights.present(ctx, night)).items():
        is_its_game = named in (None, ladders.pick(ctx, table.ladder).id)
        if is_its_game and len(sitters) > 1 and set(sitters) == set(seated([teams])):
            _begin(ctx, night, table, teams if len(teams) > 1 else _each_alone(sitters))


def game_of(ctx: Context, night: Night, sides: Sides) -> LadderId | None:
    """The game of the own table where just these players sit, or last played."""
    players = {ctx.root(player) for side in sides for player in side.players}
    for table, sitters in nights.sitters(nights.present(ctx, night)).items():
        if set(sitters) == players:
            return ladders.pick_open(ctx, table.ladder).id
    for fixture in reversed(ctx.store.fixtures_from(nights.ORIGIN, night.id)):
        if set(map(ctx.root, fixture.players)) == players and fixture.state != "off":
            return fixture.ladder if fixture.slot in OWN_SLOTS else None
    return None


def _each_alone(players: list[PlayerId]) -> Lineup:
    return tuple((player,) for player in players)


def _begin(ctx: Context, night: Night, table: OwnTable, sides: Lineup) -> Fixture:
    nights.unseat(ctx, night, seated([sides]))
    where = (night.id, ladders.pick_open(ctx, table.ladder).id, sides, night.channel)
    label = label_of(table.slot)
    return fixtures.make(ctx, nights.ORIGIN, *where, label=label, slot=table.slot, posts_card=False)


def _open(ctx: Context, night: Night, ladder: LadderId) -> Seated:
    ladder, seating = ladders.pick_open(ctx, ladder).id, Seating(ctx, night)
    taken = {it.slot for it in seating.at_play} | {table.slot for table in seating.sitters}
    slot = next((slot for slot in OWN_SLOTS if slot not in taken), None)
    if slot is None:
        raise Refusal(f"A night has {len(OWN_SLOTS)} own tables at once. Close or finish one.")
    table = OwnTable(ctx.rng.getrandbits(40) + 1, slot, ladder)
    return Seated(night.id, table.key, _take_seat(ctx, night, table))


def _take_seat(ctx: Context, night: Night, table: OwnTable) -> list[Fixture]:
    me = roster.of_member(ctx, ctx.member).id
    night = attendance.admit(ctx, night, [me], joined=True, table=table)
    return Seating(ctx, night).games_of(ctx.root(me))


def _run_by_member(ctx: Context, number: int, key: int) -> tuple[Night, OwnTable, list[PlayerId]]:
    ctx.require_unblocked()
    night = nights.find(ctx, number)
    seating = Seating(ctx, night)
    table = seating.own_table(key)
    if _me(ctx) not in seating.sitters[table] and not nights.is_host(ctx, night):
        raise NotAllowed("Press Sit here first: that is for those at the table.")
    return night, table, seating.sitters[table]


def _me(ctx: Context) -> PlayerId:
    return roster.find(ctx, None).id

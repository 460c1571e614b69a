"""Matches that haven't been played: what is expected, what is at stake, and fair teams."""

from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct

from bot.errors import Refusal
from bot.ids import LadderId, PlayerId
from bot.pairing.teams import fairest_split
from bot.rating import log, systems
from bot.rating.model import NO_MATCH, MatchEntry, Rules, Side, Standing, mean_rating
from bot.services.core import ledger
from bot.services.core.context import Context, Member
from bot.services.ladders import ladders, picks
from bot.services.people import lineups, rooted, roster
from bot.services.people.lineups import Typed, TypedSide
from bot.services.views.standings import Leaderboard
from bot.store.records import Ladder, Player

SIDES_SHOWN = 20


class Stake(Struct, frozen=True):
    """What one player would gain. With more than two sides: for first, a tie of all, and last."""

    name: str
    standing: Standing
    win: float
    draw: float
    loss: float


class Prospect(Struct, frozen=True):
    stakes: list[Stake]
    rating: float
    expected: float


class Odds(Struct, frozen=True):
    ladder: Ladder
    rules: Rules
    sides: list[Prospect]
    more_sides: int
    teams: list[tuple[PlayerId, ...]]  # This is empty if someone in them is not yet a player.
    picks: dict[PlayerId, str]


def expected(ctx: Context, player: Member, opponent: Member, which: str | None) -> Odds:
    places = [TypedSide(1, (player,)), TypedSide(1, (opponent,))]
    return _odds(ctx, ladders.resolve(ctx, which), lineups.sides(ctx, places, {}))


def matchup(ctx: Context, lineup: Typed, which: str | None) -> Odds:
    places = lineups.opponents(ctx, lineup)
    if len(places) == 1:
        if len(places[0].seats) > 1:
            raise Refusal("That is one side. Add another, as in `me + @Ben vs Cy + Dot`.")
        places = (TypedSide(1, (ctx.member,)), *places)
    seated = lineups.known_sides(ctx, places, lineup.namesakes)
    ladder = ladders.resolve(ctx, which)
    catalogue = picks.Catalogue(ctx, ladder.id)
    picked = {ctx.root(player): catalogue.find(pick) for player, pick in seated.picks.items()}
    return _odds(ctx, ladder, seated.sides, picked)


def fair_teams(ctx: Context, lineup: Typed, which: str | None) -> Odds:
    [side] = lineups.known_sides(ctx, [lineups.team(ctx, lineup)], lineup.namesakes).sides
    ladder, players = ladders.resolve(ctx, which), side.players
    if len(players) < 2:
        raise Refusal("Name at least two players, as in `me, @Ben, Cy, Dot`.")
    table = Leaderboard(ctx, ladder.id).standings(players)
    split = fairest_split({player: standing.rating for player, standing in table.items()})
    return _odds(ctx, ladder, [Side(1, team) for team in split])


def prospects(ctx: Context, ladder: Ladder, sides: list[tuple[PlayerId, ...]]) -> list[Prospect]:
    """Return what is at stake for each side, up to as many as are shown."""
    teams = [tuple(map(ctx.root, side)) for side in sides]
    players = [player for team in teams for player in team]
    people = roster.people(ctx, players)
    table = Leaderboard(ctx, ladder.id).standings(players)
    rules = ledger.rules_of(ctx, ladder.id)
    return [_prospect(ctx, team, teams, rules, table, people) for team in teams[:SIDES_SHOWN]]


def _odds(
    ctx: Context, ladder: Ladder, sides: list[Side], picked: dict[PlayerId, str] | None = None
) -> Odds:
    teams = [tuple(map(ctx.root, side.players)) for side in sides]
    players = {player for team in teams for player in team}
    if len(teams) > 2:
        table = Leaderboard(ctx, ladder.id).standings(players)
        teams.sort(key=lambda team: -mean_rating([table[player] for player in team]))
    are_players = len(ctx.snapshot.with_ids(Player, players)) == len(players)
    return Odds(
        ladder=ladder,
        rules=ledger.rules_of(ctx, ladder.id),
        sides=prospects(ctx, ladder, teams),
        more_sides=len(teams[SIDES_SHOWN:]),
        teams=teams if are_players else [],
        picks=picked or {},
    )


def _prospect(
    ctx: Context,
    team: tuple[PlayerId, ...],
    teams: list[tuple[PlayerId, ...]],
    rules: Rules,
    table: dict[PlayerId, Standing],
    people: dict[PlayerId, Player],
) -> Prospect:
    def changes(place: int) -> dict[PlayerId, float]:
        """Return each player's change, if the team takes this place and all others second."""
        imagined = tuple(Side(place if other == team else 2, other) for other in teams)
        steps = log.apply(MatchEntry(ctx.now, 0, NO_MATCH, imagined), rules, table)
        return {step.player: step.rating - step.before for step in steps}

    win, draw, loss = changes(1), changes(2), changes(3)
    stakes = [
        Stake(people[player].name, table[player], win[player], draw[player], loss[player])
        for player in team
    ]
    own = [table[player] for player in team]
    others = [[table[player] for player in other] for other in teams if other != team]
    expected = fmean(systems.of(rules).expected(own, other, ctx.now) for other in others)
    return Prospect(stakes, mean_rating(own), expected)


def expected_score(
    ctx: Context, ladder: LadderId, team: Sequence[PlayerId], opponents: Sequence[PlayerId]
) -> float:
    """Return a team's expected score by today's ratings."""
    ladder = ladders.resolve(ctx, ladder).id  # It may have been merged into another.
    standings = Leaderboard(ctx, ladder).standings(rooted.team(ctx, [*team, *opponents]))
    own = [standings[ctx.root(player)] for player in team]
    theirs = [standings[ctx.root(player)] for player in opponents]
    return systems.of(ledger.rules_of(ctx, ladder)).expected(own, theirs, ctx.now)

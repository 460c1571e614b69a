"""Matches that haven't been played: what is expected, what is at stake, and fair teams."""

from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct

from bot.errors import Refusal
from bot.ids import LadderId, PlayerId
from bot.pairing.teams import fairest_split
from bot.rating import log, systems
from bot.rating.forecast import Chances
from bot.rating.forecast.forecaster import NO_PICKS, Picks
from bot.rating.forecast.record import Proof
from bot.rating.model import DAY, NO_MATCH, UNDATED, MatchEntry, Rules, Side, Standing, mean_rating
from bot.services.core import ledger
from bot.services.core.context import Context, Member
from bot.services.ladders import ladders, picks
from bot.services.people import lineups, roster
from bot.services.people.lineups import Typed, TypedSide
from bot.services.views.forecasts import Forecasts
from bot.services.views.standings import Leaderboard
from bot.store.records import Ladder, Player

LONG_AWAY = 90 * DAY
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
    chances: Chances | None  # the first side's, where there are two
    first_place: list[float]  # each side's, where there are more
    proof: Proof | None
    is_catching_up: bool
    never_met: bool
    long_away: list[str]
    picks: list[tuple[str, str]]  # names, and what they would play as


def expected(
    ctx: Context, forecasts: Forecasts, player: Member, opponent: Member, which: str | None
) -> Odds:
    places = [TypedSide(1, (player,)), TypedSide(1, (opponent,))]
    return _odds(ctx, forecasts, ladders.pick(ctx, which), lineups.sides(ctx, places, {}))


def matchup(ctx: Context, forecasts: Forecasts, lineup: Typed, which: str | None) -> Odds:
    places = lineups.order(ctx, lineup, needs_result=False)
    if len(places) == 1:
        if len(places[0].seats) > 1:
            raise Refusal("That is one side. Add another, as in `me + @Ben vs Cy + Dot`.")
        places = (TypedSide(1, (ctx.member,)), *places)
    seated, ladder = lineups.known_sides(ctx, places, lineup.namesakes), ladders.pick(ctx, which)
    catalogue = picks.Catalogue(ctx, ladder.id)
    picked = {ctx.root(player): catalogue.find(pick) for player, pick in seated.picks.items()}
    return _odds(ctx, forecasts, ladder, seated.sides, picked)


def fair_teams(ctx: Context, forecasts: Forecasts, lineup: Typed, which: str | None) -> Odds:
    [side] = lineups.known_sides(ctx, [lineups.team(ctx, lineup)], lineup.namesakes).sides
    ladder, players = ladders.pick(ctx, which), side.players
    if len(players) < 2:
        raise Refusal("Name at least two players, as in `me, @Ben, Cy, Dot`.")
    table = Leaderboard(ctx, ladder.id).standings(players)
    split = fairest_split({player: standing.rating for player, standing in table.items()})
    return _odds(ctx, forecasts, ladder, [Side(1, team) for team in split])


def prospects(ctx: Context, ladder: Ladder, sides: list[tuple[PlayerId, ...]]) -> list[Prospect]:
    """What is at stake for each side, with no forecast."""
    teams = [tuple(map(ctx.root, side)) for side in sides]
    players = [player for team in teams for player in team]
    people, table = roster.people(ctx, players), Leaderboard(ctx, ladder.id).standings(players)
    rules = ledger.rules_of(ctx, ladder.id)
    return [_prospect(ctx, team, teams, rules, table, people) for team in teams]


def _odds(
    ctx: Context, forecasts: Forecasts, ladder: Ladder, sides: list[Side], picked: Picks = NO_PICKS
) -> Odds:
    teams = [tuple(map(ctx.root, side.players)) for side in sides]
    players = [player for team in teams for player in team]
    people, table = roster.people(ctx, players), Leaderboard(ctx, ladder.id).standings(players)
    rules = ledger.rules_of(ctx, ladder.id)
    if len(teams) > 2:
        teams.sort(key=lambda team: -mean_rating([table[player] for player in team]))
    chances, first_place, keys = None, [], picks.keys(ctx, ladder.id, picked)
    with forecasts.of(ctx, ladder) as pupil:
        never_met = pupil is not None and not pupil.forecaster.have_met(players, ladder.id)
        proof = pupil.records.proof(ladder.id) if pupil else None
        if pupil and proof and len(teams) == 2:
            chances = pupil.forecaster.chances(teams[0], teams[1], ctx.now, ladder.id, keys)
        elif pupil and proof:
            first_place = pupil.forecaster.first_place(teams, ctx.now, ladder.id, keys)
    return Odds(
        ladder=ladder,
        rules=rules,
        sides=[_prospect(ctx, team, teams, rules, table, people) for team in teams[:SIDES_SHOWN]],
        more_sides=len(teams[SIDES_SHOWN:]),
        chances=chances,
        first_place=first_place[:SIDES_SHOWN],
        proof=proof,
        is_catching_up=pupil is None,
        never_met=never_met,
        long_away=[
            people[p].name for p in players if UNDATED < table[p].last_played < ctx.now - LONG_AWAY
        ],
        picks=[(people[player].name, pick) for player, pick in picked.items()],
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
        """The real update, on a match in which the others all finish second."""
        imagined = tuple(Side(place if other == team else 2, other) for other in teams)
        steps = log.apply(MatchEntry(ctx.now, 0, NO_MATCH, imagined), rules, table)
        return {step.player: step.rating - step.before for step in steps}

    win, draw, loss = changes(1), changes(2), changes(3)
    stakes = [Stake(people[p].name, table[p], win[p], draw[p], loss[p]) for p in team]
    own = [table[player] for player in team]
    others = [[table[player] for player in other] for other in teams if other != team]
    expected = fmean(systems.of(rules).expected(own, other, ctx.now) for other in others)
    return Prospect(stakes, mean_rating(own), expected)


def expected_score(
    ctx: Context, ladder: LadderId, team: Sequence[PlayerId], opponents: Sequence[PlayerId]
) -> float:
    """By today's ratings."""
    ladder = ladders.pick(ctx, ladder).id  # which follows a merge
    standings = Leaderboard(ctx, ladder).standings({ctx.root(p) for p in (*team, *opponents)})
    first, second = ([standings[ctx.root(p)] for p in side] for side in (team, opponents))
    return systems.of(ledger.rules_of(ctx, ladder)).expected(first, second, ctx.now)

"""One player's rating, and two players head to head."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from itertools import takewhile

from msgspec import Struct

from bot.errors import NotFound, Refusal
from bot.ids import OVERALL, LadderId, MatchId, PlayerId
from bot.rating import systems
from bot.rating.model import Standing, score_against
from bot.rating.overall import REGULAR_GAMES
from bot.services.core import dates, ledger
from bot.services.core.context import Context, Member
from bot.services.ladders import ladders, tiers
from bot.services.people import roster
from bot.services.people.roster import Who
from bot.services.views import careers, coop_plays, pick_records, sets
from bot.services.views.careers import Finish, Played, Tally
from bot.services.views.coop_plays import CoopRecord
from bot.services.views.pick_records import PickRecord
from bot.services.views.sets import SetsAndPoints
from bot.services.views.standings import Leaderboard
from bot.store.records import Ladder, Player, Tier

RECENT_GAMES = 2000  # The chart and the finer figures look back so far.

_Rated = tuple[Ladder, Standing]


class Point(Struct, frozen=True):
    position: tuple[int, int]
    day: date | None
    rating: float


class Curve(Struct, frozen=True):
    name: str
    start: float
    points: list[Point]

    @property
    def ratings(self) -> list[float]:
        return [self.start, *(point.rating for point in self.points)]


class BestWin(Struct, frozen=True):
    match: MatchId
    opponents: list[str]
    rating: float


class Career(Struct, frozen=True):
    """The figures that need at least one game."""

    games: int  # So many of the latest games were looked at.
    form: list[Finish]  # The oldest comes first.
    streak: int  # So many games in a row had the latest outcome.
    margin: float  # This is half the width of the rating's 80% range.
    scored: float
    expected: float
    best_win: BestWin | None
    rival: tuple[str, Tally] | None
    teammate: tuple[str, Tally] | None
    most_met: list[tuple[Player, Tally]]  # Hidden opponents are left out.
    curve: Curve


class Profile(Struct, frozen=True):
    player: Player
    ladder: str
    standing: Standing
    rank: int | None
    ranked: int
    badges: list[str]
    deviation: float | None
    career: Career | None
    # This is their standing on All games, unless the profile is of that.
    overall: tuple[str, Standing] | None
    best_games: list[tuple[str, Standing]]  # This is empty for someone who has played only here.
    coop: CoopRecord | None
    tournaments_won: list[str]  # These are on any ladder, the latest first.
    picks: list[PickRecord]


class Rivalry(Struct, frozen=True):
    ladder: str
    names: tuple[str, str]
    ratings: tuple[float, float]
    against: Tally
    expected: float
    latest: list[float]  # These are the first player's scores, oldest first.
    together: Tally
    curves: list[Curve]
    elsewhere: list[str]
    sets: list[SetsAndPoints]


def profile(
    ctx: Context,
    who: Who | PlayerId,
    which: str | LadderId | None,
    board: Leaderboard | None = None,
) -> Profile:
    player = player_meant(ctx, who)
    ladder = ladders.resolve(ctx, which)
    everywhere = _everywhere(ctx, player)
    board = board or Leaderboard(ctx, ladder.id)
    rules = ledger.rules_of(ctx, ladder.id)
    is_rated = ladder.id in everywhere
    all_games = everywhere.pop(OVERALL, None)
    standing = board.standings([player.id])[player.id]
    system = systems.of(rules)
    held = tiers.held(ctx.all(Tier, ladder.id), standing) if is_rated else []
    won = ctx.store.tournaments_won(roster.aliases(ctx, player.id))
    return Profile(
        player=roster.shown(ctx, [player])[0],
        ladder=ladder.name,
        standing=standing,
        rank=board.rank(standing) if is_rated and board.includes(player, standing) else None,
        ranked=board.size(),
        badges=[tier.name for tier in held],
        deviation=system.deviation(standing, ctx.now),
        career=_career(ctx, system, ladder, player) if standing.games else None,
        overall=(all_games[0].name, all_games[1]) if all_games and ladder.id != OVERALL else None,
        best_games=_best_first(ctx, everywhere.values()) if everywhere.keys() - {ladder.id} else [],
        coop=coop_plays.record(ctx, player.id, ladder.id),
        tournaments_won=[tournament.name for tournament in won],
        picks=pick_records.of(ctx, ladder.id, player.id),
    )


def _best_first(ctx: Context, games: Iterable[_Rated]) -> list[tuple[str, Standing]]:
    """Order a player's games by their gain on the start rating. Those hardly played come last."""

    def order(rated: _Rated) -> tuple[bool, float]:
        ladder, standing = rated
        has_own_start = "start" in ladder.overrides
        rules = ledger.rules_of(ctx, ladder.id) if has_own_start else ctx.server.rules
        return standing.games < REGULAR_GAMES, rules.start - standing.rating

    return [(ladder.name, standing) for ladder, standing in sorted(games, key=order)]


def player_meant(ctx: Context, who: Who | PlayerId) -> Player:
    player = ctx.get(Player, ctx.root(who)) if isinstance(who, int) else roster.find(ctx, who)
    if player is None:
        raise NotFound("That player is no longer here.")
    return player


def versus(ctx: Context, who: Who, opponent: Member | str, which: str | None) -> Rivalry:
    first, second = roster.shown(ctx, [roster.find(ctx, who), roster.find(ctx, opponent)])
    if first == second:
        raise Refusal("That is the same player twice. Pick someone else as the opponent.")
    ladder = ladders.resolve(ctx, which)
    board = Leaderboard(ctx, ladder.id)
    mine, theirs = board.ratings.timeline(first.id), board.ratings.timeline(second.id)
    system = systems.of(ledger.rules_of(ctx, ladder.id))
    shared = {step.match for step in theirs}
    against, together = Tally(), Tally()
    expected = 0.0
    scores, met_in = [], []
    for game in careers.played(ctx, ladder.id, [step for step in mine if step.match in shared]):
        side = next(side for side in game.sides if second.id in side.players)
        if side is game.own:
            together.add_outcome(game)
        else:
            scores.append(score_against(game.own.place, side.place))
            against.add(scores[-1])
            met_in.append(game.match)
            expected += careers.expected_against(ctx, system, game, side)
    table = board.standings([first.id, second.id])
    return Rivalry(
        ladder=ladder.name,
        names=(first.name, second.name),
        ratings=(table[first.id].rating, table[second.id].rating),
        against=against,
        expected=expected,
        latest=scores[-10:],
        together=together,
        curves=[
            curve(ctx, player, steps)
            for player, steps in ((first, mine), (second, theirs))
            if steps
        ],
        elsewhere=[] if scores else shared_ladders(ctx, ladder, first, second),
        sets=sets.of(ctx, first.id, met_in),
    )


def _everywhere(ctx: Context, player: Player) -> dict[LadderId, _Rated]:
    found = ctx.snapshot.standings_of(player.id)
    rated_on = sorted(ctx.store.with_ids(Ladder, found), key=lambda ladder: ladder.id)
    return {ladder.id: (ladder, found[ladder.id]) for ladder in rated_on if not ladder.merged_into}


def shared_ladders(ctx: Context, here: Ladder, first: Player, second: Player) -> list[str]:
    """Return the other games in which both have a rating."""
    theirs = _everywhere(ctx, second).keys() - {here.id, OVERALL}
    return [ladder.name for ladder, _ in _everywhere(ctx, first).values() if ladder.id in theirs]


def curve(ctx: Context, player: Player, steps: list[Standing]) -> Curve:
    steps, zone = steps[-RECENT_GAMES:], ctx.zone
    points = [
        Point((step.at, step.seq), dates.local_day(step.at, zone), step.rating) for step in steps
    ]
    if not steps[0].games:  # A starting rating is where the curve starts.
        return Curve(player.name, steps[0].rating, points[1:])
    return Curve(player.name, steps[0].before, points)


def _career(ctx: Context, system: systems.System, ladder: Ladder, player: Player) -> Career:
    steps = ctx.snapshot.ratings(ladder.id).timeline(player.id, RECENT_GAMES)
    games = careers.played(ctx, ladder.id, steps)
    rivals, mates = _tallies(games)
    people = roster.people(ctx, {*rivals, *mates})
    mates.pop(player.id, None)
    rivals.pop(player.id, None)
    form = [game.finish for game in games]
    met = sorted(
        (rival for rival in rivals if not people[rival].hidden),
        key=lambda rival: -rivals[rival].games,
    )
    return Career(
        games=len(games),
        form=form[-10:],
        streak=len(
            list(takewhile(lambda finish: finish.outcome == form[-1].outcome, reversed(form)))
        ),
        margin=system.margin(steps, ctx.now),
        scored=sum(game.step.score for game in games),
        expected=sum(game.step.expected for game in games),
        best_win=_best_win(ctx, games, people),
        rival=_standout(rivals, people, -1),
        teammate=_standout(mates, people, +1),
        most_met=[(people[rival], rivals[rival]) for rival in met],
        curve=curve(ctx, people[player.id], steps),
    )


def _tallies(games: list[Played]) -> tuple[dict[PlayerId, Tally], dict[PlayerId, Tally]]:
    """Return a player's record against each opponent, and beside each member of their own side."""
    rivals: defaultdict[PlayerId, Tally] = defaultdict(Tally)
    mates: defaultdict[PlayerId, Tally] = defaultdict(Tally)
    for game in games:
        for mate in game.own.players:
            mates[mate].add_outcome(game)
        for side in game.opponents:
            for rival in side.players:
                rivals[rival].add(score_against(game.own.place, side.place))
    return rivals, mates


def _standout(
    tallies: dict[PlayerId, Tally], people: dict[PlayerId, Player], sign: int
) -> tuple[str, Tally] | None:
    """Return the player with whom wins lead losses by the most or, with a `sign` of -1, trail."""
    regulars = []
    for other, tally in tallies.items():
        stands_out = tally.wins > 0 if sign > 0 else tally.losses > tally.wins
        if stands_out and tally.games > 1 and not people[other].hidden:
            regulars.append(other)
    if not regulars:
        return None
    best = max(regulars, key=lambda other: sign * (tallies[other].wins - tallies[other].losses))
    return people[best].name, tallies[best]


def _best_win(ctx: Context, games: list[Played], people: dict[PlayerId, Player]) -> BestWin | None:
    """Return the highest-rated side that the player beat, in a match that they won."""
    beaten = []
    for game in games:
        if game.outcome != "win":
            continue
        for side in game.opponents:
            if not any(people[player].hidden for player in side.players):
                rating = careers.rating_going_in(ctx, game, side)
                beaten.append((rating, game.match.number, side.players))
    if not beaten:
        return None
    rating, number, players = max(beaten)
    return BestWin(number, [people[player].name for player in players], rating)

"""A year or a season in review, for a group or for one player."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from itertools import groupby, permutations
from operator import attrgetter

from msgspec import Struct

from bot.ids import LadderId, PlayerId
from bot.rating.model import TIE
from bot.rating.overall import REGULAR_GAMES
from bot.services.core import dates
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.views import periods, pick_records, profiles, stats
from bot.services.views.periods import Period
from bot.services.views.pick_records import PickRecord
from bot.services.views.profiles import Curve, Point
from bot.services.views.stats import Stats
from bot.store import stats as stored_stats
from bot.store.records import Ladder, Player
from bot.store.stats import Scope, Step

GAMES_SHOWN = 5
RACERS = 4
_REGULARS_SHARE = 0.25  # A regular has this share of the games of whoever played most.
_MOST_POINTS = 300  # on one curve
_POSSIBLE_RIVALS = 40  # These are the players who played most.
_FEWEST_PLAYS = 3  # It takes so many to make a rivalry, or a best pick.
_GAMES_FOR_PICKS = 25  # These are the most played.


class GamePlayed(Struct, frozen=True):
    name: str
    plays: int
    champions: list[str]  # They ended highest, of those who won it and played it regularly.
    own_wins: int | None  # These are known in a player's review, if the game was rated.


class Rivals(Struct, frozen=True):
    names: tuple[str, str]
    wins: tuple[int, int]  # How often each finished ahead of the other.


class BestPick(Struct, frozen=True):
    game: str
    record: PickRecord


class Review(Struct, frozen=True):
    stats: Stats
    games: list[GamePlayed]
    race: list[Curve]
    rivals: Rivals | None
    pick: BestPick | None


def of_year(ctx: Context, year: int, ladder: LadderId | None, player: PlayerId | None) -> Review:
    return _of(ctx, periods.around(ctx, "year", date(year, 1, 1)), ladder, player)


def of_season(
    ctx: Context, season: tuple[LadderId, int], ladder: LadderId | None, player: PlayerId | None
) -> Review:
    return _of(ctx, periods.season(ctx, *season, ladder), ladder, player)


def years(ctx: Context) -> list[int]:
    """List the years in which anything was played, the latest first."""
    first = stored_stats.first_played(ctx.snapshot.connection, ctx.snapshot.server_id)
    if first is None:
        return []
    since = range(ctx.today.year, dates.local(first, ctx.zone).year - 1, -1)
    spans = {year: periods.around(ctx, "year", date(year, 1, 1)) for year in since}
    return [year for year, period in spans.items() if stats.has_plays(ctx, period, None)]


def _of(ctx: Context, period: Period, ladder: LadderId | None, who: PlayerId | None) -> Review:
    ctx.move_to_long_lane_if_large()
    game = stats.game_meant(ctx, ladder)
    player = profiles.player_meant(ctx, who) if who else None
    figures = stats.of(ctx, period, game, player)
    scope = stats.scope_of(ctx, period, game, player)

    steps: dict[PlayerId, list[Step]] = {}
    if figures.rated_on:
        every_step = stats.sums_in(ctx, scope).steps_on(figures.rated_on.id)
        for owner, own in groupby(every_step, attrgetter("player")):
            if owner not in scope.hidden:
                steps[owner] = list(own)
    favourites = figures.most_played[:GAMES_SHOWN]
    return Review(
        stats=figures,
        games=[_game_played(ctx, scope, played, plays) for played, plays in favourites],
        race=[_curve(ctx, steps[racer]) for racer in _racers(steps, player)],
        rivals=_closest_rivals(ctx, steps, player),
        pick=_best_pick(ctx, scope, [played for played, _ in figures.most_played]),
    )


def _game_played(ctx: Context, scope: Scope, game: Ladder, plays: int) -> GamePlayed:
    forms = [form for form, _ in stats.sums_in(ctx, scope).players_on(game.id)]
    if scope.player:
        return GamePlayed(game.name, plays, [], forms[0].wins if forms else None)
    winners = [form for form in forms if form.wins and form.player not in scope.hidden]
    enough = _games_of_a_regular(form.games for form in forms)
    regulars = [form for form in winners if form.games >= enough] or winners
    table = ctx.snapshot.ratings(game.id).before([form.player for form in regulars], scope.end)
    best = max((standing.rating for standing in table.values()), default=0)
    champions = [player for player, standing in table.items() if best - standing.rating <= TIE]
    return GamePlayed(
        game.name, plays, [roster.name_for(ctx, champion) for champion in champions], None
    )


def _games_of_a_regular(games_of_each: Iterable[int]) -> float:
    return max(REGULAR_GAMES, _REGULARS_SHARE * max(games_of_each, default=0))


def _racers(steps: dict[PlayerId, list[Step]], only: Player | None) -> list[PlayerId]:
    """Return those whose last game left them highest. Those who hardly played come last."""
    if only:
        return [only.id] if only.id in steps else []
    enough = _games_of_a_regular(map(len, steps.values()))

    def order(player: PlayerId) -> tuple[bool, float]:
        return len(steps[player]) < enough, -steps[player][-1].rating

    return sorted(steps, key=order)[:RACERS]


def _curve(ctx: Context, steps: list[Step]) -> Curve:
    stride, zone = len(steps) // _MOST_POINTS + 1, ctx.zone
    kept = steps[::-stride][::-1]  # This always keeps the last.
    points = [
        Point((step.at, step.seq), dates.local_day(step.at, zone), step.rating) for step in kept
    ]
    return Curve(roster.name_for(ctx, steps[0].player), steps[0].before, points)


def _closest_rivals(
    ctx: Context, steps: dict[PlayerId, list[Step]], only: Player | None
) -> Rivals | None:
    """Return the pair who met often and are closest.

    A pair is worth the smaller of their two counts less the gap, so 20–18 beats 2–2 and 50–30.
    """
    busiest = set(sorted(steps, key=lambda player: -len(steps[player]))[:_POSSIBLE_RIVALS])
    if only and only.id in steps:
        busiest.add(only.id)
    by_game: defaultdict[tuple[int, int], list[Step]] = defaultdict(list)
    for player in sorted(busiest):
        for step in steps[player]:
            by_game[step.at, step.seq].append(step)

    ahead = Counter[tuple[PlayerId, PlayerId]]()
    for seats in by_game.values():
        for own, other in permutations(seats, 2):
            if own.score > other.score:
                ahead[own.player, other.player] += 1

    pairs = []
    for (first, second), wins in ahead.items():
        losses = ahead[second, first]
        is_wanted = first == only.id if only else wins >= losses
        if is_wanted and losses and wins + losses >= _FEWEST_PLAYS:
            pairs.append((min(wins, losses) - abs(wins - losses), wins, losses, first, second))
    if not pairs:
        return None
    _, wins, losses, first, second = max(pairs)
    return Rivals((roster.name_for(ctx, first), roster.name_for(ctx, second)), (wins, losses))


def _best_pick(ctx: Context, scope: Scope, games: list[Ladder]) -> BestPick | None:
    found = []
    for game in games[:_GAMES_FOR_PICKS]:
        records = pick_records.of(ctx, game.id, scope.player, (scope.start, scope.end))
        tried = [record for record in records if record.plays >= _FEWEST_PLAYS and record.edge > 0]
        if tried:
            found.append(BestPick(game.name, tried[0]))
    return max(found, key=lambda pick: pick.record.edge, default=None)

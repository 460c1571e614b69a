"""What was played in a period, by everyone or by one player."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from itertools import islice

from msgspec import Struct

from bot.ids import LadderId, MatchId, PlayerId
from bot.rating.model import ANONYMOUS, DAY, UNDATED, Best
from bot.services.core import dates, overall
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.people import roster
from bot.services.recording import scores
from bot.services.views import named_results, periods, pick_records, sets
from bot.services.views.activity import Activity, activity
from bot.services.views.periods import Period
from bot.services.views.pick_records import PickRecord
from bot.services.views.sets import SetsAndPoints
from bot.store.records import Ladder, Match, Player
from bot.store.stats import Form, Presence, Scope, Sums, hidden_players
from bot.text import points_text
from bot.values import replace

LISTED = 3  # A line has so many games, players or scores.
DAWN = 5 * 3600  # One evening gives way to the next at this time, by the winter's clock.
QUICK_PLAYS = 5000  # More would outlast the quick lane's budget.
_FIRST_DAY = date(1, 1, 1)


class Regular(Struct, frozen=True):
    name: str
    evenings: int
    plays: int


class Performer(Struct, frozen=True):
    name: str
    form: Form


class Winner(Struct, frozen=True):
    name: str
    wins: int
    games: int


class Upset(Struct, frozen=True):
    match: MatchId
    result: named_results.NamedSides
    ladder: str
    expected: float


class HighScore(Struct, frozen=True):
    ladder: Ladder
    points: str
    best: Best
    names: tuple[str, ...]  # Each side that has made it has one.


class CoopTotals(Struct, frozen=True):
    won: int
    lost: int


class PickTable(Struct, frozen=True):
    ladder: LadderId
    player: PlayerId | None
    records: list[PickRecord]


class Stats(Struct, frozen=True):
    period: Period
    ladder: Ladder | None
    player: Player | None  # This is the copy to show.
    plays: int
    evenings: int
    all_evenings: int  # This includes those that the player missed.
    undated: int
    games: int
    players: int
    most_played: list[tuple[Ladder, int]]  # These are all the games, with their plays.
    regulars: list[Regular]
    most_wins: list[Winner]
    rated_on: Ladder | None  # The performers and the climber go by this ladder.
    performers: list[Performer]  # They are furthest above their expected score.
    climber: Performer | None
    upset: Upset | None
    high_scores: list[HighScore]
    coop: CoopTotals
    activity: Activity | None
    picks: PickTable | None
    sets: list[SetsAndPoints]


def stats(ctx: Context, when: str | None, which: str | None, who: roster.Who) -> Stats:
    """Return the figures that `/stats` asks for. With no `who`, they are everyone's."""
    game = game_meant(ctx, which)
    player = roster.find(ctx, who) if who else None
    return of(ctx, periods.read(ctx, when, game.id if game else None), game, player)


def game_meant(ctx: Context, which: str | LadderId | None) -> Ladder | None:
    """Return the one game that figures are wanted for, or None for every game."""
    named = ladders.resolve(ctx, which) if which else None
    return named if named and named.is_game else None


def of(ctx: Context, period: Period, game: Ladder | None, player: Player | None = None) -> Stats:
    scope = scope_of(ctx, period, game, player)
    sums = sums_in(ctx, scope)
    everyones = sums_in(ctx, replace(scope, player=None))
    if everyones.has_more_than(QUICK_PLAYS):
        ctx.move_to_long_lane()

    rated = sums.rated_by_ladder()
    results = Counter[str]()
    plays = Counter(rated)
    for ladder, result, number in sums.coop_by_ladder():
        plays[ladder] += number
        results[result] += number
    games = {ladder.id: ladder for ladder in ctx.store.with_ids(Ladder, plays)}
    favourites = sorted(games.values(), key=lambda ladder: (-plays[ladder.id], ladder.name))

    rated_on, apart = _rating_ladders(ctx, game, [games[ladder] for ladder in rated])
    found = sums.players_on(rated_on.id) if rated_on else []
    forms = [form for form, _ in found if form.player not in scope.hidden]
    found += [row for ladder in apart for row in sums.players_on(ladder)]
    present = _merged(ctx, [*(presence for _, presence in found), *sums.coop_players()])

    by_evening = sums.plays_by_evening()
    scores = (_high_score(ctx, sums, ladder) for ladder in favourites)
    return Stats(
        period=period,
        ladder=game,
        player=roster.shown(ctx, [player])[0] if player else None,
        plays=plays.total(),
        evenings=len(by_evening),
        all_evenings=len(everyones.plays_by_evening() if player else by_evening),
        undated=plays.total() - sum(by_evening.values()),
        games=len(games),
        players=len(present),
        most_played=[(ladder, plays[ladder.id]) for ladder in favourites],
        regulars=[] if player else _regulars(ctx, present, scope),
        most_wins=_most_wins(ctx, [form for form, _ in found], scope),
        rated_on=rated_on,
        performers=_performers(ctx, forms if player else _above_expectation(forms)),
        climber=_climber(ctx, forms),
        upset=_upset(ctx, sums),
        high_scores=list(islice(filter(None, scores), LISTED)),
        coop=CoopTotals(results["won"], results["lost"]),
        activity=_activity(ctx, period, by_evening),
        picks=_picks(ctx, favourites[0].id, scope) if len(favourites) == 1 else None,
        sets=_sets(ctx, sums, player.id) if player else [],
    )


def has_plays(ctx: Context, period: Period, game: Ladder | None) -> bool:
    return sums_in(ctx, scope_of(ctx, period, game, None)).has_more_than(0)


def scope_of(ctx: Context, period: Period, game: Ladder | None, player: Player | None) -> Scope:
    aliases = roster.aliases(ctx, player.id) if player else set()
    hidden = hidden_players(ctx.snapshot.connection, ctx.snapshot.server_id)
    hidden |= {alias for alias, root in ctx.roots.items() if root in hidden}
    return Scope(
        start=period.start,
        end=period.end,
        dawn=_first_dawn(ctx),
        ladder=game.id if game else None,
        player=player.id if player else None,
        aliases=aliases,
        hidden=hidden - aliases,
    )


def sums_in(ctx: Context, scope: Scope) -> Sums:
    return Sums(ctx.snapshot.connection, ctx.snapshot.server_id, scope)


def _picks(ctx: Context, ladder: LadderId, scope: Scope) -> PickTable | None:
    records = pick_records.of(ctx, ladder, scope.player, (scope.start, scope.end))
    return PickTable(ladder, scope.player, records) if records else None


def _first_dawn(ctx: Context) -> int:
    """Return the time of dawn on `_FIRST_DAY`, from which evenings are counted.

    One offset serves the whole year, since summer time moves it by only an hour.
    """
    now = dates.local(ctx.now, ctx.zone)
    offset = (now.utcoffset() or timedelta()) - (now.dst() or timedelta())
    midnight = (_FIRST_DAY - date(1970, 1, 1)).days * DAY
    return midnight + DAWN - int(offset.total_seconds())


def _activity(ctx: Context, period: Period, by_evening: dict[int, int]) -> Activity | None:
    """Return the plays over time. The small hours of the first day are drawn on that day."""
    first = dates.local_day(period.start[0], ctx.zone) or _FIRST_DAY
    by_day = Counter[date]()
    for evening, plays in by_evening.items():
        by_day[max(first, _FIRST_DAY + timedelta(days=evening))] += plays
    if not by_day:
        return None
    if period.start[0] <= UNDATED:
        return activity(by_day, min(by_day), max(by_day))
    last = dates.local(min(period.end[0] - 1, ctx.now), ctx.zone).date()
    return activity(by_day, first, max(last, *by_day))


def _rating_ladders(
    ctx: Context, game: Ladder | None, played: list[Ladder]
) -> tuple[Ladder | None, list[LadderId]]:
    """Return the ladder to judge players by, and those played whose matches it doesn't hold."""
    all_games = None if game else overall.find(ctx)
    if all_games:
        return all_games, [ladder.id for ladder in played if not overall.includes(ladder)]
    return next(iter(played), None), [ladder.id for ladder in played[1:]]


def _merged(ctx: Context, rows: Iterable[Presence]) -> list[Presence]:
    found: dict[PlayerId, Presence] = {}
    for player, plays, evenings in rows:
        root = ctx.root(player)
        if earlier := found.get(root):
            found[root] = Presence(root, earlier.plays + plays, earlier.evenings | evenings)
        else:
            found[root] = Presence(root, plays, evenings)
    found.pop(ANONYMOUS, None)
    return list(found.values())


def _regulars(ctx: Context, present: list[Presence], scope: Scope) -> list[Regular]:
    shown = [presence for presence in present if presence.player not in scope.hidden]
    shown.sort(key=lambda presence: (-len(presence.evenings), -presence.plays, presence.player))
    return [
        Regular(roster.name_for(ctx, presence.player), len(presence.evenings), presence.plays)
        for presence in shown[:LISTED]
    ]


def _most_wins(ctx: Context, forms: list[Form], scope: Scope) -> list[Winner]:
    wins, games = Counter[PlayerId](), Counter[PlayerId]()
    for form in forms:
        wins[form.player] += form.wins
        games[form.player] += form.games
    winners = [player for player in wins if wins[player] and player not in scope.hidden]
    winners.sort(key=lambda player: (-wins[player], games[player], player))
    return [
        Winner(roster.name_for(ctx, player), wins[player], games[player])
        for player in winners[:LISTED]
    ]


def _sets(ctx: Context, sums: Sums, player: PlayerId) -> list[SetsAndPoints]:
    scored = ctx.store.matches(sums.scored_matches()).values()
    return sets.of(ctx, player, (game for match in scored for game in match.each_game()))


def _above_expectation(forms: list[Form]) -> list[Form]:
    above = [form for form in forms if round(form.scored - form.expected, 1) > 0]
    return sorted(above, key=lambda form: form.expected - form.scored)[:LISTED]


def _performers(ctx: Context, forms: list[Form]) -> list[Performer]:
    return [Performer(roster.name_for(ctx, form.player), form) for form in forms]


def _climber(ctx: Context, forms: list[Form]) -> Performer | None:
    best = max(forms, key=lambda form: form.change, default=None)
    return Performer(roster.name_for(ctx, best.player), best) if best and best.change > 0 else None


def _upset(ctx: Context, sums: Sums) -> Upset | None:
    found = sums.biggest_upset()
    if not found:
        return None
    number, game, expected = found
    match = ctx.need(Match, number).each_game()[game]
    result = named_results.named(match.sides, roster.people(ctx, match.players))
    return Upset(number, result, ctx.need(Ladder, match.ladder).name, expected)


def _high_score(ctx: Context, sums: Sums, ladder: Ladder) -> HighScore | None:
    for timed in (False, True):
        best = scores.best_on(ctx, ladder.id, timed) or scores.usual(timed)
        if found := sums.best_score(ladder.id, timed, best):
            break
    else:
        return None
    sides = (players for players, _ in found)
    holders = dict.fromkeys(
        " + ".join(roster.name_for(ctx, player) for player in side) for side in sides
    )
    return HighScore(ladder, points_text(found[0][1], timed), best, tuple(holders))

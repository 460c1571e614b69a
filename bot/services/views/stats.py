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
from bot.services.views import matches, periods, pick_records
from bot.services.views.activity import Activity, activity
from bot.services.views.periods import Period
from bot.services.views.pick_records import PickRecord
from bot.store.records import Ladder, Match, Player
from bot.store.stats import Form, Presence, Scope, Sums, hidden_players
from bot.text import points_text
from bot.values import replace

LISTED = 3  # games, players or scores in a line
DAWN = 5 * 3600  # when one evening gives way to the next, by the winter's clock
QUICK_PLAYS = 5000  # more would outlast the quick lane's budget
_FIRST_DAY = date(1, 1, 1)


class Regular(Struct, frozen=True):
    name: str
    evenings: int
    plays: int


class Performer(Struct, frozen=True):
    name: str
    form: Form


class Upset(Struct, frozen=True):
    match: MatchId
    result: matches.NamedSides
    ladder: str
    expected: float


class HighScore(Struct, frozen=True):
    ladder: Ladder
    points: str
    best: Best
    names: tuple[str, ...]  # of each side that has made it


class CoopTotals(Struct, frozen=True):
    won: int
    lost: int


class PickTable(Struct, frozen=True):
    ladder: LadderId
    player: PlayerId | None
    records: list[PickRecord]


class Stats(Struct, frozen=True):
    period: Period
    ladder: str | None
    player: str | None
    plays: int
    evenings: int
    all_evenings: int  # with those that the player missed
    undated: int
    games: int
    players: int
    most_played: list[tuple[str, int]]
    regulars: list[Regular]
    rated_on: str | None  # the ladder that the next two go by
    performers: list[Performer]  # furthest above their expected score
    climber: Performer | None
    upset: Upset | None
    high_scores: list[HighScore]
    coop: CoopTotals
    activity: Activity | None
    picks: PickTable | None


def stats(ctx: Context, when: str | None, which: str | None, who: roster.Who) -> Stats:
    """With no `who`, everyone's."""
    named = ladders.pick(ctx, which) if which else None
    game = named if named and named.is_game else None
    player = roster.find(ctx, who) if who else None
    period = periods.read(ctx, when, game.id if game else None)
    scope = _scope(ctx, period, game, player)
    sums, everyones = _sums(ctx, scope), _sums(ctx, replace(scope, player=None))
    if everyones.has_more_than(QUICK_PLAYS):
        ctx.take_time()

    rated, results = sums.rated_by_ladder(), Counter[str]()
    plays = Counter(rated)
    for ladder, result, number in sums.coop_by_ladder():
        plays[ladder] += number
        results[result] += number
    games = {ladder.id: ladder for ladder in ctx.store.with_ids(Ladder, plays)}
    favourites = sorted(games.values(), key=lambda it: (-plays[it.id], it.name))

    rated_on, apart = _rating_ladders(ctx, game, [games[ladder] for ladder in rated])
    found = sums.players_on(rated_on.id) if rated_on else []
    forms = [form for form, _ in found if form.player not in scope.hidden]
    found += [row for ladder in apart for row in sums.players_on(ladder)]
    present = _merged(ctx, [*(presence for _, presence in found), *sums.coop_players()])

    by_evening = sums.plays_by_evening()
    scores = (_high_score(ctx, sums, ladder) for ladder in favourites)
    return Stats(
        period=period,
        ladder=game.name if game else None,
        player=roster.name_of(ctx, player) if player else None,
        plays=plays.total(),
        evenings=len(by_evening),
        all_evenings=len(everyones.plays_by_evening() if player else by_evening),
        undated=plays.total() - sum(by_evening.values()),
        games=len(games),
        players=len(present),
        most_played=[(ladder.name, plays[ladder.id]) for ladder in favourites[:LISTED]],
        regulars=[] if player else _regulars(ctx, present, scope),
        rated_on=rated_on.name if rated_on else None,
        performers=_performers(ctx, forms if player else _above_expectation(forms)),
        climber=_climber(ctx, forms),
        upset=_upset(ctx, sums),
        high_scores=list(islice(filter(None, scores), LISTED)),
        coop=CoopTotals(results["won"], results["lost"]),
        activity=_activity(ctx, period, by_evening),
        picks=_picks(ctx, favourites[0].id, scope) if len(favourites) == 1 else None,
    )


def _scope(ctx: Context, period: Period, game: Ladder | None, player: Player | None) -> Scope:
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


def _sums(ctx: Context, scope: Scope) -> Sums:
    return Sums(ctx.snapshot.connection, ctx.snapshot.server_id, scope)


def _picks(ctx: Context, ladder: LadderId, scope: Scope) -> PickTable | None:
    records = pick_records.of(ctx, ladder, scope.player, (scope.start, scope.end))
    return PickTable(ladder, scope.player, records) if records else None


def _first_dawn(ctx: Context) -> int:
    """On `_FIRST_DAY`. One offset serves the whole year, since summer time moves it by an hour."""
    now = dates.local(ctx.now, ctx.zone)
    offset = (now.utcoffset() or timedelta()) - (now.dst() or timedelta())
    midnight = (_FIRST_DAY - date(1970, 1, 1)).days * DAY
    return midnight + DAWN - int(offset.total_seconds())


def _activity(ctx: Context, period: Period, by_evening: dict[int, int]) -> Activity | None:
    """The small hours of the first day end an earlier evening, but are drawn on that day."""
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
    """The ladder to judge players by, and those played whose matches it doesn't hold."""
    whole = None if game else overall.find(ctx)
    if whole:
        return whole, [ladder.id for ladder in played if not overall.includes(ladder)]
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
    shown = [it for it in present if it.player not in scope.hidden]
    shown.sort(key=lambda it: (-len(it.evenings), -it.plays, it.player))
    return [Regular(_name(ctx, it.player), len(it.evenings), it.plays) for it in shown[:LISTED]]


def _above_expectation(forms: list[Form]) -> list[Form]:
    above = [form for form in forms if round(form.scored - form.expected, 1) > 0]
    return sorted(above, key=lambda form: form.expected - form.scored)[:LISTED]


def _performers(ctx: Context, forms: list[Form]) -> list[Performer]:
    return [Performer(_name(ctx, form.player), form) for form in forms]


def _climber(ctx: Context, forms: list[Form]) -> Performer | None:
    best = max(forms, key=lambda form: form.change, default=None)
    return Performer(_name(ctx, best.player), best) if best and best.change > 0 else None


def _upset(ctx: Context, sums: Sums) -> Upset | None:
    if not (found := sums.biggest_upset()):
        return None
    number, game, expected = found
    match = ctx.need(Match, number).each_game()[game]
    result = matches.named(match.sides, roster.people(ctx, match.players))
    return Upset(number, result, ctx.need(Ladder, match.ladder).name, expected)


def _high_score(ctx: Context, sums: Sums, ladder: Ladder) -> HighScore | None:
    for timed in (False, True):
        best = scores.best_on(ctx, ladder.id, timed) or scores.usual(timed)
        if found := sums.best_score(ladder.id, timed, best):
            break
    else:
        return None
    sides = (players for players, _ in found)
    holders = dict.fromkeys(" + ".join(_name(ctx, player) for player in side) for side in sides)
    return HighScore(ladder, points_text(found[0][1], timed), best, tuple(holders))


def _name(ctx: Context, player: PlayerId) -> str:
    return roster.people(ctx, [player])[player].name

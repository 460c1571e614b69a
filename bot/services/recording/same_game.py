"""Asking whether a result, typed or tapped, is one that is already recorded."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product

from msgspec import Struct

from bot.ids import MatchId
from bot.rating.model import ANONYMOUS, DAY, Side, Sides, canonical
from bot.services.core import dates, questions
from bot.services.core.context import Answer, Context
from bot.services.people import rooted, roster
from bot.services.recording import states, trust
from bot.store.records import Ladder, Match, Result

_TAP_WINDOW = 600  # A tap names its game, so it is compared with reports of just these seconds.
_TOO_QUICK = 60  # Nobody has played an arranged game again within so many seconds.
_MAX_ID_VARIANTS = 256


class SameGame(questions.Question, frozen=True):
    number: MatchId
    reporter: str
    seconds_ago: int
    tally: tuple[int, int] | None  # The games that each side won, if it is a finished series.
    ladder: str
    is_in_open_series: bool


class Repeated(Struct, frozen=True):
    """The outcome of a report that was of a match already recorded, and so added none."""

    number: MatchId
    ladder: str
    is_confirmed: bool  # This second report confirmed the match.
    has_new_picks: bool = False


def ask_about_tap(ctx: Context, result: Sides) -> Repeated | None:
    """Ask whether a tapped result was recorded in the last minutes. Return None if it is new."""
    return _ask_if_same(ctx, _reports_of(ctx, [result]), ctx.now - _TAP_WINDOW)


def with_same_result(ctx: Context, results: Sequence[Sides], at: int) -> list[Match]:
    """List the reports that have one of these results, those of the day of `at` first."""
    day = _day_of(ctx, at)
    return sorted(_reports_of(ctx, results, day), key=lambda match: match.at not in day)


def ask_about_report(
    ctx: Context, alike: list[Match], at: int, as_series: Result | None
) -> Repeated | None:
    """Ask whether a typed result is one of these matches. Return None if it is new.

    A match is asked about if it was reported in the last day, or played on the day of `at`.
    """
    return _ask_if_same(ctx, alike, ctx.now - DAY, _day_of(ctx, at), as_series)


def _day_of(ctx: Context, at: int) -> range:
    day = dates.local(at, ctx.zone).date()
    return range(dates.start_of(day, ctx.zone), dates.end_of(day, ctx.zone) + 1)


def _ask_if_same(
    ctx: Context,
    alike: list[Match],
    since: int,
    played_day: range = range(0),
    as_series: Result | None = None,
) -> Repeated | None:
    """Ask the question, or act on its answer. A repeat drops what is staged, and may confirm."""
    same = questions.given(ctx, "same-game")
    if same:
        match = states.find_match(ctx, MatchId(same.id))
        # A match that was undone since the question is replaced by this report.
        if match.status != "void" or match.was_ruled_on:
            ctx.discard()
            return _repeated(ctx, match, _confirm_if_awaited(ctx, match, as_series))
    for match in alike:
        if match.interaction and match.interaction == ctx.actor.interaction:
            ctx.discard()  # Discord delivered it twice.
            return _repeated(ctx, match, is_confirmed=False)
    for match in alike:
        is_recent = match.reported_at >= since or match.at in played_day
        if match.status != "void" and _may_be_the_same(ctx, match, is_recent):
            questions.ask(ctx, _question(ctx, match))
            break
    return None


def _repeated(ctx: Context, match: Match, is_confirmed: bool) -> Repeated:
    return Repeated(match.number, ctx.need(Ladder, match.ladder).name, is_confirmed)


def _may_be_the_same(ctx: Context, match: Match, is_recent: bool) -> bool:
    """Return whether the member may be telling of a match that has the same result.

    A member knows their own reports, so one of those is asked about only if it is an arranged game
    of the last minute. A report that waits for their word may be meant at any age, and any other
    only while it is recent.
    """
    me, age = roster.author(ctx), ctx.now - match.reported_at
    same_fixture = ctx.store.matches_of_fixture(match.fixture) if match.fixture else []
    if any(other.number > match.number and other.reporter == me for other in same_fixture):
        return False  # They have since reported a later game of that fixture.
    if match.reporter == me:
        return match.fixture is not None and age <= _TOO_QUICK
    if states.state(ctx, match) == "pending" and roster.is_among(ctx, trust.confirmers(ctx, match)):
        return True
    return is_recent


def _question(ctx: Context, match: Match) -> SameGame:
    is_under_way = states.is_under_way(ctx, match)
    other_game = "next-game" if is_under_way else "rematch"
    is_whole_series = bool(match.games) and not is_under_way
    return SameGame(
        offered=[Answer("same-game", match.number), Answer(other_game, match.number)],
        number=match.number,
        reporter=roster.name_for(ctx, match.reporter or ANONYMOUS),
        seconds_ago=ctx.now - match.reported_at,
        tally=match.result.tally if is_whole_series else None,
        ladder=ctx.need(Ladder, match.ladder).name,
        is_in_open_series=is_under_way,
    )


def _confirm_if_awaited(ctx: Context, match: Match, as_series: Result | None) -> bool:
    """Confirm a match that was reported again. For a series, that takes all its games."""
    if match.games and (as_series is None or _games(ctx, as_series) != _games(ctx, match.result)):
        return False
    if states.state(ctx, match) != "pending" or not trust.may_confirm(ctx, match):
        return False
    trust.mark_confirmed(ctx, match)
    return True


def _games(ctx: Context, result: Result) -> Counter[Sides]:
    return Counter(rooted.result(ctx, game.sides) for game in result.games)


def _reports_of(ctx: Context, results: Sequence[Sides], day: range = range(0)) -> list[Match]:
    """List the reports of these results from the last 48 hours or that day, latest first.

    A series that is under way is compared by its last game, and not by who leads it.
    """
    variants = {variant for sides in set(results) for variant in _under_every_id(ctx, sides)}
    asked = (ctx.now - states.SETTLING_TIME, day, roster.author(ctx), ctx.actor.interaction)
    found = [match for sides in variants for match in ctx.store.reported_as(sides, *asked)]
    found = [match for match in found if not (match.games and states.is_under_way(ctx, match))]
    someone = ctx.root(results[0][0].players[0])
    for fixture in ctx.store.open_fixtures_of(roster.aliases(ctx, someone)):
        for match in ctx.store.matches_of_fixture(fixture.id):
            if match.games and match.games[-1].sides in variants:
                found.append(match)
    return sorted(found, key=lambda match: (match.reported_at, match.number), reverse=True)


def _under_every_id(ctx: Context, sides: Sides) -> Iterator[Sides]:
    """Yield the same result under each of the ids that its merged players have."""
    players = [player for side in sides for player in side.players]
    ids_by_seat = [sorted(roster.aliases(ctx, ctx.root(player))) for player in players]
    yield sides
    for choice in islice(product(*ids_by_seat), _MAX_ID_VARIANTS):
        ids = iter(choice)
        yield canonical([Side(side.place, tuple(islice(ids, len(side.players)))) for side in sides])

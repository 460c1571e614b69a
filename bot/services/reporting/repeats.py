"""Finding the recorded match that a report may repeat. `recording/same_game.py` asks about it."""

from bot.services.core import questions
from bot.services.core.context import Context
from bot.services.people import rooted
from bot.services.play import fixtures
from bot.services.recording import picking, same_game, scores
from bot.services.recording.same_game import Repeated
from bot.services.reporting.reported import Reported
from bot.services.reporting.which_game import ANY_FRIENDLY, FRIENDLY
from bot.store.records import Fixture, Match
from bot.values import replace


def ask_if_recorded(ctx: Context, reported: Reported) -> Repeated | None:
    """Ask whether a report repeats a match. Return None if it is new.

    A report that reads as the whole of an open series doesn't repeat that series' first games.
    """
    alike = [
        match for match in _alike(ctx, reported) if not _may_begin_the_series(ctx, reported, match)
    ]
    return _ask(ctx, reported, alike)


def ask_if_in_open_series(ctx: Context, reported: Reported) -> Repeated | None:
    """Ask about the matches that `ask_if_recorded` passed over as the start of a whole series.

    That is needed once an answer has shown that the report isn't the whole of that series.
    """
    if not questions.given(ctx, "one-game", "more-games", FRIENDLY, ANY_FRIENDLY):
        return None
    return _ask(ctx, reported, _alike(ctx, reported))


def _ask(ctx: Context, reported: Reported, alike: list[Match]) -> Repeated | None:
    repeated = same_game.ask_about_report(ctx, alike, reported.details.at, reported.as_series())
    if repeated and reported.picks:
        has_new_picks = picking.fill(ctx, repeated.number, reported.picks)
        return replace(repeated, has_new_picks=has_new_picks)
    return repeated


def _alike(ctx: Context, reported: Reported) -> list[Match]:
    """List the recent reports that have the same result."""
    found = []
    for match in same_game.with_same_result(ctx, reported.possible_orders(), reported.details.at):
        if match.coop == reported.coop and _has_same_order(ctx, reported, match):
            found.append(match)
    return found


def _has_same_order(ctx: Context, reported: Reported, match: Match) -> bool:
    """Return whether a report's scores give a match's order, by the score that wins there."""
    if not reported.scores:
        return True
    which_wins = (
        reported.best
        or scores.best_in(ctx, match)
        or scores.best_on(ctx, match.ladder, reported.is_timed)
        or scores.usual(reported.is_timed)
    )
    order, _ = scores.ranked(reported.sides, reported.scores, which_wins)
    return rooted.result(ctx, order) == rooted.result(ctx, match.played[-1].sides)


def _may_begin_the_series(ctx: Context, reported: Reported, match: Match) -> bool:
    """Return whether a match may be the first games of the series that a report gives."""
    as_series = reported.as_series()
    fixture = ctx.need(Fixture, match.fixture) if match.fixture else None
    if as_series is None or fixture is None or fixture.state != "open":
        return False
    return fixtures.progress(ctx, fixture).games < len(as_series.played) <= fixture.best_of

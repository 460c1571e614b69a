"""What a fixture's card shows."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec import Struct

from bot.ids import MatchId, PlayerId
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.play import fixtures, kinds, results
from bot.services.recording import states
from bot.services.recording.finishing import Order
from bot.services.recording.series import report_of
from bot.services.views import series
from bot.services.views.predicting import odds
from bot.services.views.series import SeriesView
from bot.store.records import Fixture, Ladder, Match
from bot.text import listing


class FixtureView(Struct, frozen=True):
    fixture: Fixture
    caption: str
    remark: str | None
    ladder: str
    order: Order  # whose entrants are the sides' names
    games_before: int
    played: SeriesView | None
    expected: float | None  # the first side's, where two have yet to play
    taken_back: list[MatchId]  # its latest matches, if they are void
    draw_settles: bool
    tapper: str | None
    called_off_by: str | None


def view(ctx: Context, number: int) -> FixtureView:
    fixture = fixtures.find(ctx, number)
    played = ctx.store.matches_of_fixture(number)
    progress, order = fixtures.progress(ctx, fixture, played), results.order_of(ctx, fixture)
    shown = None
    if progress.games and fixture.best_of > 1:
        shown = series.of_games(ctx, played, progress)
    elif progress.games:  # the last report: before it, there can only be draws that settled nothing
        latest = report_of(progress.games[-1])
        shown = series.of_games(ctx, [game for game in played if report_of(game) == latest])
    voided = takewhile(lambda game: game.status == "void", reversed(played))
    return FixtureView(
        fixture=fixture,
        caption=kinds.caption(ctx, fixture),
        remark=_remark(ctx, fixture, order.entrants, played),
        ladder=ctx.need(Ladder, fixture.ladder).name,
        order=order,
        games_before=len(progress.games),
        played=shown,
        expected=_expected(ctx, fixture),
        taken_back=[game.number for game in voided][: fixture.best_of][::-1],
        draw_settles=kinds.draw_settles(ctx, fixture),
        tapper=_name(ctx, fixture.tapper),
        called_off_by=_name(ctx, fixture.called_off_by),
    )


def _name(ctx: Context, player: PlayerId | None) -> str | None:
    return roster.people(ctx, [player])[player].name if player else None


def _expected(ctx: Context, fixture: Fixture) -> float | None:
    if fixture.state != "open" or len(fixture.sides) != 2:
        return None
    return odds.expected_score(ctx, fixture.ladder, *fixture.sides)


def _remark(
    ctx: Context, fixture: Fixture, sides: Sequence[str], played: list[Match]
) -> str | None:
    """A line while it is open, or the reason why a tournament's game is off."""
    if (tournament := kinds.tournament_of(ctx, fixture)) is None:
        is_swapped = fixture.swapped_by and fixture.state == "open"
        return f"{_name(ctx, fixture.swapped_by)} swapped a player." if is_swapped else None
    pairing = kinds.pairing_of(ctx, fixture)
    if pairing.forfeited:
        return (
            f"Forfeited by {listing([sides[seed != pairing.first] for seed in pairing.forfeited])}."
        )
    if tournament.is_stopped:
        return "Called off, as the tournament was stopped."
    if fixture.state == "off":
        return "Called off, as a result that led to it was changed or disputed."
    if played and states.state(ctx, played[-1]) == "expired":
        return f"Match {played[-1].number} expired unconfirmed. Give its result again."
    return None if tournament.is_bracket else f"To go first, or play White: {sides[0]}"

"""What a fixture's card shows."""

from collections.abc import Sequence

from msgspec import Struct

from bot.ids import MatchId, PlayerId
from bot.rating.model import WinDrawLoss
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.play import fixtures, kinds, results
from bot.services.recording import states
from bot.services.recording.finishing import Order
from bot.services.recording.series import SeriesTally
from bot.services.views import matches, named_results
from bot.services.views.matches import MatchView
from bot.services.views.named_results import NamedSides
from bot.services.views.predicting import odds
from bot.store.records import Fixture, Ladder, Match, Note
from bot.text import listing


class FixtureView(Struct, frozen=True):
    fixture: Fixture
    caption: str
    remark: str | None
    ladder: str
    order: Order  # Its entrants are the sides' names.
    games_before: int
    played: MatchView | None  # Its latest match.
    earlier: list[MatchId]  # Those before that, such as a draw that was played again.
    standing: NamedSides | None  # How a series stands, once it has begun.
    expected: float | None  # This is the first side's, where two sides have yet to play.
    voided: MatchId | None  # Its latest match, if that is void.
    taken_back_by: str | None  # Who has just taken a game back.
    draw_settles: bool
    tapper: str | None
    called_off_by: str | None


def view(ctx: Context, number: int) -> FixtureView:
    fixture = fixtures.find(ctx, number)
    played = ctx.store.matches_of_fixture(number)
    progress, order = fixtures.progress(ctx, fixture, played), results.order_of(ctx, fixture)
    numbers = [match.number for match in progress.matches]
    return FixtureView(
        fixture=fixture,
        caption=kinds.caption(ctx, fixture),
        remark=_remark(ctx, fixture, order.entrants, played),
        ladder=ctx.need(Ladder, fixture.ladder).name,
        order=order,
        games_before=progress.games,
        played=matches.view(ctx, numbers[-1]) if numbers else None,
        earlier=numbers[:-1],
        standing=_standing(ctx, progress) if progress.games and fixture.best_of > 1 else None,
        expected=_expected(ctx, fixture),
        voided=played[-1].number if played and played[-1].status == "void" else None,
        taken_back_by=_name(ctx, _who_took_back(ctx, played[-1])) if played else None,
        draw_settles=kinds.draw_settles(ctx, fixture),
        tapper=_name(ctx, fixture.tapper),
        called_off_by=_name(ctx, fixture.called_off_by),
    )


def _standing(ctx: Context, progress: SeriesTally) -> NamedSides:
    outcomes: dict[int | None, WinDrawLoss] = {0: "win", 1: "loss", None: "draw"}
    team, opponents = progress.sides
    people = roster.people(ctx, [*team, *opponents])
    games = [outcomes[winner] for winner in progress.winners]
    return named_results.named_series(
        team, opponents, games, people, is_under_way=not progress.is_decided
    )


def _who_took_back(ctx: Context, match: Match) -> PlayerId | None:
    """Return who took back a game of this match, unless another game has been added since."""
    notes = [note for note in ctx.all(Note, match.number) if note.action == "taken-back"]
    return notes[-1].author if notes and notes[-1].seq > match.seq else None


def _name(ctx: Context, player: PlayerId | None) -> str | None:
    return roster.name_for(ctx, player) if player else None


def _expected(ctx: Context, fixture: Fixture) -> float | None:
    if fixture.state != "open" or len(fixture.sides) != 2:
        return None
    return odds.expected_score(ctx, fixture.ladder, *fixture.sides)


def _remark(
    ctx: Context, fixture: Fixture, sides: Sequence[str], played: list[Match]
) -> str | None:
    """Return the note under a game's card, such as who goes first or why it was called off."""
    tournament = kinds.tournament_of(ctx, fixture)
    if tournament is None:
        is_swapped = fixture.swapped_by and fixture.state == "open"
        return f"{_name(ctx, fixture.swapped_by)} swapped a player." if is_swapped else None
    pairing = kinds.pairing_of(ctx, fixture)
    if pairing.forfeited:
        absent = [sides[0] if seed == pairing.first else sides[1] for seed in pairing.forfeited]
        return f"Forfeited by {listing(absent)}."
    if tournament.is_stopped:
        return "Called off, as the tournament was stopped."
    if fixture.state == "off":
        return "Called off, as a result that led to it was changed or disputed."
    if played and states.state(ctx, played[-1]) == "expired":
        return f"Match {played[-1].number} expired unconfirmed. Give its result again."
    if pairing.circumstance == "decider":
        return "Nobody is left to meet its winner, so this game decides the tournament."
    if pairing.circumstance == "postponed":
        return f"Postponed. It counts in full once played. To go first, or play White: {sides[0]}"
    return None if tournament.is_bracket else f"To go first, or play White: {sides[0]}"

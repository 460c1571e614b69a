"""Looking at one match, or at a series as a whole."""

from msgspec import Struct

from bot.ids import MatchId
from bot.services.core import paging
from bot.services.core.context import Context
from bot.services.recording import series, states
from bot.services.recording.series import Scoreline, SeriesTally
from bot.services.views import matches
from bot.services.views.matches import MatchView, SeatView
from bot.store.records import Match
from bot.values import replace

PAGE_SIZE = 10
_MOST_SHOWN = 2 * series.MAX_GAMES
_MOST_PRESSING = ("disputed", "pending", "counted", "expired", "void")


class SeriesView(Struct, frozen=True):
    games: list[MatchView]  # less any that were undone and played again
    scored: list[MatchView]  # those in the score: the others were voided or edited out of it
    scoreline: Scoreline | None  # None for a lone match
    moves: list[SeatView]  # each player's, over the scored games that count

    @property
    def lead(self) -> MatchView:
        """The latest game in the most pressing state."""
        return min(
            reversed(self.games), key=lambda it: (_MOST_PRESSING.index(it.state), it.match.is_final)
        )


class Waiting(Struct, frozen=True):
    views: list[SeriesView]
    page: int
    pages: int


def view(ctx: Context, number: MatchId) -> SeriesView:
    return of_games(ctx, series.games(ctx, states.find_match(ctx, number)))


def of_report(ctx: Context, number: MatchId) -> SeriesView:
    return of_games(ctx, series.reported_with(ctx, states.find_match(ctx, number)))


def of_games(ctx: Context, played: list[Match], tally: SeriesTally | None = None) -> SeriesView:
    kept = [game for game in played if game.status != "void" or game.is_final] or played
    games = [matches.view(ctx, game.number) for game in kept[-_MOST_SHOWN:]]
    if (tally := tally or series.tally_of(ctx, kept)) is None:
        return SeriesView(games, games, None, [])
    scored = [game for game in games if game.match in tally.games]
    return SeriesView(games, scored, series.scoreline(ctx, tally), _moves(scored))


def waiting(ctx: Context, page: int = 0) -> Waiting:
    reports = {series.first_of(match): match.number for match in states.waiting(ctx)}
    page, pages = paging.turn_to(page, len(reports), PAGE_SIZE)
    shown = list(reports.values())[page * PAGE_SIZE :][:PAGE_SIZE]
    return Waiting([view(ctx, number) for number in shown], page, pages)


def _moves(games: list[MatchView]) -> list[SeatView]:
    """Whoever gained most comes first."""
    moves: dict[int, SeatView] = {}
    for seat in (seat for game in games for side in game.sides for seat in side.seats):
        if seat.step is None:
            continue
        so_far = moves.get(seat.player.id)
        if so_far and so_far.step:
            promotions = seat.promoted_to
            if seat.step.rating >= so_far.step.rating:
                promotions = (*so_far.promoted_to, *promotions)
            step = replace(seat.step, before=so_far.step.before)
            change = seat.overall_change
            if change is not None:
                change += so_far.overall_change or 0.0
            moves[seat.player.id] = replace(
                seat, step=step, previous_rank=None, promoted_to=promotions, overall_change=change
            )
        else:
            moves[seat.player.id] = seat
    return sorted(moves.values(), key=lambda it: it.step.before - it.step.rating if it.step else 0)

"""Looking at a report as a whole: one match, or all the games of its series."""

from collections import Counter

from msgspec import Struct

from bot.ids import MatchId
from bot.services.core import paging
from bot.services.core.context import Context
from bot.services.recording import series, states
from bot.services.recording.series import Tally
from bot.services.views import matches
from bot.services.views.matches import MatchView, SeatView
from bot.store.records import Match
from bot.values import replace

PAGE_SIZE = 10
_MOST_PRESSING = ("disputed", "pending", "counted", "expired", "void")
_FIRST_TO_SETTLE = ("pending", "disputed", "expired", "counted", "void")


class SeriesView(Struct, frozen=True):
    games: list[MatchView]
    lead: MatchView  # the game whose state and buttons stand for all
    scored: list[MatchView]  # those in the tally: the others were voided or edited out of it
    tally: Tally | None  # None for a lone match
    moves: list[SeatView]  # each player's, over the scored games that count


class Waiting(Struct, frozen=True):
    views: list[SeriesView]
    page: int
    pages: int


def view(ctx: Context, number: MatchId) -> SeriesView:
    reported = series.games(ctx, states.find_match(ctx, number))
    games = [matches.view(ctx, game.number) for game in reported]
    lead = min(games, key=lambda game: (_MOST_PRESSING.index(game.state), game.match.is_final))
    if len(games) == 1:
        return SeriesView(games, lead, games, None, [])
    standing = [game for game in games if game.state not in ("void", "expired")]
    scored = _of_one_meeting(ctx, standing or games)
    tally = series.tally(ctx, [game.match for game in scored])
    return SeriesView(games, lead, scored, tally, _moves(scored))


def of_games(ctx: Context, played: list[Match]) -> SeriesView:
    """Games that were reported one by one. The latest leads, unless another still waits."""
    games = [matches.view(ctx, game.number) for game in played]
    lead = min(reversed(games), key=lambda game: _FIRST_TO_SETTLE.index(game.state))
    return SeriesView(games, lead, games, series.tally(ctx, played), _moves(games))


def waiting(ctx: Context, page: int = 0) -> Waiting:
    reports = {series.first_of(match): match.number for match in states.waiting(ctx)}
    page, pages = paging.turn_to(page, len(reports), PAGE_SIZE)
    shown = list(reports.values())[page * PAGE_SIZE :][:PAGE_SIZE]
    return Waiting([view(ctx, number) for number in shown], page, pages)


def _of_one_meeting(ctx: Context, games: list[MatchView]) -> list[MatchView]:
    """An edit can give a game other players, another ladder or another day."""
    meetings = [(it.match.ladder, it.match.at, series.teams(ctx, it.match)) for it in games]
    [(usual, _)] = Counter(meetings).most_common(1)
    return [game for game, meeting in zip(games, meetings, strict=True) if meeting == usual]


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

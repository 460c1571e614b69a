"""The wall: a ladder on a television, with the tournaments that are being played on it."""

import math
from typing import NamedTuple

from bot.charts.plots import plot
from bot.ids import OVERALL, LadderId
from bot.pairing.tiebreaks import Rank
from bot.services.play.tournaments import listing, views
from bot.services.play.tournaments.state import Encounter
from bot.services.play.tournaments.views import TournamentView
from bot.services.views import leaders, logbook, standings
from bot.web.ladder_pages import CURVES
from bot.web.visits import Visit
from bot.wording.play import tournaments

_LADDER_ROWS = 10
_LATEST_RESULTS = 4
_ROWS_TO_A_SLIDE = 16
_WINNER_STAYS = 6 * 3600  # seconds
_RELOAD = 5  # seconds
_SECONDS_A_SLIDE = 10  # The stylesheet has the same figure.


class Slide(NamedTuple):
    """As much of one tournament as fits the screen. Several slides take turns."""

    view: TournamentView
    games: list[Encounter]
    ranks: list[Rank]


def page(visit: Visit, ladder: LadderId) -> str:
    ctx = visit.ctx
    board = standings.leaderboard(ctx, visit.require_ladder(ladder).id, page_size=_LADDER_ROWS)
    slides = []
    for tournament in listing.current(ctx, ended_since=ctx.now - _WINNER_STAYS):
        if ladder in (OVERALL, tournament.ladder):
            slides += _slides_of(views.view(ctx, tournament.id))
    return visit.show(
        "wall.html",
        board=board,
        slides=slides,
        # The page reloads just before the last slide would give way.
        reload=len(slides) * _SECONDS_A_SLIDE - 1 if len(slides) > 1 else _RELOAD,
        words=tournaments,
        plot=None if slides else plot(leaders.curves(ctx, ladder, board.rows[:CURVES])),
        latest=logbook.latest(ctx, ladder, _LATEST_RESULTS),
    )


def _slides_of(view: TournamentView) -> list[Slide]:
    """Split a tournament's games and ranks into slides. The shorter list starts over."""
    games = _round_in_play(view)
    ranks = view.ranks
    if view.bracket:
        ranks = [] if view.tournament.is_open else ranks[:_ROWS_TO_A_SLIDE]
    game_pages = max(1, math.ceil(len(games) / _ROWS_TO_A_SLIDE))
    rank_pages = max(1, math.ceil(len(ranks) / _ROWS_TO_A_SLIDE))
    slides = []
    for number in range(max(game_pages, rank_pages)):
        first_game = number % game_pages * _ROWS_TO_A_SLIDE
        first_rank = number % rank_pages * _ROWS_TO_A_SLIDE
        shown_games = games[first_game : first_game + _ROWS_TO_A_SLIDE]
        shown_ranks = ranks[first_rank : first_rank + _ROWS_TO_A_SLIDE]
        slides.append(Slide(view, shown_games, shown_ranks))
    return slides


def _round_in_play(view: TournamentView) -> list[Encounter]:
    """Return the whole of the current round, results included, and then any postponed games."""
    open_stages = {game.pairing.stage for game in view.left}
    is_swiss = view.tournament.format == "swiss"
    if not open_stages or is_swiss:
        stages = {game.pairing.stage for game in view.games[-1:]}
    elif view.bracket:
        stages = open_stages
    else:
        stages = {min(open_stages)}
    games = [game for game in view.games if game.pairing.stage in stages]
    if is_swiss:
        games += [game for game in view.left if game.pairing.stage not in stages]
    return games

"""A player's page on each of their ladders, and the older pages of their history there.

So that nothing is written twice, All games has their form, rivals and latest matches, and each game
in it has its own figures and whole history.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from bot.charts.plots import plot
from bot.ids import OVERALL, LadderId, PlayerId
from bot.rating.model import Standing
from bot.services.core.context import Context
from bot.services.people import publicity
from bot.services.views import coop_plays, overview, past_games, pick_records, profiles
from bot.services.views.coop_plays import CoopRow
from bot.services.views.past_games import EventRow, MatchRow
from bot.store.records import Player
from bot.text import day_text
from bot.web import links
from bot.web.visits import Visit, require
from bot.wording import histories, results

_ROWS_TO_A_PAGE = 50


def addresses(ctx: Context) -> Iterator[str]:
    earlier_ids = defaultdict(list)
    for alias, root in ctx.roots.items():
        earlier_ids[root].append(alias)
    for ladder, player in overview.careers(ctx):
        for page in range(_count_pages(ctx, player, ladder)):
            yield links.player(ladder, player, page)
        yield from (links.player(ladder, alias) for alias in earlier_ids[player])


def _count_pages(ctx: Context, player: PlayerId, ladder: LadderId) -> int:
    if ladder == OVERALL:
        return 1
    return past_games.history_pages(ctx, player, ladder, _ROWS_TO_A_PAGE)


def career(visit: Visit, ladder: LadderId, player: PlayerId, page: int = 0) -> str:
    """Render a page of a player's history on a ladder, or a redirect if they were merged."""
    ctx = visit.ctx
    this_ladder = visit.require_ladder(ladder)
    stored = ctx.get(Player, ctx.root(player))
    require(stored and not stored.hidden)
    history = past_games.history(ctx, player, ladder, page, _ROWS_TO_A_PAGE)
    require(history.rows)
    if ctx.root(player) != player:  # A guest's bookmark still works after they are linked.
        address = visit.player_link(history.player, this_ladder)
        return visit.show("moved.html", player=history.player, address=address)
    require(history.page == page)
    require(this_ladder.is_game or page == 0)

    holds_profile = not this_ladder.is_game or OVERALL not in overview.homes(ctx, this_ladder)
    board = visit.ranking(ladder)
    standing = ctx.snapshot.ratings(ladder).current([player]).get(player)
    rank = None
    if standing and board.includes(history.player, standing):
        rank = board.rank(standing)
    is_yet_to_play = standing is not None and not standing.games
    links_to_overall = not holds_profile and not is_yet_to_play

    profile = None
    rated_games = []
    unrated_games = []
    if holds_profile and page == 0:
        profile = profiles.profile(ctx, player, ladder, board)
        ratings = overview.ratings_of(ctx, player)
        rated_games = [
            (game, standing_there)
            for game, standing_there in ratings
            if game.is_game and game != this_ladder
        ]
        already_shown = [this_ladder, *(game for game, _ in ratings)]
        coop_games = coop_plays.games(ctx, coop_plays.of(ctx, player))
        unrated_games = [game for game in coop_games if game not in already_shown]

    return visit.show(
        "player.html",
        history=history,
        pages=history.pages if this_ladder.is_game else 1,
        rows=list(map(_history_line, history.rows)),
        overall=visit.overall if links_to_overall else None,
        standing=standing,
        rank=rank,
        ranked=board.size(),
        picks=[] if page else pick_records.of(ctx, ladder, player),
        profile=profile,
        plot=plot([profile.career.curve]) if profile and profile.career else None,
        games=rated_games,
        unrated=unrated_games,
        words=histories,
    )


class _HistoryLine(NamedTuple):
    mark: str
    tone: str  # the class that colours the mark
    match: str | None  # the match's address
    what: str
    details: str
    step: Standing | None
    place: str = ""  # This is given for a free-for-all, such as `2nd of 4`.


def _history_line(row: MatchRow | EventRow | CoopRow) -> _HistoryLine:
    if isinstance(row, EventRow):
        return _HistoryLine("•", "", None, *histories.event(row), row.step)
    if isinstance(row, CoopRow):
        match = row.match
        step = None
        place = ""
        mark, tone = ("W", "win") if match.coop == "won" else ("L", "loss")
    else:
        match = row.game.match
        step = row.game.step
        finish = row.game.finish
        mark = histories.mark(finish)
        tone = finish.outcome or ""
        place = f"{mark} of {finish.sides}" if finish.sides > 2 else ""
    score = publicity.score(results.typed_score(match)) or results.bare_scores(match)
    details = " · ".join(filter(None, [row.ladder, day_text(row.day), score]))
    address = links.match(match.number)
    what = results.in_brief(row.result)
    return _HistoryLine(mark, tone, address, what, details, step, place)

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
        for page in range(_pages(ctx, player, ladder)):
            yield links.player(ladder, player, page)
        yield from (links.player(ladder, alias) for alias in earlier_ids[player])


def _pages(ctx: Context, player: PlayerId, ladder: LadderId) -> int:
    return (
        1 if ladder == OVERALL else past_games.history_pages(ctx, player, ladder, _ROWS_TO_A_PAGE)
    )


def career(visit: Visit, ladder: LadderId, player: PlayerId, page: int = 0) -> str:
    ctx, here = visit.ctx, visit.ladder(ladder)
    stored = ctx.get(Player, ctx.root(player))
    require(stored and not stored.hidden)
    history = past_games.history(ctx, player, ladder, page, _ROWS_TO_A_PAGE)
    if history.rows and ctx.root(player) != player:  # A guest's bookmark outlasts their link.
        address = visit.player_link(history.player, here)
        return visit.show("moved.html", player=history.player, address=address)
    require(history.rows and history.page == page and (here.is_game or not page))
    is_front = not here.is_game or OVERALL not in overview.homes(ctx, here)
    board, standing = (
        visit.ranking(ladder),
        ctx.snapshot.ratings(ladder).current([player]).get(player),
    )
    profile = profiles.profile(ctx, player, ladder, board) if is_front and not page else None
    rated_on = overview.ratings_of(ctx, player) if profile else []
    unrated = coop_plays.games(ctx, coop_plays.of(ctx, player)) if profile else []
    return visit.show(
        "player.html",
        history=history,
        pages=history.pages if here.is_game else 1,
        rows=list(map(_line, history.rows)),
        overall=None if is_front or (standing and not standing.games) else visit.overall,
        standing=standing,
        rank=board.rank(standing)
        if standing and board.includes(history.player, standing)
        else None,
        ranked=board.size(),
        picks=[] if page else pick_records.of(ctx, ladder, player),
        profile=profile,
        plot=plot([profile.career.curve]) if profile and profile.career else None,
        games=[(game, there) for game, there in rated_on if game.is_game and game != here],
        unrated=[it for it in unrated if it != here and all(it != game for game, _ in rated_on)],
        words=histories,
    )


class _Line(NamedTuple):
    mark: str
    tone: str  # the class that colours the mark
    match: str | None  # its address
    what: str
    details: str
    step: Standing | None
    place: str = ""  # This is given for a free-for-all, such as `2nd of 4`.


def _line(row: MatchRow | EventRow | CoopRow) -> _Line:
    if isinstance(row, EventRow):
        return _Line("•", "", None, *histories.event(row), row.step)
    if isinstance(row, CoopRow):
        match, step, place = row.match, None, ""
        mark, tone = ("W", "win") if match.coop == "won" else ("L", "loss")
    else:
        match, step, finish = row.game.match, row.game.step, row.game.finish
        mark, tone = histories.mark(finish), finish.outcome or ""
        place = f"{mark} of {finish.sides}" if finish.sides > 2 else ""
    score = publicity.score(results.typed_score(match)) or results.bare_scores(match)
    details = " · ".join(filter(None, [row.ladder, day_text(row.day), score]))
    address, what = links.match(match.number), results.in_brief(row.result)
    return _Line(mark, tone, address, what, details, step, place)

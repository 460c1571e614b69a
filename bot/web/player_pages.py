"""A player's page, and the older pages of their history.

There is one for All games, and one for each game that it leaves out. A page for every game that
everyone has played would repeat the same matches, in many times the files.
"""

from collections.abc import Iterator
from typing import NamedTuple

from bot.charts.plots import plot
from bot.ids import LadderId, PlayerId
from bot.rating.model import Standing
from bot.services.core.context import Context
from bot.services.people import publicity
from bot.services.views import coop_plays, overview, past_games, profiles
from bot.services.views.coop_plays import CoopRow
from bot.services.views.past_games import EventRow, MatchRow
from bot.store.records import Player
from bot.text import day_text
from bot.web import links
from bot.web.visits import Visit, require
from bot.wording import histories, results

_ROWS_TO_A_PAGE = 50


def addresses(ctx: Context) -> Iterator[str]:
    for ladder, player in overview.careers(ctx):
        for page in range(past_games.history_pages(ctx, player, ladder, _ROWS_TO_A_PAGE)):
            yield links.player(ladder, player, page)


def career(visit: Visit, ladder: LadderId, player: PlayerId, page: int = 0) -> str:
    ctx = visit.ctx
    stored = ctx.get(Player, player)
    require(stored and not (stored.hidden or stored.merged_into))
    rated_on = overview.ratings_of(ctx, player)
    played = [it for it, _ in rated_on] + coop_plays.games(ctx, coop_plays.of(ctx, player))
    homes = {overview.widest(it, bool(visit.overall)) for it in played}
    require(ladder in homes)
    history = past_games.history(ctx, player, ladder, page, _ROWS_TO_A_PAGE)
    require(history.page == page)
    profile = None if page else profiles.profile(ctx, player, ladder, visit.ranking(ladder))
    return visit.show(
        "player.html",
        history=history,
        rows=map(_line, history.rows),
        elsewhere=[visit.ladder(other) for other in sorted(homes - {ladder})],
        profile=profile,
        is_rated=any(it.id == ladder for it, _ in rated_on),
        plot=plot([profile.career.curve]) if profile and profile.career else None,
        games=[(game, standing) for game, standing in rated_on if game.is_game],
        words=histories,
    )


class _Line(NamedTuple):
    mark: str
    tone: str  # the class that colours the mark
    match: str | None  # its address
    what: str
    details: str
    step: Standing | None


def _line(row: MatchRow | EventRow | CoopRow) -> _Line:
    if isinstance(row, EventRow):
        return _Line("•", "", None, *histories.event(row), row.step)
    if isinstance(row, CoopRow):
        match, step = row.match, None
        mark, tone = ("W", "win") if match.coop == "won" else ("L", "loss")
    else:
        match, step, finish = row.game.match, row.game.step, row.game.finish
        mark, tone = histories.mark(finish), finish.outcome or ""
    score = publicity.score(match.score) or results.bare_scores(match)
    details = " · ".join(filter(None, [row.ladder, day_text(row.day), score]))
    return _Line(mark, tone, links.match(match.number), results.headline(row.result), details, step)

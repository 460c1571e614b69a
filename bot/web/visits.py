"""One page being made: its template, and what every template can use."""

from collections.abc import Callable
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot import text
from bot.errors import NotFound
from bot.ids import LadderId
from bot.rating import overall as overall_rules
from bot.rating import systems
from bot.rating.model import PROVISIONAL_GAMES
from bot.services.core import overall
from bot.services.core.context import Context
from bot.services.ladders.podiums import MEDAL_GAMES
from bot.services.people import publicity
from bot.services.play.tournaments import listing
from bot.services.views import named_results
from bot.services.views.standings import Leaderboard
from bot.store.records import Ladder, Player
from bot.web import links
from bot.wording import arithmetic, picks, results, standings


class Visit:
    """The making of one page. Page functions and templates both read from it."""

    def __init__(
        self, ctx: Context, address: str, title: str, ranking: Callable[[LadderId], Leaderboard]
    ) -> None:
        self.ctx = ctx
        self.title = title
        self.ranking = ranking
        self.root = "../" * address.count("/")
        self.overall = overall.find(ctx)
        self.has_tournaments = listing.has_any(ctx)

    def require_ladder(self, number: LadderId) -> Ladder:
        """Return a ladder, or raise NotFound if it doesn't exist or was merged into another."""
        ladder = self.ctx.get(Ladder, number)
        if ladder is None or ladder.merged_into:
            raise NotFound("No such ladder.")
        return ladder

    def player_link(self, player: Player, ladder: Ladder) -> str:
        """Return the link to a player's page on a ladder.

        The page exists only if the player is rated or has played there, and isn't hidden.
        """
        return self.root + links.player(ladder.id, player.id)

    def show(self, template: str, **values: object) -> str:
        return _templates().get_template(template).render(values, visit=self, root=self.root)


def require(condition: object) -> None:
    """Raise NotFound unless the condition holds.

    Use cases turn to the nearest page, but a page must have only one address.
    """
    if not condition:
        raise NotFound("No such page.")


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("bot.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        whole=text.whole,
        signed=text.signed,
        percent=text.percent,
        ordinal=text.ordinal,
        count=text.count,
        listing=text.listing,
        day=text.day_text,
        rating=standings.rating,
        record=standings.record,
        head_to_head=standings.head_to_head,
        margin=standings.margin,
        badges=standings.badges,
        headline=results.headline,
        in_brief=results.in_brief,
        rules=systems.describe,
        score=lambda match: publicity.score(named_results.score_note(match)),
        going_in=arithmetic.going_in,
        working=arithmetic.working,
        method=arithmetic.method,
        best_pick=picks.answer,
        trend=_trend,
    )
    environment.globals.update(
        links=links,
        is_listed_last=overall_rules.is_listed_last,
        REGULAR_GAMES=overall_rules.REGULAR_GAMES,
        PROVISIONAL_GAMES=PROVISIONAL_GAMES,
        UNRATED_SEAT=arithmetic.UNRATED_SEAT,
        VERDICTS=picks.VERDICTS,
        MEDAL_GAMES=MEDAL_GAMES,
    )
    return environment


def _trend(change: float) -> str:
    """Return the CSS class that colours a change."""
    if round(change, 1) == 0:
        return "level"
    return "up" if change > 0 else "down"

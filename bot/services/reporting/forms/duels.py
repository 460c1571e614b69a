"""The short form on a member's menu, which reports a game against them in one more tap."""

from msgspec import Struct

from bot.ids import LadderId
from bot.rating.model import WinDrawLoss
from bot.services.core import drafts
from bot.services.core.context import Context, Member
from bot.services.ladders import ladders
from bot.services.people import lineups, roster
from bot.services.people.lineups import TypedSide
from bot.services.reporting import which_game
from bot.services.reporting.details import Details
from bot.services.reporting.forms import results, state
from bot.services.reporting.forms.results import Submitted
from bot.services.reporting.forms.state import FormView, ReportForm
from bot.services.reporting.reports import Duel
from bot.store.records import Ladder
from bot.values import replace


class DuelForm(drafts.Content, frozen=True, tag="duel-form"):
    opponent: Member
    details: Details
    latest_ladder: LadderId | None  # The two last played each other on it.


class DuelView(Struct, frozen=True):
    draft: int
    opponent: str
    ladder: Ladder | None  # With None, the report asks which game it was.
    ladders: list[Ladder]


def start(ctx: Context, opponent: Member) -> DuelView:
    ctx.require_unblocked()
    [both] = lineups.sides(ctx, [TypedSide(1, (ctx.member, opponent))], {})
    mine, theirs = (roster.aliases(ctx, ctx.root(player)) for player in both.players)
    latest = ctx.store.latest_together(mine, theirs)
    details = Details(shown_ladder=which_game.likeliest_ladder(ctx, latest))
    return _show(ctx, None, DuelForm(opponent, details, latest.ladder if latest else None))


def pick_ladder(ctx: Context, draft: int, ladder: LadderId) -> DuelView:
    form = drafts.load(ctx, draft, DuelForm)
    details = Details(ladders.resolve_for_report(ctx, ladder).name)
    return _show(ctx, draft, replace(form, details=details))


def report(ctx: Context, draft: int, outcome: WinDrawLoss) -> Submitted:
    form = drafts.load(ctx, draft, DuelForm)
    return results.submit(ctx, draft, Duel(form.details, outcome, form.opponent))


def expand(ctx: Context, draft: int) -> FormView:
    """Turn it into the whole form, which also takes scores, a series, picks and the date."""
    form = drafts.load(ctx, draft, DuelForm)
    whole = ReportForm(form.details, (ctx.member, form.opponent), taps=(), shows_extras=True)
    return state.save(ctx, draft, whole)


def _show(ctx: Context, draft: int | None, form: DuelForm) -> DuelView:
    ladder = state.ladder_for(ctx, form.details)
    ctx.discard()
    first = [ladders.resolve(ctx, form.latest_ladder)] if form.latest_ladder else []
    first += [ladder] if ladder else []
    offered = [game for game in ladders.on_offer(ctx, *first) if not game.archived]
    name = roster.display_name(form.opponent)
    return DuelView(drafts.save(ctx, form, draft), name, ladder, offered)

"""The ways into the report form, other than its own command."""

from bot.ids import LadderId
from bot.services.core import drafts, questions
from bot.services.core.context import Context
from bot.services.core.questions import Asked
from bot.services.ladders import ladders
from bot.services.people import lineups
from bot.services.reporting.details import Details
from bot.services.reporting.forms import state
from bot.services.reporting.forms.state import FormView, ReportForm
from bot.services.reporting.typed_reports import Cooperative, TypedReport
from bot.values import replace


def for_board(ctx: Context, ladder: LadderId | None) -> FormView | Asked:
    """Open the form from a button, for its board's ladder if that is a game."""
    return questions.submit(ctx, ReportForm(Details(ladders.game_name(ctx, ladder))))


def for_lineup(ctx: Context, draft: int) -> FormView:
    """Open the form in place of a typed report, with all that was understood of that."""
    report = drafts.load(ctx, draft, TypedReport)
    ctx.answers = report.answers
    form = ReportForm(report.details, is_coop=isinstance(report, Cooperative))
    people = []
    for typed in report.typed_lineups():
        people += lineups.recognised(ctx, typed)
        form = replace(form, namesakes=form.namesakes | typed.namesakes)
    form = replace(state.with_people(ctx, form, people), answers=report.answers)
    view = state.show(ctx, None, form)
    drafts.close(ctx, draft)
    return view

"""The ways into the report form, other than its own command."""

from bot.ids import LadderId
from bot.services.core import drafts, questions
from bot.services.core.context import Context
from bot.services.core.questions import Asked
from bot.services.ladders import ladders
from bot.services.reporting.details import Details
from bot.services.reporting.forms import state
from bot.services.reporting.forms.state import FormView, ReportForm
from bot.services.reporting.lineup_reports import LineupReport


def for_board(ctx: Context, ladder: LadderId | None) -> FormView | Asked:
    """Open the form from a button, for its board's ladder if that is a game."""
    return questions.submit(ctx, ReportForm(Details(ladders.game_name(ctx, ladder))))


def for_lineup(ctx: Context, draft: int) -> FormView:
    """Open the form in place of a report that raised a question, with all that was understood."""
    report = drafts.load(ctx, draft, LineupReport)
    ctx.answers = report.answers
    understood = report.understood(ctx)
    form = ReportForm(
        report.details,
        namesakes=understood.namesakes,
        games=understood.games,
        is_coop=understood.is_coop,
        answers=report.answers,
    )
    view = state.save(ctx, None, state.with_people(ctx, form, understood.people))
    drafts.close(ctx, draft)
    return view

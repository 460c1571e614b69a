"""Answering a typed report."""

from bot.services.recording.entering import Recorded
from bot.services.recording.twins import Repeated
from bot.services.reporting.reports import Report
from bot.services.views import matches as views
from bot.ui.kit import cards
from bot.ui.kit.call import Call
from bot.ui.kit.questions import Flow
from bot.ui.play import fixtures
from bot.ui.recording import matches


async def _show(call: Call, result: Recorded | Repeated) -> None:
    await call.end_steps(matches.outcome(result))
    if isinstance(result, Repeated):
        await cards.redraw_now(call)
        return
    view = await call.read(views.view, result.number)
    if view.match.fixture:
        await fixtures.show_typed(call, view.match.fixture, view)
    else:
        await matches.announce(call, view)


submit = Flow("report-answer", Report, _show)

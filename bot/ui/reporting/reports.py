"""Answering a report, typed or tapped."""

from bot.services.recording.entering import Recorded
from bot.services.recording.same_game import Repeated
from bot.services.reporting.reports import Report
from bot.ui.kit import cards
from bot.ui.kit.call import Call
from bot.ui.kit.questions import Flow
from bot.ui.kit.reply import notice
from bot.ui.play import fixtures
from bot.ui.recording import matches


async def _show(call: Call, result: Recorded | Repeated) -> None:
    """Answer with the match's card, or say that the game was already recorded."""
    if isinstance(result, Repeated):
        await call.step(notice(matches.outcome(result), private=True))
        return
    await call.end_steps(matches.outcome(result))
    if result.card:
        await fixtures.point_to(call, result.card, result.number)
    await cards.reply(call)


submit = Flow("report-answer", Report, _show)

"""Report a game, on a member's menu."""

from discord import ButtonStyle

from bot.errors import Outdated
from bot.ids import LadderId
from bot.rating.model import WinDrawLoss
from bot.services.core.context import Member
from bot.services.reporting.forms import duels
from bot.services.reporting.forms.duels import DuelView
from bot.ui.kit import actions
from bot.ui.kit.actions import action, button
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Reply, bold
from bot.ui.reporting import form_cards, report_form, reports

_OUTCOMES: dict[int, WinDrawLoss] = {1: "win", -1: "loss", 0: "draw"}


async def send(call: Call, opponent: Member) -> None:
    await call.send(_card(await call.write(duels.start, opponent)))


def _card(view: DuelView) -> Reply:
    draft = view.draft
    outcomes = [
        button("I won", report.id(draft, 1), ButtonStyle.primary),
        button("I lost", report.id(draft, -1), ButtonStyle.primary),
        button("Draw", report.id(draft, 0), ButtonStyle.primary),
        button("More…", expand.id(draft)),
    ]
    rows = [report_form.game_menu(pick_ladder.id(draft), view.ladders, view.ladder), outcomes]
    lines = [bold(f"How did your game against {view.opponent} end?")]
    return Reply(form_cards.title(view.ladder), lines, rows=rows, private=True)


@action("duel-ladder")
async def pick_ladder(call: Call, draft: int) -> None:
    ladder = LadderId(actions.number(call))
    await call.update(_card(await call.write(duels.pick_ladder, draft, ladder)))


@action("duel-report")
async def report(call: Call, draft: int, outcome: int) -> None:
    if outcome not in _OUTCOMES:
        raise Outdated("That button no longer works. Open the menu again.")
    await reports.submit.show(call, await call.write(duels.report, draft, _OUTCOMES[outcome]))


@action("duel-more")
async def expand(call: Call, draft: int) -> None:
    await call.update(report_form.card(await call.write(duels.expand, draft)))

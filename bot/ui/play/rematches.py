"""The Again button on a result."""

from bot.ids import MatchId
from bot.services.core.context import Context
from bot.services.play import rematches
from bot.store.records import Match
from bot.ui.kit import cards
from bot.ui.kit.actions import action, button
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Control
from bot.ui.play import fixtures
from bot.ui.recording import matches


def _buttons(ctx: Context, match: Match) -> list[Control]:
    return [button("Again", again.id(match.number))] if rematches.is_offered(ctx, match) else []


matches.FOLLOW_UPS.append(_buttons)


@action("again")
async def again(call: Call, match: MatchId) -> None:
    rematch = await call.write(rematches.again, match)
    await cards.move(call, fixtures.topic(rematch.fixture), ping_users=rematch.others)

"""A ladder's tiers, as anyone may see them."""

from bot.ids import LadderId
from bot.services.ladders import tiers
from bot.services.ladders.tiers import TierList
from bot.store.records import Tier
from bot.ui.kit.actions import action
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Reply, bold


def card(found: TierList) -> Reply:
    lines = [_line(tier) for tier in found.tiers]
    empty = ["None yet. `/tier preset` adds a ready set, and `/tier set` one of your own."]
    return Reply(f"Tiers · {found.ladder}", lines or empty, private=True)


def _line(tier: Tier) -> str:
    parts = [f"{bold(tier.name)} from {tier.threshold}"]
    if tier.permanent:
        parts.append("a title, kept for good")
    if tier.role:
        parts.append(f"<@&{tier.role}>")
    return " · ".join(parts)


@action("board-tiers")
async def show(call: Call, ladder: LadderId) -> None:
    await call.send(card(await call.read(tiers.overview, ladder)))

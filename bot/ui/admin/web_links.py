"""`/board web`: the link to the live pages, and the previews of changing it."""

from dataclasses import replace

from discord import ButtonStyle

from bot.errors import Refusal
from bot.services.admin import web_links
from bot.services.admin.web_links import Publish, Withdraw
from bot.services.ladders.previews import Preview, propose
from bot.ui.kit.actions import action, button
from bot.ui.kit.call import Call
from bot.ui.kit.reply import GREEN, Reply
from bot.ui.ladders import previews
from bot.wording import summaries
from bot.wording.web_links import NOT_SET_UP


async def show(call: Call) -> None:
    key = await call.read(web_links.current_key)
    base = _base_url(call)
    if key:
        await call.send(_link_card("The ratings are on the web", base, key))
    else:
        await call.send(_preview_card(await call.write(propose, Publish())))


def _base_url(call: Call) -> str:
    if call.host.web_url is None:
        raise Refusal(NOT_SET_UP)
    return call.host.web_url


def _link_card(title: str, base: str, key: str) -> Reply:
    lines = [
        f"<{base}/{key}/>",
        "",
        "Anyone who has this link can read the pages. For a television, open it and choose "
        "**Wall**.",
    ]
    row = [button("Renew", renew.id()), button("Switch off", switch_off.id(), ButtonStyle.danger)]
    return Reply(title, lines, colour=GREEN, rows=[row], private=True)


def _preview_card(preview: Preview) -> Reply:
    card = replace(previews.card(preview), lines=previews.summary_lines(preview))
    if preview.applied:
        return card
    return replace(card, rows=[previews.choices(preview.draft, apply)])


@action("web-renew")
async def renew(call: Call) -> None:
    await call.update(_preview_card(await call.write(propose, Publish())))


@action("web-off")
async def switch_off(call: Call) -> None:
    await call.update(_preview_card(await call.write(propose, Withdraw())))


@action("web-apply")
async def apply(call: Call, draft: int) -> None:
    base = _base_url(call)
    preview, key = await call.write(web_links.apply, draft)
    if preview.applied and key:
        await call.update(_link_card(summaries.of(preview.outcome).done, base, key))
    else:
        await call.update(_preview_card(preview))

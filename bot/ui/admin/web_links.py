"""The cards of `/board web`: the link to the live pages, and the previews of changing it."""

from dataclasses import replace

from discord import ButtonStyle

from bot.errors import Refusal
from bot.services.admin import web_links
from bot.services.admin.web_links import Publish, Unpublish
from bot.services.ladders.previews import Preview, propose
from bot.ui.kit.actions import Action, action, button
from bot.ui.kit.call import Call
from bot.ui.kit.reply import GREEN, Control, Reply
from bot.ui.ladders import previews
from bot.wording import summaries
from bot.wording.web_links import NOT_SET_UP, PAUSED


async def show(call: Call) -> None:
    key = await call.read(web_links.current_key)
    base = call.host.web_url
    if key is None:
        await call.send(await _propose_link(call))
    elif base:
        await call.send(_link_card("The ratings are on the web", base, key))
    else:
        row = [_off_button()]
        await call.send(Reply("The web pages are paused", [PAUSED], rows=[row], private=True))


def _require_web_url(call: Call) -> str:
    if call.host.web_url is None:
        raise Refusal(NOT_SET_UP)
    return call.host.web_url


async def _propose_link(call: Call) -> Reply:
    _require_web_url(call)
    return _preview_card(await call.write(propose, Publish()), apply)


def _off_button() -> Control:
    return button("Switch off", switch_off.id(), ButtonStyle.danger)


def _link_card(title: str, base: str, key: str) -> Reply:
    lines = [
        f"<{base}/{key}/>",
        "",
        "Anyone who has this link can read the pages. For a television, open it and choose "
        "**Wall**.",
    ]
    row = [button("Renew", renew.id()), _off_button()]
    return Reply(title, lines, colour=GREEN, rows=[row], private=True)


def _preview_card(preview: Preview, on_apply: Action[[int]]) -> Reply:
    card = replace(previews.card(preview), lines=previews.summary_lines(preview))
    if preview.applied:
        return card
    return replace(card, rows=[previews.choices(preview.draft, on_apply)])


@action("web-renew")
async def renew(call: Call) -> None:
    await call.update(await _propose_link(call))


@action("web-off")
async def switch_off(call: Call) -> None:
    await call.update(_preview_card(await call.write(propose, Unpublish()), apply_off))


@action("web-apply-off")
async def apply_off(call: Call, draft: int) -> None:
    preview, _ = await call.write(web_links.apply, draft)
    await call.update(_preview_card(preview, apply_off))


@action("web-apply")
async def apply(call: Call, draft: int) -> None:
    base = _require_web_url(call)
    preview, key = await call.write(web_links.apply, draft)
    if preview.applied and key:
        await call.update(_link_card(summaries.of(preview.outcome).done, base, key))
    else:
        await call.update(_preview_card(preview, apply))

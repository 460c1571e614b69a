"""The form that links a batch of guests to members."""

from discord import ButtonStyle

from bot.ids import PlayerId
from bot.services.admin import links
from bot.services.admin.links import GUESTS_PER_PAGE, LinkForm
from bot.services.core.paging import turn_to
from bot.ui.kit.actions import action, button, member_menu, members, pager
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Reply, escape
from bot.ui.ladders import previews


async def send_form(call: Call) -> None:
    await call.send(_card(*await call.write(links.open_links)))


def _card(draft: int, form: LinkForm) -> Reply:
    page, pages = turn_to(form.page, len(form.guests), GUESTS_PER_PAGE)
    lines = ["Pick the member that each guest is. Skip those who aren't on Discord."]
    if form.has_more:
        lines.append(
            f"These are the {len(form.guests)} who played most recently. For any other, give "
            "`/player link` its `guest` and `member`."
        )
    rows = []
    for guest, name in form.guests[page * GUESTS_PER_PAGE :][:GUESTS_PER_PAGE]:
        chosen = [form.chosen[guest]] if guest in form.chosen else []
        lines.append(f"{escape(name)} → {escape(chosen[0].name) if chosen else '…'}")
        rows.append([member_menu(f"Who is {name}?", choose.id(draft, guest), chosen, 1)])
    finish = button("Preview links", preview.id(draft), ButtonStyle.success, bool(form.chosen))
    rows.append([*pager(page, pages, lambda to: turn.id(draft, to)), finish])
    footer = f"Page {page + 1} of {pages} · {len(form.chosen)} picked"
    return Reply("Link guests", lines, footer, rows=rows, private=True)


action(previews.LINK_GUESTS)(send_form)


@action("links-choose")
async def choose(call: Call, draft: int, guest: PlayerId) -> None:
    member = next(iter(members(call)), None)
    await call.update(_card(draft, await call.write(links.choose_member, draft, guest, member)))


@action("links-page")
async def turn(call: Call, draft: int, page: int) -> None:
    await call.update(_card(draft, await call.write(links.turn_links, draft, page)))


@action("links-preview")
async def preview(call: Call, draft: int) -> None:
    await call.update(previews.card(await call.write(links.preview_links, draft)))

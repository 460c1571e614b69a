"""Reporting any match by taps."""

from typing import get_args

import discord
from discord import ButtonStyle

from bot.services.reporting import forms
from bot.services.reporting.forms import ReportForm, Shape
from bot.text import MAX_NAME, listing, ordinal
from bot.ui.kit import actions
from bot.ui.kit.actions import action, button, member_menu, menu
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Control, Reply, escape
from bot.ui.reporting import reports

_SHAPES: tuple[Shape, ...] = get_args(Shape)


def card(draft: int, form: ReportForm) -> Reply:
    """Menus for the last two places, which is all that fits in a message."""
    places = len(form.groups)
    labels = ["Won", "Lost"] if places == 2 else [ordinal(n + 1) for n in range(places)]
    lines = [
        f"**{label}:** {escape(listing(group.names, 25)) or '…'}"
        for label, group in zip(labels, form.groups, strict=True)
    ]
    rows: list[list[Control]] = []
    for index in (places - 2, places - 1):
        group = form.groups[index]
        came = labels[index].lower() if places == 2 else f"came {labels[index]}"
        rows.append([member_menu(f"Who {came}?", pick_members.id(draft, index), group.members, 25)])
        if form.offered:
            guests = [(name, name) for name in form.offered]
            picker = pick_guests.id(draft, index)
            rows.append([menu(f"Guests who {came}", picker, guests, group.guests, many=True)])
    rows.append(_buttons(draft, form))
    footer = "For a finishing order, fill two places and add the next. Typed guests join the menus."
    return Reply(f"Report a match · {form.ladder}", lines, footer, rows=rows, private=True)


def _buttons(draft: int, form: ReportForm) -> list[Control]:
    sizes = [len(group.names) for group in form.groups if group.names]

    def saving(label: str, shape: Shape, style: ButtonStyle = ButtonStyle.success) -> Control:
        return button(label, submit.id(draft, _SHAPES.index(shape)), style, len(sizes) > 1)

    if max(sizes, default=1) == 1:
        row = [saving("Save", "teams")]
    else:
        lone_winner = len(sizes) == 2 and sizes[0] == 1
        solo = saving("One winner, the rest lost" if lone_winner else "Save, no teams", "solo")
        row = [saving("Save as teams", "teams"), solo][:: -1 if lone_winner else 1]
    places, is_full = len(form.groups), all(group.names for group in form.groups)
    back = button("Back", set_places.id(draft, places - 1))
    return [
        *row,
        back if places > 2 else saving("Draw", "draw", ButtonStyle.secondary),
        button("Next place", set_places.id(draft, places + 1), enabled=is_full),
        button("Type a guest", ask_guest.id(draft)),
    ]


@action("form-members")
async def pick_members(call: Call, draft: int, index: int) -> None:
    form = await call.write(forms.pick_members, draft, index, actions.members(call))
    await call.update(card(draft, form))


@action("form-guests")
async def pick_guests(call: Call, draft: int, index: int) -> None:
    form = await call.write(forms.pick_guests, draft, index, actions.values(call))
    await call.update(card(draft, form))


@action("form-place")
async def set_places(call: Call, draft: int, places: int) -> None:
    await call.update(card(draft, await call.write(forms.set_places, draft, places)))


@action("form-ask-guest")
async def ask_guest(call: Call, draft: int) -> None:
    call.stop_deferring()
    name: Control = discord.ui.TextInput(custom_id="name", max_length=MAX_NAME)
    await actions.open_form(call, "A guest", offer_guest.id(draft), {"Their name": name})


@action("form-offer-guest")
async def offer_guest(call: Call, draft: int) -> None:
    name = actions.text(call, "name")
    form = await call.write(forms.offer_guest, draft, name, await call.members_named([name]))
    await call.update(card(draft, form))


@action("form-submit")
async def submit(call: Call, draft: int, shape: int) -> None:
    chosen = _SHAPES[shape % len(_SHAPES)]
    await reports.answer(call, await call.write(forms.submit_report, draft, chosen))

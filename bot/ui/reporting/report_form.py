"""Reporting any match by taps."""

from functools import partial

import discord
from discord import ButtonStyle

from bot.ids import LadderId
from bot.services.recording.finishing import BACK
from bot.services.reporting import forms
from bot.services.reporting.forms import FormView
from bot.text import listing
from bot.ui.kit import actions
from bot.ui.kit.actions import action, button, member_menu, menu
from bot.ui.kit.call import Call
from bot.ui.kit.questions import Flow
from bot.ui.kit.reply import Control, Reply, escape
from bot.ui.recording import picker
from bot.ui.reporting import reports


def card(view: FormView) -> Reply:
    title = f"Report a match · {view.ladders[0].name}"
    if view.form.taps is None:
        lines = ["**Who played?**", escape(listing(view.order.entrants, 50))]
        return Reply(title, lines, rows=_who_played(view), private=True)
    lines = [*picker.lines(view.order), *picker.who_is_who(view.order)]
    return Reply(title, lines, rows=_finishing(view), private=True)


open_form = Flow("form-answer", forms.ReportForm, lambda call, view: call.step(card(view)))


def _who_played(view: FormView) -> list[list[Control]]:
    draft = view.draft
    rows = [[member_menu("Members who played", pick_members.id(draft), view.form.members, 25)]]
    if guests := [(guest.label, guest.value) for guest in view.guests]:
        chosen = [guest.value for guest in view.guests if guest.is_chosen]
        rows.append([menu("Guests who played", pick_guests.id(draft), guests, chosen, many=True)])
    if len(view.ladders) > 1:
        ladders = [(ladder.name, ladder.id) for ladder in view.ladders]
        rows.append([menu("Game", pick_ladder.id(draft), ladders, [view.ladders[0].id])])
    is_enough = len(view.order.entrants) > 1
    next_step = button("Next", ask_order.id(draft), ButtonStyle.success, is_enough)
    return [*rows, [next_step, button("Type a guest", ask_guest.id(draft))]]


def _finishing(view: FormView) -> list[list[Control]]:
    order = view.order
    id_of = partial(tap.id, view.draft, order.stamp)
    if len(order.entrants) <= picker.MOST_BUTTONS:
        names = picker.name_rows(order, id_of)
    else:
        names = picker.name_menus(order, partial(pick_next.id, view.draft, order.stamp))
    return [*names, [*picker.step_buttons(order, id_of), button("Back", id_of(BACK))]]


@action("form-members")
async def pick_members(call: Call, draft: int) -> None:
    await call.update(card(await call.write(forms.pick_members, draft, actions.members(call))))


@action("form-guests")
async def pick_guests(call: Call, draft: int) -> None:
    await call.update(card(await call.write(forms.pick_guests, draft, actions.values(call))))


@action("form-ladder")
async def pick_ladder(call: Call, draft: int) -> None:
    ladder = LadderId(actions.number(call))
    await call.update(card(await call.write(forms.pick_ladder, draft, ladder)))


@action("form-ask-guest")
async def ask_guest(call: Call, draft: int) -> None:
    call.stop_deferring()
    names: Control = discord.ui.TextInput(
        custom_id="name", style=discord.TextStyle.paragraph, max_length=1000
    )
    await actions.open_form(call, "Guests", type_guests.id(draft), {"One on each line": names})


@action("form-offer-guest")
async def type_guests(call: Call, draft: int) -> None:
    typed = actions.text(call, "name")
    namesakes = await call.members_named(await call.read(forms.names_in, typed))
    await call.update(card(await call.write(forms.type_guests, draft, typed, namesakes)))


@action("form-order")
async def ask_order(call: Call, draft: int) -> None:
    await call.update(card(await call.write(forms.ask_order, draft)))


@action("form-tap")
async def tap(call: Call, draft: int, stamp: int, step: int) -> None:
    await _step(call, draft, stamp, step)


@action("form-pick")
async def pick_next(call: Call, draft: int, stamp: int, _menu: int) -> None:
    await _step(call, draft, stamp, actions.number(call))


async def _step(call: Call, draft: int, stamp: int, step: int) -> None:
    result = await call.write(forms.tap, draft, stamp, step)
    if isinstance(result, FormView):
        await call.update(card(result))
    else:
        await reports.submit.show(call, result)

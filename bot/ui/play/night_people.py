"""Changing who is at a night, and the questions that this raises."""

from collections.abc import Sequence
from typing import TypeVar

import discord

from bot.ids import PlayerId
from bot.services.core.app import UseCase
from bot.services.core.cards import Topic
from bot.services.play import challenges, kinds, night_people, nights
from bot.services.play.night_people import ChangePeople, PeopleChanged
from bot.services.play.showing import night_views
from bot.store.records import Fixture
from bot.text import listing
from bot.ui.kit import actions, cards
from bot.ui.kit.actions import action, button, in_rows, member_menu, menu
from bot.ui.kit.call import Call
from bot.ui.kit.questions import Flow
from bot.ui.kit.reply import AMBER, Control, Reply
from bot.ui.play import fixtures

T = TypeVar("T")


async def change(call: Call, night: int, use_case: UseCase[..., T], *args: object) -> T:
    """Act on a tap on the panel, and redraw it."""
    result = await call.write(use_case, night, *args)
    await cards.update(call, Topic(nights.CARD, night))
    return result


async def ask_about_games(call: Call, games: Sequence[Fixture], lead: str = "") -> None:
    """Ask whether to call off games that a change has overtaken, since they may be played."""
    if not games:
        return
    names = kinds.told_apart([kinds.name_of(game.kind, game.slot) for game in games])
    lines = [
        f"{lead} **Still open: {listing(names, 12)}.**".strip(),
        "If a game was played, tap the result on its card. If it won't be, call it off.",
    ]
    buttons = [
        button(f"Call off {name}", fixtures.call_off.id(game.id))
        for name, game in zip(names[:25], games, strict=False)
    ]
    await call.send(Reply(lines=lines, colour=AMBER, rows=in_rows(buttons), private=True))


@action("night-ask-people")
async def ask(call: Call, night: int) -> None:
    await _open_form(call, night, None, submit.id(night))


@action("table-ask-people")
async def ask_at_table(call: Call, night: int, table: int) -> None:
    await _open_form(call, night, table, submit_at_table.id(night, table))


async def _open_form(call: Call, night: int, table: int | None, form_id: str) -> None:
    call.stop_deferring()
    choices = await call.read(night_views.choices, night, table)
    fields: dict[str, Control] = {}
    guests = [(guest.name, guest.id) for guest in choices.guests]
    if guests:
        fields["Guests who have played before"] = menu("Pick", "guests", guests, many=True)
    fields["New guests, one on each line"] = discord.ui.TextInput(
        custom_id="new", style=discord.TextStyle.paragraph, required=False, max_length=1000
    )
    if choices.is_host:
        fields["Members to add"] = member_menu("Pick", "members", [], 25)
    present = [(player.name, player.id) for player in choices.removable]
    if present:
        fields["Who has left"] = menu("Pick", "gone", present, many=True)
    await actions.open_pop_up(call, "Add or remove players", form_id, fields)


@action("night-people")
async def submit(call: Call, night: int) -> None:
    await _submit(call, night, None)


@action("table-people")
async def submit_at_table(call: Call, night: int, table: int) -> None:
    await _submit(call, night, table)


async def _submit(call: Call, night: int, table: int | None) -> None:
    typed = actions.text(call, "new")
    request = ChangePeople(
        night=night,
        table=table,
        members=actions.members(call, "members"),
        guests=[PlayerId(number) for number in actions.numbers(call, "guests")],
        typed=typed,
        namesakes=await call.members_named(night_people.names_in(typed)),
        gone=[PlayerId(number) for number in actions.numbers(call, "gone")],
    )
    await _change_people(call, request)


async def _show(call: Call, changed: PeopleChanged) -> None:
    card = Topic(nights.CARD, changed.night)
    if changed.table:
        card = Topic(challenges.CARD, changed.table)
    await cards.show_change(call, card, "The panel shows who is in.")
    await ask_about_games(call, changed.left_behind)


_change_people = Flow("night-people-answer", ChangePeople, _show)

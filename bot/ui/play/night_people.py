"""Changing who is at a night, and the questions that this raises."""

from collections.abc import Sequence
from typing import TypeVar

import discord
from discord import ButtonStyle

from bot.errors import Outdated
from bot.ids import DiscordId, PlayerId
from bot.services.core.app import UseCase
from bot.services.core.cards import Topic
from bot.services.play import night_people, night_views, nights
from bot.services.play.night_people import Changed, Form, Question
from bot.store.records import Fixture
from bot.text import listing, quoted
from bot.ui.kit import actions, cards
from bot.ui.kit.actions import action, button, in_rows, member_menu, menu
from bot.ui.kit.call import Call
from bot.ui.kit.reply import AMBER, Control, Reply, bold, escape, notice
from bot.ui.play import fixtures

T = TypeVar("T")


async def change(call: Call, night: int, use_case: UseCase[..., T], *args: object) -> T:
    """Act on a tap on the panel, and redraw it."""
    result = await write_from(call, Topic(nights.CARD, night), use_case, *args)
    await cards.update(call, Topic(nights.CARD, night))
    return result


async def change_table(
    call: Call, night: int, table: int, use_case: UseCase[..., T], *args: object
) -> T:
    """Act on a tap on an own table's card, and redraw it and the night's others."""
    card = Topic(nights.TABLE_CARD, night, table)
    result = await write_from(call, card, use_case, table, *args)
    await cards.update(call, card)
    await cards.redraw_now(call)
    return result


async def write_from(call: Call, card: Topic, use_case: UseCase[..., T], *args: object) -> T:
    try:
        return await call.write(use_case, card.subject, *args)
    except Outdated:
        await cards.refresh(call, if_unknown=card)  # it was behind
        raise


async def ask_about_games(call: Call, games: Sequence[Fixture], lead: str = "") -> None:
    """A game that a change has overtaken may have been played, so it isn't dropped unasked."""
    if not games:
        return
    tables = listing([game.label for game in games], 12)
    lines = [
        f"{lead} **Still open: {escape(tables)}.**".strip(),
        "If a game was played, tap the result on its card. If it won't be, call it off.",
    ]
    buttons = [
        button(f"Call off {it.label}", fixtures.call_off_from_afar.id(it.id)) for it in games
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
    if guests := [(guest.name, guest.id) for guest in choices.guests]:
        fields["Guests who have played before"] = menu("Pick", "guests", guests, many=True)
    fields["New guests, one on each line"] = discord.ui.TextInput(
        custom_id="new", style=discord.TextStyle.paragraph, required=False, max_length=1000
    )
    if choices.is_host:
        fields["Members to add"] = member_menu("Pick", "members", [], 25)
    if present := [(player.name, player.id) for player in choices.removable]:
        fields["Who has left"] = menu("Pick", "gone", present, many=True)
    await actions.open_form(call, "Add or remove players", form_id, fields)


@action("night-people")
async def submit(call: Call, night: int) -> None:
    await _follow_up(call, await change(call, night, night_people.change, None, await _form(call)))


@action("table-people")
async def submit_at_table(call: Call, night: int, table: int) -> None:
    form = await _form(call)
    await _follow_up(call, await change_table(call, night, table, night_people.change, form))


async def _form(call: Call) -> Form:
    typed = actions.text(call, "new")
    return Form(
        members=actions.members(call, "members"),
        guests=[PlayerId(it) for it in actions.numbers(call, "guests")],
        typed=typed,
        namesakes=await call.members_named(night_people.names_in(typed)),
        gone=[PlayerId(it) for it in actions.numbers(call, "gone")],
    )


async def _follow_up(call: Call, changed: Changed) -> None:
    await ask_about_games(call, changed.left_behind)
    if changed.question:
        await call.send(_question(changed.question))


def _question(asked: Question) -> Reply:
    about = (asked.draft, asked.stamp)
    lines = [bold(f"Who is {quoted(asked.name)}?")]
    rows: list[list[Control]] = []
    if asked.members:
        lines.append("A member of this server has that name.")
    if asked.members and asked.is_host:
        rows.append(
            [_choice(f"Use @{it.name}", as_member.id(*about, it.id)) for it in asked.members]
        )
    elif asked.members:
        lines.append("If it is them, they can press Join, or the night's starter can add them.")
    if asked.parts:
        lines.append("That reads as several people.")
        rows.append([_choice(f"Add {listing(asked.parts)}", as_several.id(*about))])
    if asked.similar:
        near = listing([player.name for player in asked.similar], last="or")
        lines.append(escape(f"Did you mean {near}?"))
        rows.append(
            [_choice(f"Use {it.name}", as_player.id(*about, it.id)) for it in asked.similar]
        )
    last_row = [button("Skip", skip.id(*about))]
    if not asked.is_known:
        label = (
            f"One guest, {quoted(asked.name)}" if asked.parts else f"Add {asked.name} as a guest"
        )
        last_row.insert(0, button(label, as_guest.id(*about)))
    return Reply(lines=lines, colour=AMBER, rows=[*rows, last_row], private=True)


def _choice(label: str, custom_id: str) -> Control:
    return button(label, custom_id, ButtonStyle.primary)


async def _answer(call: Call, use_case: UseCase[..., Question | None], *args: int) -> None:
    question = await call.write(use_case, *args)
    await call.update(_question(question) if question else notice("The panel shows who is in."))
    await cards.redraw_now(call)


@action("night-as-guest")
async def as_guest(call: Call, draft: int, stamp: int) -> None:
    await _answer(call, night_people.as_guest, draft, stamp)


@action("night-as-several")
async def as_several(call: Call, draft: int, stamp: int) -> None:
    await _answer(call, night_people.as_several, draft, stamp)


@action("night-as-member")
async def as_member(call: Call, draft: int, stamp: int, member: DiscordId) -> None:
    await _answer(call, night_people.as_member, draft, stamp, member)


@action("night-as-player")
async def as_player(call: Call, draft: int, stamp: int, player: PlayerId) -> None:
    await _answer(call, night_people.as_player, draft, stamp, player)


@action("night-skip")
async def skip(call: Call, draft: int, stamp: int) -> None:
    await _answer(call, night_people.skip, draft, stamp)

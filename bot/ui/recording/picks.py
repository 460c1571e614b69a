"""Who played what: the button on a result's card, and its form."""

import discord

from bot.ids import MatchId, PlayerId
from bot.services.recording import picking, states
from bot.services.recording.picking import SayPicks
from bot.services.recording.posted import topic
from bot.text import MAX_NAME
from bot.ui.kit import actions, cards
from bot.ui.kit.actions import action
from bot.ui.kit.call import Call
from bot.ui.kit.questions import Flow
from bot.ui.kit.reply import Control


@action("picks-ask")
async def ask(call: Call, match: MatchId, *_: int) -> None:
    """Open the form. The button on an older card has a second number, which isn't needed."""
    call.stop_deferring()
    fields: dict[str, Control] = {}
    for number, seat in enumerate(await call.read(picking.seats, match), start=1):
        label = actions.field_label(seat.name, number, fields)
        fields[label] = discord.ui.TextInput(
            custom_id=str(seat.player),
            placeholder=f"{seat.pick}. To remove it, type -" if seat.pick else None,
            required=False,
            max_length=MAX_NAME,
        )
    await actions.open_pop_up(call, f"Who played what in match {match}?", submit.id(match), fields)


@action("picks-say")
async def submit(call: Call, match: MatchId) -> None:
    typed = {
        PlayerId(int(key)): text for key, text in actions.texts(call).items() if key.isdecimal()
    }
    await _say(call, SayPicks(match, typed))


async def _show(call: Call, match: MatchId) -> None:
    if call.is_private_step:
        await call.end_steps(f"That is noted on match {match}.")
    else:
        await cards.refresh(call, if_unknown=topic(await call.read(states.find_match, match)))


_say = Flow("picks-answer", SayPicks, _show)

"""Swap a player: its form, and what follows."""

from discord.ui import TextInput

from bot.ids import PlayerId
from bot.services.play import fixtures, swaps
from bot.text import MAX_NAME, clean
from bot.ui.kit import actions, cards
from bot.ui.kit.actions import action, member_menu, menu
from bot.ui.kit.call import Call
from bot.ui.kit.questions import Flow
from bot.ui.kit.reply import Control


@action("swap-ask")
async def ask(call: Call, fixture: int) -> None:
    call.stop_deferring()
    choices = await call.read(swaps.choices, fixture)
    seated = [(player.name, player.id) for player in choices.seated]
    fields: dict[str, Control] = {"Who gives up their seat": menu("Pick", "leaving", seated)}
    others = [(player.name, player.id) for player in choices.others]
    if others:
        fields["Who takes it"] = menu("Pick", "player", others, optional=True)
    fields["Or any member" if others else "Who takes it"] = member_menu("Pick", "member", [], 1)
    fields["Or type a name"] = TextInput(custom_id="typed", required=False, max_length=MAX_NAME)
    await actions.open_pop_up(call, "Swap a player", submit.id(fixture), fields)


@action("swap")
async def submit(call: Call, fixture: int) -> None:
    typed = clean(actions.text(call, "typed"))
    request = swaps.Swap(
        fixture=fixture,
        leaving=PlayerId(actions.number(call, "leaving")),
        members=actions.members(call, "member"),
        players=list(map(PlayerId, actions.numbers(call, "player"))),
        typed=typed,
        namesakes=await call.members_named([typed] if typed else []),
    )
    await _swap(call, request)


async def _show(call: Call, fixture: int) -> None:
    await cards.show_change(call, fixtures.topic(fixture), "Its card shows who plays now.")
    await cards.reply(call)


_swap = Flow("swap-answer", swaps.Swap, _show)

"""Answering a report: its card, or the question that it raises first."""

from discord import ButtonStyle, InteractionType

from bot.services import reports
from bot.services.reports import Answer, AskAboutGuests, AskIfRematch, Recorded, Twin
from bot.text import count, listing, quoted
from bot.ui import matches
from bot.ui.actions import action, button
from bot.ui.call import Call
from bot.ui.previews import cancel
from bot.ui.reply import AMBER, Reply, bold, escape, notice


async def answer(call: Call, result: Answer) -> None:
    """After a button, the private question or form gives way to the outcome."""
    was_typed = call.interaction.type is InteractionType.application_command
    if isinstance(result, Recorded):
        card = await matches.announcement(call, result.number)
        if not was_typed:
            await call.update(notice(f"That is match {result.number}."))
        await call.send(card)
        return
    question = _guests(result) if isinstance(result, AskAboutGuests) else _rematch(result)
    await (call.send(question) if was_typed else call.update(question))


def _guests(ask: AskAboutGuests) -> Reply:
    names = listing([quoted(name) for name in ask.names], 20)
    lines = [bold(f"No player here is called {names}.")]
    if ask.similar:
        near = listing([player.name for player in ask.similar], last="or")
        lines.append(escape(f"By {quoted(ask.names[0])}, did you mean {near}?"))
    lines.append(
        "A guest plays without Discord. For a member, cancel and mention them with @. "
        "For several people, put commas between them."
    )
    instead = [
        button(
            f"Use {player.name}",
            use_player.id(ask.draft, player.id, len(ask.names)),
            ButtonStyle.primary,
        )
        for player in ask.similar
    ]
    label = (
        f"Add {ask.names[0]} as a guest" if len(ask.names) == 1 else f"Add {len(ask.names)} guests"
    )
    add = button(label, add_guests.id(ask.draft), ButtonStyle.success)
    rows = [instead, [add, button("Cancel", cancel.id(ask.draft))]]
    return Reply(lines=lines, colour=AMBER, rows=rows, private=True)


def _rematch(ask: AskIfRematch) -> Reply:
    same = same_game.id(ask.draft, ask.twin.number)
    return same_or_rematch(ask.twin, same, rematch.id(ask.draft))


def same_or_rematch(twin: Twin, same_id: str, rematch_id: str) -> Reply:
    minutes = twin.seconds_ago // 60
    ago = f"{count(minutes, 'minute')} ago" if minutes else "just now"
    lines = [
        "**The same game, or a rematch?**",
        f"{escape(twin.reporter)} reported this result {ago}, as match {twin.number}.",
    ]
    row = [button("Same game", same_id, ButtonStyle.primary), button("Rematch", rematch_id)]
    return Reply(lines=lines, colour=AMBER, rows=[row], private=True)


@action("guests-add")
async def add_guests(call: Call, draft: int) -> None:
    await answer(call, await call.write(reports.add_guests, draft))


@action("guests-use")
async def use_player(call: Call, draft: int, player: int, unknown: int) -> None:
    await answer(call, await call.write(reports.use_player, draft, player, unknown))


@action("report-rematch")
async def rematch(call: Call, draft: int) -> None:
    await answer(call, await call.write(reports.as_rematch, draft))


@action("report-same")
async def same_game(call: Call, draft: int, match: int) -> None:
    if result := await call.write(reports.as_same_game, draft, match):
        await answer(call, result)
    else:
        await call.update(notice(f"Left as match {match}. Nothing was added."))

"""Answering a report: its card, or the question that it raises first."""

from discord import ButtonStyle, InteractionType

from bot.ids import DiscordId, MatchId, PlayerId
from bot.services.recording.entering import Recorded
from bot.services.recording.twins import Twin
from bot.services.reporting import reports
from bot.services.reporting.reports import Answer, AskAboutGuests, AskIfRematch
from bot.services.reporting.which_game import AskWhichGame
from bot.text import count, listing, quoted
from bot.ui.kit.actions import action, button
from bot.ui.kit.call import Call
from bot.ui.kit.reply import AMBER, Control, Reply, bold, escape, notice
from bot.ui.ladders.previews import cancel
from bot.ui.recording import matches
from bot.ui.reporting import which_game
from bot.wording import series


async def answer(call: Call, result: Answer) -> None:
    """After a button, the private question or form gives way to the outcome."""
    was_typed = call.interaction.type is InteractionType.application_command
    if isinstance(result, Recorded):
        if not was_typed:
            await call.update(notice(f"That is match {result.number}."))
        await matches.announce(call, result.number)
        return
    match result:
        case AskAboutGuests():
            question = _guests(result)
        case AskWhichGame():
            question = which_game.card(result, name_game)
        case _:
            question = _rematch(result)
    await (call.send(question) if was_typed else call.update(question))


def _guests(ask: AskAboutGuests) -> Reply:
    names = [name.text for name in ask.names]
    members = {it.members[0].id: it.members[0].name for it in ask.names if len(it.members) == 1}
    shared = [quoted(name.text) for name in ask.names if len(name.members) > 1]
    unknown = listing([quoted(name) for name in names], 20, "or")
    lines = [bold(f"No player here is called {unknown}.")]
    if members:
        who = listing([f"@{name}" for name in members.values()])
        lines.append(escape(f"Did you mean {who}, from this server?"))
    if shared:
        lines.append(escape(f"Several members are called {listing(shared)}."))
    if ask.similar:
        near = listing([player.name for player in ask.similar], last="or")
        lines.append(escape(f"By {quoted(names[0])}, did you mean {near}?"))
    lines.append(
        "A guest plays without Discord. For any other member, cancel and mention them with @. "
        "For several people, put commas between them."
    )
    style = ButtonStyle.secondary if members else ButtonStyle.primary
    players = [
        button(f"Use {player.name}", use_player.id(ask.draft, player.id, len(names)), style)
        for player in ask.similar
    ]
    last_row = [button("Cancel", cancel.id(ask.draft))]
    if ask.may_add:
        label = f"Add {names[0]} as a guest" if len(names) == 1 else f"Add {len(names)} guests"
        style = ButtonStyle.secondary if members else ButtonStyle.success
        last_row.insert(0, button(label, add_guests.id(ask.draft), style))
    rows = [_member_buttons(ask.draft, members), players, last_row]
    return Reply(lines=lines, colour=AMBER, rows=rows, private=True)


def _member_buttons(draft: int, members: dict[DiscordId, str]) -> list[Control]:
    choices = [(f"Use @{name}", use_member.id(draft, it)) for it, name in members.items()]
    if len(members) > 1:
        choices.insert(0, (f"Use these {len(members)} members", use_members.id(draft)))
    return [button(label, custom_id, ButtonStyle.primary) for label, custom_id in choices[:5]]


def _rematch(ask: AskIfRematch) -> Reply:
    same = same_game.id(ask.draft, ask.twin.number)
    return same_or_rematch(ask.twin, same, rematch.id(ask.draft))


def same_or_rematch(twin: Twin, same_id: str, rematch_id: str) -> Reply:
    minutes = twin.seconds_ago // 60
    ago = f"{count(minutes, 'minute')} ago" if minutes else "just now"
    what = f"this result {ago}, as match {twin.number}"
    if twin.tally:
        what = f"“{series.score_line(twin.tally)}” {ago}, as a series from match {twin.first_game}"
    lines = ["**The same game, or a rematch?**", escape(f"{twin.reporter} reported {what}.")]
    row = [button("Same game", same_id, ButtonStyle.primary), button("Rematch", rematch_id)]
    return Reply(lines=lines, colour=AMBER, rows=[row], private=True)


@action("report-game")
async def name_game(call: Call, draft: int, choice: int) -> None:
    await answer(call, await call.write(reports.name_game, draft, which_game.chosen(call, choice)))


@action("guests-add")
async def add_guests(call: Call, draft: int) -> None:
    await answer(call, await call.write(reports.add_guests, draft))


@action("guests-member")
async def use_member(call: Call, draft: int, member: DiscordId) -> None:
    await answer(call, await call.write(reports.use_members, draft, member))


@action("guests-members")
async def use_members(call: Call, draft: int) -> None:
    await answer(call, await call.write(reports.use_members, draft, None))


@action("guests-use")
async def use_player(call: Call, draft: int, player: PlayerId, unknown: int) -> None:
    await answer(call, await call.write(reports.use_player, draft, player, unknown))


@action("report-rematch")
async def rematch(call: Call, draft: int) -> None:
    await answer(call, await call.write(reports.as_rematch, draft))


@action("report-same")
async def same_game(call: Call, draft: int, match: MatchId) -> None:
    if result := await call.write(reports.as_same_game, draft, match):
        await answer(call, result)
    else:
        await call.update(notice(f"Left as match {match}. Nothing was added."))

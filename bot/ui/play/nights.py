"""A game night's panel, and what its buttons do."""

from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

import discord
from discord import ButtonStyle

from bot.errors import Outdated
from bot.ids import MatchId
from bot.pairing.dealing import MAX_TABLES
from bot.services.core.app import UseCase
from bot.services.core.context import Actor
from bot.services.play import nights, recaps
from bot.services.play.nights import Panel, TableView
from bot.services.reporting.reports import Recorded, Twin
from bot.store.records import Night
from bot.text import count, shorten
from bot.ui.kit import actions
from bot.ui.kit.actions import action, button, member_menu, menu
from bot.ui.kit.call import UNREACHABLE, Call, Host
from bot.ui.kit.reply import Control, Reply, notice
from bot.ui.kit.timers import on_timer
from bot.ui.play import night_cards
from bot.ui.reporting import matches, reports

T = TypeVar("T")

_DRAW, _NOT_PLAYED = -1, -2
_RESULT_ROWS = 3  # of a message's five
_OPTIONS_PER_GAME = 100  # a menu's value is the game and the winner in one number


def card(panel: Panel) -> Reply:
    night, last = panel.night.id, panel.night.room.last_game
    people = [
        button("Join", join.id(night), ButtonStyle.success),
        button("Leave", leave.id(night)),
        button("Add a guest", ask_people.id(night)),
    ]
    games = [
        button("Rematch", rematch.id(night, last), enabled=panel.games > 0),
        button("Shuffle", shuffle.id(night, last), enabled=bool(panel.tables)),
        button("Set-up", ask_set_up.id(night)),
    ]
    lines, footer = night_cards.panel_lines(panel), night_cards.panel_footer(panel)
    return Reply(
        f"Game night · {panel.ladder}", lines, footer, rows=[*_results(panel), people, games]
    )


async def post_panel(call: Call, night: int | None) -> None:
    """Put the panel at the foot of the channel, in place of the one further up."""
    panel = await call.read(nights.panel, night)
    if message := await call.send(card(panel)):
        old = await call.write(nights.move_panel, panel.night.id, message)
        if old and call.interaction.channel_id == panel.night.channel:
            with suppress(*UNREACHABLE):  # an old panel does no harm: its buttons still work
                await _message(call.host, panel.night, old).delete()


async def send_recap(call: Call, night: Night) -> None:
    found = await call.read(recaps.recap, night.id)
    await call.send(await night_cards.recap(found, call.actor.server_id, call.host.studio))
    await replace_panel(call.host, night, night_cards.ENDED)


async def replace_panel(client: Host, night: Night, reply: Reply) -> None:
    """Edit the panel other than by its own buttons. If that fails, its next press mends it."""
    if night.message:
        with suppress(*UNREACHABLE):
            await _message(client, night, night.message).edit(**reply.as_edit())


@on_timer(nights.REDRAW)
async def _redraw_panel(host: Host, server: int, night: int) -> None:
    with suppress(Outdated):  # the night has ended
        panel = await host.app.read(Actor(server), nights.panel, night)
        await replace_panel(host, panel.night, card(panel))


@on_timer(nights.IDLE)
async def _end_forgotten(host: Host, server: int, number: int) -> None:
    if (night := await host.app.write(Actor(server), nights.end_if_idle, number)) is None:
        return
    await replace_panel(host, night, night_cards.ENDED)
    guild = host.get_guild(server)
    channel = guild.get_channel_or_thread(night.channel) if guild else None
    if guild and isinstance(channel, discord.abc.Messageable):
        studio = host.studio if channel.permissions_for(guild.me).attach_files else None
        found = await host.app.read(Actor(server), recaps.recap, number)
        await channel.send(**(await night_cards.recap(found, server, studio)).as_new())


def _message(client: Host, night: Night, message: int) -> discord.PartialMessage:
    return client.get_partial_messageable(night.channel).get_partial_message(message)


def _results(panel: Panel) -> list[list[Control]]:
    """A row of buttons for each game, or menus where those wouldn't fit."""
    night, many = panel.night.id, panel.night.room.table_count > 1
    games = [(f"Table {n}: " * many, it, _outcomes(it)) for n, it in enumerate(panel.tables, 1)]
    for number, table in enumerate(panel.unrecorded, start=1):
        games.append(
            (f"Earlier {number}: ", table, [*_outcomes(table), (_NOT_PLAYED, "Not played")])
        )
    if len(games) <= _RESULT_ROWS and all(len(outcomes) <= 5 for _, _, outcomes in games):
        return [
            [
                button(
                    prefix * (winner == _DRAW) + label,
                    record.id(night, table.game, winner),
                    ButtonStyle.primary if winner >= 0 else ButtonStyle.secondary,
                    enabled=not table.result,
                )
                for winner, label in outcomes
            ]
            for prefix, table, outcomes in games
        ]
    options = [
        (prefix + label, table.game * _OPTIONS_PER_GAME + winner - _NOT_PLAYED)
        for prefix, table, outcomes in games
        for winner, label in outcomes
        if not table.result
    ][: 25 * _RESULT_ROWS]
    return [
        [
            menu(
                "Who won?" + f" (part {n // 25 + 1})" * bool(n),
                pick.id(night, n),
                options[n : n + 25],
            )
        ]
        for n in range(0, len(options), 25)
    ]


def _outcomes(table: TableView) -> list[tuple[int, str]]:
    names = [shorten(" + ".join(side), 40) + " won" for side in table.sides]
    return [*enumerate(names), (_DRAW, "Draw")]


async def _settle(call: Call, night: int, game: int, winner: int) -> None:
    if winner == _NOT_PLAYED:
        await _change(call, night, nights.drop, game)
        return
    result = await _change(call, night, nights.record, game, _side(winner))
    if isinstance(result, Twin):
        ids = (answer_twin.id(night, game, winner, is_same) for is_same in (True, False))
        await call.send(reports.same_or_rematch(result, *ids))
    elif result:
        await _announce(call, night, result.number)


def _side(winner: int) -> int | None:
    return None if winner == _DRAW else winner


async def _announce(call: Call, night: int, match: MatchId) -> None:
    reply = await matches.announcement(call, match)
    await call.send(replace(reply, rows=[[*reply.rows[0], button("Next games", repost.id(night))]]))


async def _change(call: Call, night: int, use_case: UseCase[..., T], *args: object) -> T:
    try:
        result = await call.write(use_case, night, *args)
    except Outdated:
        await _redraw(call, night)  # it was behind
        raise
    await _redraw(call, night)
    return result


async def _redraw(call: Call, night: int) -> None:
    try:
        reply = card(await call.read(nights.panel, night))
    except Outdated:
        reply = night_cards.ENDED
    await call.update(reply)


@action("night-join")
async def join(call: Call, night: int) -> None:
    await _change(call, night, nights.join)


@action("night-leave")
async def leave(call: Call, night: int) -> None:
    await _change(call, night, nights.leave)


@action("night-shuffle")
async def shuffle(call: Call, night: int, last_game: int) -> None:
    await _change(call, night, nights.shuffle, last_game)


@action("night-rematch")
async def rematch(call: Call, night: int, last_game: int) -> None:
    await _change(call, night, nights.rematch, last_game)


@action("night-record")
async def record(call: Call, night: int, game: int, winner: int) -> None:
    await _settle(call, night, game, winner)


@action("night-pick")
async def pick(call: Call, night: int, _menu: int) -> None:
    game, choice = divmod(actions.number(call), _OPTIONS_PER_GAME)
    await _settle(call, night, game, choice + _NOT_PLAYED)


@action("night-twin")
async def answer_twin(call: Call, night: int, game: int, winner: int, is_same: int) -> None:
    result = await call.write(nights.record, night, game, _side(winner), bool(is_same))
    await _redraw_panel(call.host, call.actor.server_id, night)
    if isinstance(result, Recorded):
        await call.update(notice(f"That is match {result.number}."))
        await _announce(call, night, result.number)
    else:
        await call.update(notice("That game is ticked off the panel. Nothing was added."))


@action("night-repost")
async def repost(call: Call, night: int) -> None:
    await post_panel(call, night)


@action("night-ask-people")
async def ask_people(call: Call, night: int) -> None:
    call.stop_deferring()
    choices = await call.read(nights.choices, night)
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
    await actions.open_form(call, "Add or remove players", change_people.id(night), fields)


@action("night-people")
async def change_people(call: Call, night: int) -> None:
    added = actions.members(call, "members"), actions.numbers(call, "guests")
    typed, gone = actions.text(call, "new"), actions.numbers(call, "gone")
    await _change(call, night, nights.change_people, *added, typed, gone)


@action("night-ask-set-up")
async def ask_set_up(call: Call, night: int) -> None:
    call.stop_deferring()
    choices = await call.read(nights.choices, night)
    room = choices.night.room
    formats = [(label, size) for size, label in night_cards.FORMATS.items()]
    tables = [(count(number, "table"), number) for number in range(1, MAX_TABLES + 1)]
    ladders = [(ladder.name, ladder.id) for ladder in choices.ladders]
    fields = {
        "Format": menu("Format", "format", formats, [room.team_size]),
        "Tables": menu("Tables", "tables", tables, [room.table_count]),
        "Game": menu("Game", "ladder", ladders, [choices.night.ladder]),
    }
    await actions.open_form(call, "Set up the night", set_up.id(night), fields)


@action("night-set-up")
async def set_up(call: Call, night: int) -> None:
    chosen = [actions.number(call, field) for field in ("format", "tables", "ladder")]
    await _change(call, night, nights.set_up, *chosen)

"""The options that commands share: their descriptions, their autocomplete, and reading them."""

import asyncio
import inspect
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.rating.model import MAX_PLAYERS
from bot.services import ladders, roster, seasons, seats, settings, tiers
from bot.services.context import Context, Member
from bot.services.seats import Typed
from bot.text import shorten
from bot.ui import actions
from bot.ui.call import Call, Host, actor_of, member_of

F = TypeVar("F", bound=Callable[..., Any])
Choices = list[app_commands.Choice[str]]
Completer = Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]

_AUTOCOMPLETE_DEADLINE = 2.5  # it can't be deferred


def _completer(find: Callable[..., list[tuple[str, str]]], *, by_ladder: bool = False) -> Completer:
    async def complete(interaction: discord.Interaction, typed: str) -> Choices:
        def choices(ctx: Context) -> list[tuple[str, str]]:
            return find(ctx, typed, *([interaction.namespace.ladder] if by_ladder else []))

        try:
            async with asyncio.timeout(_AUTOCOMPLETE_DEADLINE):
                found = await cast(Host, interaction.client).app.read(
                    actor_of(interaction), choices
                )
        except (Refusal, TimeoutError):
            found = []
        return [app_commands.Choice(name=shorten(n, 100), value=value) for n, value in found[:25]]

    return complete


complete_ladder = _completer(ladders.choices)
complete_player = _completer(roster.choices)
complete_merged = _completer(partial(roster.choices, merged=True))
complete_zone = _completer(settings.zone_choices)
complete_season = _completer(seasons.choices, by_ladder=True)
complete_tier = _completer(tiers.choices, by_ladder=True)

_COMPLETED = {
    "ladder": complete_ladder,
    "guest": complete_player,
    "opponent_guest": complete_player,
    "season": complete_season,
}
_DESCRIBED = {
    "ladder": "Which ladder. By default, this channel's",
    "score": "Such as 21-15. It is kept and shown, and moves no rating",
    "date": "When it was played, such as yesterday, friday or 2025-03-04",
    "guest": "A guest or any known player, in place of a member",
    "id": "The match's number",
}


def described(**descriptions: str) -> Callable[[F], F]:
    """Describe a command's options. The shared ones describe and complete themselves."""

    def decorate(command: F) -> F:
        names = inspect.signature(command).parameters
        shared = {name: text for name, text in _DESCRIBED.items() if name in names}
        app_commands.describe(**shared | descriptions)(command)
        completers = {name: complete for name, complete in _COMPLETED.items() if name in names}
        return app_commands.autocomplete(**completers)(command)

    return decorate


def for_managers(name: str, description: str) -> app_commands.Group:
    """Discord hides it from others. Admins can override that, so use cases check as well."""
    return app_commands.Group(
        name=name,
        description=description,
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
        default_permissions=discord.Permissions(manage_guild=True),
    )


def who(user: discord.User | None, guest: str | None) -> Member | str | None:
    """The player of a pair of options, since Discord's own can't name a guest."""
    if user and guest:
        raise Refusal("Give a member or a guest's name for that player, not both.")
    return member_of(user) if user else guest


def someone(user: discord.User | None, guest: str | None) -> Member | str:
    if found := who(user, guest):
        return found
    raise Refusal("Say who: pick a `player`, or a `guest`.")


async def lineup(call: Call, text: str) -> Typed:
    """A typed lineup, with the members behind its mentions."""
    ids = _mentions(text)
    if len(ids) > MAX_PLAYERS:
        raise Refusal(f"A match has at most {MAX_PLAYERS} players.")
    return Typed(text, await _members(call, ids))


async def mentioned_in(call: Call, file: bytes) -> tuple[Member, ...]:
    """The first members that a text file mentions. Any others get their names when they play."""
    return await _members(call, _mentions(file[: 2**20].decode("latin-1"))[:MAX_PLAYERS])


def _mentions(text: str) -> list[int]:
    return list(dict.fromkeys(map(int, roster.MENTION.findall(text))))


async def _members(call: Call, ids: list[int]) -> tuple[Member, ...]:
    """Discord is asked only about those whom neither it nor the database has named."""
    resolved = actions.resolved_members(call)
    members = [resolved[str(each)] for each in ids if str(each) in resolved]
    missing = [each for each in ids if str(each) not in resolved]
    if missing and (guild := call.interaction.guild):
        for stranger in await call.read(seats.unknown_mentions, missing):
            with suppress(discord.NotFound):  # the use case knows what to make of that
                members.append(
                    member_of(guild.get_member(stranger) or await guild.fetch_member(stranger))
                )
    return tuple(members)

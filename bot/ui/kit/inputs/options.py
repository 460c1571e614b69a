"""The options that commands share: their descriptions, their autocomplete, and reading them."""

import asyncio
import inspect
import re
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, TypeVar, cast

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.ids import DiscordId
from bot.services.core.context import Context, Member
from bot.services.ladders import ladders, seasons, settings, tiers
from bot.services.people import lineups, roster, suggestions, syntax
from bot.services.people.lineups import Typed
from bot.services.people.suggestions import Account
from bot.text import fold, quoted, shorten
from bot.ui.kit import actions
from bot.ui.kit.call import Call, Host, actor_of, member_of

F = TypeVar("F", bound=Callable[..., Any])
Suggestions = list[app_commands.Choice[str]]
Suggester = Callable[[discord.Interaction, str], Coroutine[Any, Any, Suggestions]]

_AUTOCOMPLETE_DEADLINE = 2.5  # Discord allows 3 seconds, and suggestions can't be deferred.
_MARK = re.compile(r" \([^()]+\)$")


@dataclass(frozen=True)
class Completer:
    """An option's suggestions, as pairs of a label and a value.

    A label is a name, which may end in a mark such as ` (guest)`. After a paste or a change of
    channel, Discord's clients send the label in place of its value, so both are input.
    """

    find: Callable[..., list[tuple[str, str]]]
    given: tuple[str, ...] = ()  # `find` also takes the values of these other options.
    # For a person, this makes the suggestions, given the members whom Discord finds.
    with_members: Callable[[Context, str, list[Account]], list[tuple[str, str]]] | None = None

    def others(self, options: Mapping[str, Any]) -> list[Any]:
        """Return the values of the options in `given`. A member's value is their id."""
        return [getattr(options.get(name), "id", options.get(name)) for name in self.given]

    def choices(self, ctx: Context, typed: str, others: list[Any]) -> list[tuple[str, str]]:
        values = [
            complete_ladder.value_of(ctx, other, []) if name == "ladder" and other else other
            for name, other in zip(self.given, others, strict=True)
        ]
        return self.find(ctx, _MARK.sub("", typed), *values)

    def value_of(self, ctx: Context, typed: str, others: list[Any]) -> str:
        """Return the value that was meant, where Discord sent a suggestion's label."""
        if not _MARK.search(typed):
            return typed
        offered = self.choices(ctx, typed, others)
        if any(fold(value) == fold(typed) for _, value in offered):
            return typed
        meant = [value for label, value in offered if fold(label) == fold(typed)]
        if len(meant) > 1:
            raise Refusal(f"Several choices are called {quoted(typed)}. Pick one from the list.")
        return meant[0] if meant else typed


complete_ladder = Completer(ladders.choices)
complete_player = Completer(roster.choices)
complete_person = Completer(
    roster.choices, with_members=partial(suggestions.people, with_guests=True)
)
complete_member = Completer(
    roster.choices, with_members=partial(suggestions.people, with_guests=False)
)
complete_merged = Completer(partial(roster.choices, merged=True))
complete_zone = Completer(settings.zone_choices)
complete_season = Completer(seasons.choices, given=("ladder",))
complete_tier = Completer(tiers.choices, given=("ladder",))

_COMPLETED = {
    "ladder": complete_ladder,
    "season": complete_season,
}
_DESCRIBED = {
    "ladder": "Which ladder. By default, this channel's",
    "score": "Such as 21-15. It is kept and shown, and moves no rating",
    "date": "When it was played, such as yesterday, friday or 2025-03-04",
    "id": "The match's number",
}


def described(**descriptions: str) -> Callable[[F], F]:
    """Describe a command's options. The shared ones describe and complete themselves."""

    def decorate(command: F) -> F:
        names = inspect.signature(command).parameters.keys()
        shared = {name: text for name, text in _DESCRIBED.items() if name in names}
        app_commands.describe(**shared | descriptions)(command)
        own = getattr(command, "completed_options", ())  # These have suggestions of their own.
        completers = {
            name: complete for name, complete in _COMPLETED.items() if name in names - set(own)
        }
        return completed(**completers)(command)

    return decorate


def completed(**completers: Completer) -> Callable[[F], F]:
    """Give options their suggestions, and hand the command values where it was sent labels."""

    def decorate(command: F) -> F:
        @wraps(command)
        async def with_values(cog: object, interaction: discord.Interaction, **given: Any) -> None:
            call = Call.of(interaction)
            for name, completer in completers.items():
                if _MARK.search(given[name] or ""):
                    others = completer.others(given)
                    given[name] = await call.read(completer.value_of, given[name], others)
            await command(cog, interaction, **given)

        vars(with_values)["completed_options"] = tuple(completers)
        suggesters = {name: _suggester(completer) for name, completer in completers.items()}
        return cast(F, app_commands.autocomplete(**suggesters)(with_values))

    return decorate


def _suggester(completer: Completer) -> Suggester:
    async def suggest(interaction: discord.Interaction, typed: str) -> Suggestions:
        try:
            async with asyncio.timeout(_AUTOCOMPLETE_DEADLINE):
                found = await _offered(completer, interaction, typed)
        except (Refusal, TimeoutError):
            found = []
        return [
            app_commands.Choice(name=shorten(label, 100), value=value)
            for label, value in found[:25]
        ]

    return suggest


async def _offered(
    completer: Completer, interaction: discord.Interaction, typed: str
) -> list[tuple[str, str]]:
    host, actor = cast(Host, interaction.client), actor_of(interaction)
    if completer.with_members is None:
        others = completer.others(dict(iter(interaction.namespace)))
        return await host.app.read(actor, completer.choices, typed, others)
    name = _MARK.sub("", typed).lstrip("@")
    accounts = await host.member_search.starting_with(interaction.guild, name)
    return await host.app.read(actor, completer.with_members, name, accounts)


def for_managers(name: str, description: str) -> app_commands.Group:
    """Make a group of commands that Discord shows only to managers.

    Admins can override that, so use cases check as well.
    """
    return app_commands.Group(
        name=name,
        description=description,
        default_permissions=discord.Permissions(manage_guild=True),
    )


async def lineup(call: Call, text: str, *, by_word: bool = False) -> Typed:
    """Read the people of one match."""
    syntax.require_fits_match(len(_mentions(text)))
    return await typed_people(call, text, by_word=by_word)


async def typed_people(call: Call, text: str, *, by_word: bool = False) -> Typed:
    """Return what was typed, with the members behind its mentions and its unknown names."""
    ids = _mentions(text)
    unknown = await call.read(lineups.unknown_names, text, by_word)
    return Typed(text, await members_by_id(call, ids), await call.members_named(unknown))


def _mentions(text: str) -> list[DiscordId]:
    return list(dict.fromkeys(DiscordId(int(digits)) for digits in roster.MENTION.findall(text)))


async def members_by_id(call: Call, ids: list[DiscordId]) -> tuple[Member, ...]:
    """Find members by id, asking Discord only about those whom nothing else has named."""
    resolved = actions.resolved_members(call)
    members = [resolved[str(account)] for account in ids if str(account) in resolved]
    missing = [account for account in ids if str(account) not in resolved]
    guild = call.interaction.guild
    if missing and guild:
        for stranger in await call.read(lineups.unknown_mentions, missing):
            with suppress(discord.NotFound):  # The use case deals with someone who has left.
                user = guild.get_member(stranger) or await guild.fetch_member(stranger)
                members.append(member_of(user))
    return tuple(members)


class _Channels(app_commands.Transformer):
    """An option that takes a channel or a category.

    Media channels are left out: only Discord's preview has them, and it may refuse the sync.
    """

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.voice, kinds.category, kinds.news, kinds.stage_voice, kinds.forum]

    async def transform(
        self, interaction: discord.Interaction, value: app_commands.AppCommandChannel, /
    ) -> app_commands.AppCommandChannel:
        return value


AnyChannel = app_commands.Transform[app_commands.AppCommandChannel, _Channels]

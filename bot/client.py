"""The Discord client: it loads the cogs, admits each interaction once, and shuts down cleanly."""

import asyncio
import logging
import pkgutil
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

import discord
from discord import InteractionType, app_commands
from discord.ext import commands

from bot.errors import NotFound, Outdated, Refusal
from bot.services.admin import invitations
from bot.services.core.app import App
from bot.services.core.context import Actor, Context
from bot.services.views.predicting.forecasts import Forecasts
from bot.store import hosting
from bot.ui.admin import welcome
from bot.ui.kit import actions, cards
from bot.ui.kit.call import Call
from bot.ui.kit.jobs import Jobs
from bot.ui.kit.members import MemberSearch
from bot.ui.kit.mentions import mentions_of
from bot.ui.kit.outbox import Outbox
from bot.ui.kit.rejections import Budget
from bot.ui.kit.studio import Studio
from bot.ui.kit.timers import Sleep, Timers

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
DRAIN_TIMEOUT = 25  # seconds for work in flight at shutdown
MAX_IN_FLIGHT_PER_SERVER = 200
_REMEMBERED_INTERACTIONS = 10_000
_NEED_NO_SERVER = ("help", "calc")


class _Tree(app_commands.CommandTree["Elobot"]):
    async def interaction_check(self, interaction: discord.Interaction["Elobot"], /) -> bool:
        if interaction.type is InteractionType.autocomplete:
            return True
        return await self.client.admit(interaction) is not None

    async def on_error(
        self, interaction: discord.Interaction["Elobot"], error: app_commands.AppCommandError, /
    ) -> None:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            cause: BaseException = Refusal(
                "That command has changed. Reload Discord and try again."
            )
        else:
            cause = error.__cause__ or error
        if interaction.type is not InteractionType.autocomplete:
            await Call.of(interaction).fail(cause)


async def _dispatch(call: Call) -> None:
    try:
        await actions.dispatch(call)
    except Outdated:
        with suppress(NotFound):
            await cards.refresh(call)  # The tapped card was out of date, so draw it again.
        raise


class Elobot(commands.AutoShardedBot):
    def __init__(
        self,
        app: App,
        shard_count: int | None = None,
        shard_ids: Sequence[int] | None = None,
        sleep: Sleep = asyncio.sleep,
    ) -> None:
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            **shards,
        )
        self.app = app
        self.studio = Studio()
        self.jobs = Jobs()
        self.forecasts = Forecasts()
        self.refused_requests = Budget()
        self.timers = Timers(self, sleep)
        self.outbox = Outbox(self, sleep)
        app.after_commit = self._follow
        self.member_search = MemberSearch(lambda: app.now)
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._in_flight: dict[int, set[asyncio.Task[Any]]] = {}
        self._is_draining = False
        self.command_mentions: dict[str, str] = {}
        self.web_url: str | None = None  # This is set by whoever serves the web pages.

    async def setup_hook(self) -> None:
        await self.outbox.recall()
        for module in pkgutil.walk_packages(import_module("cogs").__path__, "cogs."):
            if not module.ispkg:
                await import_module(module.name).setup(self)
        for command in self.tree.get_commands():
            if command.name in _NEED_NO_SERVER:
                command.allowed_contexts = app_commands.AppCommandContext(
                    guild=True, dm_channel=True
                )
        try:
            self.command_mentions = mentions_of(await self.tree.sync())
        except discord.DiscordServerError as error:
            log.warning("Discord couldn't sync the commands, so it keeps the last list: %s", error)
        log.info("Add the bot to a server: %s", self.invite)

    @property
    def invite(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    def server_name(self, server: int) -> str | None:
        guild = self.get_guild(server)
        return guild.name if guild else None

    def barred_channels(self, server: int) -> list[int]:
        return self.outbox.barred_in(server)

    def _follow(self, ctx: Context) -> None:
        self.timers.follow(ctx)
        self.outbox.follow(ctx)

    async def admit(self, interaction: discord.Interaction) -> Call | None:
        """Start answering an interaction, unless it is a repeat or has to be turned away."""
        if interaction.id in self._seen:
            return None
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED_INTERACTIONS:
            self._seen.popitem(last=False)

        call, server = Call(interaction), interaction.guild_id or 0
        tasks = self._in_flight.setdefault(server, set())
        if task := asyncio.current_task():
            tasks.add(task)
            self.outbox.hold(call)

            def finish(task: asyncio.Task[Any]) -> None:
                tasks.discard(task)
                call.stop_deferring()
                self.outbox.release(call)

            task.add_done_callback(finish)
        data: dict[str, Any] = dict(interaction.data or {})
        if self._is_draining:
            why = "The bot is restarting, and did nothing with that. Try again in a minute."
        elif len(tasks) > MAX_IN_FLIGHT_PER_SERVER:
            why = "This server has too many requests waiting. Try again in a moment."
        elif self.get_guild(server) or data.get("name", data.get("custom_id")) in _NEED_NO_SERVER:
            return call
        elif not server:
            why = "Ratings belong to a server, so use this there and not in a direct message."
        else:  # The bot was installed without the `bot` scope, so it knows no roles or channels.
            await call.refuse(
                "This server added my commands but not me, so I can't keep ratings here yet. "
                f"Someone with Manage Server can mend that with [this invite link]({self.invite})."
            )
            return None
        await call.fail(Refusal(why))
        return None

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        is_control = interaction.type in (InteractionType.component, InteractionType.modal_submit)
        if not is_control:
            return
        call = await self.admit(interaction)
        if call is None:
            return
        try:
            await _dispatch(call)
        except Exception as error:
            await call.fail(error)

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))
        self.timers.wake_at(self.app.now)
        await self.outbox.look()
        for server in await self.app.database.read(hosting.servers):
            is_on_own_shard = (server >> 22) % (self.shard_count or 1) in self.shards
            if is_on_own_shard:
                # A server that isn't listed has removed the bot. One in an outage is still listed.
                catch_up = (
                    invitations.resume if self.get_guild(server) else invitations.note_removal
                )
                await self.app.write(Actor(server), catch_up)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.app.write(Actor(guild.id), invitations.note_removal)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.outbox.reopen_server(guild.id)
        if self.is_ready():
            await self.app.write(Actor(guild.id), invitations.resume)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)
        if self.is_ready():  # A server that arrives while the bot starts has invited it earlier.
            await welcome.greet(self.app, guild)

    # After any of these, a channel or role that was out of reach may no longer be.

    async def on_guild_role_update(self, _: discord.Role, role: discord.Role) -> None:
        await self.on_guild_available(role.guild)

    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, channel: discord.abc.GuildChannel
    ) -> None:
        if before.overwrites != channel.overwrites:
            self.outbox.reopen_channel(channel.guild.id, channel.id)
        await self.on_guild_available(channel.guild)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.on_guild_available(channel.guild)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.outbox.reopen_channel(thread.guild.id, thread.id)

    async def on_thread_update(self, before: discord.Thread, thread: discord.Thread) -> None:
        if (before.archived, before.locked) != (thread.archived, thread.locked):
            self.outbox.reopen_channel(thread.guild.id, thread.id)

    async def on_member_update(self, _: discord.Member, member: discord.Member) -> None:
        if member == member.guild.me:
            await self.on_guild_available(member.guild)

    async def close(self) -> None:
        """Finish and answer what is in flight before leaving."""
        self._is_draining = True
        if tasks := set().union(*self._in_flight.values()):
            await asyncio.wait(tasks, timeout=DRAIN_TIMEOUT)
        await self.timers.stop()
        self.studio.close()
        await super().close()

"""A simulated Discord server with the real bot in it, for the demo and the tests."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from typing import Any

import discord
import simcord
from simcord import InteractionResult, MemberActor, ResponseMessage

from bot.client import Elobot
from bot.services.followers import make_app
from bot.store import schema
from bot.store.database import Database, open_database

_SETTLE_TIMEOUT = 120  # seconds for one step, on however busy a machine


class _Env(simcord.Env):
    async def _settle_internal(self, *, idle: float = 0, **options: Any) -> None:
        """Wait for the bot to go idle, looking every 2 ms.

        The simulator sees that the bot is idle only by looking again, by default 50 ms later.
        """
        await super()._settle_internal(idle=0.002, **options)


class Simulation:
    def __init__(self, database: Database, seed: int) -> None:
        self._database = database
        self._rng = Random(seed)
        self.bot = self._new_bot()
        self.env = _Env(self.bot, settle_timeout=_SETTLE_TIMEOUT)
        self.env.backend.bot_user.name = "elobot"

    async def restart(self) -> None:
        """Start a bot that remembers nothing but the database."""
        await self.bot.timers.stop()
        self.bot = self._new_bot()
        await self.env.restart_bot(self.bot)

    def show_commands_as_text(self) -> None:
        """Have cards name commands in plain text, for showing the cards to people.

        Only Discord's own client draws a tappable command.
        """
        self.bot.command_mentions = {}

    def _new_bot(self) -> Elobot:
        app = make_app(self._database, lambda: self.env.now().timestamp(), self._rng)
        return Elobot(app, shard_count=1, sleep=self._sleep)

    async def _sleep(self, seconds: float) -> None:
        """Sleep by the simulated clock alone, so that no step waits for a timer in real time."""
        await self.env.external_wait(asyncio.sleep(seconds), reason="the bot's next timer")


class SimulatedServer:
    """One server with one channel, whose members are made as they are named."""

    def __init__(self, simulation: Simulation, name: str) -> None:
        self.env = simulation.env
        self.guild = self.env.create_guild(name)
        self.channel = self.guild.create_text_channel("game-night")
        self.managers = self.guild.create_role(
            "Hosts", permissions=discord.Permissions(manage_guild=True)
        )
        self.members: dict[str, MemberActor] = {}

    def member(self, name: str, *roles: simcord.RoleHandle) -> MemberActor:
        if name not in self.members:
            self.members[name] = self.guild.add_member(self.env.create_user(name), roles=roles)
        return self.members[name]

    def message(self, message: int) -> ResponseMessage:
        """Return a message as it is now, after any edits."""
        return ResponseMessage(self.env, self.env.backend.get_message(self.channel.id, message))


def messages(result: InteractionResult) -> list[ResponseMessage]:
    """Return an interaction's response, if it had one, and then its follow-ups."""
    return [*filter(None, [result.response]), *result.followups]


def controls(message: ResponseMessage) -> list[dict[str, Any]]:
    """Return a message's buttons and menus, row by row."""
    return [control for row in message.components for control in row["components"]]


@asynccontextmanager
async def simulate(database: Path, seed: int = 0) -> AsyncIterator[Simulation]:
    """Run the bot on a simulated Discord, after creating or upgrading its database."""
    schema.migrate(database)
    async with simulate_as_stored(database, seed) as simulation:
        yield simulation


@asynccontextmanager
async def simulate_as_stored(database: Path, seed: int = 0) -> AsyncIterator[Simulation]:
    """Run the bot on a simulated Discord, with a database that is at the current format."""
    async with open_database(database) as opened:
        simulation = Simulation(opened, seed)
        await simulation.env.start()
        try:
            yield simulation
        finally:
            await simulation.bot.timers.stop()
            await simulation.env.shutdown()
            simulation.bot.studio.close()

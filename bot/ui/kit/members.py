"""Finding a server's members by name, which Discord allows without the members intent."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import islice

import aiohttp
import discord
from discord.app_commands import Cooldown

from bot.ids import DiscordId
from bot.services.core.context import Member
from bot.text import clean, fold

log = logging.getLogger(__name__)

# All the servers on a shard share about 110 gateway requests a minute.
SEARCHES_PER_MINUTE = 40  # for each server
DEADLINE = 2  # seconds, for all the names together
_LONGEST_NAME = 32  # on Discord
_MOST_RESULTS = 100
_GATEWAY_DOWN = (discord.DiscordException, aiohttp.ClientError, OSError, RuntimeError)


class MemberSearch:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._allowances: defaultdict[int, Cooldown] = defaultdict(
            lambda: Cooldown(SEARCHES_PER_MINUTE, 60)
        )

    async def named(
        self, guild: discord.Guild | None, names: Iterable[str]
    ) -> dict[str, tuple[Member, ...]]:
        """By folded name, the people who have it as display name, global name or username.

        Put the names that matter most first. A name is left out if nobody has it, and also if
        the server's allowance is spent, or Discord fails or is slow.
        """
        found: dict[str, tuple[Member, ...]] = {}
        if guild is None:
            return found

        async def search(name: str) -> None:
            try:
                async with asyncio.timeout(DEADLINE):
                    starting = await guild.query_members(name, limit=_MOST_RESULTS, cache=False)
            except _GATEWAY_DOWN as error:
                log.info("Could not search a server's members: %r", error)
                return
            if exact := [user for user in starting if _is_called(user, name)]:
                found[fold(name)] = tuple(
                    Member(DiscordId(user.id), user.display_name) for user in exact
                )

        possible = {
            fold(name): clean(name) for name in names if 0 < len(clean(name)) <= _LONGEST_NAME
        }
        allowance = self._allowances[guild.id]
        wanted = list(islice(possible.values(), allowance.get_tokens(self._clock())))
        allowance.update_rate_limit(self._clock(), tokens=len(wanted))
        await asyncio.gather(*map(search, wanted))
        return found


def _is_called(user: discord.Member, name: str) -> bool:
    own = (user.display_name, user.global_name or user.name, user.name)
    return not user.bot and fold(name) in map(fold, own)

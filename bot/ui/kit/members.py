"""Finding a server's members by name, which Discord allows without the members intent."""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

import aiohttp
import discord

from bot.ids import DiscordId
from bot.services.core.context import Member
from bot.services.people.suggestions import Account
from bot.text import clean, fold

log = logging.getLogger(__name__)

# This is for any minute. discord.py holds back a shard's requests past 110.
SEARCHES_PER_SHARD = 100
SEARCHES_PER_MINUTE = 40  # A server also never gets more than half of what its shard has left.
DEADLINE = 2  # seconds, for all the names together
SUGGESTION_DEADLINE = 1.5  # This leaves time to offer the known players.
_KEPT_FOR_COMMANDS = SEARCHES_PER_MINUTE // 2  # Typing must not use up what a report needs.
_REMEMBERED_FOR = 30  # seconds
_LONGEST_NAME = 32  # on Discord
_MOST_RESULTS = 100
_GATEWAY_DOWN = (discord.DiscordException, aiohttp.ClientError, OSError, RuntimeError)


@dataclass(frozen=True)
class _Search:
    server: int
    start: str
    at: float
    found: list[discord.Member]

    def covers(self, start: str) -> bool:
        """Return whether this search found everyone whom a search for `start` would find."""
        is_whole = len(self.found) < _MOST_RESULTS
        return start == self.start or (is_whole and start.startswith(self.start))


class MemberSearch:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._recent: deque[_Search] = deque(maxlen=50)
        self._spent: defaultdict[int, deque[tuple[float, int]]] = defaultdict(deque)  # by shard

    def _allowance(self, guild: discord.Guild) -> int:
        spent = self._spent[guild.shard_id]
        while spent and spent[0][0] <= self._clock() - 60:
            spent.popleft()
        own = sum(server == guild.id for _, server in spent)
        return min(SEARCHES_PER_MINUTE - own, (SEARCHES_PER_SHARD - len(spent) + 1) // 2)

    def _spend(self, guild: discord.Guild, searches: int) -> None:
        self._spent[guild.shard_id].extend([(self._clock(), guild.id)] * searches)

    async def named(
        self, guild: discord.Guild | None, names: Iterable[str]
    ) -> dict[str, tuple[Member, ...]]:
        """Return, by folded name, the people who have it as display name, global name or username.

        Put the names that matter most first. A name is left out if nobody has it, and also if the
        server's allowance is spent, or Discord fails or is slow.
        """
        found: dict[str, tuple[Member, ...]] = {}
        if guild is None:
            return found

        async def search(name: str) -> None:
            starting = await _query(guild, name, DEADLINE) or []
            exact = [user for user in starting if _is_called(user, name)]
            if exact:
                found[fold(name)] = tuple(
                    Member(DiscordId(user.id), user.display_name) for user in exact
                )

        possible = {
            fold(name): clean(name) for name in names if 0 < len(clean(name)) <= _LONGEST_NAME
        }
        wanted = list(islice(possible.values(), self._allowance(guild)))
        self._spend(guild, len(wanted))
        await asyncio.gather(*map(search, wanted))
        return found

    async def starting_with(self, guild: discord.Guild | None, typed: str) -> list[Account]:
        """Find members for suggestions. One request serves the keystrokes that follow it."""
        if guild is None or not 0 < len(clean(typed)) <= _LONGEST_NAME:
            return []
        start = fold(typed)
        users = self._remembered(guild.id, start)
        if users is None:
            users = await self._search_if_spare(guild, typed)
        return [
            Account(Member(DiscordId(user.id), user.display_name), user.name)
            for user in users
            if not user.bot and any(name.startswith(start) for name in _names(user))
        ]

    def _remembered(self, server: int, start: str) -> list[discord.Member] | None:
        since = self._clock() - _REMEMBERED_FOR
        for search in reversed(self._recent):
            if search.server == server and search.at > since and search.covers(start):
                return search.found
        return None

    async def _search_if_spare(self, guild: discord.Guild, typed: str) -> list[discord.Member]:
        if self._allowance(guild) <= _KEPT_FOR_COMMANDS:
            return []
        self._spend(guild, 1)
        found = await _query(guild, clean(typed), SUGGESTION_DEADLINE)
        if found is not None:
            self._recent.append(_Search(guild.id, fold(typed), self._clock(), found))
        return found or []


async def _query(guild: discord.Guild, start: str, deadline: float) -> list[discord.Member] | None:
    try:
        async with asyncio.timeout(deadline):
            return await guild.query_members(start, limit=_MOST_RESULTS, cache=False)
    except _GATEWAY_DOWN as error:
        log.info("Could not search a server's members: %r", error)
        return None


def _is_called(user: discord.Member, name: str) -> bool:
    return not user.bot and fold(name) in _names(user)


def _names(user: discord.Member) -> list[str]:
    return [fold(name) for name in (user.display_name, user.global_name or user.name, user.name)]

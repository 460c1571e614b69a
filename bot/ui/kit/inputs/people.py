"""Reading an option that takes a person: a choice, its label, a mention or a typed name."""

import re

import discord

from bot.errors import Refusal
from bot.ids import DiscordId
from bot.services.core.context import Member
from bot.services.people import roster
from bot.text import clean, fold, quoted
from bot.ui.kit import actions
from bot.ui.kit.call import Call, member_of
from bot.ui.kit.inputs import options

_USERNAME = re.compile(r" \(@([^()]+)\)$")


async def person(call: Call, text: str) -> Member | str:
    """Return the member meant, or else text for the use case to find among the players."""
    text = clean(text)
    mention = roster.MENTION.fullmatch(text)
    if mention:
        members = await options.members_by_id(call, [DiscordId(int(mention[1]))])
        return members[0] if members else text
    if await call.read(roster.is_known, text):
        return text
    labelled = _USERNAME.search(text)
    name = labelled[1] if labelled else text.lstrip("@")
    found = (await call.members_named([name])).get(fold(name), ())
    if len(found) > 1:
        raise Refusal(f"Several members are called {quoted(name)}. Pick one from the list.")
    return found[0] if found else text


async def person_or_asker(call: Call, text: str | None) -> Member | str | None:
    return await person(call, text) if text else None


async def person_with_present_name(call: Call, text: str) -> Member | str:
    """Read a person as `person` does, but with a known member's present name on Discord."""
    who = await person(call, text)
    if isinstance(who, Member):
        return who
    account = (await call.read(roster.find_exactly, who)).discord_id
    return (await _fetched(call, account) if account else None) or who


async def _fetched(call: Call, account: DiscordId) -> Member | None:
    sent = actions.resolved_members(call).get(str(account))
    if sent:
        return sent
    guild = call.interaction.guild
    if guild is None:
        return None
    try:
        return member_of(guild.get_member(account) or await guild.fetch_member(account))
    except discord.HTTPException:  # If they have left or Discord fails, the stored player will do.
        return None

"""Tier roles: which roles the bot will hand out, and handing them out."""

import logging
from contextlib import suppress
from functools import cache, partial

import discord

from bot.errors import Refusal
from bot.services.admin import grants
from bot.services.core import ledger, timers
from bot.services.core.app import App
from bot.services.core.context import Actor
from bot.store.records import Grant, GrantState
from bot.text import count, quoted
from bot.ui.kit.call import Host
from bot.values import replace

log = logging.getLogger(__name__)

_MODERATION = discord.Permissions.elevated() | discord.Permissions(
    mention_everyone=True,
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    view_audit_log=True,
    pin_messages=True,
)
# A sync stops after this many, since asking on for every player would get the host banned.
_MAX_REFUSALS = 3
REASON = "elobot tier"


def obstacle(
    role: discord.Role, manager: discord.User | discord.Member | None = None
) -> str | None:
    """Say in a sentence why a rating shouldn't or can't earn this role, or return None."""
    if role.is_default() or role.managed:
        return "Discord decides who has it."
    guild = role.guild
    # What everyone may do anyway is no power.
    granted = role.permissions & ~guild.default_role.permissions
    for channel in guild.channels:
        granted |= channel.overwrites_for(role).pair()[0]
    powers = [name for name, is_granted in granted & _MODERATION if is_granted]
    if powers:
        power = powers[0].replace("guild", "server").replace("_", " ")
        return f"It carries moderation powers ({power})."
    is_owner = manager is None or manager.id == guild.owner_id
    outranks_role = isinstance(manager, discord.Member) and role < manager.top_role
    if not (is_owner or outranks_role):
        return "It isn't below your own highest role."
    return _out_of_reach(role)


def doubt(guild: discord.Guild) -> str | None:
    """Say in a sentence why `obstacle` may miss something, or return None.

    Discord withholds what a hidden channel allows.
    """
    hidden = [
        channel for channel in guild.channels if not channel.permissions_for(guild.me).view_channel
    ]
    return f"This server has {count(len(hidden), 'channel')} that I can't view." if hidden else None


def require_bindable(role: discord.Role, manager: discord.User | discord.Member) -> None:
    why = obstacle(role, manager)
    if why:
        raise Refusal(f"I can't hand out {quoted(role.name)}. {why}")


def can_ping(role: discord.Role, interaction: discord.Interaction) -> bool:
    return role.mentionable or interaction.app_permissions.mention_everyone


async def sync(host: Host, guild: discord.Guild) -> None:
    """Give the roles that are earned, and take back those of the bot's giving that aren't."""
    app, actor, budget = host.app, Actor(guild.id), host.refused_requests
    work = await app.read(actor, grants.role_work)
    paused = work.unvouched_roles if doubt(guild) else set()
    is_safe = cache(lambda role: role.id not in paused and obstacle(role) is None)
    takes, gives = [], []
    for grant in work.take:
        role = guild.get_role(grant.role)
        if not (role and grant.is_ours):
            await app.write(actor, grants.drop, grant)
        elif not _out_of_reach(role):
            takes.append(partial(_take, app, grant, role))
    for grant in work.give:
        role = guild.get_role(grant.role)
        if role and is_safe(role):
            gives.append(partial(_give, app, replace(grant, checked_at=app.now), role))
    for changes in (takes, gives):
        refusals = 0
        for change in changes:
            if app.now < budget.renews_at:
                await app.write_bookkeeping(
                    actor, timers.set_for, ledger.REFRESH, 0, budget.renews_at
                )
                return
            try:
                await change()
            except discord.Forbidden as error:
                log.warning("Server %s refused a role change: %s", guild.id, error)
                budget.spend(app.now)
                refusals += 1
                if refusals == _MAX_REFUSALS:
                    break


def _out_of_reach(role: discord.Role) -> str | None:
    if not role.guild.me.guild_permissions.manage_roles:
        return "I lack the Manage Roles permission. Give it to my role in Server Settings → Roles."
    if not role.is_assignable():
        return "It isn't below my own highest role. Move mine above it in Server Settings → Roles."
    return None


async def _take(app: App, grant: Grant, role: discord.Role) -> None:
    with suppress(discord.NotFound):  # If they have left, the role went with them.
        member = await role.guild.fetch_member(grant.discord_id)
        await member.remove_roles(role, reason=REASON)
    await app.write(Actor(role.guild.id), grants.drop, grant)


async def _give(app: App, grant: Grant, role: discord.Role) -> None:
    async def note(state: GrantState) -> None:
        await app.write(Actor(role.guild.id), grants.note, replace(grant, state=state))

    try:
        member = await role.guild.fetch_member(grant.discord_id)
        has_role = member.get_role(role.id) is not None
        if not has_role:
            # This comes first, so that a crash can't leave a role unaccounted for.
            await note("giving")
            await member.add_roles(role, reason=REASON)
    except discord.NotFound:
        await note("absent")
    except discord.Forbidden:
        await note("refused")
        raise
    else:
        await note("theirs" if has_role and not grant.is_ours else "given")

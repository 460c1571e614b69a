"""What the bot may do in a channel. Commands work anywhere, but its own messages don't."""

import discord

from bot.text import listing
from bot.ui.kit.call import Call
from bot.ui.kit.reply import AMBER, Reply

Place = discord.abc.GuildChannel | discord.Thread


def lacking(place: object, permissions: discord.Permissions, is_new: bool = True) -> list[str]:
    """List the permissions that the bot lacks for a new card in a place, or for an edit."""
    needed = {"View Channel": permissions.view_channel}
    if isinstance(place, discord.Thread):  # A forum's post is a thread too.
        needed["Send Messages in Threads"] = permissions.send_messages_in_threads or not is_new
        needed["Manage Threads"] = permissions.manage_threads or not place.locked
    else:
        needed["Send Messages"] = permissions.send_messages or not is_new
    needed["Embed Links"] = permissions.embed_links
    return [name for name, is_granted in needed.items() if not is_granted]


def permissions_in(place: Place | None) -> discord.Permissions | None:
    if place is None or (isinstance(place, discord.Thread) and place.parent is None):
        return None
    return place.permissions_for(place.guild.me)


def permissions_to_edit(place: Place) -> discord.Permissions | None:
    """Return the bot's permissions for an edit.

    Without Send Messages, a channel's own `permissions_for` hides Embed Links and Attach Files,
    which an edit can still use.
    """
    channel = place.parent if isinstance(place, discord.Thread) else place
    if channel is None:
        return None
    return discord.abc.GuildChannel.permissions_for(channel, place.guild.me)


def lacking_to_look_back(place: object, permissions: discord.Permissions) -> list[str]:
    """List what the bot lacks to see whether a card went out just before an outage."""
    needed = {"Read Message History": permissions.read_message_history}
    if isinstance(place, discord.VoiceChannel | discord.StageChannel):
        needed["Connect"] = permissions.connect
    return [name for name, is_granted in needed.items() if not is_granted]


def obstacle(
    place: object, permissions: discord.Permissions, channel: int | None = None
) -> str | None:
    """Say in a sentence why the bot can't post in a place, naming `channel` if it isn't here."""
    missing = lacking(place, permissions)
    if missing and channel:
        return f"I need **{listing(missing)}** in <#{channel}>."
    if missing:
        return f"I need **{listing(missing)}** here."
    if isinstance(place, discord.Thread) and place.is_private() and not permissions.manage_threads:
        # Discord tells a bot only of the private threads that it has been added to.
        is_member = place.guild.get_thread(place.id) is not None
        return None if is_member else "I'm not in this private thread: mention me once to add me."
    return None


def obstacle_here(interaction: discord.Interaction) -> str | None:
    return obstacle(interaction.channel, interaction.app_permissions)


async def warn(call: Call, until_then: str) -> None:
    """Tell whoever has started something here that its cards can't follow."""
    why = obstacle_here(call.interaction)
    if why:
        await call.send(Reply(lines=[f"{why} {until_then}"], colour=AMBER, private=True))

"""Taking one card to its channel, and recording what Discord confirms."""

import logging
from datetime import UTC, datetime
from zlib import crc32

import discord
from discord.http import handle_message_parameters

from bot.services.core import cards
from bot.services.core.cards import Sent
from bot.services.core.context import Actor
from bot.store.records import Card, Post
from bot.ui.kit import access, drawing
from bot.ui.kit import cards as answering
from bot.ui.kit.actions import action, button
from bot.ui.kit.call import Call, Host
from bot.ui.kit.mentions import tappable
from bot.ui.kit.reply import Reply
from bot.values import replace

log = logging.getLogger(__name__)

_CLOCKS_DIFFER = 60  # seconds
_BAD_REQUEST = 400


def _in_place_of(refused: Reply) -> Reply:
    """Return a card whose button shows the refused one, which Discord may allow after a tap."""
    return Reply(
        lines=["Discord wouldn't let me post this card. Tap to show it."],
        rows=[[button("Show the card", show.id(), discord.ButtonStyle.primary)]],
        ping_users=refused.ping_users,
        ping_role=refused.ping_role,
        era=refused.era,
    )


@action("show-card")
async def show(call: Call) -> None:
    await answering.refresh(call, if_unknown=cards.GONE)


class Barred(Exception):
    """The bot lacks a permission, so there is no point in asking."""


class Courier:
    """A sender of posts and edits to one channel."""

    def __init__(self, host: Host, server: int, channel: int) -> None:
        self._host = host
        self._app = host.app
        self._actor = Actor(server)
        self._channel = host.get_partial_messageable(channel)
        self.tried_to_send = self.tried_to_edit = False

    async def post(self, number: int, was_tried: bool) -> None:
        post = await self._app.read(self._actor, lambda ctx: ctx.get(Post, number))
        if post is None:
            return  # Its call has sent it after all.
        drawn = await self._app.read(self._actor, drawing.draw_again, post)
        may_have_gone_out = was_tried or post.interaction
        message = await self._sent_already(post) if may_have_gone_out else None
        if message:
            await self._note(drawn.sent(post.channel, message, post).in_doubt())
        elif post.is_withdrawn or drawn.topic in (cards.TO_DELETE, cards.GONE):
            await self._app.write_bookkeeping(self._actor, cards.forget, post)
        else:
            reply = await self._ready(drawn.reply, is_new=True)
            try:
                message = await self._send(post, reply)
            except discord.HTTPException as error:
                if error.status != _BAD_REQUEST or not reply.is_awaited:
                    raise
                log.warning(
                    "Discord refused a %s card, so a button stands in: %s", post.kind, error
                )
                message = await self._send(post, _in_place_of(reply))
            sent = drawn.sent(post.channel, message, post)
            await self._note(sent.in_doubt() if was_tried else sent)

    async def _send(self, post: Post, reply: Reply) -> int:
        # Discord answers a repeated nonce with the first message, but only for a few minutes.
        nonce = f"{crc32(f'{post.channel} {reply.era}'.encode()):x}-{post.id:x}"
        self.tried_to_send = True
        return (await self._channel.send(**reply.as_new(), nonce=nonce)).id

    async def redraw(self, card: Card) -> None:
        drawn = await self._app.read(self._actor, drawing.draw_again, card)
        message = self._channel.get_partial_message(card.message)
        if drawn.topic == cards.TO_DELETE:
            await self._place()
            await message.delete()
            await self._app.write_bookkeeping(self._actor, cards.forget, card)
            return
        if card.has_old_mentions or drawn.reply.digest != card.shown:
            edit = (await self._ready(drawn.reply, is_new=False)).as_edit()
            if card.has_old_mentions:
                edit["content"] = None
            self.tried_to_edit = True
            # A moderator who removes an embed sets a flag, which hides it until an edit clears it.
            # A partial message's own `edit` sends no flags.
            with handle_message_parameters(**edit, flags=discord.MessageFlags()) as parameters:
                await self._host.http.edit_message(card.channel, card.message, params=parameters)
        sent = drawn.sent(card.channel, card.message)
        await self._note(replace(sent, drops_mentions=card.has_old_mentions))

    async def _note(self, sent: Sent) -> None:
        await self._app.write_bookkeeping(self._actor, cards.note_sent, sent)

    async def _sent_already(self, post: Post) -> int | None:
        """Return the message in which a post went out unconfirmed, if it did.

        Posts go one at a time, so a card of the bot's that isn't on record is this one.
        """
        since = datetime.fromtimestamp(post.queued_at - _CLOCKS_DIFFER, UTC)
        await self._place()
        own = []
        try:
            async for message in self._channel.history(after=since):
                answers = message.interaction_metadata and message.interaction_metadata.id
                is_card = message.author == self._host.user and message.embeds
                if is_card and answers in (None, post.interaction):
                    own.append(message.id)
        except (discord.Forbidden, discord.NotFound):
            return None
        known = await self._app.read(self._actor, lambda ctx: ctx.store.with_ids(Card, own))
        return max(set(own) - {card.message for card in known}, default=None)

    async def _place(self) -> access.Place:
        """Find the channel. Another server's, which an archive can name, raises InvalidData."""
        guild, number = self._host.get_guild(self._actor.server_id), self._channel.id
        if guild is None or guild.unavailable:
            raise Barred("its server is away")
        # Only Discord knows of a thread that has been archived.
        return guild.get_channel_or_thread(number) or await guild.fetch_channel(number)

    async def _ready(self, reply: Reply, *, is_new: bool) -> Reply:
        place = await self._place()
        permissions = access.permissions_in(place) if is_new else access.permissions_to_edit(place)
        # Without Embed Links, Discord may drop the card and say that all went well.
        missing = [] if permissions is None else access.lacking(place, permissions, is_new)
        if missing:
            raise Barred(f"it lacks {', '.join(missing)}")
        reply = await drawing.completed(reply, self._host.studio, place.guild, permissions)
        return tappable(reply, self._host.command_mentions)

"""How each kind of card is drawn, and made ready for a channel."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import discord

from bot.errors import NotFound
from bot.ids import DiscordId, PlayerId
from bot.rating.model import DAY
from bot.services.core import cards
from bot.services.core.cards import Sent, Topic
from bot.services.core.context import Context
from bot.store.records import Card, Post
from bot.ui.kit.registry import Registry
from bot.ui.kit.reply import GREY, Reply
from bot.ui.kit.studio import Studio

# These count from when a card was due.
_POSTED_WITHIN = 7 * DAY
_PINGED_WITHIN = DAY

# A drawer only reads, draws the same for whoever asks, and raises NotFound if the subject is gone.
# It may return another topic instead, which the card shows from then on.
Drawer = Callable[[Context, Topic], Reply | Topic]

on_card = Registry[Drawer]("kinds of card")
on_card(cards.TO_DELETE.kind)(lambda ctx, topic: Reply(lines=["Done."], colour=GREY))
on_card(cards.GONE.kind)(
    lambda ctx, topic: Reply(lines=["What this card showed has been removed."], colour=GREY)
)


class Drawn(NamedTuple):
    topic: Topic
    reply: Reply
    players: set[PlayerId]  # These are the players whom it names or pings.
    version: int  # This is the version of the server's data.

    def sent(self, channel: int, message: int, post: Post | None = None) -> Sent:
        """Return the record to store once this card is in a message."""
        about = (self.topic.kind, self.topic.subject, self.topic.part)
        card = Card(
            message,
            channel,
            *about,
            self.reply.digest,
            self.topic == cards.TO_DELETE,
            tuple(sorted(self.players)),
        )
        return Sent(
            card,
            self.version,
            self.reply.era,
            post.id if post else None,
            bool(post and post.replaces),
        )


def draw(ctx: Context, topic: Topic) -> Drawn:
    drawn = on_card[topic.kind](ctx, topic)
    if isinstance(drawn, Topic):
        return draw(ctx, drawn)
    reply = replace(drawn, era=ctx.stored_server.era)
    return Drawn(topic, reply, set(ctx.named), ctx.stored_server.version)


def draw_again(ctx: Context, record: Card | Post) -> Drawn:
    """Draw a stored card or post, whose subject may have gone since.

    A post that is over a day late pings nobody. After a week it is dropped, unless it is awaited.
    """
    try:
        drawn = draw(ctx, cards.topic_of(record))
    except NotFound:
        return draw(ctx, cards.GONE)
    if isinstance(record, Card):
        return drawn
    age = ctx.now - record.queued_at
    if age > _POSTED_WITHIN and not drawn.reply.is_awaited:
        return draw(ctx, cards.TO_DELETE)
    reply = replace(drawn.reply, ping_users=cards.pinged_by(ctx, record))
    if age > _PINGED_WITHIN:
        reply = replace(reply, ping_users=(), ping_role=None, calls_scorekeepers=False)
    return drawn._replace(reply=reply, players=drawn.players | set(map(ctx.root, record.ping)))


async def completed(
    reply: Reply, studio: Studio, guild: discord.Guild, permissions: discord.Permissions | None
) -> Reply:
    """Add a card's chart and the scorekeepers' ping, as far as the bot may give them there."""
    if reply.calls_scorekeepers:
        role = guild.get_role(reply.ping_role or 0)
        may_ping_any_role = permissions and permissions.mention_everyone
        if not (role and (role.mentionable or may_ping_any_role)):
            # The owner is always a scorekeeper.
            owner = [DiscordId(guild.owner_id)] if guild.owner_id else []
            told = list(dict.fromkeys([*reply.ping_users, *owner]))
            reply = replace(reply, ping_role=None, ping_users=told)
    chart = reply.chart
    if chart and permissions and permissions.attach_files:
        uploads = await studio.draw(guild.id, chart.drawing, chart.alt_text, chart.height)
        reply = replace(reply, uploads=uploads)
    return reply

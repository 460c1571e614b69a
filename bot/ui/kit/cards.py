"""Posting cards that stay true: each is recorded, and drawn again when it has gone stale."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import discord

from bot.errors import NotFound, StorageFault
from bot.ids import DiscordId
from bot.services.core import cards
from bot.services.core.cards import Topic
from bot.services.core.context import Actor, Context
from bot.store.records import Card
from bot.ui.kit.call import UNREACHABLE, Call, Host
from bot.ui.kit.mentions import tappable
from bot.ui.kit.reply import GREY, Reply
from bot.ui.kit.timers import on_timer

log = logging.getLogger(__name__)

# It only reads, draws the same for whoever asks, and raises NotFound if the subject is gone.
# It may give another topic instead, which the card shows from then on.
Drawer = Callable[[Context, Topic], Reply | Topic]

_DRAWERS: dict[str, Drawer] = {}
# What a reminder draws once it has served, whereupon its message is deleted.
SPENT = Reply(lines=["Done."], colour=GREY)
_GONE = Reply(lines=["What this card showed has been removed."], colour=GREY)
_ARCHIVED_THREAD = 50083


class _Drawn(NamedTuple):
    topic: Topic
    reply: Reply
    version: int  # of the server's data


def on_card(kind: str) -> Callable[[Drawer], Drawer]:
    return partial(_DRAWERS.setdefault, kind)


on_card(cards.SPENT)(lambda ctx, topic: SPENT)


async def send(
    call: Call, topic: Topic, *, ping_users: Sequence[DiscordId] = (), ping_role: int | None = None
) -> int | None:
    """Reply with a card, and return its message's id."""
    drawn = await call.read(_draw_now, topic)
    reply = await _with_chart(call.host, call.actor.server_id, drawn.reply)
    message = await call.send(replace(reply, ping_users=ping_users, ping_role=ping_role))
    if message and (channel := call.interaction.channel_id):
        await _record(call.host, call.actor.server_id, channel, message, drawn)
    return message


async def move(call: Call, topic: Topic, *, ping_users: Sequence[DiscordId] = ()) -> None:
    """Reply with a card, and delete those of its subject further up the channel."""
    earlier = await call.read(cards.of, topic.kind, topic.subject)
    if not await send(call, topic, ping_users=ping_users):
        return
    for card in earlier:
        if card.channel == call.interaction.channel_id and card.part == topic.part:
            channel = call.host.get_partial_messageable(card.channel)
            with suppress(*UNREACHABLE):  # one that stays does no harm, since it is kept true
                await channel.get_partial_message(card.message).delete()
                await call.write(cards.forget, card.message)


async def post(
    host: Host,
    server: int,
    channel: int,
    topic: Topic,
    *,
    ping_users: Sequence[DiscordId] = (),
    nonce: str | None = None,
) -> int | None:
    """Post a card in a channel, and return its message's id, unless the bot can't post there."""
    drawn = await host.app.read(Actor(server), _draw_now, topic)
    reply = await _with_chart(host, server, drawn.reply, channel)
    new = tappable(replace(reply, ping_users=ping_users), host.command_mentions).as_new()
    if nonce:
        new["nonce"] = nonce
    try:
        message = await host.get_partial_messageable(channel).send(**new)
    except (discord.Forbidden, discord.NotFound):
        return None
    await _record(host, server, channel, message.id, drawn)
    return message.id


async def update(call: Call, topic: Topic) -> None:
    """Draw a card on the message whose button was pressed."""
    drawn = await call.read(_draw_now, topic)
    await call.update(drawn.reply)
    message = call.interaction.message
    if message and not message.flags.ephemeral:
        await _record(call.host, call.actor.server_id, message.channel.id, message.id, drawn)


async def refresh(call: Call, if_unknown: Topic | None = None) -> None:
    """Draw the message whose button was pressed again, as whatever it was posted as."""
    message = call.interaction.message
    card = await call.read(cards.find, message.id) if message else None
    if topic := cards.topic_of(card) if card else if_unknown:
        await update(call, topic)


async def show_change(call: Call, topic: Topic, in_private: str) -> None:
    """After a tap on a card, or on a question that such a tap raised."""
    if call.is_private_step:
        await call.end_steps(in_private)
        await redraw_now(call)
    else:
        await update(call, topic)


async def redraw_now(call: Call) -> None:
    """For after a change that people expect to see at once. What fails is left to the timer."""
    with suppress(*UNREACHABLE):
        await redraw(call.host, call.actor.server_id, 0)


@on_timer(cards.REDRAW)
async def redraw(host: Host, server: int, _: int = 0) -> None:
    """Bring every stale card up to date."""
    failure = None
    for card in await host.app.read(Actor(server), cards.stale):
        try:
            await _redraw(host, Actor(server), card.message)
        except UNREACHABLE as error:
            failure = error  # the other cards needn't wait for this one
    if failure:
        raise failure


async def _redraw(host: Host, actor: Actor, message: int) -> None:
    if (due := await host.app.read(actor, _still_stale, message)) is None:
        return
    card, drawn = due
    reply = drawn.reply
    if reply is SPENT or reply.digest != card.shown:
        posted = host.get_partial_messageable(card.channel).get_partial_message(message)
        try:
            if reply is SPENT:
                await posted.delete()
            else:
                charted = await _with_chart(host, actor.server_id, reply, card.channel)
                await posted.edit(**tappable(charted, host.command_mentions).as_edit())
        except discord.NotFound:
            await host.app.write(actor, cards.forget, message)
            return
        except discord.HTTPException as error:
            if not isinstance(error, discord.Forbidden) and error.code != _ARCHIVED_THREAD:
                raise
            # Trying again wouldn't help. A tap on it, or its next change, still redraws it.
            await host.app.write(actor, cards.give_up, message)
            return
    if reply is SPENT or reply is _GONE:  # whose number may be given out again
        await host.app.write(actor, cards.forget, message)
    else:
        await _record(host, actor.server_id, card.channel, message, drawn)


async def _record(host: Host, server: int, channel: int, message: int, drawn: _Drawn) -> None:
    def record(ctx: Context) -> None:
        # A change that came while Discord was being told has found no card to mark.
        has_changed = ctx.stored_server.version != drawn.version
        now = _draw_or_gone(ctx, drawn.topic) if has_changed else drawn
        is_behind = now.reply is SPENT or (has_changed and now.reply.digest != digest)
        topic = now.topic
        card = Card(message, channel, topic.kind, topic.subject, topic.part, digest, is_behind)
        cards.note(ctx, card)

    digest = drawn.reply.digest
    try:
        await host.app.write(Actor(server), record)
    except StorageFault as error:
        log.warning("A card was posted but not recorded, until someone taps it: %s", error)


async def _with_chart(host: Host, server: int, reply: Reply, channel: int | None = None) -> Reply:
    """A reply to an interaction can always have a file, but a message in a channel may not."""
    if (chart := reply.chart) is None:
        return reply
    guild = host.get_guild(server)
    place = guild.get_channel_or_thread(channel) if guild and channel else None
    if channel and not (guild and place and place.permissions_for(guild.me).attach_files):
        return reply
    return replace(
        reply, uploads=await host.studio.draw(server, chart.drawing, chart.alt_text, chart.height)
    )


def _still_stale(ctx: Context, message: int) -> tuple[Card, _Drawn] | None:
    card = cards.find(ctx, message)
    if card is None or not card.stale:
        return None
    return card, _draw_or_gone(ctx, cards.topic_of(card))


def _draw_now(ctx: Context, topic: Topic) -> _Drawn:
    drawn = _DRAWERS[topic.kind](ctx, topic)
    if isinstance(drawn, Topic):
        return _draw_now(ctx, drawn)
    return _Drawn(topic, drawn, ctx.stored_server.version)


def link(server: int, card: Card) -> str:
    return f"https://discord.com/channels/{server}/{card.channel}/{card.message}"


def _draw_or_gone(ctx: Context, topic: Topic) -> _Drawn:
    try:
        return _draw_now(ctx, topic)
    except NotFound:
        return _Drawn(topic, _GONE, ctx.stored_server.version)

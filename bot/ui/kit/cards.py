"""Answering an interaction with a card, which is recorded so that it can be kept true."""

import logging

from bot.errors import StorageFault
from bot.services.core import cards
from bot.services.core.cards import Sent, Topic
from bot.store.records import Card, Post
from bot.ui.kit import drawing
from bot.ui.kit.call import UNREACHABLE, Call
from bot.ui.kit.drawing import Drawn
from bot.ui.kit.reply import Reply
from bot.values import replace

log = logging.getLogger(__name__)


async def reply(call: Call) -> None:
    """Send the cards with which the use case answers. One that fails is left to the outbox."""
    for post in list(call.replies):
        drawn = await call.read(drawing.draw_again, post)
        if drawn.topic != cards.TO_DELETE:
            try:
                await _send(call, drawn, post)
            except UNREACHABLE as error:
                log.warning("A reply failed after its commit, so it goes to the channel: %s", error)
                await call.say_that_it_is_saved()
                return
            call.replies.remove(post)


async def send(call: Call, topic: Topic) -> None:
    """Answer a lookup with a topic's card."""
    await _send(call, await call.read(drawing.draw, topic))


async def move(call: Call, topic: Topic) -> None:
    """Answer with a topic's card, in place of its cards further up the channel."""
    await _send(call, await call.read(drawing.draw, topic), replaces=True)


async def update(call: Call, topic: Topic) -> None:
    """Draw a card on the message whose button was pressed."""
    drawn = await call.read(drawing.draw, topic)
    message = call.interaction.message
    has_landed = await call.update(await _completed(call, drawn.reply))
    if message and not message.flags.ephemeral:
        sent = drawn.sent(message.channel.id, message.id)
        await _note(call, sent if has_landed else sent.in_doubt())


async def refresh(call: Call, if_unknown: Topic | None = None) -> None:
    """Draw the message whose button was pressed again, as whatever it was posted as."""
    message = call.interaction.message
    card = await call.read(lambda ctx: ctx.get(Card, message.id)) if message else None
    topic = cards.topic_of(card) if card else if_unknown
    if topic:
        await update(call, topic)


async def show_change(call: Call, topic: Topic, in_private: str) -> None:
    """Redraw the card that was tapped, or close the private question that its tap raised."""
    if call.is_private_step:
        await call.end_steps(in_private)
    else:
        await update(call, topic)


def link(server: int, card: Card) -> str:
    return f"https://discord.com/channels/{server}/{card.channel}/{card.message}"


async def _send(call: Call, drawn: Drawn, post: Post | None = None, replaces: bool = False) -> None:
    message = await call.send(await _completed(call, drawn.reply))
    channel = call.interaction.channel_id
    if message and channel:
        sent = drawn.sent(channel, message, post)
        await _note(call, replace(sent, replaces=sent.replaces or replaces))


async def _completed(call: Call, card: Reply) -> Reply:
    if not (card.chart or card.calls_scorekeepers) or call.interaction.guild is None:
        return card
    permissions = call.interaction.app_permissions
    permissions.attach_files = True  # An answer to an interaction needs no permission for files.
    return await drawing.completed(card, call.host.studio, call.interaction.guild, permissions)


async def _note(call: Call, sent: Sent) -> None:
    try:
        await call.app.write_bookkeeping(call.actor, cards.note_sent, sent)
    except StorageFault as error:
        log.warning("A card was posted but not recorded: %s", error)

"""Sending what waits to be said. Each channel has one worker, which waits for no other's."""

import logging
from collections import deque
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import Literal
from zlib import crc32

import discord
from discord.utils import time_snowflake

from bot.errors import StorageFault
from bot.services.core import cards
from bot.services.core.context import Actor, Context
from bot.store import hosting
from bot.store.records import Card, Post
from bot.ui.kit import access, drawing
from bot.ui.kit.call import UNREACHABLE, Call, Host
from bot.ui.kit.mentions import tappable
from bot.ui.kit.reply import Reply
from bot.ui.kit.timers import Sleep
from bot.values import replace

log = logging.getLogger(__name__)

RETRY_DELAYS = (2, 5, 15, 60, 300)  # seconds; the last goes on for as long as the outage does
_OLD_EDITS, _OLD_EDITS_WITHIN = 3, 7  # Discord allows 3 in 6 s, and this clock has whole seconds
_OLD_AFTER = 3500  # seconds; to Discord, an hour
_CLOCKS_DIFFER = 60  # seconds
_ARCHIVED_THREAD, _TOO_MANY_OLD_EDITS = 50083, 30046


class _Barred(Exception):
    """The bot lacks a permission, so there is no point in asking."""


@dataclass(eq=False)
class _Channel:
    server: int
    id: int
    has_news: bool = False
    barred: Literal["edits", "all"] | None = None
    in_doubt: bool = False  # something may have gone out without being confirmed
    failures: int = 0
    rests_until: int = 0
    old_edits: deque[int] = field(default_factory=lambda: deque([0], maxlen=_OLD_EDITS))

    @property
    def next_old_edit(self) -> int:
        return self.old_edits[0] + _OLD_EDITS_WITHIN


class Outbox:
    def __init__(self, host: Host, sleep: Sleep) -> None:
        self._host, self._app, self._sleep = host, host.app, sleep
        self._channels: dict[int, _Channel] = {}
        # What a call changes waits for its answer, which may be one of those very cards.
        self._calls: dict[int, dict[int, tuple[Call, set[int]]]] = {}  # by server and interaction

    def hold(self, call: Call) -> None:
        self._calls.setdefault(call.actor.server_id, {})[call.interaction.id] = call, set()

    def release(self, call: Call) -> None:
        server, here = call.actor.server_id, call.interaction.channel_id or 0
        _, channels = self._calls[server].pop(call.interaction.id)
        if call.replies:
            channels.add(here)
        if (known := self._channels.get(here)) and (known.barred or call.interaction.message):
            known.barred = None
            channels.add(here)
        for channel in channels:
            self._wake(self._channel(server, channel))

    def follow(self, ctx: Context) -> None:
        """After a commit."""
        channels = {post.channel for post in ctx.changed(Post) if not post.interaction}
        channels |= {card.channel for card in ctx.changed(Card) if card.stale}
        if held := self._calls.get(ctx.actor.server_id, {}).get(ctx.actor.interaction or 0):
            held[1].update(channels)
            return
        for channel in channels:
            self._wake(self._channel(ctx.actor.server_id, channel))

    async def recall(self) -> None:
        """Before connecting: whatever waits may have been on its way when the bot stopped."""
        for server, number in await self._app.database.read(hosting.channels_with_news):
            self._channel(server, number).in_doubt = True

    async def look(self) -> None:
        """For what another process has stored, or this one before it started."""
        for server, number in await self._app.database.read(hosting.channels_with_news):
            self._wake(self._channel(server, number))

    def reopen(self, server: int) -> None:
        """The bot's permissions there may have changed."""
        for channel in self.barred_in(server):
            self._channels[channel].barred = None
            self._wake(self._channels[channel])

    def barred_in(self, server: int) -> list[int]:
        return [it.id for it in self._channels.values() if it.server == server and it.barred]

    def _channel(self, server: int, number: int) -> _Channel:
        return self._channels.get(number) or self._channels.setdefault(
            number, _Channel(server, number)
        )

    def _wake(self, channel: _Channel) -> None:
        channel.has_news = True
        self._host.jobs.start(channel, partial(self._work_through, channel))

    def _wake_at(self, channel: _Channel, due: int) -> None:
        async def later() -> None:
            while self._app.now < due:
                await self._sleep(due - self._app.now)
            self._wake(channel)

        self._host.jobs.start((channel, due), later)

    async def _work_through(self, channel: _Channel) -> None:
        while channel.has_news and channel.barred != "all" and self._app.now >= channel.rests_until:
            channel.has_news = False
            try:
                while record := await self._next(channel):
                    await self._deliver(channel, record)
                    channel.failures = 0
            except (_Barred, discord.Forbidden) as error:
                log.warning("Channel %s waits until the bot may write there: %s", channel.id, error)
                channel.barred = "all"
            except (*UNREACHABLE, StorageFault) as error:
                delay = RETRY_DELAYS[min(channel.failures, len(RETRY_DELAYS) - 1)]
                log.warning("Channel %s is tried again in %d s: %s", channel.id, delay, error)
                channel.in_doubt, channel.failures = True, channel.failures + 1
                channel.rests_until = self._app.now + delay
                self._wake_at(channel, channel.rests_until)

    async def _next(self, channel: _Channel) -> Post | Card | None:
        """New cards go before edits, and edits of old messages keep to Discord's pace."""
        answering = self._calls.setdefault(channel.server, {})
        pressed = [
            it.interaction.message.id for it, _ in answering.values() if it.interaction.message
        ]
        must_wait = self._app.now < channel.next_old_edit

        def find(ctx: Context) -> tuple[Post | Card | None, bool]:
            for post in ctx.all(Post):
                if post.channel == channel.id and post.interaction not in answering:
                    return post, True
            if channel.barred or not (card := ctx.store.next_stale(channel.id, 0, pressed)):
                return None, bool(ctx.store.next_stale(channel.id, 0, []))
            if must_wait and card.message < self._old_before():
                return ctx.store.next_stale(channel.id, self._old_before(), pressed), True
            return card, True

        record, has_more = await self._app.read(Actor(channel.server), find)
        if record is None and has_more and must_wait:
            self._wake_at(channel, channel.next_old_edit)
        channel.in_doubt &= has_more
        return record

    def _old_before(self) -> int:
        return time_snowflake(datetime.fromtimestamp(self._app.now - _OLD_AFTER, UTC))

    async def _deliver(self, channel: _Channel, record: Post | Card) -> None:
        actor = Actor(channel.server)
        try:
            if isinstance(record, Post):
                await self._post(channel, record.id)
                channel.barred = None  # a post reopens an archived thread
            else:
                await self._edit(channel, record)
        except discord.NotFound:
            await self._app.note(actor, cards.forget, record)
        except Exception as error:
            if getattr(error, "code", 0) == _ARCHIVED_THREAD:
                if isinstance(record, Post):
                    raise _Barred("the thread is locked") from error
                channel.barred = "edits"
            elif _may_pass(error):
                raise
            else:
                log.exception("A %s card of server %s can't be sent", record.kind, channel.server)
                await self._app.note(actor, cards.give_up, record)

    async def _post(self, channel: _Channel, number: int) -> None:
        actor = Actor(channel.server)
        if (post := await self._app.read(actor, lambda ctx: ctx.get(Post, number))) is None:
            return  # its call has sent it after all
        drawn = await self._app.read(actor, drawing.draw_again, post)
        if (channel.in_doubt or post.interaction) and (
            message := await self._sent_already(channel, post)
        ):
            await self._app.note(
                actor, cards.note_sent, drawn.sent(channel.id, message, post).in_doubt()
            )
        elif post.is_withdrawn or drawn.topic in (cards.SPENT, cards.GONE):
            await self._app.note(actor, cards.forget, post)
        else:
            new = (await self._ready(channel, drawn.reply, is_new=True)).as_new()
            # Discord drops a second message with the same nonce, but only for a few minutes.
            nonce = f"{crc32(f'{channel.id} {drawn.reply.era}'.encode()):x}-{post.id:x}"
            posted = await self._host.get_partial_messageable(channel.id).send(**new, nonce=nonce)
            sent = drawn.sent(channel.id, posted.id, post)
            await self._app.note(
                actor, cards.note_sent, sent.in_doubt() if channel.in_doubt else sent
            )

    async def _sent_already(self, channel: _Channel, post: Post) -> int | None:
        """Posts go one at a time, so a card of the bot's that isn't on record is this one."""
        since = datetime.fromtimestamp(post.queued_at - _CLOCKS_DIFFER, UTC)
        history = self._host.get_partial_messageable(channel.id).history(after=since)
        own = []
        try:
            async for message in history:
                answers = message.interaction_metadata and message.interaction_metadata.id
                if (
                    message.author == self._host.user
                    and message.embeds
                    and answers in (None, post.interaction)
                ):
                    own.append(message.id)
        except (discord.Forbidden, discord.NotFound):
            return None
        known = await self._app.read(
            Actor(channel.server), lambda ctx: ctx.store.with_ids(Card, own)
        )
        return max(set(own) - {card.message for card in known}, default=None)

    async def _edit(self, channel: _Channel, card: Card) -> None:
        actor = Actor(channel.server)
        drawn = await self._app.read(actor, drawing.draw_again, card)
        message = self._host.get_partial_messageable(channel.id).get_partial_message(card.message)
        if drawn.topic == cards.SPENT:
            await message.delete()
            await self._app.note(actor, cards.forget, card)
            return
        if channel.in_doubt or drawn.reply.digest != card.shown:
            edit = (await self._ready(channel, drawn.reply, is_new=False)).as_edit()
            if not card.shown:
                edit["content"] = None
            try:
                await message.edit(**edit)
            finally:
                if card.message < self._old_before():
                    channel.old_edits.append(self._app.now)
        sent = replace(drawn.sent(channel.id, card.message), drops_mentions=not card.shown)
        await self._app.note(actor, cards.note_sent, sent)

    async def _ready(self, channel: _Channel, reply: Reply, *, is_new: bool) -> Reply:
        guild = self._host.get_guild(channel.server)
        if guild is None or guild.unavailable:
            raise _Barred("its server is away")
        place = await access.find(guild, channel.id)
        permissions = access.permissions_in(place)
        missing = access.lacking(place, permissions) if permissions is not None else []
        # Without Embed Links, Discord may drop the card and say that all went well.
        if missing and (is_new or missing[0] in ("View Channel", "Embed Links")):
            raise _Barred(f"it lacks {', '.join(missing)}")
        reply = await drawing.completed(reply, self._host.studio, guild, permissions)
        return tappable(reply, self._host.command_mentions)


def _may_pass(error: Exception) -> bool:
    """Whether the same message could get through later."""
    if isinstance(error, discord.HTTPException):
        return error.status not in (400, 413) or error.code == _TOO_MANY_OLD_EDITS
    return isinstance(error, (_Barred, StorageFault, *UNREACHABLE))

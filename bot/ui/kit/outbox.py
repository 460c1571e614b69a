"""Sending what waits to be said. Each channel has one worker, which waits for no other's."""

import logging
from collections import defaultdict, deque
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial

import discord
from discord.utils import time_snowflake

from bot.errors import StorageFault
from bot.services.core import cards
from bot.services.core.context import Actor, Context
from bot.store import hosting
from bot.store.records import Card, Post
from bot.ui.kit import rejections
from bot.ui.kit.call import UNREACHABLE, Call, Host
from bot.ui.kit.courier import Barred, Courier
from bot.ui.kit.timers import Sleep

log = logging.getLogger(__name__)

# These are seconds. The last repeats for as long as the outage lasts.
RETRY_DELAYS = (2, 5, 15, 60, 300)
# Discord allows 3 edits of old messages in 6 seconds, and this clock has whole seconds.
_OLD_EDITS = 3
_OLD_EDITS_WITHIN = 7
_OLD_AFTER = 3500  # To Discord, a message is old after 3,600 seconds.
_INVALID = (401, 403, 429)  # Discord counts these against the host.
_ARCHIVED_THREAD = 50083
_TOO_MANY_OLD_EDITS = 30046
_ANOTHERS_MESSAGE = 50005


@dataclass(eq=False)
class _Channel:
    server: int
    id: int
    has_news: bool = False
    barred: set[type[Post | Card]] = field(default_factory=set)
    tried: set[int] = field(default_factory=set)  # These posts may have gone out unconfirmed.
    failures: int = 0
    rests_until: int = 0
    has_worked: bool = False  # This is True if a request has worked since Discord last refused one.
    times_refused: int = 0
    reopens_from: int = 0
    old_edits: deque[int] = field(default_factory=lambda: deque([0], maxlen=_OLD_EDITS))

    @property
    def next_old_edit(self) -> int:
        return self.old_edits[0] + _OLD_EDITS_WITHIN


@dataclass
class _Held:
    """The channels that a call has changed. They wait for its answer, which may be their card."""

    pressed: int | None
    channels: set[int] = field(default_factory=set)


class Outbox:
    def __init__(self, host: Host, sleep: Sleep) -> None:
        self._host = host
        self._app = host.app
        self._sleep = sleep
        self._channels: defaultdict[int, dict[int, _Channel]] = defaultdict(dict)  # by server
        # These are by server, and then by interaction.
        self._held: defaultdict[int, dict[int, _Held]] = defaultdict(dict)

    def hold(self, call: Call) -> None:
        message = call.interaction.message
        self._held[call.actor.server_id][call.interaction.id] = _Held(
            message.id if message else None
        )

    def release(self, call: Call) -> None:
        server, here = call.actor.server_id, call.interaction.channel_id or 0
        held = self._held[server].pop(call.interaction.id)
        self.reopen_channel(server, here)
        if call.replies or (held.pressed and here in self._channels[server]):
            held.channels.add(here)
        for channel in held.channels:
            self._wake(self._channel(server, channel))

    def follow(self, ctx: Context) -> None:
        """Wake the channels that a commit has news for, unless its call has yet to answer."""
        channels = {post.channel for post in ctx.changed(Post) if not post.interaction}
        channels |= {card.channel for card in ctx.changed(Card) if card.stale}
        held = self._held[ctx.actor.server_id].get(ctx.actor.interaction or 0)
        if held:
            held.channels |= channels
            return
        for channel in channels:
            self._wake(self._channel(ctx.actor.server_id, channel))

    async def recall(self) -> None:
        """Before connecting, note that whatever waits may have been on its way at the stop."""
        for server, channel, post in await self._app.database.read(hosting.waiting_posts):
            self._channel(server, channel).tried.add(post)
        try:
            await self._app.database.write(hosting.doubt_stale_cards)
        except StorageFault as error:
            log.warning("%s", error)

    async def look(self) -> None:
        """Look for news that another process has stored, or this one before it started."""
        for server, number in await self._app.database.read(hosting.channels_with_news):
            self._wake(self._channel(server, number))

    def reopen_server(self, server: int) -> None:
        """Try a server's barred channels again, each once it has backed off for long enough.

        A change to the whole server is rarely about a channel that Discord keeps refusing.
        """
        for channel in self._channels[server].values():
            if channel.barred:
                self._wake_at(channel, channel.reopens_from, reopens=True)

    def reopen_channel(self, server: int, number: int) -> None:
        """Try a barred channel again at once, since something has happened in that very channel."""
        channel = self._channels[server].get(number)
        if channel and channel.barred:
            self._wake_at(channel, 0, reopens=True)

    def barred_in(self, server: int) -> list[int]:
        return [channel.id for channel in self._channels[server].values() if channel.barred]

    def _channel(self, server: int, number: int) -> _Channel:
        return self._channels[server].setdefault(number, _Channel(server, number))

    def _wake(self, channel: _Channel) -> None:
        channel.has_news = True
        self._host.jobs.start(channel, partial(self._work_through, channel))

    def _wake_at(self, channel: _Channel, due: int, reopens: bool = False) -> None:
        async def later() -> None:
            while self._app.now < due:
                await self._sleep(due - self._app.now)
            if reopens:
                channel.barred.clear()
            self._wake(channel)

        self._host.jobs.start((channel, due, reopens), later)

    async def _work_through(self, channel: _Channel) -> None:
        while channel.has_news and self._app.now >= channel.rests_until:
            channel.has_news = False
            try:
                while True:
                    record = await self._next(channel)
                    if record is None or not self._may_try(channel):
                        break
                    await self._deliver(channel, record)
                    channel.failures = 0
            except (*UNREACHABLE, StorageFault) as error:
                delay = RETRY_DELAYS[min(channel.failures, len(RETRY_DELAYS) - 1)]
                log.warning("Channel %s is tried again in %d s: %s", channel.id, delay, error)
                channel.failures += 1
                channel.rests_until = self._app.now + delay
                self._wake_at(channel, channel.rests_until)

    def _may_try(self, channel: _Channel) -> bool:
        """Return whether to try a channel now. Past the budget, only those known to work go on."""
        if channel.has_worked or self._app.now >= self._host.refused_requests.renews_at:
            return True
        self._wake_at(channel, self._host.refused_requests.renews_at)
        return False

    def _note_refusal(self, channel: _Channel) -> None:
        self._host.refused_requests.spend(self._app.now)
        delay = rejections.BACK_OFFS[min(channel.times_refused, len(rejections.BACK_OFFS) - 1)]
        channel.has_worked = False
        channel.reopens_from = self._app.now + delay
        channel.times_refused += 1

    async def _next(self, channel: _Channel) -> Post | Card | None:
        """Return what to send next.

        New cards go before edits, and old edits keep Discord's pace.
        """
        answering = self._held[channel.server]
        pressed = [held.pressed for held in answering.values() if held.pressed]
        must_wait = self._app.now < channel.next_old_edit
        if must_wait:
            self._wake_at(channel, channel.next_old_edit)

        def find(ctx: Context) -> Post | Card | None:
            for post in [] if Post in channel.barred else ctx.all(Post):
                if post.channel == channel.id and post.interaction not in answering:
                    return post
            if Card in channel.barred:
                return None
            return ctx.store.next_stale(channel.id, self._old_before() if must_wait else 0, pressed)

        return await self._app.read(Actor(channel.server), find)

    def _old_before(self) -> int:
        return time_snowflake(datetime.fromtimestamp(self._app.now - _OLD_AFTER, UTC))

    async def _deliver(self, channel: _Channel, record: Post | Card) -> None:
        actor = Actor(channel.server)
        courier = Courier(self._host, channel.server, channel.id)
        try:
            if isinstance(record, Post):
                await courier.post(record.id, was_tried=record.id in channel.tried)
                channel.tried.discard(record.id)
                channel.barred.discard(Card)  # A post reopens an archived thread.
            else:
                await courier.redraw(record)
            if courier.tried_to_send or courier.tried_to_edit:
                channel.has_worked = True
                channel.times_refused = 0
                channel.reopens_from = 0
        except Exception as error:
            code, status = getattr(error, "code", 0), getattr(error, "status", 0)
            if status in _INVALID:
                self._note_refusal(channel)
            is_gone = isinstance(error, discord.NotFound | discord.InvalidData)
            is_barred = isinstance(error, Barred | discord.Forbidden) or code == _ARCHIVED_THREAD
            is_bad_card = status in (400, 413) and code != _TOO_MANY_OLD_EDITS
            if is_gone or code == _ANOTHERS_MESSAGE:
                await self._app.write_bookkeeping(actor, cards.forget, record)
            elif is_barred:
                log.warning("Channel %s waits until the bot may write there: %s", channel.id, error)
                channel.barred.add(type(record))
            elif isinstance(error, (StorageFault, *UNREACHABLE)) and not is_bad_card:
                if isinstance(record, Post):
                    channel.tried.add(record.id)
                else:
                    await self._app.write_bookkeeping(
                        actor, cards.forget_what_it_shows, record.message
                    )
                raise
            else:
                log.exception("A %s card of server %s can't be sent", record.kind, channel.server)
                await self._app.write_bookkeeping(actor, cards.give_up, record)
        finally:
            is_old = isinstance(record, Card) and record.message < self._old_before()
            if is_old and courier.tried_to_edit:
                channel.old_edits.append(self._app.now)

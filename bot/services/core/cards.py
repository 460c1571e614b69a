"""What the bot has to post, edit or delete in channels, stored with the change that calls for it.

A `Post` is a card that is yet to be sent. A `Card` is one that was, and is stale while it may show
something else than it should. `ui.kit.outbox` works through both.
"""

from collections.abc import Callable, Collection, Iterable

from msgspec import Struct

from bot.ids import DiscordId, PlayerId
from bot.services.core.context import Context
from bot.store.records import Card, Post
from bot.values import replace

MOST_PINGED = 85  # So many mentions fit in a message.
MOST_REDRAWN = 200  # So many of the latest cards are redrawn after a rename or a replay.


class Topic(Struct, frozen=True):
    """What a card shows. A feature names a kind, and `ui` registers how that is drawn."""

    kind: str
    subject: int
    part: int = 0  # This is a page, a round or the like.


TO_DELETE = Topic("spent", 0)  # The outbox deletes a card that has this topic.
GONE = Topic("gone", 0)  # The card's subject was removed, and its number may be used again.


class Sent(Struct, frozen=True):
    """What Discord has confirmed that a message shows."""

    card: Card
    version: int  # The version of the server's data from which the card was drawn.
    era: int
    post: int | None = None  # The `Post` that this message fulfils.
    replaces: bool = False
    drops_mentions: bool = False

    def in_doubt(self) -> "Sent":
        """Return a copy for a message that is there, but may show something earlier."""
        return replace(self, card=replace(self.card, shown="", stale=True))


def topic_of(record: Card | Post) -> Topic:
    return Topic(record.kind, record.subject, record.part)


def of(ctx: Context, kind: str, *subjects: int) -> list[Card]:
    """Return the cards that were posted about any of the subjects, latest first."""
    return ctx.snapshot.cards_about(kind, subjects) if subjects else []


# New cards


def post(
    ctx: Context, topic: Topic, channel: int, ping: Iterable[PlayerId] = (), replaces: bool = False
) -> Post:
    """Ask for a new card in a channel, in place of any that waits to be posted about that topic.

    With `replaces`, the topic's earlier cards in that channel go once this one is there.
    """
    pinged = dict.fromkeys(ping)
    for earlier in ctx.all(Post):
        if (topic_of(earlier), earlier.channel) == (topic, channel) and not earlier.is_withdrawn:
            pinged |= dict.fromkeys(ctx.put(replace(earlier, is_withdrawn=True)).ping)
    about = (topic.kind, topic.subject, topic.part)
    return ctx.put(Post(ctx.next_seq(), channel, *about, tuple(pinged), ctx.now, replaces))


def reply(
    ctx: Context, topic: Topic, ping: Iterable[PlayerId] = (), replaces: bool = False
) -> None:
    """Answer the member with a card. If that answer is lost, it is posted like any other."""
    if ctx.actor.interaction is None:
        return
    me = ctx.store.member(ctx.member.id)
    others = tuple(player for player in ping if not me or ctx.root(player) != ctx.root(me.id))
    about = (ctx.actor.channels[0], topic.kind, topic.subject, topic.part)
    ctx.put(Post(ctx.next_seq(), *about, others, ctx.now, replaces, ctx.actor.interaction))


def withdraw(ctx: Context, is_meant: Callable[[Post], bool]) -> list[Post]:
    """Withdraw the waiting posts whose news no longer holds.

    Each stays on record until it is known not to have gone out.
    """
    waiting = [post for post in ctx.all(Post) if not (post.is_withdrawn or post.interaction)]
    return [ctx.put(replace(post, is_withdrawn=True)) for post in waiting if is_meant(post)]


def pinged_by(ctx: Context, post: Post) -> list[DiscordId]:
    people = {person.id: person for person in ctx.store.players(set(map(ctx.root, post.ping)))}
    accounts = []
    for player in post.ping:
        person = people.get(ctx.root(player))
        if person and person.discord_id:
            accounts.append(person.discord_id)
    return list(dict.fromkeys(accounts))


# Cards that are there


def mark_stale(ctx: Context, kind: str, subjects: Collection[int]) -> None:
    """Have the subjects' cards drawn again. One that comes out the same is left alone."""
    mark_all_stale(ctx, of(ctx, kind, *subjects))


def mark_all_stale(ctx: Context, stored: Iterable[Card], *, force_edit: bool = False) -> None:
    """Have these cards drawn again.

    With `force_edit`, each is edited even if it looks the same, and loses the mentions above it.
    """
    for card in filter(None, (ctx.get(Card, card.message) for card in stored)):
        if force_edit or not card.stale:
            ctx.put(replace(card, stale=True, has_old_mentions=force_edit or card.has_old_mentions))


def turn_into(ctx: Context, stored: Iterable[Card], topic: Topic) -> None:
    """Have cards show something else from now on."""
    for card in stored:
        ctx.put(showing(card, topic))


def showing(card: Card, topic: Topic) -> Card:
    return replace(card, kind=topic.kind, subject=topic.subject, part=topic.part, stale=True)


# What Discord has confirmed


def note_sent(ctx: Context, sent: Sent) -> None:
    """Record what a message now shows, and retire the cards that it replaces."""
    card, before = sent.card, ctx.get(Card, sent.card.message)
    if ctx.stored_server.version != sent.version:
        # A change that came while Discord was being told may have found no card to mark.
        card = replace(card, stale=True)
        if ctx.stored_server.era != sent.era:
            card = showing(card, GONE)
        elif before and topic_of(before) in (TO_DELETE, GONE):
            card = showing(card, topic_of(before))
    if before and not sent.drops_mentions:  # The earlier mentions still stand above the card.
        if before.has_old_mentions:
            card = replace(card, has_old_mentions=True, stale=True)
        card = replace(card, players=tuple(sorted({*card.players, *before.players})))
    if card != before:
        ctx.put(card)
    if sent.post is not None and ctx.stored_server.era == sent.era:
        ctx.delete(Post, sent.post)
    if sent.replaces:
        for other in of(ctx, card.kind, card.subject):
            is_same_card = other.channel == card.channel and other.part == card.part
            if is_same_card and other.message < card.message:
                turn_into(ctx, [other], TO_DELETE)


def forget_what_it_shows(ctx: Context, message: int) -> None:
    """Forget what a card shows, after an edit that failed but may have been made."""
    if card := ctx.get(Card, message):
        ctx.put(replace(card, shown=""))


def forget(ctx: Context, record: Card | Post) -> None:
    ctx.delete(type(record), *record.key)


def give_up(ctx: Context, record: Card | Post) -> None:
    """Stop trying to send what Discord will never take. A card's next change is tried again."""
    if isinstance(record, Post):
        forget(ctx, record)
    elif card := ctx.get(Card, record.message):
        ctx.put(replace(card, stale=False))

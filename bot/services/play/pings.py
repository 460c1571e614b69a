"""How often one member may ask another for a game, and get none."""

from collections.abc import Iterable

from bot.errors import Refusal
from bot.ids import PlayerId
from bot.rating.model import DAY
from bot.services.core.context import Context
from bot.store.records import Ping, Player
from bot.text import quoted

MOST_A_DAY = 3


def record_or_refuse(ctx: Context, sender: PlayerId, receiver: Player) -> None:
    """Count a ping, or refuse it. Taking back what it was for doesn't give it back."""
    for ping in ctx.all(Ping):
        if not _recent(ctx, ping):
            ctx.delete(Ping, *ping.key)
    theirs = [ping for ping in ctx.all(Ping, receiver.id) if _is_from(ctx, ping, sender)]
    times = sorted(at for ping in theirs for at in _recent(ctx, ping))
    if len(times) >= MOST_A_DAY:
        hours = -(-(times[-MOST_A_DAY] + DAY - ctx.now) // 3600)
        raise Refusal(
            f"{quoted(receiver.name)} has been asked for a game {MOST_A_DAY} times in a day "
            f"without taking it up, which is the limit. Try again in {hours} h, or post an open "
            "call: `/challenge` with no opponent."
        )
    earlier = ctx.get(Ping, receiver.id, sender) or Ping(receiver.id, sender, ())
    ctx.put(Ping(receiver.id, sender, (*_recent(ctx, earlier), ctx.now)))


def clear_among(ctx: Context, players: Iterable[PlayerId]) -> None:
    """Forget the pings among players who have agreed on a game, since those were welcome."""
    group = set(map(ctx.root, players))
    for receiver in group:
        for ping in ctx.all(Ping, receiver):
            if ctx.root(ping.sender) in group:
                ctx.delete(Ping, *ping.key)


def _recent(ctx: Context, ping: Ping) -> list[int]:
    return [at for at in ping.times if at > ctx.now - DAY]


def _is_from(ctx: Context, ping: Ping, sender: PlayerId) -> bool:
    """Return whether a ping may be this sender's.

    A member who was forgotten comes back as a newer player, and could be any earlier forgotten one.
    """
    if ctx.root(ping.sender) == ctx.root(sender):
        return True
    return ping.sender < sender and ctx.need(Player, ping.sender).forgotten

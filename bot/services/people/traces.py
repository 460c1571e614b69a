"""The short-lived tie between a forgotten member and their latest reports.

Without it, `/privacy forget` would reset the limits on reporting and hide a flood of reports.
"""

import hashlib

from bot.ids import DiscordId, PlayerId
from bot.rating.model import DAY
from bot.services.core import timers
from bot.services.core.context import Context
from bot.store.records import Player, Trace

LIFETIME = 7 * DAY  # It runs from the report.
EXPIRY = "trace-expiry"  # This timer's subject is the former player.


def leave(ctx: Context, player: Player) -> None:
    """Before a member is forgotten, note who they were, if any recent report needs that."""
    since = ctx.now - LIFETIME + 1
    recent = ctx.store.reported_by(player.id, since)
    if ctx.actor.in_community:  # There, a second account may also be the one that confirms.
        recent += ctx.store.reported_with([player.id], since)
    if recent:
        latest = max(match.reported_at for match in recent)
        ctx.put(Trace(_digest(ctx, ctx.member.id), player.id, latest + LIFETIME))
        timers.set_for(ctx, EXPIRY, player.id, latest + LIFETIME)


def erase(ctx: Context, player: PlayerId) -> None:
    for trace in ctx.all(Trace):
        if trace.player == player:
            ctx.delete(Trace, *trace.key)


def of(ctx: Context, discord_id: DiscordId) -> list[Trace]:
    return [
        trace for trace in ctx.all(Trace, _digest(ctx, discord_id)) if trace.expires_at > ctx.now
    ]


def former_players(ctx: Context, discord_id: DiscordId) -> list[PlayerId]:
    return [trace.player for trace in of(ctx, discord_id)]


def _digest(ctx: Context, discord_id: DiscordId) -> int:
    """Return a hash that can confirm an id but doesn't show it, and differs between servers."""
    account = f"{ctx.actor.server_id}:{discord_id}".encode()
    return int.from_bytes(hashlib.blake2b(account, digest_size=7).digest())

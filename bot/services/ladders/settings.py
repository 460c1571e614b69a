"""A server's settings, other than its rating rules."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct

from bot.errors import Refusal
from bot.ids import OVERALL, LadderId
from bot.rating.model import Rules
from bot.services.core import ledger
from bot.services.core.checks import require_within
from bot.services.core.context import Context
from bot.services.ladders import days, tiers
from bot.store.records import (
    Card,
    Confirmation,
    Grant,
    Ladder,
    Night,
    Schedule,
    Server,
    Tier,
    Tournament,
)
from bot.text import fold, quoted
from bot.values import replace

MAX_INACTIVE_DAYS = 3650


class Overview(Struct, frozen=True):
    server: Server
    confirmation: Confirmation
    default_ladder: str | None
    own_rules: list[tuple[str, Rules]]  # These ladders override the server's rules.
    channels: list[int]  # Each has a board, a night, a tournament or a schedule.
    tier_roles: set[int]
    unvouched_roles: set[int]
    refused_roles: set[int]
    has_nights: bool
    schedules: list[tuple[Schedule, str | None]]  # Each comes with the name of its ladder.


def confirmation(ctx: Context) -> Confirmation:
    return ctx.server.confirmation or ("opponent" if ctx.actor.in_community else "trust")


def overview(ctx: Context) -> Overview:
    ctx.require_manager("You need the Manage Server permission to see the settings.")
    ladders = {ladder.id: ladder for ladder in ctx.all(Ladder)}
    default = ladders.get(ctx.server.default_ladder or OVERALL)
    if default and default.merged_into:
        default = ladders[default.merged_into]
    own = [
        ladder
        for ladder in ladders.values()
        if ladder.id == OVERALL or (ladder.overrides and ladder.is_game)
    ]
    running: list[Card | Night | Tournament | Schedule] = [
        *ctx.all(Schedule),
        *ctx.store.boards(),
        *ctx.store.open_nights(),
        *ctx.store.open_tournaments(),
    ]
    return Overview(
        ctx.server,
        confirmation(ctx),
        default.name if default else None,
        [(ladder.name, ledger.rules_of(ctx, ladder.id)) for ladder in own],
        sorted({record.channel for record in running}),
        {tier.role for tier in ctx.all(Tier) if tier.role},
        tiers.unvouched_roles(ctx),
        {grant.role for grant in ctx.all(Grant) if grant.state == "refused"},
        ctx.store.last_id(Night) > 0,
        _schedules(ctx, ladders),
    )


def _schedules(ctx: Context, ladders: dict[LadderId, Ladder]) -> list[tuple[Schedule, str | None]]:
    """List the schedules in force. A merged or archived ladder has no seasons until it is back."""
    found: list[tuple[Schedule, str | None]] = []
    for schedule in ctx.all(Schedule):
        if schedule.ladder is None:
            found.append((schedule, None))
            continue
        ladder = ladders[schedule.ladder]
        if schedule.job == "digest" or not ladder.archived:
            found.append((schedule, ladders[ladder.merged_into or ladder.id].name))
    return found


def set_timezone(ctx: Context, name: str) -> str:
    ctx.require_manager("You need the Manage Server permission to change the time zone.")
    wanted = _zone_key(name)
    found = [zone for zone in zones() if _zone_key(zone) == wanted]
    if not found:
        found = [zone for zone in zones() if _zone_key(zone).endswith("/" + wanted)]
    if not found:
        raise Refusal(
            f"I know no time zone called {quoted(name)}. Type a large city near you and pick from "
            "the list, such as `Europe/Berlin`."
        )
    if len(found) > 1:
        raise Refusal(f"{quoted(name)} could be {' or '.join(f'`{zone}`' for zone in found)}.")
    days.keep_days_in_new_zone(ctx, ctx.zone, ZoneInfo(found[0]))
    return ctx.put(replace(ctx.server, timezone=found[0])).timezone


def set_scorekeeper(ctx: Context, role: int | None) -> None:
    ctx.require_manager("You need the Manage Server permission to choose the scorekeepers.")
    if role == ctx.actor.server_id:  # That is the id of @everyone.
        raise Refusal("That would let anyone rewrite any result. Pick a role that you hand out.")
    if role and role in (tier.role for tier in ctx.all(Tier)):
        raise Refusal("A tier hands out that role, and a rating shouldn't make a scorekeeper.")
    ctx.put(replace(ctx.server, scorekeeper_role=role))


def set_confirmation(ctx: Context, mode: Confirmation) -> None:
    ctx.require_manager(
        "You need the Manage Server permission to change how reports are confirmed."
    )
    ctx.put(replace(ctx.server, confirmation=mode))


def set_inactive_days(ctx: Context, days: int) -> None:
    ctx.require_manager("You need the Manage Server permission to change who is on the boards.")
    require_within(
        "The number of days must be from {low} to {high}, and {value} isn't.",
        days,
        0,
        MAX_INACTIVE_DAYS,
    )
    ctx.put(replace(ctx.server, inactive_days=days))


def zone_choices(ctx: Context, typed: str) -> list[tuple[str, str]]:
    return [(zone, zone) for zone in zones() if _zone_key(typed) in _zone_key(zone)]


@cache
def zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def _zone_key(name: str) -> str:
    return fold(name).replace(" ", "_")


MAX_BOARDS = 25

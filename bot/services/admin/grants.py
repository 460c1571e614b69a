"""Which tier roles the bot should give and take, and the record of those that it gave."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from bot.ids import LadderId
from bot.rating.model import DAY
from bot.services.core.context import Context
from bot.services.ladders import tiers
from bot.services.people import roster
from bot.store.records import Grant, Tier


class RoleWork(Struct, frozen=True):
    give: list[Grant]
    take: list[Grant]
    unvouched_roles: set[int]


def role_work(ctx: Context) -> RoleWork:
    by_ladder = defaultdict(list)
    for tier in tiers.in_use(ctx):
        by_ladder[tier.ladder].append(tier)
    # Here, a grant's `checked_at` is when they last played.
    earned: dict[tuple[object, ...], Grant] = {}
    for ladder, ladder_tiers in by_ladder.items():
        if any(tier.role for tier in ladder_tiers):
            for grant in _earned(ctx, ladder, ladder_tiers):
                if grant.key not in earned or grant.checked_at > earned[grant.key].checked_at:
                    earned[grant.key] = grant
    known = {grant.key: grant for grant in ctx.all(Grant)}

    def is_due(grant: Grant, last_played: int) -> bool:
        # With no word of who leaves or returns, playing again is the sign to look again.
        rest = 0 if grant.state in ("absent", "refused") else DAY
        return grant.state == "giving" or last_played > grant.checked_at + rest

    return RoleWork(
        give=[
            known.get(key, grant)
            for key, grant in earned.items()
            if key not in known or is_due(known[key], grant.checked_at)
        ],
        take=[grant for key, grant in known.items() if key not in earned],
        unvouched_roles=tiers.unvouched_roles(ctx),
    )


def note(ctx: Context, grant: Grant) -> None:
    ctx.put(grant)


def drop(ctx: Context, grant: Grant) -> None:
    ctx.delete(Grant, *grant.key)


def _earned(ctx: Context, ladder: LadderId, ladder_tiers: Sequence[Tier]) -> list[Grant]:
    table = ctx.snapshot.ratings(ladder).current()
    people = roster.stored(ctx, table)
    grants = []
    for player, standing in table.items():
        person = people[player]
        if person.hidden or not person.discord_id:
            continue
        for tier in tiers.held(ladder_tiers, standing):
            if tier.role:
                grants.append(Grant(person.discord_id, tier.role, "absent", standing.last_played))
    return grants

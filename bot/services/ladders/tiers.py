"""Tiers: named rating thresholds. A permanent one is a title."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from bot.errors import NotAllowed, NotFound, Refusal
from bot.ids import LadderId
from bot.rating import fide
from bot.rating.model import MAX_RATING, MIN_RATING, Standing
from bot.services.core import checks, drafts, ledger
from bot.services.core.checks import require_within
from bot.services.core.context import Context
from bot.services.ladders import ladders, previews
from bot.services.ladders.previews import Outcome, Preview, Proposal
from bot.store.records import Ladder, Tier
from bot.text import fold, quoted, whole
from bot.values import replace

MAX_TIERS = 25
Preset = Literal["club", "fide"]

# Distances from the ladder's start rating. The lowest takes everyone else.
_CLUB = {"Bronze": -MAX_RATING, "Silver": -50, "Gold": 50, "Platinum": 150, "Diamond": 250}


class TierChange(drafts.Content, frozen=True, tag="tier-change"):
    """A change to a tier. A field that is None stays as it is."""

    name: str
    rating: int | None
    permanent: bool | None
    role: int | None
    ladder: str | None


class TierList(Struct, frozen=True):
    ladder: str
    tiers: list[Tier]  # The highest comes first.
    unvouched_roles: set[int]


def held(tiers: Sequence[Tier], standing: Standing) -> list[Tier]:
    """Return a player's highest title and their current tier, judged by the ratings as shown."""
    titles = [tier for tier in tiers if tier.permanent and whole(standing.peak) >= tier.threshold]
    current = [
        tier for tier in tiers if not tier.permanent and whole(standing.rating) >= tier.threshold
    ]
    return [max(group, key=lambda tier: tier.threshold) for group in (titles, current) if group]


def overview(ctx: Context, which: str | LadderId | None) -> TierList:
    ladder = ladders.resolve(ctx, which)
    tiers = sorted(ctx.all(Tier, ladder.id), key=lambda tier: -tier.threshold)
    return TierList(ladder.name, tiers, unvouched_roles(ctx) & {tier.role for tier in tiers})


def set_tier(ctx: Context, change: TierChange, vouched: bool = False) -> TierList:
    """Add a tier, or change what is given of the one with that name."""
    ctx.require_manager("You need the Manage Server permission to change tiers.")
    if change.role and change.role == ctx.server.scorekeeper_role:
        raise NotAllowed("That is the scorekeepers' role, and a rating shouldn't earn it.")
    ladder = ladders.resolve_stored(ctx, change.ladder)
    name = checks.valid_name(change.name)
    tier = _put(ctx, ladder, name, change.rating, change.permanent, change.role)
    if change.role:
        ctx.put(replace(tier, vouched=vouched))
    return overview(ctx, ladder.id)


def set_vouched(ctx: Context, change: TierChange, role: int) -> TierList:
    """Set a tier with a role that is fresh, or that someone who could hand it out has chosen."""
    return set_tier(ctx, replace(change, role=role), vouched=True)


def hold(ctx: Context, change: TierChange) -> int:
    """Check a change, and store only a draft of it, to wait for a decision on its role."""
    set_tier(ctx, change)
    ctx.discard()
    return drafts.save(ctx, change)


def claim(ctx: Context, draft: int) -> TierChange:
    """Check a held change again, and close its draft."""
    change = drafts.load(ctx, draft, TierChange)
    set_tier(ctx, change)
    ctx.discard()
    drafts.close(ctx, draft)
    return change


def in_use(ctx: Context) -> list[Tier]:
    """Return the tiers, less those of merged ladders, which wait for the merge to be undone."""
    tiers = ctx.all(Tier)
    homes = ctx.store.with_ids(Ladder, {tier.ladder for tier in tiers})
    merged = {ladder.id for ladder in homes if ladder.merged_into}
    return [tier for tier in tiers if tier.ladder not in merged]


def unvouched_roles(ctx: Context) -> set[int]:
    """Return the roles that may be given only while the bot can check them in every channel."""
    tiers = in_use(ctx)
    vouched = {tier.role for tier in tiers if tier.vouched}
    return {tier.role for tier in tiers if tier.role and tier.role not in vouched}


def remove(ctx: Context, name: str, which: str | None) -> TierList:
    ctx.require_manager("You need the Manage Server permission to change tiers.")
    ladder = ladders.resolve(ctx, which)
    tier = _named(ctx, ladder, name)
    if tier is None:
        raise NotFound(f"{quoted(ladder.name)} has no tier {quoted(name)}. See `/tier list`.")
    ctx.delete(Tier, *tier.key)
    return overview(ctx, ladder.id)


class PresetAdded(Outcome, frozen=True):
    ladder: str
    overwritten: list[tuple[Tier, Tier]]  # Each pair is a tier as it was, and as it becomes.


class AddPreset(Proposal, frozen=True, tag="add-preset"):
    preset: Preset
    ladder: str | None

    def stage(self, ctx: Context) -> PresetAdded:
        ctx.require_manager("You need the Manage Server permission to change tiers.")
        ladder = ladders.resolve_stored(ctx, self.ladder)
        permanent = self.preset == "fide"
        start = whole(ledger.rules_of(ctx, ladder.id).start)
        club = {name: min(max(start + gap, MIN_RATING), MAX_RATING) for name, gap in _CLUB.items()}
        overwritten = []
        for name, rating in (fide.TITLES if permanent else club).items():
            old = _named(ctx, ladder, name)
            new = _put(ctx, ladder, name, rating, permanent, None)
            if old and old != new:
                overwritten.append((old, new))
        return PresetAdded(ladder.name, overwritten)


def add_preset(ctx: Context, preset: Preset, which: str | None) -> TierList | Preview:
    """Add a preset's tiers at once, or preview that if it overwrites a tier."""
    proposal = AddPreset(preset, which)
    preview = previews.rehearse(ctx, proposal)
    if isinstance(preview.outcome, PresetAdded) and preview.outcome.overwritten:
        return previews.hold(ctx, proposal, preview)
    return overview(ctx, which)


def choices(ctx: Context, typed: str, ladder: str | None) -> list[tuple[str, str]]:
    return [
        (tier.name, tier.name)
        for tier in overview(ctx, ladder).tiers
        if fold(typed) in fold(tier.name)
    ]


def _named(ctx: Context, ladder: Ladder, name: str) -> Tier | None:
    return next((tier for tier in ctx.all(Tier, ladder.id) if fold(tier.name) == fold(name)), None)


def _put(
    ctx: Context,
    ladder: Ladder,
    name: str,
    rating: int | None,
    permanent: bool | None,
    role: int | None,
) -> Tier:
    old = _named(ctx, ladder, name)
    if old is None:
        if rating is None:
            raise Refusal(f"{quoted(name)} is a new tier, so it needs a `rating`.")
        old = Tier(ladder.id, name, rating)
    tier = ctx.put(
        replace(
            old,
            threshold=old.threshold if rating is None else rating,
            permanent=old.permanent if permanent is None else permanent,
            role=role or old.role,
        )
    )
    require_within(
        "A tier's rating must be from {low} to {high}, and {value} isn't.",
        tier.threshold,
        MIN_RATING,
        MAX_RATING,
    )
    others = [other for other in ctx.all(Tier, ladder.id) if other != tier]
    if len(others) >= MAX_TIERS:
        raise Refusal(f"A ladder can have at most {MAX_TIERS} tiers.")
    for other in others:
        if (other.threshold, other.permanent) == (tier.threshold, tier.permanent):
            raise Refusal(f"{quoted(other.name)} already starts at {tier.threshold}.")
    return tier

"""A scorekeeper's tools for players."""

import itertools
from collections.abc import Iterable
from datetime import date

from msgspec import Struct

from bot.errors import NotFound, Refusal
from bot.ids import PlayerId
from bot.rating import systems
from bot.rating.log import Adjustment, JuniorMark
from bot.rating.model import BEGINNING, MAX_PRIOR_GAMES, MAX_RATING, MIN_RATING
from bot.services.core import dates, ledger
from bot.services.core.checks import require_within
from bot.services.core.context import Context, Member
from bot.services.ladders import ladders
from bot.services.ladders.previews import Outcome, Proposal
from bot.services.people import roster
from bot.services.people.roster import Who
from bot.services.recording import states
from bot.services.views import named_results
from bot.store.records import Block, Ladder, Player
from bot.text import MAX_NAME, fold, quoted, shorten
from bot.values import replace


class Linked(Outcome, frozen=True):
    pairs: list[tuple[str, str]]  # Each pair is a guest, and the member who they are.


class Merged(Outcome, frozen=True):
    player: str
    into: str


class Unlinked(Outcome, frozen=True):
    player: str
    former: str  # They were merged into this player.
    renamed: list[tuple[str, str]]  # Each pair is a guest with a namesake, and their new name.


class Unadjusted(Outcome, frozen=True):
    player: str
    rating: float | None
    made_on: date | None


class Adjusted(Struct, frozen=True):
    player: str
    ladder: str
    before: float | None  # This is None if they haven't played.
    after: float | None
    games: int | None


class JuniorMarked(Struct, frozen=True):
    player: str
    ladder: str
    is_junior: bool
    matters: bool  # The ladder's rules treat juniors differently.


class Renamed(Struct, frozen=True):
    old: str
    new: str
    merged_into: str | None


class HiddenSet(Struct, frozen=True):
    player: str
    is_hidden: bool


class BlockSet(Struct, frozen=True):
    member: str
    is_blocked: bool


class Link(Proposal, frozen=True, tag="link"):
    """Give guests' histories to members."""

    pairs: tuple[tuple[str, Member], ...]

    def stage(self, ctx: Context) -> Linked:
        ctx.require_scorekeeper("Only a scorekeeper can link a guest.")
        names, linked = [], []
        for name, member in self.pairs:
            guest = _find_guest(ctx, name)
            player = ctx.need(Player, ctx.root(roster.of_member(ctx, member).id))
            _merge(ctx, guest, player)
            names.append((guest.name, player.name))
            linked.append(guest.id)
        _require_no_shared_match(ctx, linked)
        return Linked(names)


class Merge(Proposal, frozen=True, tag="merge"):
    player: Member | str
    into: Member | str

    def stage(self, ctx: Context) -> Merged:
        ctx.require_scorekeeper("Only a scorekeeper can merge players.")
        player = roster.keep(ctx, roster.find(ctx, self.player))
        into = roster.keep(ctx, roster.find(ctx, self.into))
        if player.discord_id and not into.discord_id:
            player, into = into, player  # The member stays, to be pinged and given roles.
        merged = Merged(roster.name_of(ctx, player), roster.name_of(ctx, into))
        _merge(ctx, player, into)
        _require_no_shared_match(ctx, [player.id])
        return merged


class Unlink(Proposal, frozen=True, tag="unlink"):
    player: str

    def stage(self, ctx: Context) -> Unlinked:
        ctx.require_scorekeeper("Only a scorekeeper can take back a link or merge.")
        merged = [
            player for player in ctx.store.players_named(fold(self.player)) if player.merged_into
        ]
        player = merged[0] if len(merged) == 1 else roster.find_exactly(ctx, self.player)
        if player.merged_into is None:
            raise Refusal(f"{quoted(player.name)} isn't merged into anyone. Pick from the list.")
        name, former = roster.name_of(ctx, player), ctx.need(Player, ctx.root(player.id))
        ctx.put(replace(player, merged_into=None))
        return Unlinked(name, former.name, _number_twins(ctx, player.id))


class Unadjust(Proposal, frozen=True, tag="unadjust"):
    who: Member | str
    ladder: str | None

    def stage(self, ctx: Context) -> Unadjusted:
        ctx.require_scorekeeper("Only a scorekeeper can take back an adjustment.")
        player, ladder = roster.find(ctx, self.who), ladders.resolve(ctx, self.ladder)
        own = [
            (event, event.change.rating)
            for event in ctx.store.events(ladder.id, "adjustment")
            if isinstance(event.change, Adjustment) and ctx.root(event.change.player) == player.id
        ]
        if not own:
            raise NotFound(f"{quoted(player.name)} has no adjustment on {quoted(ladder.name)}.")
        event, rating = max(own, key=lambda pair: pair[0].seq)
        ctx.put(replace(event, void=True))
        made_on = dates.local_day(event.entered_at, ctx.zone)
        return Unadjusted(roster.name_of(ctx, player), rating, made_on)


def adjust(
    ctx: Context, who: Who, rating: float | None, games: int | None, which: str | None
) -> Adjusted:
    ctx.require_scorekeeper("Only a scorekeeper can adjust a rating.")
    require_within(
        "A rating must be from {low} to {high}, and {value} isn't.",
        rating or MIN_RATING,
        MIN_RATING,
        MAX_RATING,
    )
    require_within(
        "The number of games must be from {low} to {high}, and {value} isn't.",
        games or 0,
        0,
        MAX_PRIOR_GAMES,
    )
    if rating is None and games is None:
        raise Refusal("Give the `rating` to set, the `games` that they played before, or both.")
    player = roster.keep(ctx, roster.find_exactly(ctx, who))
    ladder = ladders.resolve_unarchived(ctx, which)
    if rating is None and not ctx.snapshot.ratings(ladder.id).current([ctx.root(player.id)]):
        raise Refusal(f"{quoted(player.name)} has no rating here yet. Give their `rating` too.")
    before = _enter(ctx, ladder, Adjustment(player.id, rating, games))
    return Adjusted(roster.name_of(ctx, player), ladder.name, before, rating, games)


def mark_junior(ctx: Context, who: Who, is_junior: bool, which: str | None) -> JuniorMarked:
    ctx.require_scorekeeper("Only a scorekeeper can mark a junior.")
    player = roster.keep(ctx, roster.find_exactly(ctx, who))
    ladder = ladders.resolve_unarchived(ctx, which)
    _enter(ctx, ladder, JuniorMark(player.id, is_junior))
    matters = systems.heeds_juniors(ledger.rules_of(ctx, ladder.id))
    return JuniorMarked(roster.name_of(ctx, player), ladder.name, is_junior, matters)


def rename(ctx: Context, who: Who, name: str) -> Renamed:
    ctx.require_scorekeeper("Only a scorekeeper can rename a player.")
    player, name = roster.keep(ctx, roster.find_exactly(ctx, who)), roster.guest_name(name)
    root = ctx.need(Player, ctx.root(player.id))
    if any(ctx.root(other.id) != root.id for other in roster.named(ctx, name)):
        raise Refusal(
            f"Another player is called {quoted(name)}. If they are one person, use `/player merge`."
        )
    # Going back to the Discord name lets it follow Discord again.
    follows = isinstance(who, Member) and who.name == name
    ctx.put(replace(player.called(name), renamed=not follows))
    return Renamed(player.name, name, root.name if player.merged_into else None)


def set_hidden(ctx: Context, who: Who, hidden: bool) -> HiddenSet:
    ctx.require_scorekeeper("Only a scorekeeper can hide a player.")
    player = ctx.put(replace(roster.keep(ctx, roster.find(ctx, who)), hidden=hidden))
    return HiddenSet(roster.name_of(ctx, player), hidden)


def set_blocked(ctx: Context, who: Member | str, blocked: bool) -> BlockSet:
    ctx.require_scorekeeper("Only a scorekeeper can block a member.")
    member = who if isinstance(who, Member) else _as_member(ctx, who)
    if member.id == ctx.member.id and not ctx.actor.is_manager:
        raise Refusal("Another scorekeeper has to do that for you.")
    if blocked:
        ctx.put(Block(member.id))
    else:
        ctx.delete(Block, member.id)
    return BlockSet(member.name, blocked)


def _as_member(ctx: Context, name: str) -> Member:
    player = roster.find_exactly(ctx, name)
    if account := player.discord_id or roster.find(ctx, name).discord_id:
        return Member(account, player.name)
    raise Refusal(f"{quoted(player.name)} is a guest, and guests can't report. Pick a member.")


def _enter(ctx: Context, ladder: Ladder, change: Adjustment | JuniorMark) -> float | None:
    """Log a change now, or ahead of all matches for someone with none. Return their old rating."""
    player = ctx.root(change.player)
    standing = ctx.snapshot.ratings(ladder.id).current([player]).get(player)
    has_played = standing is not None and standing.games > 0
    ladders.enter(ctx, ladder, ctx.now if has_played else BEGINNING, change, roster.author(ctx))
    return standing.rating if standing and has_played else None


def _find_guest(ctx: Context, name: str) -> Player:
    guests = [player for player in roster.named(ctx, name) if not player.discord_id]
    guest = guests[0] if len(guests) == 1 else roster.find_exactly(ctx, name)
    if guest.discord_id:
        raise Refusal(
            f"{quoted(guest.name)} is a member. To join two members, use `/player merge`."
        )
    if guest.merged_into:
        raise Refusal(f"{quoted(guest.name)} is already linked. `/player unlink` takes that back.")
    return guest


def _merge(ctx: Context, player: Player, into: Player) -> None:
    if player.id == into.id:
        raise Refusal(f"Both of those are {quoted(into.name)} already.")
    if player.forgotten or into.forgotten:
        raise Refusal("A player who asked to be forgotten can't be merged.")
    ctx.put(replace(player, merged_into=into.id))


def _number_twins(ctx: Context, separated: PlayerId) -> list[tuple[str, str]]:
    """Give each guest who leaves a merge a name of their own, if they shared one within it."""
    renamed = []
    for guest in ctx.store.players(roster.aliases(ctx, separated)):
        namesakes = [
            other for other in ctx.store.players_named(guest.folded) if not other.discord_id
        ]
        if guest.discord_id or all(ctx.root(other.id) == separated for other in namesakes):
            continue
        numbered = (
            f"{shorten(guest.name, MAX_NAME - 7)} {number}" for number in itertools.count(2)
        )
        name = next(candidate for candidate in numbered if not roster.named(ctx, candidate))
        ctx.put(ctx.need(Player, guest.id).called(name))
        renamed.append((guest.name, name))
    return renamed


def _require_no_shared_match(ctx: Context, merged: Iterable[PlayerId]) -> None:
    groups = {alias for player in merged for alias in roster.aliases(ctx, ctx.root(player))}
    for match in ctx.store.matches_of(groups):
        roots = [ctx.root(player) for player in match.players if player in groups]
        if len(set(roots)) < len(roots) and states.state(ctx, match) not in ("void", "expired"):
            ctx.discard()  # The refusal names them as they are now.
            result = quoted(named_results.cite(named_results.synopsis(ctx, match), 120), 200)
            raise Refusal(
                f"They can't be one person: both played in match {match.number}, {result}. If that "
                f"lineup is wrong, `/match edit id:{match.number}` or void it first."
            )

"""Changing which matches are rated together: merging ladders, and leaving one out of All games."""

from bot.errors import NotFound, Refusal
from bot.ids import LadderId
from bot.rating.model import Best
from bot.rating.overall import NAME
from bot.services.core import overall
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.ladders.previews import Outcome, Proposal
from bot.services.recording import scores
from bot.store.records import Ladder, Note, PickName, Tier
from bot.text import fold, pick_key, quoted
from bot.values import replace


class InclusionSet(Outcome, frozen=True):
    ladder: str
    overall: str
    is_included: bool


class SetInclusion(Proposal, frozen=True, tag="set-inclusion"):
    ladder: str
    include: bool

    def stage(self, ctx: Context) -> InclusionSet:
        all_games = overall.find(ctx)
        name = all_games.name if all_games else NAME
        ctx.require_manager(
            "You need the Manage Server permission to choose the ladders that count overall."
        )
        ladder = _game(ctx, self.ladder)
        if self.include and overall.includes(ladder):
            raise Refusal(f"{quoted(ladder.name)} already counts in {quoted(name)}.")
        if not self.include and not overall.includes(ladder):
            raise Refusal(f"{quoted(ladder.name)} already is left out of {quoted(name)}.")
        ctx.move_to_long_lane_if_large()
        ctx.put(replace(ladder, left_out=not self.include))
        return InclusionSet(ladder.name, name, self.include)


class LaddersMerged(Outcome, frozen=True):
    ladder: str
    into: str
    matches: int
    tiers: list[str]  # These stay behind.
    has_events: bool  # It has seasons or adjustments, which stay behind.


class MergeLadders(Proposal, frozen=True, tag="merge-ladders"):
    """Merges a ladder into another, after which its name means the one that took its matches."""

    ladder: str
    into: str

    def stage(self, ctx: Context) -> LaddersMerged:
        ctx.require_manager("You need the Manage Server permission to merge ladders.")
        ladder, into = _game(ctx, self.ladder), ladders.resolve_for_report(ctx, self.into)
        if ladder.id == into.id:
            raise Refusal(f"Both of those are {quoted(into.name)}. Name two ladders.")
        if any(board.subject == ladder.id for board in ctx.store.boards()):
            raise Refusal(f"{quoted(ladder.name)} has a live board. `/board remove` it first.")
        ctx.move_to_long_lane_if_large()
        chosen = {timed: _what_wins(ctx, ladder, into, timed) for timed in (False, True)}
        moved = _move_matches(ctx, ladder.id, into.id)
        _make_alias(ctx, ladder, into.id)
        for timed, best in chosen.items():
            if best:
                scores.hold_to(ctx, into.id, timed, best, into.id, ladder.id)
        tiers = ctx.all(Tier, ladder.id)
        has_events = bool(ctx.store.events(ladder.id, "season", "adjustment"))
        return LaddersMerged(
            ladder.name, into.name, moved, [tier.name for tier in tiers], has_events
        )

    def finish(self, ctx: Context) -> None:
        overall.close_if_idle(ctx)


class LadderUnmerged(Outcome, frozen=True):
    ladder: str
    out_of: str
    matches: int


class UnmergeLadder(Proposal, frozen=True, tag="unmerge-ladder"):
    name: str

    def stage(self, ctx: Context) -> LadderUnmerged:
        ctx.require_manager(
            "You need the Manage Server permission to take back a merge of ladders."
        )
        ladder = ladders.called(ctx, self.name)
        if ladder is None or ladder.merged_into is None:
            raise NotFound(f"No ladder called {quoted(self.name)} is merged into another.")
        ctx.move_to_long_lane_if_large()
        into = ctx.need(Ladder, ladder.merged_into)
        own = [
            match for match in ctx.snapshot.matches_on(into.id) if match.merged_from == ladder.id
        ]
        returning = [match for match in own if match.ladder == into.id]
        for match in returning:
            source = ladder.id if match.source_ladder == into.id else match.source_ladder
            ctx.put(replace(match, ladder=ladder.id, source_ladder=source, merged_from=None))
        ctx.put(replace(ladder, archived=False, merged_into=None))
        return LadderUnmerged(ladder.name, into.name, len(returning))


def merged_choices(ctx: Context, typed: str) -> list[tuple[str, str]]:
    merged = [ladder.name for ladder in ctx.all(Ladder) if ladder.merged_into]
    return [(name, name) for name in merged if fold(typed) in fold(name)]


def _game(ctx: Context, which: str) -> Ladder:
    ladder = ladders.resolve_stored(ctx, which)
    if not ladder.is_game:
        raise Refusal(f"{quoted(ladder.name)} is worked out from the other ladders. Name a game.")
    return ladder


def _what_wins(ctx: Context, ladder: Ladder, into: Ladder, timed: bool) -> Best | None:
    """Ask which score wins on the merged ladder, if the two disagree."""
    ways = {}
    for game in (ladder, into):
        best = scores.best_on(ctx, game.id, timed)
        if best:
            ways[game.name] = best
    return scores.ask(ctx, ways, timed) if len(set(ways.values())) > 1 else None


def _move_matches(ctx: Context, old: LadderId, new: LadderId) -> int:
    """Move a ladder's matches, and return how many. To an import, they have always been there."""
    matches = ctx.snapshot.matches_on(old)
    for match in matches:
        moved = replace(match, source_ladder=new) if match.source_ladder == old else match
        if match.ladder == old:
            moved = replace(moved, ladder=new, merged_from=match.merged_from or old)
        ctx.put(moved)
    for note in ctx.snapshot.all(Note):  # Or else undoing an import could put a match back.
        if note.action == "reimported" and note.previous and note.previous.ladder == old:
            ctx.put(replace(note, previous=replace(note.previous, ladder=new)))
    return sum(match.ladder == old for match in matches)


def _make_alias(ctx: Context, old: Ladder, new: LadderId) -> None:
    """Make the merged ladder, and its earlier names, aliases of the ladder that it joins.

    A default that points to it is left alone, so that an unmerge finds it as it was.
    """
    for alias in ctx.all(Ladder):
        if old.id in (alias.id, alias.merged_into):
            ctx.put(replace(alias, archived=True, merged_into=new))
    renamed = {pick_key(rename.old) for rename in ctx.all(PickName, new)}
    for rename in ctx.all(PickName, old.id):
        if renamed.isdisjoint(map(pick_key, (rename.old, rename.name))):
            ctx.put(replace(rename, ladder=new))

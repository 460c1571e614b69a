"""Showing what a change would do, and applying exactly that."""

import hashlib
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from bot.ids import PlayerId
from bot.rating.model import TIE
from bot.services.core import drafts, ledger
from bot.services.core.context import Answer, Context
from bot.services.core.questions import Request
from bot.services.ladders import podiums
from bot.services.ladders.podiums import PodiumChange
from bot.services.people import roster
from bot.store.ratings import Replay
from bot.store.records import Draft, Ladder, Player
from bot.values import replace

_MOVES_SHOWN = 12
_LADDERS_SHOWN = 5


class Outcome(Struct, frozen=True):
    """What a proposal does, as data. Each kind is worded by a function in `bot.wording`.

    Apply compares it with the preview's, so it holds what is shown, and never the time now.
    """

    def essentials(self) -> "Outcome":
        """Leave out what may change between the preview and Apply without mattering."""
        return self


class Proposal(Request["Preview"], frozen=True):
    """A change that is previewed first. It is staged anew, and rights checked anew, to apply it."""

    def stage(self, ctx: Context) -> Outcome:
        raise NotImplementedError

    def finish(self, ctx: Context) -> None:
        """Stage what moves no rating, and is wanted only when it is applied."""

    def overrules(self, outcome: Outcome) -> Sequence[Answer]:
        """List the answers that its preview offers beside Apply, each leading to a new preview."""
        return ()

    def carry_out(self, ctx: Context) -> "Preview":
        return propose(ctx, self)


class Move(Struct, frozen=True):
    name: str
    before: float | None  # With None, they aren't on the ladder.
    after: float | None


class Effect(Struct, frozen=True):
    """What happens to one ladder."""

    ladder: str
    moved: int
    largest: list[Move]


class Preview(Struct, frozen=True):
    outcome: Outcome
    effects: list[Effect]
    more_ladders: int
    podiums: list[PodiumChange]  # These are of closed seasons.
    stamp: str
    consequences: list[Outcome] = []
    draft: int = 0
    applied: bool = False
    was_stale: bool = False
    wipes: bool = False  # It removes all that the server has, so there is nothing to replay.


def rehearse(ctx: Context, proposal: Proposal) -> Preview:
    """Stage a proposal, and describe it with the ratings that it moves."""
    ctx.answers = proposal.answers
    outcome = proposal.stage(ctx)
    consequences = ctx.tournament_effects(ctx)
    shown = [
        replay for replay in ledger.plan(ctx) if not ctx.need(Ladder, replay.ladder).merged_into
    ]
    moves = [(replay, _moves(ctx, replay)) for replay in shown]
    moves = [(replay, moved) for replay, moved in moves if moved]
    moves.sort(key=lambda pair: -len(pair[1]))
    medals = [change for replay in shown for change in podiums.changes(ctx, replay)]
    moved = [(replay.ladder, ladders_moves) for replay, ladders_moves in moves]
    seen = [outcome.essentials(), consequences, moved, medals]
    stamp = hashlib.sha256(msgspec.msgpack.encode(seen)).hexdigest()
    effects = [_effect(ctx, *pair) for pair in moves[:_LADDERS_SHOWN]]
    more = len(moves) - len(effects)
    return Preview(outcome, effects, more, medals, stamp, consequences, wipes=ctx.wipes)


def enact(ctx: Context, proposal: Proposal, stamp: str | None) -> Preview:
    """Apply a proposal, unless it would no longer do what the stamped preview showed."""
    preview = rehearse(ctx, proposal)
    if stamp in (None, preview.stamp):
        proposal.finish(ctx)
        return replace(preview, applied=True)
    ctx.discard()
    return replace(preview, was_stale=True)


def propose(ctx: Context, proposal: Proposal, draft: int | None = None) -> Preview:
    ctx.is_preview = True
    return hold(ctx, proposal, rehearse(ctx, proposal), draft)


def hold(ctx: Context, proposal: Proposal, preview: Preview, draft: int | None = None) -> Preview:
    """Store nothing but the proposal, to wait for Apply or Cancel."""
    ctx.discard()
    proposal = replace(proposal, offered=tuple(proposal.overrules(preview.outcome)))
    return replace(preview, draft=drafts.save(ctx, proposal, draft, preview.stamp))


def apply(ctx: Context, draft: int) -> Preview:
    proposal = drafts.load(ctx, draft, Proposal)
    preview = enact(ctx, proposal, drafts.stamp_of(ctx, draft))
    if preview.applied:
        ctx.delete(Draft, draft)
        return preview
    return hold(ctx, proposal, preview, draft)


_Moves = list[tuple[PlayerId, float | None, float | None]]


def _moves(ctx: Context, replay: Replay) -> _Moves:
    """Return each player who moves, with their rating before and after, furthest first."""
    stored = ctx.snapshot.ratings(replay.ladder).current(replay.players)
    old = {player: standing.rating for player, standing in stored.items()}
    new = {player: standing.rating for player, standing in replay.table.items()}
    start = ledger.rules_of(ctx, replay.ladder).start
    distances = {}
    for player in {*old, *new}:
        distance = abs(new.get(player, start) - old.get(player, start))
        joins_or_leaves = (player in old) != (player in new)
        if distance > TIE or joins_or_leaves:
            distances[player] = distance
    movers = sorted(distances, key=lambda player: (-distances[player], player))
    return [(player, old.get(player), new.get(player)) for player in movers]


def _effect(ctx: Context, replay: Replay, moves: _Moves) -> Effect:
    # They go by their own names, since in a merge one of the two leaves the ladder.
    movers = roster.shown(ctx, [ctx.need(Player, player) for player, _, _ in moves[:_MOVES_SHOWN]])
    names = {player.id: player.name for player in movers}
    largest = [Move(names[player], before, after) for player, before, after in moves[:_MOVES_SHOWN]]
    return Effect(ctx.need(Ladder, replay.ladder).name, len(moves), largest)

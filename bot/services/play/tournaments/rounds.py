"""A Swiss's next round: who skips it, when it is due, and its pairing.

That takes two steps, so that no write waits for the arithmetic.
"""

from msgspec import Struct

from bot.errors import NotFound, Outdated, Refusal
from bot.pairing import swiss
from bot.pairing.meetings import NOBODY, Meeting, Seed
from bot.services.core.context import Context
from bot.services.play.tournaments import directory
from bot.services.play.tournaments.state import Proceedings
from bot.store.records import Pairing, Tournament
from bot.text import count, quoted
from bot.values import replace

STUCK = "It can't be paired until more of those who skip it take that back."


class Paired(Struct, frozen=True):
    tournament: int
    field: swiss.Field
    meetings: list[Meeting]


class SkippedRound(Struct, frozen=True):
    seed: Seed
    name: str
    round: int
    points: float | None  # None if they play after all


def work_out(ctx: Context, number: int) -> Paired | None:
    """The next round, if it is due. Run it as a read."""
    if (field := _field(ctx, number)) is None:
        return None
    if field.entrants > directory.QUICK_UP_TO:
        ctx.take_time()
    return Paired(number, field, swiss.pair(field))


def commit(ctx: Context, paired: Paired) -> bool:
    """Store the round, unless a result or an entrant has changed since it was worked out."""
    if _field(ctx, paired.tournament) != paired.field:
        return False
    tournament = ctx.need(Tournament, paired.tournament)
    skips, first_slot = Proceedings(ctx, tournament).skips, len(paired.field.meetings)
    if not paired.meetings:  # those who skip are coming back, so their absence doesn't end it
        ctx.put(replace(tournament, pause="stuck" if skips else None, has_run_out=not skips))
        return True
    store(ctx, tournament.id, paired.meetings, first_slot)
    for slot, (seed, points) in enumerate(skips.items(), first_slot + len(paired.meetings)):
        stage = paired.field.next_round
        ctx.put(Pairing(tournament.id, slot, seed, NOBODY, stage, skip_points=points))
    entrants = tuple(replace(entrant, is_skipping=False) for entrant in tournament.entrants)
    if (after := replace(tournament, entrants=entrants, pause=None)) != tournament:
        ctx.put(after)
    return True


def release(ctx: Context, number: int, stage: int) -> None:
    """The organiser's word to pair the next round."""
    tournament = directory.find(ctx, number)
    directory.require_organiser(ctx, tournament, "pair the next round")
    state = _with_rounds_left(ctx, tournament)
    if stage != len(state.stages) + 1:
        raise Outdated(f"Round {stage} is already paired.")
    if state.undecided:
        raise Refusal(
            f"Round {len(state.stages)} has {count(len(state.undecided), 'game')} with no result "
            "that counts. `/tournament forfeit` decides one that won't be played."
        )
    if tournament.pause == "stuck":
        raise Refusal(STUCK)
    ctx.put(replace(tournament, pause="lifted"))


def skip(ctx: Context, number: int, seed: Seed, is_skipping: bool, stage: int = 0) -> SkippedRound:
    """With a `stage`, only while that is the next round."""
    ctx.require_unblocked()
    tournament = directory.find(ctx, number)
    if seed not in directory.own_seeds(ctx, tournament):
        directory.require_organiser(ctx, tournament, "do that for someone else")
    next_round = len(_with_rounds_left(ctx, tournament).stages) + 1
    if stage not in (0, next_round):
        raise Outdated(f"Round {stage} is already paired.")
    if not 1 <= seed <= len(tournament.entrants) or tournament.entrant(seed).is_withdrawn:
        raise Outdated(f"That entrant is no longer in {quoted(tournament.name)}.")
    entrant = replace(tournament.entrant(seed), is_skipping=is_skipping)
    tournament = ctx.put(directory.with_entrant(tournament, seed, entrant))
    [name] = directory.names(ctx, [entrant])
    return SkippedRound(seed, name, next_round, Proceedings(ctx, tournament).skips.get(seed))


def who_may_skip(ctx: Context, number: int) -> dict[Seed, str]:
    """The entrants for whom the member can say so: their own, and for the organiser all."""
    tournament = directory.find(ctx, number)
    _with_rounds_left(ctx, tournament)
    own = directory.own_seeds(ctx, tournament)
    everyone = (
        range(1, len(tournament.entrants) + 1) if directory.is_organiser(ctx, tournament) else []
    )
    seeds = [seed for seed in (*own, *everyone) if not tournament.entrant(seed).is_withdrawn]
    if not seeds:
        raise NotFound(f"You aren't playing in {quoted(tournament.name)}.")
    return dict(zip(seeds, directory.names(ctx, map(tournament.entrant, seeds)), strict=True))


def _with_rounds_left(ctx: Context, tournament: Tournament) -> Proceedings:
    directory.require_started(tournament)
    state = Proceedings(ctx, tournament)
    if not state.rounds_to_pair:
        raise Outdated(f"{quoted(tournament.name)} has no more rounds to pair.")
    return state


def pair_if_it_may_run_out(ctx: Context, number: int) -> bool:
    """So that a preview can tell. It takes a field so small that pairing it is quick."""
    field = _field(ctx, number)
    if field is None or field.entrants - len(field.absent) > 2 * field.next_round + 4:
        return False
    return commit(ctx, Paired(number, field, swiss.pair(field)))


def store(ctx: Context, tournament: int, meetings: list[Meeting], first_slot: int = 0) -> None:
    for slot, meeting in enumerate(meetings, first_slot):
        ctx.put(Pairing(tournament, slot, meeting.first, meeting.second, meeting.round))


def _field(ctx: Context, number: int) -> swiss.Field | None:
    tournament = ctx.get(Tournament, number)
    return (
        Proceedings(ctx, tournament).field if tournament and tournament.state == "running" else None
    )

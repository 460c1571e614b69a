"""A Swiss's next round: who skips it, when it is due, and its pairing.

That takes two steps, so that no write waits for the arithmetic.
"""

from msgspec import Struct

from bot.errors import NotFound, Outdated, Refusal
from bot.pairing import swiss
from bot.pairing.meetings import NOBODY, Meeting, Seed
from bot.services.core import questions
from bot.services.core.context import Answer, Context
from bot.services.core.questions import Question, Request
from bot.services.play.tournaments import directory, views
from bot.services.play.tournaments.state import Proceedings
from bot.services.play.tournaments.views import TournamentView
from bot.store.records import Pairing, Tournament
from bot.text import quoted
from bot.values import replace

STUCK = "It can't be paired until more of those who skip it take that back."
_RUN_OUT = (
    "No further round can be paired: it would need a rematch, a second bye, or too much of one "
    "colour. The tournament ends when its open games have results."
)


class Paired(Struct, frozen=True):
    tournament: int
    field: swiss.Field
    meetings: list[Meeting]


class ArePostponed(Question, frozen=True):
    """Asks whether to pair the next round although these games have no result that counts."""

    view: TournamentView


class SkippedRound(Struct, frozen=True):
    seed: Seed
    name: str
    round: int
    points: float | None  # This is None if they play after all.


def work_out(ctx: Context, number: int) -> Paired | None:
    """Work out the next round, if it is due. Run this as a read."""
    field = _field(ctx, number)
    if field is None:
        return None
    if field.entrants > directory.QUICK_UP_TO:
        ctx.move_to_long_lane()
    return Paired(number, field, swiss.pair(field))


def commit(ctx: Context, paired: Paired) -> bool:
    """Store a round, or the fact that none can be paired.

    Return False if a result or an entrant has changed since it was worked out.
    """
    if _field(ctx, paired.tournament) != paired.field:
        return False
    tournament = ctx.need(Tournament, paired.tournament)
    state = Proceedings(ctx, tournament)
    skips, first_slot = state.skips, len(paired.field.meetings)
    # Those who skip are coming back, so their absence doesn't end the tournament.
    if not paired.meetings:
        ctx.put(replace(tournament, pause="stuck" if skips else None, has_run_out=not skips))
        return True
    for game in state.undecided:
        ctx.put(replace(game.pairing, circumstance="postponed"))
    store(ctx, tournament.id, paired.meetings, first_slot)
    for slot, (seed, points) in enumerate(skips.items(), first_slot + len(paired.meetings)):
        stage = paired.field.next_round
        ctx.put(Pairing(tournament.id, slot, seed, NOBODY, stage, skip_points=points))
    entrants = tuple(replace(entrant, is_skipping=False) for entrant in tournament.entrants)
    after = replace(tournament, entrants=entrants, pause=None)
    if after != tournament:
        ctx.put(after)
    return True


class PairNextRound(Request[int], frozen=True, tag="pair-next-round"):
    """The organiser's word to pair a round. It returns that round's number."""

    tournament: int
    round: int

    def carry_out(self, ctx: Context) -> int:
        tournament = directory.find(ctx, self.tournament)
        directory.require_organiser(
            ctx,
            tournament,
            "Only {creator}, who created it, or a scorekeeper can pair the next round.",
        )
        state = _with_rounds_left(ctx, tournament)
        if self.round != len(state.stages) + 1 or tournament.pause == "lifted":
            raise Outdated(f"Round {self.round} is already paired.")
        if tournament.pause == "stuck":
            raise Refusal(STUCK)
        if not state.is_paced:
            raise Outdated("Each round of this tournament is paired when the one before it ends.")
        if _has_no_pairing(state.field):
            raise Refusal(_RUN_OUT if _has_no_pairing(_with_nobody_skipping(state)) else STUCK)
        if state.undecided:
            # The answer is about just these games, so another that opens is asked about again.
            slots = tuple(str(game.pairing.slot) for game in state.undecided)
            offered = [Answer("postpone", about=slots)]
            questions.ask(ctx, ArePostponed(offered, views.view(ctx, tournament.id)))
        ctx.put(replace(tournament, pause="lifted"))
        return self.round


def skip(ctx: Context, number: int, seed: Seed, is_skipping: bool, stage: int = 0) -> SkippedRound:
    """Set whether an entrant skips the next round, which must be `stage` if that is given."""
    ctx.require_unblocked()
    tournament = directory.find(ctx, number)
    if seed not in directory.own_seeds(ctx, tournament):
        directory.require_organiser(
            ctx,
            tournament,
            "Only {creator}, who created it, or a scorekeeper can do that for someone else.",
        )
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
    """Return the entrants whom the member may have skip: their own, and for the organiser all."""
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
    """Pair a small field's next round at once, so that a preview can tell whether there is one."""
    field = _field(ctx, number)
    if field is None or not _is_small(field):
        return False
    return commit(ctx, Paired(number, field, swiss.pair(field)))


def end_if_run_out(ctx: Context, state: Proceedings) -> bool:
    """End a paced Swiss with its last possible round, so that nobody waits for another."""
    if not state.awaits_organiser or state.undecided:
        return False
    if not (_has_no_pairing(state.field) and _has_no_pairing(_with_nobody_skipping(state))):
        return False
    ctx.put(replace(state.tournament, pause=None, has_run_out=True))
    return True


def _with_nobody_skipping(state: Proceedings) -> swiss.Field:
    return replace(state.field, absent=state.field.absent - set(state.skips))


def _is_small(field: swiss.Field) -> bool:
    """Return whether so few are left that pairings may run out. Such a field is quick to pair."""
    return field.entrants - len(field.absent) <= 2 * field.next_round + 4


def _has_no_pairing(field: swiss.Field) -> bool:
    return _is_small(field) and not swiss.pair(field)


def store(ctx: Context, tournament: int, meetings: list[Meeting], first_slot: int = 0) -> None:
    for slot, meeting in enumerate(meetings, first_slot):
        ctx.put(Pairing(tournament, slot, meeting.first, meeting.second, meeting.round))


def _field(ctx: Context, number: int) -> swiss.Field | None:
    """Return what the next round follows from, if that round is due."""
    tournament = ctx.get(Tournament, number)
    if tournament is None or tournament.state != "running":
        return None
    state = Proceedings(ctx, tournament)
    return state.field if state.is_round_due else None

"""What a previewed change, such as a corrected match, does to the tournaments that it reaches."""

from msgspec import Struct

from bot.services.core.changes import Changes
from bot.services.core.context import Context
from bot.services.ladders.previews import Outcome
from bot.services.play.tournaments import advancing, rounds, views
from bot.services.play.tournaments.state import Encounter
from bot.services.play.tournaments.views import TournamentView


class NamedGame(Struct, frozen=True):
    stage: str
    first: str
    second: str


class PointsMove(Struct, frozen=True):
    name: str
    before: float
    after: float


class TournamentChange(Outcome, frozen=True):
    name: str
    winners_before: list[str]
    winners: list[str]
    points: list[PointsMove]
    knocked_out: list[str]
    back_in: list[str]
    withdrawn: list[str]
    to_play: list[NamedGame]
    not_to_play: list[NamedGame]
    set_aside: list[NamedGame]  # These were played, and no longer belong to the bracket.
    keeps_rounds: bool  # A Swiss result has changed, and later rounds stay as they were paired.
    pairs_next: bool
    awaits_organiser: bool  # It ends a round, and the next is not paired by itself.
    # This entrant gets the next round's bye, although they have won by forfeit.
    unusual_bye: str | None
    decider: list[NamedGame]  # The game, if any, that now decides a bracket before its final.
    ends: bool
    runs_out: bool  # No further round can be paired.


def of(ctx: Context) -> list[Outcome]:
    """Stage what follows for each tournament, as the commit would, and describe what changes."""
    if ctx.wipes:
        return []
    stored = Context(
        ctx.snapshot, ctx.actor, ctx.now, ctx.rng, ctx.tournament_effects, in_long_lane=True
    )
    found: list[Outcome] = []
    for number in advancing.reached(ctx, Changes(ctx)):
        advancing.advance(ctx, number)
        if rounds.pair_if_it_may_run_out(ctx, number):
            advancing.advance(ctx, number)
        before, after = views.view(stored, number), views.view(ctx, number)
        if before.tournament.started_at is None:
            continue
        change = _compare(before, after)
        no_change = _compare(after, after)
        if change != no_change:
            found.append(change)
    return found


def _compare(before: TournamentView, after: TournamentView) -> TournamentChange:
    def names(seeds: set[int] | list[int]) -> list[str]:
        return [after.name(seed) for seed in sorted(seeds)]

    def only_in(games: list[Encounter], others: list[Encounter]) -> list[NamedGame]:
        known, stages = {game.pairing.key for game in others}, before.stages | after.stages
        return [
            NamedGame(stages[game.pairing.stage].name, *map(after.name, game.seeds))
            for game in games
            if game.pairing.key not in known
        ]

    played = [game for game in before.games if game.status == "played"]
    was_open = [game for game in before.left if game.status == "open"]
    is_open = [game for game in after.left if game.status == "open"]
    new_games = [] if after.bracket else after.games[len(before.games) :]
    has_new_winners = before.winners != after.winners
    return TournamentChange(
        name=after.tournament.name,
        winners_before=names(before.winners) if has_new_winners else [],
        winners=names(after.winners) if has_new_winners else [],
        points=[] if after.bracket else _points(before, after),
        knocked_out=names(_out(after) - _out(before)),
        back_in=names(_out(before) - _out(after)),
        withdrawn=names(_withdrawn(after) - _withdrawn(before)),
        to_play=only_in(is_open, was_open),
        not_to_play=only_in(was_open, is_open),
        set_aside=only_in(played, after.games),
        keeps_rounds=_has_changed_a_past_round(before, after),
        pairs_next=bool(new_games) or (after.is_round_due and not before.is_round_due),
        awaits_organiser=after.awaits_organiser and not before.awaits_organiser,
        unusual_bye=next(
            (after.name(game.seeds[0]) for game in new_games if after.is_unusual_bye(game)), None
        ),
        decider=only_in(_deciders(after), _deciders(before)),
        ends=after.tournament.state == "finished" != before.tournament.state,
        runs_out=after.tournament.has_run_out and not before.tournament.has_run_out,
    )


def _points(before: TournamentView, after: TournamentView) -> list[PointsMove]:
    old = {rank.seed: rank.points for rank in before.ranks}
    return [
        PointsMove(after.name(rank.seed), old[rank.seed], rank.points)
        for rank in after.ranks
        if old.get(rank.seed, rank.points) != rank.points
    ]


def _deciders(view: TournamentView) -> list[Encounter]:
    return [view.decider] if view.decider else []


def _out(view: TournamentView) -> set[int]:
    return set(view.bracket.out) | _withdrawn(view) if view.bracket else set()


def _withdrawn(view: TournamentView) -> set[int]:
    return {
        seed for seed, entrant in enumerate(view.tournament.entrants, 1) if entrant.is_withdrawn
    }


def _has_changed_a_past_round(before: TournamentView, after: TournamentView) -> bool:
    return after.tournament.format == "swiss" and any(
        old.result != new.result and new.pairing.stage < len(before.stages)
        for old, new in zip(before.games, after.games, strict=False)
    )

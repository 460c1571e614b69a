"""What there is to show of a tournament."""

from itertools import takewhile

from msgspec import Struct

from bot.errors import NotFound
from bot.pairing.brackets import Bracket
from bot.pairing.meetings import Seed
from bot.pairing.tiebreaks import Rank
from bot.services.core.context import Context
from bot.services.play.tournaments import directory
from bot.services.play.tournaments.state import Encounter, Proceedings, Stage
from bot.store.records import Ladder, Tournament
from bot.text import quoted


class Entries(Struct, frozen=True):
    """Who is in. Once it has started, they are in the order of their seeds."""

    tournament: Tournament
    ladder: str
    names: list[str]

    def name(self, seed: Seed) -> str:
        return self.names[seed - 1]


class TournamentView(Entries, frozen=True):
    """All that is shown of a tournament. Before the start, that is only its entries."""

    stages: dict[int, Stage] = {}
    # These are in the order of their slots, and include a Swiss's byes.
    games: list[Encounter] = []
    bracket: Bracket | None = None
    ranks: list[Rank] = []
    winners: list[Seed] = []
    rounds_to_pair: int = 0
    awaits_organiser: bool = False
    is_round_due: bool = False
    decider: Encounter | None = None
    skips: dict[Seed, float] = {}

    @property
    def left(self) -> list[Encounter]:
        """Return the games that are paired, and are yet to be played or to count."""
        if self.tournament.is_stopped:
            return []
        return [game for game in self.games if game.result is None]

    @property
    def can_pair(self) -> bool:
        """Return whether its organiser can have the next round paired now."""
        tournament = self.tournament
        if tournament.pace != "organiser" or tournament.pause in ("stuck", "lifted"):
            return False
        return tournament.state == "running" and bool(self.games) and self.rounds_to_pair > 0

    @property
    def leaders(self) -> list[Seed]:
        """Return all with the most points, if anyone has scored.

        In a bracket, all who are still in.
        """
        if self.bracket:
            return [rank.seed for rank in self.ranks if rank.place == 1]
        most = self.ranks[0].points if self.ranks else 0
        return [
            rank.seed for rank in takewhile(lambda rank: most and rank.points == most, self.ranks)
        ]

    def is_unusual_bye(self, game: Encounter) -> bool:
        """Return whether a bye went to someone who had won by forfeit, which as a rule bars one."""
        if game.status != "bye":
            return False
        for other in self.games:
            is_earlier = other.pairing.stage < game.pairing.stage
            was_known = is_earlier and other.pairing.circumstance != "postponed"
            if was_known and other.status == "forfeit" and other.winner == game.pairing.first:
                return True
        return False


class ToPlay(Struct, frozen=True):
    """The games whose cards a member can bring up."""

    view: TournamentView
    seeds: set[Seed]
    own: list[Encounter]
    others: list[Encounter]  # Only its organiser gets these.


def entries(ctx: Context, which: directory.Which) -> Entries:
    tournament = directory.find(ctx, which)
    ladder = ctx.need(Ladder, tournament.ladder).name
    return Entries(tournament, ladder, directory.names(ctx, tournament.entrants))


def view(ctx: Context, which: directory.Which) -> TournamentView:
    entered = entries(ctx, which)
    about = (entered.tournament, entered.ladder, entered.names)
    if entered.tournament.started_at is None:
        return TournamentView(*about)
    state = Proceedings(ctx, entered.tournament)
    return TournamentView(
        *about,
        stages=state.stages,
        games=state.games,
        bracket=state.bracket,
        ranks=state.ranks,
        winners=state.winners,
        rounds_to_pair=state.rounds_to_pair,
        awaits_organiser=state.awaits_organiser,
        is_round_due=state.is_round_due,
        decider=state.decider,
        skips=state.skips,
    )


def view_with_own_seed(ctx: Context, number: int) -> tuple[TournamentView, Seed | None]:
    shown = view(ctx, number)
    return shown, next(iter(directory.own_seeds(ctx, shown.tournament)), None)


def my_games(ctx: Context, number: int) -> ToPlay:
    shown = view(ctx, number)
    tournament, seeds = shown.tournament, set(directory.own_seeds(ctx, shown.tournament))
    directory.require_started(tournament)
    left = sorted(shown.left, key=lambda game: game.status != "open")
    own = [game for game in left if seeds.intersection(game.seeds)]
    is_organiser = directory.is_organiser(ctx, tournament)
    others = [game for game in left if is_organiser and seeds.isdisjoint(game.seeds)]
    if own or others:
        return ToPlay(shown, seeds, own, others)
    if not seeds:
        raise NotFound(f"You aren't entered in {quoted(tournament.name)}.")
    if all(tournament.entrant(seed).is_withdrawn for seed in seeds):
        raise NotFound("You have withdrawn. Its organiser can put you back with `/tournament add`.")
    is_out = shown.bracket is not None and seeds <= set(shown.bracket.out)
    if is_out or not (shown.rounds_to_pair or (shown.bracket and left)):
        raise NotFound(f"You have no more games in {quoted(tournament.name)}.")
    raise NotFound("You have no game just now. You'll be pinged when your next one is known.")

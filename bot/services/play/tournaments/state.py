"""Where a tournament stands, derived from its pairings and their matches."""

from collections import Counter
from functools import cached_property
from typing import Literal

from msgspec import Struct

from bot.pairing import brackets, tiebreaks
from bot.pairing.brackets import Bracket
from bot.pairing.meetings import (
    BYE,
    DRAW,
    FIRST_WINS,
    NOBODY,
    SECOND_WINS,
    Meeting,
    MeetingResult,
    Seed,
)
from bot.pairing.swiss import Field
from bot.pairing.tiebreaks import Rank
from bot.services.core.context import Context
from bot.services.play import fixtures, kinds
from bot.services.recording.series import SeriesTally
from bot.store.records import Fixture, Pairing, Tournament
from bot.values import replace

# "waiting": it was played, and a match of it is unconfirmed or disputed.
EncounterStatus = Literal["open", "waiting", "played", "forfeit", "bye", "skip"]

PAID_SKIPS = 2  # An entrant gets half a point for so many skipped rounds.
_NOT_BEGUN = SeriesTally(((), ()), [], [], is_decided=False)
_RESULTS = {0: FIRST_WINS, 1: SECOND_WINS, None: DRAW}


class Stage(Struct, frozen=True):
    """A round, of whichever part of a bracket: what is announced together."""

    name: str
    games: int


class Encounter(Struct, frozen=True):
    """A pairing as it stands. With `best_of`, it is a series."""

    pairing: Pairing
    fixture: Fixture | None
    progress: SeriesTally
    status: EncounterStatus
    result: MeetingResult | None

    @property
    def seeds(self) -> tuple[Seed, Seed]:
        return self.pairing.first, self.pairing.second

    @property
    def meeting(self) -> Meeting:
        return Meeting(self.pairing.stage, *self.seeds, self.result)

    @property
    def winner(self) -> Seed | None:
        """Return the winner's seed, NOBODY if both forfeited, or None for a draw or open game."""
        if self.result is None or self.result == DRAW:
            return None
        if self.result.first:
            return self.pairing.first
        return self.pairing.second if self.result.second else NOBODY


class Proceedings:
    """The games, standings and winners of a tournament that has started."""

    def __init__(self, ctx: Context, tournament: Tournament) -> None:
        self.tournament = tournament
        self.stored = _games(ctx, tournament)
        self.bracket: Bracket | None = None
        # In a bracket, this leaves out those that a correction has set aside.
        self.games = self.stored
        self._by_place = {(game.pairing.slot, *game.seeds): game for game in self.stored}
        self.unpaired: list[Pairing] = []  # The bracket has just come to know the sides of these.
        if tournament.is_bracket:
            self._follow_bracket()

    def _follow_bracket(self) -> None:
        self.bracket, self.games = self._resolve(self._stored_winner), []
        for tie in self.bracket.ties:
            if not (tie.first and tie.second):
                continue
            place = (tie.node.slot, tie.first, tie.second)
            if place in self._by_place:
                self.games.append(self._by_place[place])
            else:
                self.unpaired.append(Pairing(self.tournament.id, *place, tie.node.stage))

    def _resolve(self, winner_of: brackets.WinnerOf) -> Bracket:
        is_double = self.tournament.format != "knockout"
        return brackets.resolve(len(self.tournament.entrants), winner_of, is_double=is_double)

    def _stored_winner(self, slot: int, first: Seed, second: Seed) -> Seed | None:
        game = self._by_place.get((slot, first, second))
        return game.winner if game else None

    @cached_property
    def decider(self) -> Encounter | None:
        """Return the game before a bracket's final whose winner has nobody left to meet, if any."""
        if self.bracket is None or len(self.undecided) > 1:
            return None
        candidates = self.undecided or self.played[-1:]
        for game in candidates:
            is_last_tie = game.pairing.slot == self.bracket.ties[-1].node.slot
            if not is_last_tie and all(self._would_win_it_all(game, seed) for seed in game.seeds):
                return game
        return None

    def _would_win_it_all(self, game: Encounter, seed: Seed) -> bool:
        """Return whether this entrant would be the champion by winning that game alone."""

        def winner_of(slot: int, first: Seed, second: Seed) -> Seed | None:
            if slot == game.pairing.slot:
                return seed
            if seed not in (first, second) or slot < game.pairing.slot:
                return self._stored_winner(slot, first, second)
            opponent = first if seed == second else second
            return seed if self.tournament.entrant(opponent).is_withdrawn else None

        return self._resolve(winner_of).champion == seed

    @cached_property
    def stages(self) -> dict[int, Stage]:
        ties = [(game.pairing.stage, not game.pairing.second) for game in self.games]
        if self.bracket:
            ties = [(tie.node.stage, tie.is_bye) for tie in self.bracket.ties]
        sizes = Counter(stage for stage, is_bye in ties if not is_bye)
        return {
            stage: Stage(kinds.stage_name(self.tournament, stage), sizes[stage])
            for stage in dict(ties)
        }

    @cached_property
    def undecided(self) -> list[Encounter]:
        return [game for game in self.games if game.result is None]

    @property
    def rounds_to_pair(self) -> int:
        if self.tournament.format != "swiss" or self.tournament.has_run_out:
            return 0
        return self.tournament.rounds - len(self.stages)

    @property
    def is_complete(self) -> bool:
        return not (self.undecided or self.unpaired or self.rounds_to_pair)

    @property
    def is_paced(self) -> bool:
        """Return whether the next round takes its organiser's word.

        Start is that word for the first.
        """
        return self.tournament.pace == "organiser" and bool(self.games)

    @property
    def awaited_games(self) -> list[Encounter]:
        """List the undecided games that the next Swiss round waits for, unless postponed."""
        if not self.is_paced:
            return self.undecided
        if self.tournament.pause == "lifted":
            return []
        return [game for game in self.undecided if game.pairing.stage == len(self.stages)]

    @property
    def is_between_rounds(self) -> bool:
        if self.tournament.is_stopped or self.awaited_games:
            return False
        return self.rounds_to_pair > 0

    @property
    def awaits_organiser(self) -> bool:
        pause = self.tournament.pause
        needs_word = self.is_paced and pause != "lifted"
        return self.is_between_rounds and (needs_word or pause == "stuck")

    @property
    def is_round_due(self) -> bool:
        """Return whether the next Swiss round is to be paired now."""
        return self.is_between_rounds and not self.awaits_organiser

    @property
    def field(self) -> Field:
        """Return what the next Swiss round follows from.

        For that, an open game counts as a draw.
        """
        absent = set()
        for seed, entrant in enumerate(self.tournament.entrants, 1):
            if entrant.is_withdrawn or entrant.is_skipping:
                absent.add(seed)
        meetings = tuple(replace(game.meeting, result=game.result or DRAW) for game in self.games)
        size = len(self.tournament.entrants)
        return Field(size, self.tournament.rounds, meetings, frozenset(absent))

    @cached_property
    def skips(self) -> dict[Seed, float]:
        """Return the entrants who skip the next round, with the points that they get for it."""
        entrants = enumerate(self.tournament.entrants, 1)
        skipping = [
            seed for seed, entrant in entrants if entrant.is_skipping and not entrant.is_withdrawn
        ]
        paid = Counter(game.pairing.first for game in self.games if game.pairing.skip_points)
        is_last = self.rounds_to_pair == 1
        return {seed: 0 if is_last or paid[seed] >= PAID_SKIPS else 0.5 for seed in skipping}

    @cached_property
    def ranks(self) -> list[Rank]:
        """Return the standings, best first."""
        entrants = self.tournament.entrants
        withdrawn = {seed for seed, entrant in enumerate(entrants, 1) if entrant.is_withdrawn}
        if self.bracket:
            return self._bracket_ranks(self.bracket, withdrawn)
        rank = tiebreaks.swiss if self.tournament.format == "swiss" else tiebreaks.round_robin
        never_came = withdrawn - {seed for game in self.played for seed in game.seeds}
        return rank(len(entrants), [game.meeting for game in self.games], never_came)

    def _bracket_ranks(self, bracket: Bracket, withdrawn: set[Seed]) -> list[Rank]:
        """Rank entrants by how far they got, with all who are still in first. Points are wins."""
        seeds = range(1, len(self.tournament.entrants) + 1)
        reached: dict[Seed, float] = dict.fromkeys(seeds, len(bracket.ties) + 1)
        reached |= bracket.out

        # Whoever is absent in the end gets only as far as their games took them, and is behind
        # those who played that round.
        absent = set(withdrawn)
        last_games = {seed: game for game in self.games for seed in game.seeds}
        for seed, game in last_games.items():
            if game.status == "forfeit" and seed in game.pairing.forfeited and seed in bracket.out:
                absent.add(seed)
        slots = {game.pairing.slot for game in self.played}
        for seed in absent:
            earned = brackets.earned(bracket, seed, slots)
            if earned is not None:
                reached[seed] = min(reached[seed], earned - 0.5)

        wins = Counter(game.winner for game in self.games)
        order = sorted(reached, key=lambda seed: -reached[seed])
        depths = [reached[seed] for seed in order]
        return [Rank(seed, depths.index(reached[seed]) + 1, wins[seed], {}, None) for seed in order]

    @property
    def played(self) -> list[Encounter]:
        return [game for game in self.games if game.status == "played"]

    @property
    def winners(self) -> list[Seed]:
        """Return who has won, if it is over. With no game played, nobody shares first place."""
        if self.tournament.state == "cancelled":
            return []
        if self.bracket:
            champion, final = self.bracket.champion, self.bracket.ties[-1]
            if not champion or (final.is_bye and self.tournament.entrant(champion).is_withdrawn):
                return []
            return [champion]
        if not (self.is_complete or self.tournament.is_stopped):
            return []
        first = [rank.seed for rank in self.ranks if rank.place == 1]
        has_won_by_forfeits = len(first) == 1 and any(
            game.status == "forfeit" for game in self.games
        )
        return first if self.played or has_won_by_forfeits else []


def _games(ctx: Context, tournament: Tournament) -> list[Encounter]:
    pairings = sorted(ctx.all(Pairing, tournament.id), key=lambda pairing: pairing.slot)
    ids = [pairing.fixture for pairing in pairings if pairing.fixture]
    known = {fixture.id: fixture for fixture in ctx.store.with_ids(Fixture, ids)}
    matches = ctx.store.matches_of_fixtures(ids)
    games, draw_settles = [], not tournament.is_bracket
    for pairing in pairings:
        fixture = known[pairing.fixture] if pairing.fixture else None
        progress = _NOT_BEGUN
        if fixture:
            progress = fixtures.progress(ctx, fixture, matches[fixture.id], draw_settles)
        games.append(Encounter(pairing, fixture, progress, *_outcome(pairing, progress)))
    return games


def _outcome(
    pairing: Pairing, progress: SeriesTally
) -> tuple[EncounterStatus, MeetingResult | None]:
    """Return how a pairing stands. A result that counts outranks a forfeit."""
    if pairing.skip_points is not None:
        return "skip", MeetingResult(pairing.skip_points, 0, is_forfeit=True)
    if pairing.second == NOBODY:
        return "bye", BYE
    if progress.is_decided and all(match.status == "counted" for match in progress.matches):
        return "played", _RESULTS[progress.winner]
    if losers := pairing.forfeited:
        first, second = (0 if seed in losers else 1 for seed in (pairing.first, pairing.second))
        return "forfeit", MeetingResult(first, second, is_forfeit=True)
    return "waiting" if progress.is_decided else "open", None

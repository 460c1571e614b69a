"""A tournament laid out: the rows of a crosstable, and the columns of a bracket."""

from collections import defaultdict
from decimal import Decimal
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from bot.pairing import tiebreaks
from bot.pairing.brackets import Part, Tie
from bot.pairing.meetings import Seed
from bot.pairing.tiebreaks import Contribution
from bot.rating import fide
from bot.services.play.tournaments.state import Encounter
from bot.services.play.tournaments.views import TournamentView
from bot.text import whole


class Turn(NamedTuple):
    """A game from one side. One that is unconfirmed or disputed looks as if it is yet to come."""

    game: Encounter
    side: int

    @property
    def opponent(self) -> Seed:
        return self.game.seeds[1 - self.side]

    @property
    def round(self) -> int:
        return self.game.pairing.stage

    @property
    def points(self) -> float | None:
        result = self.game.result
        return (result.first, result.second)[self.side] if result else None

    @property
    def is_played(self) -> bool:
        return self.game.status == "played"

    @property
    def is_forfeit(self) -> bool:
        return self.game.status == "forfeit"

    @property
    def games_won(self) -> int:
        return self.game.progress.wins[self.side] if self.is_played else 0


class Column(NamedTuple):
    name: str
    ties: list[Tie]


def turns(view: TournamentView) -> dict[Seed, list[Turn]]:
    """Return each entrant's games, in order."""
    found: dict[Seed, list[Turn]] = {seed: [] for seed in range(1, len(view.names) + 1)}
    for game in view.games:
        for side, seed in enumerate(game.seeds):
            if seed:
                found[seed].append(Turn(game, side))
    return found


def contributions(view: TournamentView, seed: Seed) -> list[Contribution]:
    meetings = [game.meeting for game in view.games]
    is_swiss = view.tournament.format == "swiss"
    return tiebreaks.contributions(len(view.names), meetings, seed, is_swiss=is_swiss)


def by_slot(view: TournamentView) -> dict[int, tuple[Turn, Turn]]:
    return {game.pairing.slot: (Turn(game, 0), Turn(game, 1)) for game in view.games}


def performances(view: TournamentView) -> dict[Seed, int]:
    """Return FIDE's performance rating of each who has played, from the ratings at seeding.

    A series counts by its games.
    """
    found = {}
    for seed, own in turns(view).items():
        score, faced = Decimal(0), []
        for turn in own:
            if turn.is_played:
                progress = turn.game.progress
                draws = progress.games - sum(progress.wins)
                score += turn.games_won + Decimal(draws) / 2
                faced += [view.tournament.entrant(turn.opponent).rating] * progress.games
        if faced:
            found[seed] = whole(fmean(faced)) + fide.performance_gap(score, len(faced))
    return found


def trees(view: TournamentView) -> dict[Part, list[Column]]:
    """Return, for each part of a bracket, the rounds in which anyone plays."""
    found: defaultdict[Part, list[Column]] = defaultdict(list)
    every = view.bracket.ties if view.bracket else []
    for stage, group in groupby(every, lambda tie: tie.node.stage):
        ties = list(group)
        if not all(tie.is_bye for tie in ties):
            found[ties[0].node.part].append(Column(view.stages[stage].name, ties))
    return dict(found)

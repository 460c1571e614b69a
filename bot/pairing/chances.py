"""Each entrant's chance to win a tournament, from playing the rest of it many times."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from random import Random
from typing import NamedTuple

from msgspec import Struct

from bot.pairing import brackets, tiebreaks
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
from bot.pairing.tiebreaks import Rank

MOST_RUNS, FEWEST_RUNS = 2000, 100
_GAMES_IN_ALL = 200_000  # A large tournament gets fewer runs.

Expected = Callable[[Seed, Seed], float]  # It gives the first seed's expected score in one game.


class Series(NamedTuple):
    lead: int  # the first side's, in games
    to_play: int


class Situation(Struct, frozen=True):
    """Where a tournament stands. Its meetings are by slot."""

    entrants: int
    meetings: Mapping[int, Meeting]
    best_of: int = 1
    begun: Mapping[int, Series] = {}
    withdrawn: frozenset[Seed] = frozenset()
    # Equals draw this often. The rate is 0 in a bracket, where a draw is played again.
    draw_rate: float = 0
    rounds_to_pair: int = 0
    skips: dict[Seed, float] = {}  # These entrants skip the next round, for so many points.


class TitleChances(Struct, frozen=True):
    runs: int
    shares: dict[Seed, float]  # The best comes first. An entrant who never won is left out.


def of_bracket(position: Situation, expected: Expected, *, is_double: bool) -> TitleChances:
    dice = _Dice(position, expected)

    def winner_of(slot: int, first: Seed, second: Seed) -> Seed:
        known = position.meetings.get(slot)
        result = (known and known.result) or dice.result(first, second, slot)
        if result.first:
            return first
        if result.second:
            return second
        return NOBODY

    def play_out() -> list[Seed]:
        champion = brackets.resolve(position.entrants, winner_of, is_double=is_double).champion
        return [champion] if champion else []

    return _tally(play_out, 2 * position.entrants)


def of_table(position: Situation, expected: Expected, *, is_swiss: bool) -> TitleChances:
    dice = _Dice(position, expected)
    rank = tiebreaks.swiss if is_swiss else tiebreaks.round_robin
    last_round = max((meeting.round for meeting in position.meetings.values()), default=0)

    def play_out() -> list[Seed]:
        table = _Table(position)
        for slot, meeting in position.meetings.items():
            result = meeting.result or dice.result(meeting.first, meeting.second, slot)
            table.add(meeting.round, meeting.first, meeting.second, result)
        for number in range(last_round + 1, last_round + 1 + position.rounds_to_pair):
            skips = position.skips if number == last_round + 1 else {}
            for seed, points in skips.items():
                table.add(number, seed, NOBODY, MeetingResult(points, 0, is_forfeit=True))
            for first, second in list(table.rough_pairs(skips)):
                result = dice.result(first, second) if second else BYE
                table.add(number, first, second, result)
        return table.winners(rank)

    games = len(position.meetings) + position.rounds_to_pair * position.entrants // 2
    return _tally(play_out, games)


def _tally(play_out: Callable[[], list[Seed]], games: int) -> TitleChances:
    """Play the tournament out many times, and return each entrant's share of the titles."""
    runs = max(FEWEST_RUNS, min(MOST_RUNS, _GAMES_IN_ALL // max(games, 1)))
    wins: defaultdict[Seed, float] = defaultdict(float)
    for _ in range(runs):
        winners = play_out()
        for seed in winners:
            wins[seed] += 1 / len(winners)
    order = sorted(wins, key=lambda seed: (-wins[seed], seed))
    return TitleChances(runs, {seed: wins[seed] / runs for seed in order})


class _Dice:
    """A source of random results for pairings. One position always gets the same throws."""

    def __init__(self, position: Situation, expected: Expected) -> None:
        self._position = position
        self._throw = Random(repr(position.meetings)).random
        self._expected = cache(lambda first, second: round(expected(first, second), 3))
        self._odds = cache(self._series_chances)
        self._new_series = Series(0, position.best_of)

    def result(self, first: Seed, second: Seed, slot: int = -1) -> MeetingResult:
        if first in self._position.withdrawn:
            return SECOND_WINS
        if second in self._position.withdrawn:
            return FIRST_WINS
        series = self._position.begun.get(slot, self._new_series)
        win, loss = self._odds(self._expected(first, second), series)
        throw = self._throw()
        if throw < win:
            return FIRST_WINS
        return SECOND_WINS if throw < win + loss else DRAW

    def _series_chances(self, expected: float, series: Series) -> tuple[float, float]:
        """Return the first side's chances to win and to lose the series."""
        draw = self._position.draw_rate * 2 * min(expected, 1 - expected)
        steps = {1: expected - draw / 2, 0: draw, -1: 1 - expected - draw / 2}
        leads = {series.lead: 1.0}
        for _ in range(series.to_play):
            before = leads
            leads = defaultdict(float)
            for lead, chance in before.items():
                for step, likelihood in steps.items():
                    leads[lead + step] += chance * likelihood
        ahead = sum(chance for lead, chance in leads.items() if lead > 0)
        behind = sum(chance for lead, chance in leads.items() if lead < 0)
        return ahead, behind


class _Table:
    """One run of a Swiss or a round robin."""

    def __init__(self, position: Situation) -> None:
        self._points = dict.fromkeys(range(1, position.entrants + 1), 0.0)
        self._withdrawn = position.withdrawn
        self._met: defaultdict[Seed, set[Seed]] = defaultdict(set)
        self._meetings: list[Meeting] = []

    def add(self, number: int, first: Seed, second: Seed, result: MeetingResult) -> None:
        self._meetings.append(Meeting(number, first, second, result))
        self._points[first] += result.first
        self._met[first].add(second)
        if second:
            self._points[second] += result.second
            self._met[second].add(first)

    def rough_pairs(self, skipping: Iterable[Seed]) -> Iterator[tuple[Seed, Seed]]:
        """Yield a Swiss round in which the top half of each score group meets its bottom half.

        There is no rematch if one step can avoid it. Colours and floats are ignored, since the
        real rules are too slow to repeat.
        """

        def most_points_first(seed: Seed) -> float:
            return -self._points[seed]

        absent = self._withdrawn.union(skipping)
        waiting = sorted(
            (seed for seed in self._points if seed not in absent), key=most_points_first
        )
        if len(waiting) < 2:
            return
        if len(waiting) % 2:
            bye_seed = min(reversed(waiting), key=lambda seed: NOBODY in self._met[seed])
            waiting.remove(bye_seed)
            yield bye_seed, NOBODY
        while waiting:
            first = waiting.pop(0)
            group_end = bisect_right(waiting, most_points_first(first), key=most_points_first)
            half = max(group_end - 1, 0) // 2
            order = chain(
                range(half, group_end), reversed(range(half)), range(group_end, len(waiting))
            )
            unmet = (index for index in order if waiting[index] not in self._met[first])
            yield first, waiting.pop(next(unmet, 0))

    def winners(self, rank: Callable[[int, Sequence[Meeting]], list[Rank]]) -> list[Seed]:
        [(best, most), (_, next_most)] = Counter(self._points).most_common(2)
        if most > next_most:  # A clear leader needs no tie-breaks, which are the slow part.
            return [best]
        standings = rank(len(self._points), self._meetings)
        return [row.seed for row in standings if row.place == 1]

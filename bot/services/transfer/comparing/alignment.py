"""Lining up two versions of a list, as a diff does, with pairs that are alike but not equal."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

A = TypeVar("A")
B = TypeVar("B")

_RUN = 16  # so many items alike and in order, once in each list, are no coincidence
_SMALL = 400  # pairs, all of which are simply weighed
_LARGE = 90_000
_BUDGET = 1_000_000


class Aligner(Generic[A, B]):
    """Finds the pairs, in order, that weigh most together. A pair that weighs 0 is none.

    Long lists are first cut at runs that agree in one of the `landmarks`. Weighing every pair
    of what is left is quadratic, so past a budget the lists are just laid side by side.
    """

    def __init__(
        self, weigh: Callable[[A, B], int], landmarks: Sequence[Callable[[A | B], Hashable]]
    ) -> None:
        self._weigh, self._landmarks, self._budget = weigh, landmarks, _BUDGET

    def pairs(self, old: Sequence[A], new: Sequence[B], depth: int = 0) -> list[tuple[A, B]]:
        size = len(old) * len(new)
        if size > _SMALL and depth < len(self._landmarks):
            return self._between_runs(old, new, depth)
        if size > max(_SMALL, min(_LARGE, self._budget)):
            return [(a, b) for a, b in zip(old, new, strict=False) if self._weigh(a, b)]
        self._budget -= size
        return self._heaviest(old, new)

    def _between_runs(self, old: Sequence[A], new: Sequence[B], depth: int) -> list[tuple[A, B]]:
        mark = self._landmarks[depth]
        old_runs, new_runs = (_unique_runs([mark(item) for item in it]) for it in (old, new))
        shared = [(start, new_runs[run]) for run, start in old_runs.items() if run in new_runs]
        found: list[tuple[A, B]] = []
        i = j = 0
        for old_start, new_start in _rising(shared):
            found += self.pairs(old[i:old_start], new[j:new_start], depth + 1)
            if self._weigh(old[old_start], new[new_start]):
                found.append((old[old_start], new[new_start]))
            i, j = old_start + 1, new_start + 1
        return found + self.pairs(old[i:], new[j:], depth + 1)

    def _heaviest(self, old: Sequence[A], new: Sequence[B]) -> list[tuple[A, B]]:
        """Among equally heavy choices, the one that pairs earliest: lists grow at the end."""
        if not old or not new:
            return []
        weights = [[self._weigh(a, b) for b in new] for a in old]
        best = [[0] * (len(new) + 1) for _ in range(len(old) + 1)]  # of the lists' remainders
        for i in reversed(range(len(old))):
            here, below = best[i], best[i + 1]
            for j in reversed(range(len(new))):
                here[j] = max(below[j + 1] + weights[i][j], below[j], here[j + 1])
        found = []
        i = j = 0
        while i < len(old) and j < len(new):
            if weights[i][j] and best[i][j] == best[i + 1][j + 1] + weights[i][j]:
                found.append((old[i], new[j]))
                i, j = i + 1, j + 1
            elif best[i][j] == best[i][j + 1]:
                j += 1
            else:
                i += 1
        return found


def _unique_runs(marks: list[Hashable]) -> dict[int, int]:
    """Where each run starts that the list has only once."""
    hashes = list(map(hash, marks))
    runs = [hash(tuple(hashes[start : start + _RUN])) for start in range(len(marks) - _RUN + 1)]
    times = Counter(runs)
    return {run: start for start, run in enumerate(runs) if times[run] == 1}


def _rising(points: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest selection of the points in which the second number rises."""
    ends: list[int] = []  # for each length, the lowest number that a selection can end on
    lengths = []
    for _, number in points:
        length = bisect_left(ends, number)
        ends[length : length + 1] = [number]
        lengths.append(length)
    chosen: list[tuple[int, int]] = []
    for point, length in zip(reversed(points), reversed(lengths), strict=True):
        if length == len(ends) - len(chosen) - 1:
            chosen.append(point)
    return chosen[::-1]

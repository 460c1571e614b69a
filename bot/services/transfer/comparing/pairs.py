"""Pairs of a row and a match, in which no row and no match is twice."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple, TypeVar

from bot.ids import MatchId
from bot.services.transfer.comparing.facts import Earlier, Likeness, Line

T = TypeVar("T", Earlier, Line)
Days = Mapping[date, Sequence[Line]]


class Pair(NamedTuple):
    old: Earlier
    line: Line
    likeness: Likeness

    @property
    def is_unchanged(self) -> bool:
        days = self.old.facts.day, self.old.current.day
        same = self.line.facts.order in (self.old.facts.order, self.old.current.order)
        return self.old.digest == self.line.digest or (
            same and self.likeness >= Likeness.SAME and self.line.facts.day in days
        )


class Claims:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.pairs: dict[int, Pair] = {}  # by the row's index
        self.days = by_day(lines)  # the rows that are still free
        self._taken: set[MatchId] = set()

    @property
    def free_lines(self) -> list[Line]:
        return [line for lines in self.days.values() for line in lines]

    def free(self, olds: Iterable[Earlier]) -> list[Earlier]:
        return [old for old in olds if old.match.number not in self._taken]

    def accept(self, pairs: Sequence[Pair]) -> None:
        self.pairs |= {pair.line.index: pair for pair in pairs}
        self._taken.update(pair.old.match.number for pair in pairs)
        for day in {pair.line.facts.day for pair in pairs}:
            self.days[day] = [line for line in self.days[day] if line.index not in self.pairs]
            if not self.days[day]:
                del self.days[day]


def by_day(items: Iterable[T]) -> dict[date, list[T]]:
    found = defaultdict(list)
    for item in items:
        found[item.facts.day].append(item)
    return dict(found)


def same_rows(olds: Sequence[Earlier], lines: Sequence[Line]) -> list[Pair]:
    """Rows with the matches that came from the very same ones. Identical rows pair one by one."""
    waiting = defaultdict(list)
    for old in reversed(olds if lines else []):
        waiting[old.digest].append(old)
    return [
        Pair(waiting[line.digest].pop(), line, Likeness.EXACT)
        for line in lines
        if waiting.get(line.digest)
    ]


def agreeing(pairs: Iterable[Pair]) -> int:
    return sum(pair.likeness >= Likeness.RESPELLED for pair in pairs)

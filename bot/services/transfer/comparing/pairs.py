"""Pairs of a row and a match, in which no row and no match is twice."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from bot.services.transfer.comparing.facts import Earlier, Facts, FileRow, GameKey

Keys = Callable[[Facts], list[Hashable]]  # a row and a match are alike if they share one


class MatchedRow(NamedTuple):
    old: Earlier
    line: FileRow


class Claims:
    def __init__(self) -> None:
        self.pairs: dict[int, MatchedRow] = {}  # by the row's index
        self.taken: set[GameKey] = set()

    def accept(self, old: Earlier, line: FileRow) -> None:
        self.pairs[line.index] = MatchedRow(old, line)
        self.taken.add(old.key)

    def pair_by(
        self,
        keys: Keys,
        olds: Iterable[Earlier],
        lines: list[FileRow],
        row_keys: Keys | None = None,
    ) -> None:
        """Give each row that is still free the first free match that is like it."""
        waiting = defaultdict(list)
        for old in reversed([old for old in olds if old.key not in self.taken]):
            for key in {*keys(old.facts), *keys(old.current)}:
                waiting[key].append(old)
        for line in lines if waiting else []:
            for key in (row_keys or keys)(line.facts):
                while waiting.get(key) and line.index not in self.pairs:
                    if (old := waiting[key].pop()).key not in self.taken:
                        self.accept(old, line)


def same_result(facts: Facts) -> list[Hashable]:
    return [(facts.day, facts.ladder, facts.order), (facts.day, facts.order)]


def same_players(facts: Facts) -> list[Hashable]:
    return [(facts.day, facts.ladder, facts.people)]


def on_any_day(facts: Facts) -> list[Hashable]:
    return [facts.order]


def one_in_common(facts: Facts) -> list[Hashable]:
    return [(facts.day, person) for person in sorted(facts.people)]

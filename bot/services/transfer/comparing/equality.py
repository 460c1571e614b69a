"""Which rows of a file are equal to those of an earlier sheet.

Two rows are equal if they have the same time, game, sides and places. Most are written alike, and
known by their digests. Scores and picks only tell apart rows that are otherwise equal.
"""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from datetime import date
from functools import lru_cache
from itertools import pairwise

from bot.services.transfer.comparing import details
from bot.services.transfer.comparing.facts import NO_DAY, Facts
from bot.services.transfer.comparing.past import Past
from bot.services.transfer.comparing.sheets import KnownRow
from bot.text import pick_key

# These say how many of a row's marks must agree.
_WITH_NEIGHBOURS, _WITH_PICKS, _DIGEST_ALONE = 4, 2, 1

_pick_key = lru_cache(maxsize=2**12)(pick_key)


class Comparison:
    """Pairs a file's free rows, which go by their indexes, with one earlier sheet's rows."""

    def __init__(self, past: Past, olds: Sequence[KnownRow], free: Sequence[int]) -> None:
        self._past, self._free = past, free
        self.is_undated = bool(free) and past.day(free[-1]) == NO_DAY
        if self.is_undated and not _is_at_an_end(olds, self._digests(free)):
            olds = [old for old in olds if not old.is_kept]  # Any game may have their result.
        self.olds = olds
        self.equal: dict[int, KnownRow] = {}
        days: defaultdict[date, list[int]] = defaultdict(list)
        for index in free:
            days[past.day(index)].append(index)
        olds_by_day = defaultdict(list)
        for old in olds:
            olds_by_day[old.day].append(old)
        for day in days.keys() & olds_by_day.keys():
            self._pair_in_order(olds_by_day[day], days[day])
        self._pair_by_digest()
        self._pair_by_game()

    @property
    def left(self) -> list[KnownRow]:
        taken = {old.key for old in self.equal.values()}
        return [old for old in self.olds if old.key not in taken]

    @property
    def new_rows(self) -> list[int]:
        return [index for index in self._free if index not in self.equal]

    def gone(self) -> list[KnownRow]:
        """List the rows that the file should have had. Those that rolled off earlier aren't."""
        first, last = self._days()
        return [
            old
            for old in self.left
            if old.counts and (not old.is_kept or NO_DAY < first <= old.day <= last)
        ]

    def rolled_off(self) -> list[KnownRow]:
        """List the rows that are gone from outside the file's dates.

        Without dates, they are those before or after a stretch with which the file starts or ends.
        """
        if not self.is_undated:
            first, last = self._days()
            return [old for old in self.gone() if not first <= old.day <= last]
        olds, new = list(self.olds), self._digests(self._free)
        if not olds or _is_at_an_end(olds, new) or olds[-1].day > NO_DAY:
            return []
        outside = _before_overlap(olds, new) or _before_overlap(olds[::-1], new[::-1])[::-1]
        return [old for old in outside if old.counts]

    def only_adds(self) -> bool:
        if not self.equal or self.gone() or self.is_reordered():
            return False
        # With no dates to go by, any long file has the rows of a short one somewhere.
        ends = (self._free[: len(self.equal)], self._free[-len(self.equal) :])
        if self.is_undated and sorted(self.equal) not in map(list, ends):
            return False
        return not details.are_overwritten(self._past, self.equal)

    def is_reordered(self) -> bool:
        rows = self._past.rows
        placed = [pair for pair in sorted(self.equal.items()) if pair[1].is_in_place]
        return any(
            rows[index].at == rows[later].at and (old.at, old.seq) > (next_old.at, next_old.seq)
            for (index, old), (later, next_old) in pairwise(placed)
        )

    def _days(self) -> tuple[date, date]:
        """Return the file's first and last day, even where another sheet has their rows."""
        days = set(map(self._past.day, range(len(self._past.rows))))
        return min(days), max(days)

    def _digests(self, indexes: Iterable[int]) -> list[int]:
        return [self._past.digests[index] for index in indexes]

    def _pair_in_order(self, olds: list[KnownRow], indexes: list[int]) -> None:
        """Pair one day's rows, if the file has them all in their order."""
        old, new = [row.digest for row in olds], self._digests(indexes)
        if old != new[: len(old)] and old == new[-len(old) :]:
            indexes = indexes[-len(old) :]
        remaining, found = iter(indexes), {}
        for row in olds:
            for index in remaining:
                if self._past.digests[index] != row.digest:
                    continue
                picks = self._past.rows[index].result.picks
                if not row.picks or _picks(row.picks) == _picks(picks):
                    found[index] = row
                    break
        if len(found) == len(olds):
            self.equal |= found

    def _pair_by_digest(self) -> None:
        """Pair the rows that are written alike, in their order.

        Where one side has a row more often than the other, those go first that also have the same
        picks and neighbours, and then those that have the same picks.
        """
        olds, indexes = self.left, self.new_rows
        old_digests, new_digests = [old.digest for old in olds], self._digests(indexes)
        old_marks = _marks(old_digests, [old.picks for old in olds])
        new_marks = _marks(new_digests, [self._past.rows[index].result.picks for index in indexes])
        corrected = self._past.history.originals
        spare = sorted(
            range(len(olds)),
            key=lambda position: (
                not olds[position].counts,
                not olds[position].is_own,
                olds[position].number in corrected,
            ),
        )
        wanting, chosen = list(range(len(indexes))), defaultdict(list)
        for length in (_WITH_NEIGHBOURS, _WITH_PICKS, _DIGEST_ALONE):
            waiting = defaultdict(list)
            for position in reversed(spare):
                waiting[old_marks[position][:length]].append(position)
            unpaired = []
            for position in wanting:
                if alike := waiting.get(new_marks[position][:length]):
                    chosen[new_digests[position]].append((position, alike.pop()))
                else:
                    unpaired.append(position)
            still_spare = {position for alike in waiting.values() for position in alike}
            wanting, spare = unpaired, [position for position in spare if position in still_spare]
        for pairs in chosen.values():
            new_positions, old_positions = map(sorted, zip(*pairs, strict=True))
            for new, old in zip(new_positions, old_positions, strict=True):
                self.equal[indexes[new]] = olds[old]

    def _pair_by_game(self) -> None:
        """Pair the rows that have another score, or another name for the same player."""
        past, indexes = self._past, self.new_rows
        days = set(map(past.day, indexes))
        olds = [old for old in self.left if old.is_own and old.day in days]
        has_games = any(past.rows[index].result.game for index in indexes)

        def game(facts: Facts) -> Hashable:
            return facts.day, facts.minute, facts.order, has_games and facts.ladder

        waiting = defaultdict(list)
        past.load([old.number for old in olds])
        for old in sorted(olds, key=lambda old: not old.counts)[::-1]:
            match = past.loaded[old.number]
            waiting[game(past.describer.earlier(match, past.zone_of(old.record)).facts)].append(old)
        for index in indexes if waiting else ():
            if alike := waiting.get(game(past.line(index).facts)):
                self.equal[index] = alike.pop()


def _picks(picks: Iterable[tuple[object, str]]) -> tuple[str, ...]:
    return tuple(sorted(_pick_key(pick) for _, pick in picks))


def _marks(
    digests: list[int], picks: Sequence[Iterable[tuple[object, str]]]
) -> list[tuple[object, ...]]:
    """Mark each row by its digest, its picks, and the digests of the rows before and after."""
    before, after = [0, *digests], [*digests[1:], 0]
    return list(zip(digests, map(_picks, picks), before, after, strict=False))


def _is_at_an_end(olds: Sequence[KnownRow], new: list[int]) -> bool:
    old = [row.digest for row in olds]
    return old in (new[: len(old)], new[-len(old) :])


def _before_overlap(olds: list[KnownRow], new: list[int]) -> list[KnownRow]:
    """If the sheet ends as the file starts, for half of the shorter, list what comes before."""
    old_bytes, new_bytes = array("q", [row.digest for row in olds]).tobytes(), array("q", new)
    shortest = (min(len(olds), len(new)) + 1) // 2
    start = old_bytes.find(new_bytes[:shortest].tobytes(), 1)
    is_overlap = start > 0 and new_bytes.tobytes().startswith(old_bytes[start:])
    return olds[: start // new_bytes.itemsize] if is_overlap else []

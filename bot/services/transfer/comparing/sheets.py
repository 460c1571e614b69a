"""Lining a file up with an earlier sheet: which row became which."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date, timedelta
from itertools import chain, islice

from msgspec import Struct

from bot.services.transfer.comparing import verdicts
from bot.services.transfer.comparing.alignment import Aligner
from bot.services.transfer.comparing.facts import NO_DAY, Comparer, Earlier, Facts, Line
from bot.services.transfer.comparing.pairs import Days, Pair, agreeing, by_day, same_rows
from bot.services.transfer.comparing.verdicts import Verdict
from bot.values import replace


class Comparison(Struct, frozen=True):
    verdict: Verdict
    pairs: list[Pair]
    missing: list[Earlier]  # of the days that the file covers


def _reversed(facts: Facts) -> Facts:
    return replace(facts, order=facts.order[::-1], score=None)  # a score leads with the winner's


def _month_for_day(facts: Facts) -> Facts:
    day = facts.day
    return replace(facts, day=date(day.year, day.day, day.month)) if day.day <= 12 else facts


_MISREADINGS = (_reversed, _month_for_day)  # what changes every row of a sheet at once


class Sheets:
    def __init__(self, comparer: Comparer) -> None:
        self._likeness = comparer.likeness
        landmarks = [lambda it: it.facts.order, lambda it: it.facts.people]
        self._aligner: Aligner[Earlier, Line] = Aligner(comparer.likeness, landmarks)

    def compare(self, sheet: list[Earlier], days: Days, is_same_file: bool) -> Comparison:
        """`sheet` is in log order, and `days` holds the rows that no match has claimed yet."""
        covered = _covered(sheet, days)
        pairs = self.by_day(covered, days)
        verdict = verdicts.judge(covered, pairs, days, is_whole=len(covered) == len(sheet))
        for misreading in _MISREADINGS:
            if agreeing(pairs) < len(sheet):
                mended = self._mended(sheet, days, misreading)
                is_most = 5 * agreeing(mended) >= 4 * len(sheet)
                if agreeing(mended) > agreeing(pairs) and (is_most or is_same_file):
                    pairs, verdict = mended, "same" if len(sheet) >= 3 else "unsure"
                    covered = sheet
        if verdict == "other" and (redated := self._redated(sheet, days)):
            pairs, verdict = redated, "unsure"
        if not (pairs or is_same_file):
            return Comparison("other", [], [])
        moved, is_doubtful = self._moved(sheet, days, pairs)
        pairs += moved
        if is_same_file:
            verdict = "same"
        elif verdict == "other":
            verdict = "unsure" if verdicts.has_a_row_for_each(sheet, pairs, days) else "other"
        elif is_doubtful or verdicts.could_be_chance(covered, pairs, len(moved), days):
            verdict = "unsure"
        return _comparison(verdict, pairs, covered)

    def compare_rest(self, rest: list[Earlier], days: Days, is_whole: bool) -> Comparison:
        """Of a sheet whose other days are all in the file, unchanged."""
        covered = _covered(rest, days)
        pairs = self.by_day(covered, days)
        moved, is_doubtful = self._moved(rest if is_whole else covered, days, pairs)
        return _comparison("unsure" if is_doubtful else "same", pairs + moved, covered)

    def compare_excerpt(self, excerpt: list[Earlier], days: Days) -> Comparison:
        """Of a sheet that was loaded only for the file's days."""
        covered = _covered(excerpt, days)
        pairs = self.by_day(covered, days)
        verdict = verdicts.judge(covered, pairs, days, is_whole=False)
        if verdict == "other":
            return Comparison("other", [], [])
        moved, is_doubtful = self._moved(covered, days, pairs)
        if is_doubtful or verdicts.could_be_chance(covered, pairs + moved, len(moved), days):
            verdict = "unsure"
        return _comparison(verdict, pairs + moved, covered)

    def by_day(self, sheet: Iterable[Earlier], days: Days) -> list[Pair]:
        pairs = []
        for day, olds in by_day(sheet).items():
            lines = days.get(day, ())
            found = _unchanged(olds, lines) or _same_lineups(olds, lines)
            found = found or self._aligner.pairs(olds, lines)
            pairs += [Pair(old, line, self._likeness(old, line)) for old, line in found]
        return pairs

    def _mended(
        self, sheet: list[Earlier], days: Days, mend: Callable[[Facts], Facts]
    ) -> list[Pair]:
        """The pairs that there would be had the sheet been read the other way."""
        others = [_read_otherwise(old, mend(old.facts)) for old in sheet]
        if all(new.facts == old.facts for new, old in zip(others, sheet, strict=True)):
            return []
        real = {old.match.number: old for old in sheet}
        return [it._replace(old=real[it.old.match.number]) for it in self.by_day(others, days)]

    def _redated(self, sheet: list[Earlier], days: Days) -> list[Pair]:
        """The pairs, if the file opens with the sheet's very games under other dates."""
        opening = list(islice(chain.from_iterable(days.values()), len(sheet) + 1))
        if len(opening) < len(sheet) or len(sheet) < (3 if len(opening) == len(sheet) else 8):
            return []
        pairs = list(zip(sheet, opening, strict=False))
        if all(_but_for_the_date(old.facts) == _but_for_the_date(it.facts) for old, it in pairs):
            return [Pair(old, line, self._likeness(old, line)) for old, line in pairs]
        return []

    def _moved(
        self, sheet: list[Earlier], days: Days, pairs: list[Pair]
    ) -> tuple[list[Pair], bool]:
        """Rows that changed their place or their date, and whether they could as well be new."""
        paired, taken = {it.old.match.number for it in pairs}, {it.line.index for it in pairs}
        olds = [old for old in sheet if old.match.number not in paired]
        if not olds:
            return [], False
        lines = [line for day in days.values() for line in day if line.index not in taken]
        first, last = min(days), max(days)
        moved = _claim(olds, lines, lambda it: [(it.day, it.order)])
        moved += _claim(olds, lines, _same_evening)
        within = [old for old in olds if first <= old.facts.day <= last]
        moved += _claim(within, lines, _but_for_the_date)
        # A sheet that drops its oldest rows gains others like them, but hardly one for each.
        early = [old for old in olds if old.facts.day < first]
        late = [old for old in olds if old.facts.day > last]
        newest = max((pair.line.facts.day for pair in pairs), default=NO_DAY)
        is_doubtful = False
        for beyond in (late, early):
            size, rest = len(beyond), list(lines)
            if size and len(found := _claim(beyond, rest, _but_for_the_date)) == size:
                moved, lines = moved + found, rest
                is_doubtful |= beyond is early and any(it.facts.day >= newest for _, it in found)
        pairs = [Pair(old, line, self._likeness(old, line)) for old, line in moved]
        # A row may have gone from a day and another come, or one was both changed and moved.
        left = self.by_day(within, by_day(lines))
        return pairs + left, is_doubtful or bool(left)


def _covered(sheet: list[Earlier], days: Days) -> list[Earlier]:
    first, last = min(days), max(days)
    return [old for old in sheet if first <= old.facts.day <= last]


def _comparison(verdict: Verdict, pairs: list[Pair], covered: list[Earlier]) -> Comparison:
    paired = {pair.old.match.number for pair in pairs}
    return Comparison(verdict, pairs, [it for it in covered if it.match.number not in paired])


def _read_otherwise(old: Earlier, facts: Facts) -> Earlier:
    """What a scorekeeper made of it is no misreading."""
    current = old.current if old.is_corrected else facts
    return replace(old, digest=None, facts=facts, current=current)


def _unchanged(olds: list[Earlier], lines: Sequence[Line]) -> list[tuple[Earlier, Line]]:
    """The pairs of a day that has only grown, or been sorted anew."""
    if len(lines) > len(olds) and any(old.is_corrected for old in olds):
        return []  # the file may have followed the scorekeeper, and have a rematch as well
    remaining = iter(lines)
    pairs = []
    for old in olds:
        if line := next((it for it in remaining if it.digest == old.digest), None):
            pairs.append((old, line))
    if len(pairs) == len(olds):
        return pairs
    is_dated = olds[0].facts.day != NO_DAY
    if is_dated and Counter(it.digest for it in olds) <= Counter(it.digest for it in lines):
        return [(old, line) for old, line, _ in same_rows(olds, lines)]
    return []


def _same_lineups(olds: list[Earlier], lines: Sequence[Line]) -> list[tuple[Earlier, Line]]:
    """The pairs of a day on which only results differ, which need no weighing."""
    before, after = (
        [(it.facts.people, it.facts.minute, it.facts.ladder) for it in side]
        for side in (olds, lines)
    )
    is_plain = before == after and len(set(before)) == len(before)
    return list(zip(olds, lines, strict=True)) if is_plain else []


def _claim(
    olds: list[Earlier], lines: list[Line], keys: Callable[[Facts], list[object]]
) -> list[tuple[Earlier, Line]]:
    """Pair matches with rows whose first key is among theirs, and take both off their lists."""
    waiting = defaultdict(list)
    for line in reversed(lines if olds else []):
        waiting[line.facts.ladder, keys(line.facts)[0]].append(line)
    pairs, unpaired = [], []
    for old in olds:
        own = [(it.ladder, key) for it in (old.facts, old.current) for key in keys(it)]
        if found := next(filter(None, map(waiting.get, own)), None):
            pairs.append((old, found.pop()))
        else:
            unpaired.append(old)
    taken = {line.index for _, line in pairs}
    olds[:], lines[:] = unpaired, [line for line in lines if line.index not in taken]
    return pairs


def _same_evening(facts: Facts) -> list[object]:
    """A time near midnight may have been read in another zone."""
    shifts = [0] if facts.minute is None else [0, -1, 1]
    return [(facts.day + timedelta(days=shift), facts.people) for shift in shifts]


def _but_for_the_date(facts: Facts) -> list[object]:
    return [(facts.order, facts.score, facts.ladder)]

"""Comparing a file with one earlier sheet, and finding the sheets that it may be a version of."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby

from bot.rating.model import UNDATED
from bot.services.transfer.comparing import pairs
from bot.services.transfer.comparing.facts import NO_DAY, Earlier
from bot.services.transfer.comparing.pairs import Claims
from bot.services.transfer.comparing.past import Past, Source

_MOST_DIFFED = 1_000_000  # matches times rows; difflib's time grows with their product
_SAMPLED, _SAMPLED_IN_ALL = 500, 4000  # matches of one sheet, and of all that share no row


class Diff:
    """Which of a sheet's matches have their very row in the file."""

    def __init__(self, past: Past, sheet: list[Source], free: list[int]) -> None:
        self._past, self.sheet = past, sheet
        self.same: dict[int, Source] = {}  # by the row's index
        self._blocks: list[
            tuple[list[Source], list[int]]
        ] = []  # where one stretch replaces another
        old, new = self._as_corrected(free), [past.digests[index] for index in free]
        self.is_at_an_end = old in (new[: len(old)], new[-len(old) :])
        if len(old) * len(new) <= _MOST_DIFFED and old != new[: len(old)]:
            for change, i, i_end, j, j_end in SequenceMatcher(
                None, old, new, autojunk=False
            ).get_opcodes():
                if change == "equal":
                    self.same.update(zip(free[j:j_end], sheet[i:i_end], strict=True))
                elif change == "replace":
                    self._blocks.append((sheet[i:i_end], free[j:j_end]))
        # What is left may have been sorted anew.
        found, waiting = {source.number for source in self.same.values()}, defaultdict(list)
        for digest, source in zip(reversed(old), reversed(sheet), strict=True):
            if source.number not in found:
                waiting[digest].append(source)
        self.new_rows = []
        for index in (index for index in free if index not in self.same):
            if waiting.get(past.digests[index]):
                self.same[index] = waiting[past.digests[index]].pop()
            else:
                self.new_rows.append(index)
        self.left = sorted(source for sources in waiting.values() for source in sources)

    @property
    def only_adds(self) -> bool:
        """With no dates to go by, any long file has the rows of a short one somewhere."""
        if not self.same or any(source.is_expected for source in self.left):
            return False
        return self.is_at_an_end or self.sheet[-1].at > UNDATED

    def pair_the_rest(self, claims: Claims) -> list[Earlier]:
        """Pair each match with the row that it has become. Returns those whose rows are gone."""
        olds, lines = self._past.earlier(self.left), list(map(self._past.line, self.new_rows))
        for keys in (pairs.same_result, pairs.same_players):
            claims.pair_by(keys, olds, lines)
        expected = {
            it.number: old for it, old in zip(self.left, olds, strict=True) if it.is_expected
        }
        by_index = {line.index: line for line in lines}
        for sources, indexes in self._blocks:
            own = [expected[it.number] for it in sources if it.number in expected]
            rows = [by_index[index] for index in indexes if index in by_index]
            for keys in (lambda it: [it.order], lambda it: [it.people], pairs.a_player_in_common):
                claims.pair_by(keys, own, rows)
        # A sheet that drops its oldest rows gains others like them, but only at its end.
        last = max(self.same, default=len(self._past.rows))
        claims.pair_by(
            lambda it: [it.order], expected.values(), [it for it in lines if it.index < last]
        )
        claims.pair_by(
            lambda it: [it.order], [it for it in expected.values() if it.is_corrected], lines
        )
        claims.pair_by(pairs.a_player_in_common, expected.values(), lines)
        return [old for number, old in expected.items() if number not in claims.taken]

    def _as_corrected(self, free: list[int]) -> list[int]:
        """The sheet's digests, where the file may have followed a scorekeeper's edit."""
        past, found = self._past, {source.number: source.digest for source in self.sheet}
        edited = [source for source in self.sheet if source.number in past.history.originals]
        spare = Counter(past.digests[index] for index in free) if edited else Counter()
        spare.subtract(found.values() if edited else ())
        for old in past.earlier(edited):
            results = {it.facts.order for it in past.versions([old.match])}
            for line in map(past.line, past.days.get(old.current.day, [])):
                if line.digest == old.digest and spare[line.digest] >= 0:
                    break
                if spare[line.digest] > 0 and line.facts.order in results:
                    spare.update({line.digest: -1, found[old.match.number]: 1})
                    found[old.match.number] = line.digest
                    break
        return list(found.values())


def whole(past: Past, wanted: set[int]) -> dict[int, list[Source]]:
    found = defaultdict(list)
    for source in past.sources() if wanted else ():
        if source.record.first_of_sheet in wanted:
            found[source.record.first_of_sheet].append(source)
    return {number: sorted(sources) for number, sources in found.items()}


def resembled(past: Past, same_file: set[int]) -> list[int]:
    """The sheets that have something in common with the file, going by a sample of each."""
    samples: defaultdict[int, list[Source]] = defaultdict(list)
    days = past.days
    for source in past.sources():
        sample = samples[source.record.first_of_sheet]
        if len(sample) < _SAMPLED * (2 if past.day_of(source.at) in days else 1):
            sample.append(source)
    found, looked_at = [], 0
    for number in sorted(
        samples, key=lambda n: (all(past.day_of(it.at) not in days for it in samples[n]), -n)
    ):
        if looked_at < _SAMPLED_IN_ALL:
            looked_at += len(samples[number])
            olds = past.earlier(sorted(samples[number]), are_few=True)
            if (
                number in same_file
                or _meet_on_a_day(past, olds)
                or _has_a_day_under_another_date(past, olds)
            ):
                found.append(number)
    return found


def _meet_on_a_day(past: Past, olds: Sequence[Earlier]) -> bool:
    """Whether someone played the same game on the same day in both. One row has only its day."""
    played = {
        (it.facts.day, person, game)
        for it in olds
        for person in it.facts.people
        for game in (it.facts.ladder, "")
    }
    for day in {old.facts.day for old in olds}:
        for index in past.days.get(day, [])[:_SAMPLED]:
            facts = past.line(index).facts
            game = facts.ladder if past.rows[index].result.game else ""
            is_only_row = len(olds) == 1 and day != NO_DAY and game in ("", olds[0].facts.ladder)
            if is_only_row or any((day, person, game) in played for person in facts.people):
                return True
    return False


def _has_a_day_under_another_date(past: Past, olds: Sequence[Earlier]) -> bool:
    """A day of one game comes back all the time, so that counts only at the top of both."""
    lines = [past.line(index).facts for index in range(min(len(past.rows), 4 * _SAMPLED))]
    if len(olds) == 1:
        return olds[0].facts.people == lines[0].people
    orders, starts = [facts.order for facts in lines], [rows[0] for rows in past.days.values()]
    if olds[-1].facts.day == NO_DAY != lines[0].day:  # its dates may have put it in another order
        return Counter(old.facts.order for old in olds) <= Counter(orders)
    for number, (_, day) in enumerate(groupby(olds, lambda old: old.facts.day)):
        results = [old.facts.order for old in day]
        if len(results) == 1 and number == 0:
            results.append(olds[1].facts.order)
        for start in starts[: 4 * _SAMPLED] if len(results) > 1 else []:
            if orders[start : start + len(results)] == results:
                return True
    return False

"""Comparing a file with one earlier sheet."""

from collections import Counter, defaultdict
from difflib import SequenceMatcher

from bot.rating.model import UNDATED
from bot.services.transfer.comparing import pairs
from bot.services.transfer.comparing.facts import Earlier
from bot.services.transfer.comparing.pairs import Claims
from bot.services.transfer.comparing.past import Past, Source

_MOST_DIFFED = 1_000_000  # matches times rows; difflib's time grows with their product
_REMATCHES_TRIED = 50  # that differ only in their picks
_ROLLED = (["delete", "equal", "insert"], ["insert", "equal", "delete"])

_Stretch = tuple[list[Source], list[int]]  # matches, and the rows that they may have become


class Diff:
    """Which of a sheet's matches have their very row in the file."""

    def __init__(self, past: Past, sheet: list[Source], free: list[int]) -> None:
        self._past, self.sheet, self.is_dated = past, sheet, sheet[-1].at > UNDATED
        self.same: dict[int, Source] = {}  # by the row's index
        old, new = self._as_corrected(free), [past.digests[index] for index in free]
        self._is_at_an_end = old in (new[: len(old)], new[-len(old) :])
        changes = []
        if len(old) * len(new) <= _MOST_DIFFED and not self._is_at_an_end:
            changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        elif self._is_at_an_end and old != new[: len(old)]:
            changes = [("equal", 0, len(old), len(new) - len(old), len(new))]
        self._replaced: list[_Stretch] = []
        for change, i, i_end, j, j_end in changes:
            if change == "equal":
                equal = zip(free[j:j_end], sheet[i:i_end], strict=True)
                self.same.update(pair for pair in equal if not past.has_other_picks(*pair))
            elif change == "replace":
                self._replaced.append((sheet[i:i_end], free[j:j_end]))
        if self.is_dated or [it[0] for it in changes] not in _ROLLED:
            self._find_moved(old, free)
        found = {source.number for source in self.same.values()}
        self.left = [source for source in sheet if source.number not in found]
        self.new_rows = [index for index in free if index not in self.same]

    @property
    def only_adds(self) -> bool:
        """With no dates to go by, any long file has the rows of a short one somewhere."""
        if not self.same or any(source.is_expected for source in self.left):
            return False
        self.pair_the_rest(claims := Claims())
        return not claims.pairs and (self._is_at_an_end or self.is_dated or bool(self.left))

    def pair_the_rest(self, claims: Claims) -> list[Earlier]:
        """Pair each match with the row that it has become. Returns those whose rows are gone.

        A match that was voided, or kept without its row, is looked for only on its own day.
        """
        past, days = self._past, {self._past.day_of(self._past.rows[n].at) for n in self.new_rows}
        left = [it for it in self.left if it.is_expected or past.day_of(it.at) in days]
        olds = dict(zip((it.number for it in left), past.earlier(left), strict=True))
        lines = {index: past.line(index) for index in (self.new_rows if left else ())}
        stretches = [*self._replaced, *self._ends_apart(left)]
        for keys in (pairs.same_result, pairs.same_players, pairs.on_any_day, pairs.one_in_common):
            for is_expected in (True,) if keys is pairs.on_any_day else (True, False):
                is_loose = not is_expected and (keys is pairs.one_in_common or not self.is_dated)
                for sources, indexes in self._replaced if is_loose else stretches:
                    own = (it.number for it in sources if it.is_expected == is_expected)
                    rows = [lines[index] for index in indexes if index in lines]
                    claims.pair_by(keys, (olds[it] for it in own if it in olds), rows)
        return [olds[it.number] for it in left if it.is_expected and it.key not in claims.taken]

    def _ends_apart(self, left: list[Source]) -> list[_Stretch]:
        """A sheet that drops rows at one end gains others like them at the other."""
        if not self.same:
            return [(left, self.new_rows)]
        first, last = min(self.same.values()), max(self.same.values())
        top, bottom = min(self.same), max(self.same)
        return [
            ([it for it in left if first < it < last], self.new_rows),
            ([it for it in left if it < first], [n for n in self.new_rows if n < bottom]),
            ([it for it in left if it > last], [n for n in self.new_rows if n > top]),
        ]

    def _find_moved(self, old: list[int], free: list[int]) -> None:
        """The sheet may have been sorted anew."""
        found, waiting = {source.number for source in self.same.values()}, defaultdict(list)
        for digest, source in zip(reversed(old), reversed(self.sheet), strict=True):
            if source.number not in found:
                waiting[digest].append(source)
        for index in free:
            sources = [] if index in self.same else waiting.get(self._past.digests[index], [])
            for back in range(1, min(len(sources), _REMATCHES_TRIED) + 1):
                if not self._past.has_other_picks(index, sources[-back]):
                    self.same[index] = sources.pop(-back)
                    break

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

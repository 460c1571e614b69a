"""Whether a file is a later version of a sheet, going by the rows that line up.

"Pat beat Sam" says little by itself: the sheet around it has to agree.
"""

from math import log2, perm
from typing import Literal

from bot.services.transfer.comparing.facts import NO_DAY, Earlier, Likeness
from bot.services.transfer.comparing.pairs import Days, Pair, agreeing

Verdict = Literal["same", "unsure", "other"]

_FEW = 5  # rows, which another sheet may well have in a row
_BITS_TO_BE_SURE = 6
_BITS_FOR_A_DIFFERENCE = 4
_BITS_FOR_A_TIME = 3
_SEATS_COUNTED = 4  # past which a result is unmistakable anyway


def judge(covered: list[Earlier], pairs: list[Pair], days: Days, is_whole: bool) -> Verdict:
    """`covered` are the sheet's matches from the file's first day to its last."""
    if not pairs:
        return "other"
    if {old.facts.day for old in covered} == {NO_DAY}:
        return _undated(len(covered), pairs, days)
    return _dated(covered, pairs, days, is_whole)


def could_be_chance(covered: list[Earlier], pairs: list[Pair], moved: int, days: Days) -> bool:
    """Two rivals' sheets agree in every other row by luck. Those of ten players hardly ever do."""
    if len(pairs) >= len(covered) and all(pair.is_unchanged for pair in pairs):
        return False
    people = len({person for old in covered for person in old.facts.people})
    evidence = 0.0
    for old, line, likeness in pairs:
        if likeness >= Likeness.RESPELLED:
            seats = min(len(old.facts.people), people, _SEATS_COUNTED)
            evidence += log2(perm(people, seats))
        if old.facts.minute is not None and old.facts.minute == line.facts.minute:
            evidence += _BITS_FOR_A_TIME
    differences = max(0, len(covered) - agreeing(pairs)) + moved + _inserted(pairs, days)
    return evidence - _BITS_FOR_A_DIFFERENCE * differences < _BITS_TO_BE_SURE


def has_a_row_for_each(sheet: list[Earlier], pairs: list[Pair], days: Days) -> bool:
    """A short sheet with a few corrections has little else left to be known by."""
    return len(pairs) == len(sheet) > 1 and _inserted(pairs, days) <= agreeing(pairs)


def _undated(size: int, pairs: list[Pair], days: Days) -> Verdict:
    """With no days to go by, the rows have to be together."""
    lines, agreed, inserted = days[NO_DAY], agreeing(pairs), _inserted(pairs, days)
    if agreed == size:  # a long enough sheet has the rows of any short one somewhere
        is_at_an_end = pairs[0].line is lines[0] or pairs[-1].line is lines[-1]
        is_together = inserted <= max(3, size // 2) and (is_at_an_end or size > _FEW)
        return "same" if is_together else "unsure"
    if agreed and size - agreed + inserted <= max(1, size // 5):
        return "same"
    return "unsure" if 3 * agreed >= 2 * size else "other"


def _dated(covered: list[Earlier], pairs: list[Pair], days: Days, is_whole: bool) -> Verdict:
    agreed, size = agreeing(pairs), len(covered)
    first, last = min(it.facts.day for it in covered), max(it.facts.day for it in covered)
    if first < last:  # rows that were only deleted don't speak against it
        shared = min(size, sum(len(days[day]) for day in days if first <= day <= last))
        is_same = shared - agreed <= max(1, shared // 3) and 2 * agreed >= size
    else:
        is_same = size - agreed <= (max(1, size // 3) if is_whole else 0)
    if agreed and is_same:
        return "same"
    plausible = [it for it in pairs if agreed or it.old.facts.minute == it.line.facts.minute]
    # On a single evening, most games have someone in common with most others.
    least = Likeness.NEAR if agreed and first < last else Likeness.SAME_PEOPLE
    alike = sum(pair.likeness >= least for pair in plausible)
    return "unsure" if 3 * alike >= 2 * size or len(plausible) == size >= 3 else "other"


def _inserted(pairs: list[Pair], days: Days) -> int:
    """How many new rows lie among the old ones."""
    paired = [pair.line.index for pair in pairs]
    first, last = min(paired), max(paired)
    return sum(first <= line.index <= last for day in days.values() for line in day) - len(pairs)

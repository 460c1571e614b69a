"""Finding the rows of an export in the log that it may have come from.

It can be older than any change, so every version of a match counts.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from bot.ids import PlayerId
from bot.services.transfer.comparing.facts import Earlier, Facts, Likeness, Line
from bot.services.transfer.comparing.pairs import Claims, Pair, agreeing
from bot.services.transfer.comparing.sheets import Sheets
from bot.values import replace

Versions = Sequence[tuple[Earlier, Facts]]  # in log order, a match's current version first

_CANDIDATES = 10  # for each row


def claim(versions: Versions, claims: Claims, sheets: Sheets) -> set[int]:
    """Claim the rows that are in the log. Returns those from before a change to their match."""
    outdated = set()
    for by_ladder in (True, False):  # it may have been renamed
        found = _equal_rows(versions, claims, by_ladder)
        outdated |= {line.index for old, facts, line in found if facts is not old.current}
        claims.accept([Pair(old, _on(facts, line), Likeness.SAME) for old, facts, line in found])

    # What is left has a renamed player, or was edited, if this is the export's server at all.
    rest = claims.free(replace(old, facts=facts) for old, facts in versions)
    near = {}
    for pair in sorted(sheets.by_day(rest, claims.days), key=lambda pair: pair.likeness):
        if pair.likeness >= Likeness.RESPELLED or pair.old.match.status == "counted":
            near[pair.old.match.number] = pair
    sure = agreeing(near.values())
    if len(claims.pairs) + sure >= len(claims.free_lines) - sure:
        claims.accept(list(near.values()))
        outdated |= {it.line.index for it in near.values() if it.old.facts is not it.old.current}
    return outdated


def likely_seats(
    versions: Versions, lines: Iterable[Line], is_forgotten: Callable[[PlayerId], bool]
) -> Iterator[tuple[Line, Facts]]:
    """Rows and versions that would be equal, were the strangers the forgotten."""

    def masked(facts: Facts) -> object:
        def team(people: Iterable[PlayerId]) -> list[int]:
            return sorted(-1 if it < 0 or is_forgotten(it) else it for it in people)

        return facts.day, str([sorted(map(team, place)) for place in facts.order])

    candidates = defaultdict(list)
    for _, facts in versions:
        if any(map(is_forgotten, facts.people)):
            candidates[masked(facts)].append(facts)
    for line in lines if candidates else ():
        if min(line.facts.people) < 0:
            yield from ((line, facts) for facts in candidates[masked(line.facts)][:_CANDIDATES])


def _equal_rows(
    versions: Versions, claims: Claims, by_ladder: bool
) -> list[tuple[Earlier, Facts, Line]]:
    def key(facts: Facts, minute: int | None) -> object:
        return facts.day, minute, facts.order, facts.ladder if by_ladder else None

    free = {old.match.number for old in claims.free(old for old, _ in versions)}
    waiting = defaultdict(list)
    for old, facts in reversed(versions):
        waiting[key(facts, facts.minute)].append((old, facts))
    found = []
    for line in claims.free_lines:
        # A match that is known only by its day has been moved about within it.
        for candidates in (waiting[key(line.facts, it)] for it in (line.facts.minute, None)):
            while candidates and candidates[-1][0].match.number not in free:
                candidates.pop()
            if candidates:
                old, facts = candidates.pop()
                free.remove(old.match.number)
                found.append((old, facts, line))
                break
    return found


def _on(facts: Facts, line: Line) -> Line:
    return replace(line, facts=replace(line.facts, ladder=facts.ladder))

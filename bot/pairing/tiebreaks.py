"""Standings of a Swiss or a round robin, by FIDE's tie-break rules (C.07, March 2026)."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from msgspec import Struct

from bot.pairing.meetings import NOBODY, Meeting, Seed

TieBreak = Literal["buchholz-cut-1", "buchholz", "sonneborn-berger", "direct-encounter"]

SWISS: tuple[TieBreak, ...] = ("buchholz-cut-1", "buchholz", "sonneborn-berger", "direct-encounter")
ROUND_ROBIN: tuple[TieBreak, ...] = ("direct-encounter", "sonneborn-berger")


class Rank(Struct, frozen=True):
    seed: Seed
    place: int  # Entrants whom nothing separates share a place.
    points: float
    values: dict[TieBreak, float]  # The direct encounter has no value.
    ahead_by: TieBreak | None  # This puts the entrant above the next, who has the same points.


class Contribution(Struct, frozen=True):
    """What one round adds to an entrant's tie-breaks."""

    round: int
    opponent: Seed
    points: float  # The entrant's own, in that round.
    strength: float  # What the opponent counts as. Buchholz is the sum of these.
    is_missed: bool


class _Turn(NamedTuple):
    """One entrant's round."""

    round: int
    opponent: Seed = NOBODY
    points: float = 0
    is_played: bool = False

    @property
    def is_missed(self) -> bool:
        """Return whether this is a voluntary unplayed round (art. 16.1.2)."""
        return not self.is_played and self.points < 1

    @property
    def is_absence(self) -> bool:
        return self.opponent == NOBODY and self.points == 0

    def against(self, strength: float) -> Contribution:
        return Contribution(self.round, self.opponent, self.points, strength, self.is_missed)


_Turns = dict[Seed, list[_Turn]]
_Values = dict[Seed, dict[TieBreak, float]]


def swiss(entrants: int, meetings: Sequence[Meeting], last: Container[Seed] = ()) -> list[Rank]:
    """Rank the entrants of a Swiss, best first, with any who are in `last` at the end.

    A game with no result yet counts for nothing.
    """
    turns = _turns_by_seed(entrants, meetings, is_swiss=True)
    values: _Values = {}
    for seed, own in _swiss_contributions(turns, meetings).items():
        buchholz = sum(part.strength for part in own)
        values[seed] = {
            "buchholz-cut-1": buchholz - strength_to_cut(own),
            "buchholz": buchholz,
            "sonneborn-berger": _sonneborn_berger(own),
        }
    return _ranked(turns, values, SWISS, last)


def round_robin(
    entrants: int, meetings: Sequence[Meeting], last: Container[Seed] = ()
) -> list[Rank]:
    """Rank a round robin's entrants, best first. A forfeit counts like a game (art. 15.2)."""
    turns = _turns_by_seed(entrants, meetings, is_swiss=False)
    values: _Values = {}
    for seed, own in _round_robin_contributions(turns).items():
        values[seed] = {"sonneborn-berger": _sonneborn_berger(own)}
    return _ranked(turns, values, ROUND_ROBIN, last)


def contributions(
    entrants: int, meetings: Sequence[Meeting], seed: Seed, *, is_swiss: bool
) -> list[Contribution]:
    """Return the figures that one entrant's tie-breaks are added up from."""
    turns = _turns_by_seed(entrants, meetings, is_swiss=is_swiss)
    if is_swiss:
        return _swiss_contributions(turns, meetings)[seed]
    return _round_robin_contributions(turns)[seed]


def strength_to_cut(own: Sequence[Contribution]) -> float:
    """Return what cut 1 leaves out: the lowest, but a missed round first (art. 16.5)."""
    missed = [part for part in own if part.is_missed]
    return min((part.strength for part in missed or own), default=0)


def _sonneborn_berger(own: Sequence[Contribution]) -> float:
    return sum(part.points * part.strength for part in own)


def _swiss_contributions(
    turns: _Turns, meetings: Sequence[Meeting]
) -> dict[Seed, list[Contribution]]:
    rounds = max((meeting.round for meeting in meetings), default=0)
    adjusted = {seed: _adjusted_score(own) for seed, own in turns.items()}
    found = {}
    for seed, own in turns.items():
        points = _points(own)
        found[seed] = [turn.against(_strength(turn, points, adjusted, rounds)) for turn in own]
    return found


def _round_robin_contributions(turns: _Turns) -> dict[Seed, list[Contribution]]:
    points = {seed: _points(own) for seed, own in turns.items()}
    found = {}
    for seed, own in turns.items():
        found[seed] = [turn.against(points[turn.opponent]) for turn in own]
    return found


def _turns_by_seed(entrants: int, meetings: Sequence[Meeting], *, is_swiss: bool) -> _Turns:
    rounds = sorted({meeting.round for meeting in meetings}) if is_swiss else []
    absences = {number: _Turn(number) for number in rounds}
    by_round: dict[Seed, dict[int, _Turn | None]] = {
        seed: dict(absences) for seed in range(1, entrants + 1)
    }
    for meeting in meetings:
        first = second = None
        result = meeting.result
        if result:
            is_swiss_forfeit = is_swiss and result.is_forfeit
            is_played = meeting.second != NOBODY and not is_swiss_forfeit
            first = _Turn(meeting.round, meeting.second, result.first, is_played)
            second = _Turn(meeting.round, meeting.first, result.second, is_played)
        by_round[meeting.first][meeting.round] = first
        if meeting.second != NOBODY:
            by_round[meeting.second][meeting.round] = second
    return {seed: list(filter(None, own.values())) for seed, own in by_round.items()}


def _points(turns: Iterable[_Turn]) -> float:
    return sum(turn.points for turn in turns)


def _adjusted_score(turns: list[_Turn]) -> float:
    """Return an entrant's score as it counts for their opponents.

    The rounds after the entrant has left count as draws (art. 16.3).
    """
    last_there = max((n for n, turn in enumerate(turns, 1) if not turn.is_missed), default=0)
    return _points(turns) + sum(turn.is_absence for turn in turns[last_there:]) / 2


def _strength(turn: _Turn, own_points: float, adjusted: dict[Seed, float], rounds: int) -> float:
    """Return what the opponent in one round counts as.

    An unplayed round is against a dummy with the entrant's own score, up to a limit (art. 16.4).
    """
    if turn.is_played:
        return adjusted[turn.opponent]
    limit = rounds / 2 if turn.opponent == NOBODY else adjusted[turn.opponent]
    return min(own_points, limit)


def _ranked(
    turns: _Turns, values: _Values, order: Sequence[TieBreak], last: Container[Seed]
) -> list[Rank]:
    """Rank the entrants by points, and split each level group by the tie-breaks in order."""
    points = {seed: _points(own) for seed, own in turns.items()}
    groups = _split(list(turns), lambda seed: -1 if seed in last else points[seed])
    ahead_by: dict[Seed, TieBreak] = {}
    for tie_break in order:
        finer = []
        for group in groups:
            if tie_break == "direct-encounter":
                parts = _by_direct_encounter(group, turns)
            else:
                value_of = {seed: values[seed][tie_break] for seed in group}
                parts = _split(group, value_of.__getitem__)
            for part in parts[:-1]:
                ahead_by |= dict.fromkeys(part, tie_break)
            finer += parts
        groups = finer
    ranks: list[Rank] = []
    for group in groups:
        place = len(ranks) + 1
        for seed in group:
            ranks.append(Rank(seed, place, points[seed], values[seed], ahead_by.get(seed)))
    return ranks


def _split(group: list[Seed], value: Callable[[Seed], float]) -> list[list[Seed]]:
    """Split a group into parts whose seeds have equal values, the highest first."""
    ordered = sorted(group, key=value, reverse=True)
    return [list(equal) for _, equal in groupby(ordered, value)]


def _by_direct_encounter(group: list[Seed], turns: _Turns) -> list[list[Seed]]:
    """Split tied entrants by a table of the games among them (art. 6).

    The rule is applied again to any who are still level.
    """
    if len(group) == 1:
        return [group]
    tied = set(group)
    scores, unmet = {}, {}
    for seed in group:
        games = [turn for turn in turns[seed] if turn.is_played and turn.opponent in tied]
        times = Counter(turn.opponent for turn in games)
        scores[seed] = sum(turn.points / times[turn.opponent] for turn in games)
        unmet[seed] = len(group) - 1 - len(times)
    if not any(unmet.values()):
        parts = _split(group, scores.__getitem__)
    else:
        # An entrant goes ahead only if the missing games could not catch them (art. 6.3).
        rest = sorted(group, key=scores.__getitem__, reverse=True)
        parts = []
        while len(rest) > 1:
            leader, *chasers = rest
            is_out_of_reach = all(scores[leader] > scores[seed] + unmet[seed] for seed in chasers)
            if not is_out_of_reach:
                break
            parts.append([rest.pop(0)])
        parts.append(sorted(rest))
    if len(parts) == 1:
        return [group]
    return [finer for part in parts for finer in _by_direct_encounter(part, turns)]

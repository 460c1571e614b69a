"""Swiss rounds by FIDE's Dutch system (C.04.3), from `gacrux`.

The library has no documented API, so it is pinned and known only here. It is imported on first
use, since it brings networkx with it.
"""

from collections import defaultdict
from decimal import Decimal
from typing import Any

from msgspec import Struct

from bot.pairing.meetings import BYE, NOBODY, Meeting, Seed
from bot.values import replace

_POINTS = {"W": Decimal(1), "D": Decimal("0.5"), "L": Decimal(0), "Z": Decimal(0)}
_SCORING = {**_POINTS, "P": "W", "F": "W", "H": "D", "A": "D", "U": "Z"}
_LETTERS = {1: "W", 0.5: "D", 0: "L"}


class Field(Struct, frozen=True):
    """All that the next round depends on."""

    entrants: int
    rounds: int  # The planned number matters, since the last round has colour rules of its own.
    meetings: tuple[Meeting, ...] = ()  # Each meeting has its result.
    absent: frozenset[Seed] = frozenset()

    @property
    def next_round(self) -> int:
        return max((meeting.round for meeting in self.meetings), default=0) + 1


def rounds_for(entrants: int) -> int:
    """Return enough rounds to leave one perfect score at most.

    That is at least three, if there are enough opponents for three.
    """
    return min(max(3, (entrants - 1).bit_length()), most_rounds(entrants))


def most_rounds(entrants: int) -> int:
    """Return the number of rounds in which everyone has met everyone."""
    return entrants - 1 + entrants % 2


def may_run_out(entrants: int, rounds: int) -> bool:
    """Return whether a Swiss is likely to end early, for want of a legal pairing.

    Up to four entrants always get through all their rounds. With more, the last two often can't
    be paired.
    """
    if entrants <= 4:
        return rounds > most_rounds(entrants)
    return rounds >= most_rounds(entrants) - 1


def pair(field: Field) -> list[Meeting]:
    """Return the next round from the top board down, with the bye last.

    The list is empty if no pairing is legal. A win by forfeit bars a bye, but not where that alone
    would end the tournament.
    """
    meetings = _pair_by_the_rules(field)
    if meetings:
        return meetings
    for seed in _barred_by_forfeits(field):
        meetings = _pair_by_the_rules(replace(field, absent=field.absent | {seed}))
        if meetings:
            return [*meetings, Meeting(field.next_round, seed, NOBODY, BYE)]
    return []


def _barred_by_forfeits(field: Field) -> list[Seed]:
    """Return the entrants whom only a win by forfeit bars from the bye, the lowest first.

    The list is empty if the field needs no bye.
    """
    if (field.entrants - len(field.absent)) % 2 == 0:
        return []
    points: defaultdict[Seed, float] = defaultdict(float)
    won_by_forfeit = set()
    had_bye = set()
    for meeting in field.meetings:
        if meeting.second == NOBODY and meeting.result == BYE:
            had_bye.add(meeting.first)
        result = meeting.result or BYE
        for seed, score in ((meeting.first, result.first), (meeting.second, result.second)):
            points[seed] += score
            if result.is_forfeit and score == 1:
                won_by_forfeit.add(seed)
    return sorted(won_by_forfeit - had_bye - field.absent, key=lambda seed: (points[seed], -seed))


def _pair_by_the_rules(field: Field) -> list[Meeting]:
    from gacrux.gacruxexeptions import GacruxNoLegalPairing
    from gacrux.pairingdutch import pairing_dutch

    if field.entrants - len(field.absent) < 2:
        return []
    number = field.next_round
    engine = pairing_dutch(_gacrux_tournament(field), number, {"experimental": [], "verbose": 0})
    try:
        groups = engine.compute_pairing(False)
    except GacruxNoLegalPairing:
        return []
    boards = [board for group in groups for board in group["pairs"]]
    meetings = []
    for board in sorted(boards, key=lambda board: board["board"]):
        white, black = board["w"], board["b"]
        meetings.append(Meeting(number, white, black, None if black else BYE))
    return meetings


def _gacrux_tournament(field: Field) -> dict[str, Any]:
    # Given the top colour and each entrant's lot, gacrux leaves the global random source alone.
    return {
        "tournamentType": "Swiss",
        "teamTournament": False,
        "numRounds": field.rounds,
        "currentRound": field.next_round - 1,
        "topColor": "w",
        "scoreSystem": {"game": dict(_SCORING)},
        "competitors": [
            {"cid": seed, "rank": seed, "random": seed, "present": seed not in field.absent}
            for seed in range(1, field.entrants + 1)
        ],
        "gameList": [_gacrux_game(meeting) for meeting in field.meetings],
    }


def _gacrux_game(meeting: Meeting) -> dict[str, Any]:
    result = meeting.result
    if result is None:
        raise ValueError(f"Round {meeting.round} has a game with no result")
    game: dict[str, Any] = {"round": meeting.round, "played": not result.is_forfeit}
    if meeting.second == NOBODY:
        letter = {1: "P", 0.5: "D", 0: "Z"}[result.first]
        return game | {"white": {"cid": meeting.first, "result": letter}, "black": None}
    return game | {
        "white": {"cid": meeting.first, "result": _LETTERS[result.first]},
        "black": {"cid": meeting.second, "result": _LETTERS[result.second]},
    }

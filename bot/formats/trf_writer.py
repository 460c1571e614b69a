"""Writing FIDE's tournament report file. `trf` reads it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Literal, NamedTuple

from bot.formats.trf import FIRST_ROUND, NAME, PLAYER, ROUND_DATES, ROUND_WIDTH, START_DATE
from bot.pairing.meetings import BYE, NOBODY, Meeting, Seed
from bot.text import clean

PairingSystem = Literal["FIDE_DUTCH_2026", "FIDE_ROUNDROBIN", "FIDE_DOUBLEROUNDROBIN"]

_NAME_WIDTH = NAME.stop - NAME.start
_PLAYED = {1: "1", 0.5: "=", 0: "0"}
_FORFEITED = {1.0: "+", 0.0: "-"}
_POSTPONED = "?"
_UNPLAYED = {1: "0000 - U", 0.5: "0000 - H", 0: "0000 - Z"}  # by its points
# In an odd round robin, sitting out is the pairing's own bye, and is worth nothing.
_BYE_WITHOUT_POINTS = "162  W 1.0    D 0.5    L 0.0    Z 0.0    P 0.0"


class Competitor(NamedTuple):
    name: str
    rating: int
    points: float
    place: int


class TrfReport(NamedTuple):
    name: str
    system: PairingSystem
    rounds: int  # planned
    start: date | None
    days: Mapping[int, date]  # by round
    competitors: Sequence[Competitor]  # by seed
    meetings: Sequence[Meeting]


def write_trf(report: TrfReport) -> str:
    last_round = max((meeting.round for meeting in report.meetings), default=0)
    paired = range(1, last_round + 1)
    lines = [f"012 {clean(report.name)}"]
    if report.start:
        lines.append(f"{START_DATE} {report.start:%Y/%m/%d}")
    lines += [f"062 {len(report.competitors)}", f"142 {report.rounds}", "152 W"]
    lines.append(f"192 {report.system}")
    is_swiss = report.system == "FIDE_DUTCH_2026"
    sits_out = not is_swiss and len(report.competitors) % 2 == 1
    if sits_out:
        lines.append(_BYE_WITHOUT_POINTS)
    if report.days:
        days = [f"{report.days[n]:%y/%m/%d}" if n in report.days else "" for n in paired]
        lines.append(_with_rounds(ROUND_DATES, days))
    cells = _cells(report.meetings, postponed_before=len(paired) if is_swiss else 0)
    for seed, competitor in enumerate(report.competitors, 1):
        name = clean(competitor.name)[:_NAME_WIDTH]
        rating = competitor.rating if 0 < competitor.rating < 10_000 else ""
        who = f"{PLAYER} {seed:4}      {name:{_NAME_WIDTH}} {rating:>4}"
        games = [cells[seed].get(number, _UNPLAYED[1 if sits_out else 0]) for number in paired]
        # A checker expects the points to include half for each postponed game.
        points = competitor.points + sum(game.endswith(_POSTPONED) for game in games) / 2
        lines.append(_with_rounds(f"{who:80}{points:4.1f} {competitor.place:4}", games))
    return "".join(f"{line}\r\n" for line in lines)


def _with_rounds(start: str, cells: Sequence[str]) -> str:
    return start.ljust(FIRST_ROUND) + "".join(cell.ljust(ROUND_WIDTH) for cell in cells)[:-2]


def _cells(meetings: Sequence[Meeting], postponed_before: int) -> dict[Seed, dict[int, str]]:
    """Return each player's cells by round. A postponed game has `?`, which pairs as a draw."""
    cells: dict[Seed, dict[int, str]] = defaultdict(dict)
    for meeting in meetings:
        if meeting.second == NOBODY:
            cells[meeting.first][meeting.round] = _UNPLAYED[(meeting.result or BYE).first]
            continue
        white = black = _POSTPONED if meeting.round < postponed_before else " "
        if meeting.result:
            marks = _FORFEITED if meeting.result.is_forfeit else _PLAYED
            white, black = marks[meeting.result.first], marks[meeting.result.second]
        cells[meeting.first][meeting.round] = f"{meeting.second:4} w {white}"
        cells[meeting.second][meeting.round] = f"{meeting.first:4} b {black}"
    return cells

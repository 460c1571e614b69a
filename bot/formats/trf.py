"""FIDE's tournament report file: a fixed-width line for each player, with their rounds."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from bot.errors import BadFile
from bot.formats import namesakes
from bot.formats.collector import Collector, Unusable
from bot.formats.dates import DateColumn, day_of, parse_date
from bot.formats.limits import Limits
from bot.formats.options import DateOrder
from bot.formats.results import Placing
from bot.text import quoted

# The codes that open a line, and a player's columns, as in the FIDE Handbook, C.04 Annex 2.
PLAYER, START_DATE, ROUND_DATES = "001", "042", "132"
SEED, NAME = slice(4, 8), slice(14, 47)
FIRST_ROUND, ROUND_WIDTH = 91, 10

_PLAYER_LINE = re.compile(r"^001 [ 0-9]{3}[0-9] .{5}", re.MULTILINE)
_PAIRING = re.compile(r" *([0-9]*) ([wb -]) ([10=+wdlhfuz? -])  ")
_PLACES = {"10": (1, 2), "01": (2, 1), "==": (1, 1)}


class _Player(NamedTuple):
    line: int
    text: str


class _Pairing(NamedTuple):
    opponent: int  # 0 for a bye
    colour: str
    result: str


def is_trf(head: str) -> bool:
    return _PLAYER_LINE.search(head) is not None


def read_trf(lines: Iterable[str], order: DateOrder | None, collector: Collector) -> None:
    report = _Report(lines)
    names = {str(seed): player.text[NAME] for seed, player in sorted(report.players.items())}
    renamed = namesakes.new_names(names)
    names |= renamed
    days = report.days(order)
    collector.layout.append(
        "A FIDE tournament report, read by round. Byes and forfeits are no games."
    )
    if not days[0]:
        collector.layout.append("It has no start date that can be read.")
    collector.layout += namesakes.describe(renamed.values())
    for index, seeds in report.games(collector.limits):
        line = report.players[seeds[0]].line
        try:
            places = report.places(index, *seeds)
            lineups = [(collector.person(names[str(seed)]),) for seed in seeds]
            sides = tuple(map(Placing, places, lineups))
            colours = zip(lineups, report.colours(index, seeds[0]), strict=False)
            picks = [(player, colour) for (player,), colour in colours]
            collector.add(line, sides, days[min(index, len(days) - 1)], None, None, picks=picks)
        except Unusable as fault:
            collector.skip(line, f"{fault} That is in round {index + 1}.")


class _Report:
    def __init__(self, lines: Iterable[str]) -> None:
        self.players: dict[int, _Player] = {}
        self._facts: dict[str, str] = {}
        for line, text in enumerate(map(str.rstrip, lines), 1):
            if text.startswith(PLAYER):
                seed = text[SEED].strip()
                if not seed.isdecimal() or int(seed) in self.players:
                    raise BadFile(
                        f"The player on line {line:,} has no starting rank of their own in columns "
                        "5 to 8. A TRF file holds one tournament."
                    )
                self.players[int(seed)] = _Player(line, text)
            elif text.startswith((START_DATE, ROUND_DATES)):
                self._facts[text[:3]] = text

    def days(self, order: DateOrder | None) -> list[date | None]:
        """Return each round's day.

        A round without one has the day of the round before, or the start date.
        """
        start = self._facts.get(START_DATE, "")[4:].strip()
        try:
            latest = day_of(DateColumn(order, lambda: [start]).read(start))
        except Unusable:
            latest = None
        days = []
        for cell in _round_cells(self._facts.get(ROUND_DATES, "")):
            day = parse_date(f"20{cell.strip()}", "day-first")  # YY/MM/DD
            # Some programs put the day first, which would read as quite another year.
            is_plausible = day and (latest is None or 0 <= (day - latest).days < 365)
            if is_plausible:
                latest = day
            days.append(latest)
        return days or [latest]

    def games(self, limits: Limits) -> list[tuple[int, tuple[int, int]]]:
        """List each pairing on either player's line, as its round and White's and Black's seeds."""
        games: dict[tuple[int, frozenset[int]], tuple[int, int]] = {}
        for seed, player in self.players.items():
            for index, cell in enumerate(_round_cells(player.text)):
                opponent, colour, _ = _parse_pairing(player.line, index, cell)
                if not opponent:
                    continue
                if opponent not in self.players:
                    raise BadFile(
                        f"Line {player.line:,} has a game against number {opponent}, who has no "
                        "line. The file may be cut off."
                    )
                seeds = (opponent, seed) if colour == "b" else (seed, opponent)
                games.setdefault((index, frozenset(seeds)), seeds)
                limits.require(len(games), limits.matches, "matches")
        return sorted((index, seeds) for (index, _), seeds in games.items())

    def places(self, index: int, white: int, black: int) -> tuple[int, int]:
        first, second = self._pairing_of(white, index), self._pairing_of(black, index)
        results = first.result + second.result
        if (first.opponent, second.opponent) == (black, white):
            if results in _PLACES:
                return _PLACES[results]
            if results in ("  ", "??"):
                raise Unusable("The game has no result yet.")
            if set(results) <= set("+-") or results == "00":
                raise Unusable("The game was forfeited.")
            if set(results) <= set("wdl"):
                raise Unusable("The game is marked as not to be rated.")
        raise Unusable(f"Line {self.players[black].line:,} tells the game differently.")

    def colours(self, index: int, white: int) -> tuple[str, ...]:
        return ("White", "Black") if self._pairing_of(white, index).colour == "w" else ()

    def _pairing_of(self, seed: int, index: int) -> _Pairing:
        player = self.players[seed]
        start = FIRST_ROUND + index * ROUND_WIDTH
        return _parse_pairing(player.line, index, player.text[start : start + ROUND_WIDTH])


def _round_cells(text: str) -> Iterator[str]:
    return (text[at : at + ROUND_WIDTH] for at in range(FIRST_ROUND, len(text), ROUND_WIDTH))


def _parse_pairing(line: int, index: int, cell: str) -> _Pairing:
    found = _PAIRING.fullmatch(cell.lower().ljust(ROUND_WIDTH))
    if found is None:
        start = FIRST_ROUND + index * ROUND_WIDTH + 1
        raise BadFile(
            f"Line {line:,} has {quoted(cell)} for round {index + 1}. In a TRF file, columns "
            f"{start} to {start + 7} hold the opponent, colour and result, such as “6 w 1”."
        )
    return _Pairing(int(found[1] or 0), found[2], found[3])

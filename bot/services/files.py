"""A result file as a log, and its ratings with no database."""

from datetime import UTC, date, datetime, tzinfo
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct

from bot.errors import BadFile
from bot.formats.reader import in_played_order
from bot.formats.results import Entrant, Reading, Result, Skipped
from bot.rating import log
from bot.rating.log import Adjustment, Entry, Ruling
from bot.rating.model import ANONYMOUS, BEGINNING, UNDATED, Game, Rules, Side, Standing, canonical
from bot.services import dates, ladders, standings
from bot.store.records import Player
from bot.text import fold


class Row(NamedTuple):
    at: int
    played: date | None  # its own date or time, or else that of the row above
    result: Result

    @property
    def is_day_only(self) -> bool:
        return self.played is not None and not isinstance(self.played, datetime)


class Timeline(Struct, frozen=True):
    rows: list[Row]  # in log order
    skipped: list[Skipped]


def timeline(reading: Reading, zone: tzinfo, now: int) -> Timeline:
    today = dates.local(now, zone).date()

    @cache
    def instant(played: date | None) -> int | None:
        """None for a day still to come."""
        if isinstance(played, datetime):
            at = int((played if played.tzinfo else played.replace(tzinfo=zone)).timestamp())
            return min(at, now) if at <= dates.end_of(today, zone) else None
        if played is None:
            return UNDATED
        return dates.played_at(played, zone, now) if played <= today else None

    rows, skipped = [], list(reading.skipped)
    for played, result in in_played_order(reading.results):
        if (at := instant(played)) is None:
            skipped.append(Skipped(result.line, f"its date, {played:%Y-%m-%d}, is in the future"))
        else:
            rows.append(Row(at, played, result))
    if reading.results and not rows:
        raise BadFile(f"Every match in the file is dated in the future: today is {today}.")
    rows.sort(key=itemgetter(0))
    return Timeline(rows, sorted(skipped, key=lambda row: row.line))


class Offline:
    """A file's matches, with its people numbered as they appear."""

    def __init__(self, reading: Reading, now: int) -> None:
        found = timeline(reading, UTC, now)
        self.skipped = found.skipped
        self._ids: dict[Entrant | None, int] = {None: ANONYMOUS}
        kept = {id(row.result) for row in found.rows}
        in_file_order = (result for result in reading.results if id(result) in kept)
        numbers = {id(result): number for number, result in enumerate(in_file_order, start=1)}
        self._games = [
            (result.game, Game(at, seq, numbers[id(result)], tuple(self._sides(result))))
            for seq, (at, _, result) in enumerate(found.rows)
        ]
        self._seeds = [
            (seed.game, Adjustment(self._ids.setdefault(seed.entrant, len(self._ids)), seed.rating))
            for seed in reading.seeds
        ]

    @property
    def games(self) -> list[Game]:
        """In log order, numbered in file order, with their sides in file order."""
        return [game for _, game in self._games]

    def standings(self, rules: Rules, ladder: str | None) -> list[standings.Line]:
        """One ladder for each game. Naming a game picks it; any other name takes them all."""
        logs: dict[str, tuple[str, list[Game | Adjustment]]] = {}
        folded = cache(fold)
        entries: list[tuple[str | None, Game | Adjustment]] = [*self._seeds, *self._games]
        for name, entry in entries:
            name = name or ladders.FIRST_NAME
            logs.setdefault(folded(name), (name, []))[1].append(entry)
        everything = [entry for _, entry in entries]
        chosen = [logs.get(fold(ladder), (ladder, everything))] if ladder else logs.values()
        players = {
            number: Player(number, entrant.name, "", discord_id=entrant.discord_id)
            for entrant, number in self._ids.items()
            if entrant
        }
        lines = []
        for name, in_order in chosen:
            table: dict[int, Standing] = {}
            for entry in in_order:  # one at a time, so that the steps aren't kept
                log.replay([_for_the_log(entry)], rules, table)
            lines += standings.lines(name, [(players[p], found) for p, found in table.items()])
        return lines

    def _sides(self, result: Result) -> list[Side]:
        ids = self._ids
        return [
            Side(
                side.place, tuple([ids.setdefault(entrant, len(ids)) for entrant in side.entrants])
            )
            for side in result.sides
        ]


def _for_the_log(entry: Game | Adjustment) -> Entry:
    if isinstance(entry, Adjustment):
        return Ruling(BEGINNING, 0, entry)
    return Game(entry.at, entry.seq, entry.number, canonical(entry.sides))

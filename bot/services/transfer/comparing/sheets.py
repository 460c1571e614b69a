"""The sheets that were imported before, with the match that each of their rows stands for."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from bot.ids import LadderId, MatchId
from bot.rating.model import DAY, Points
from bot.services.core.context import Context
from bot.services.transfer import fingerprints
from bot.services.transfer.comparing.facts import NO_DAY, GameKey
from bot.services.transfer.comparing.past import Past
from bot.store.records import Import, Picks, StandIn

_Heirs = dict[int, list[tuple[int, int]]]


class KnownRow(NamedTuple):
    """A row of an earlier sheet. Its match needn't be loaded to know this much."""

    day: date
    at: int
    seq: int
    number: MatchId
    digest: int
    ladder: LadderId  # The row came into this ladder.
    record: Import
    counts: bool
    is_kept: bool = False  # It had left the sheet, and the importer kept its match.
    is_in_place: bool = False  # Its match is one game, at the row's time.
    is_own: bool = True  # It made its match, and didn't just equal one.
    game: int = 0
    score: str | None = None
    points: Points = ()
    picks: Picks = ()

    @property
    def key(self) -> GameKey:
        return self.number, self.game


class Sheet(Struct, eq=False):
    number: int  # This is the number of its first import.
    imports: list[Import]
    rows: list[KnownRow]  # They are in their order.

    @property
    def is_dated(self) -> bool:
        return self.rows[-1].day > NO_DAY


def in_reach(past: Past, rows: list[KnownRow]) -> list[Sheet]:
    """Gather the rows that the file could stand for into their sheets, the latest first."""
    numbers = sheet_numbers(past.imports)
    sheets: dict[int, Sheet] = {}
    for record in past.imports:
        number = numbers[record.id]
        sheets.setdefault(number, Sheet(number, [], [])).imports.append(record)
    for row in sorted(rows, key=attrgetter("day", "at", "seq", "game")):
        if past.is_in_reach(row.ladder):
            sheets[numbers[row.record.id]].rows.append(row)
    filled = [sheet for sheet in sheets.values() if sheet.rows]
    return sorted(filled, key=lambda sheet: -sheet.imports[-1].id)


def sheet_numbers(imports: list[Import]) -> dict[int, int]:
    """Give each import its sheet's number. A file that holds several sheets makes them one."""
    numbers: dict[int, int] = {}
    for record in imports:
        parts = {numbers.get(part, part) for part in (record.sheet, *record.joined) if part}
        first = min(parts, default=record.id)
        numbers = {number: first if sheet in parts else sheet for number, sheet in numbers.items()}
        numbers |= dict.fromkeys([record.id, *parts], first)
    return numbers


def others_with(ctx: Context, matches: Collection[MatchId], own: Collection[int]) -> list[str]:
    """Name the files, apart from some imports, that left out a row for one of these matches."""
    numbers = {row.number for row in ctx.snapshot.all(StandIn) if row.match in matches}
    records = [record for record in ctx.all(Import) if record.id in numbers - set(own)]
    return list(dict.fromkeys(record.name for record in records))


def known_rows(past: Past) -> list[KnownRow]:
    numbers = sheet_numbers(past.imports)
    last_kept = {
        (numbers[record.id], match): record.id for record in past.imports for match in record.kept
    }
    files = {record.id: record for record in past.imports if not record.is_archive}
    heirs = {} if all(record.file for record in files.values()) else _heirs(past)
    rows = []
    for record in files.values():
        for row in _own_rows(past, record, {} if record.file else heirs):
            is_kept = (numbers[record.id], row.number) in last_kept
            rows.append(row._replace(is_kept=True) if is_kept else row)

    stand_ins = [
        stand_in
        for stand_in in past.ctx.snapshot.all(StandIn)
        if stand_in.number in files
        and stand_in.number >= last_kept.get((numbers[stand_in.number], stand_in.match), 0)
    ]
    matches = past.ctx.snapshot.matches({stand_in.match for stand_in in stand_ins})
    for stand_in in stand_ins:
        match = matches[stand_in.match]
        # A scorekeeper's void is a word on the game. An undo only takes back a slip.
        was_undone = match.status == "void" and not match.was_ruled_on
        if match.number in past.history.dropped or was_undone:
            continue
        day, record = date.fromordinal(stand_in.day), files[stand_in.number]
        ladder = match.source_ladder or match.ladder
        row = KnownRow(
            day, match.at, match.seq, match.number, stand_in.digest, ladder, record, True
        )
        rows.append(row._replace(is_own=False, game=stand_in.game))
    return rows


def _own_rows(past: Past, record: Import, heirs: _Heirs) -> Iterator[KnownRow]:
    history, zone = past.history, past.zone_of(record)
    for match in past.ctx.snapshot.imported(record.first_match, record.last_match):
        if match.number in history.dropped:
            continue
        original = history.originals.get(match.number)
        at = original.at if original else match.at
        dated = ((abs(row_at - at), digest) for row_at, digest in heirs.get(match.digest, ()))
        distance, digest = min(dated, default=(DAY, 0))
        yield KnownRow(
            day=past.local_day(at, past.ctx.zone if match.day_only else zone),
            at=match.at,
            seq=match.seq,
            number=match.number,
            digest=digest if distance < DAY else match.digest,
            ladder=match.ladder,
            record=record,
            counts=match.counts and match.number not in history.rescued,
            is_in_place=at == match.at and not match.is_series,
            score=match.score,
            points=match.points,
            picks=match.picks,
        )


def _heirs(past: Past) -> _Heirs:
    """Return the times and digests of the rows that take their date from the row above.

    They go by the digest that format 1 gave such a row, which had no date in it.
    """
    heirs = [index for index, row in enumerate(past.rows) if row.played and not row.result.played]
    dateless = fingerprints.of_rows(past.rows[index]._replace(played=None) for index in heirs)
    found = defaultdict(list)
    for index, digest in zip(heirs, dateless, strict=True):
        found[digest].append((past.rows[index].at, past.digests[index]))
    return found

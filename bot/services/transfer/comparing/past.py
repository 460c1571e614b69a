"""The part of a server's past that a file could be about."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo

from bot.ids import LadderId, MatchId
from bot.rating.model import DAY, UNDATED
from bot.services.core import ledger
from bot.services.core.context import Context
from bot.services.ladders import days
from bot.services.transfer import digests, import_limits
from bot.services.transfer.comparing.facts import NO_DAY, Comparer, Earlier, History, Line
from bot.services.transfer.timelines import Row
from bot.store.records import Import, Match, Note
from bot.values import replace

_MARGIN = 366 * DAY  # as far as the other order of day and month, or a slip in the year, reaches


class Past:
    """The sheets that share a row, their bytes or a time with the file, and its days' reports."""

    def __init__(self, ctx: Context, rows: Sequence[Row], in_file: list[int], file: int) -> None:
        self._ctx, self._rows, self._in_file = ctx, rows, in_file
        standing = [it for it in ctx.all(Import) if not (it.undone or it.is_archive)]
        self.same_file = {record.first_of_sheet for record in standing if record.file == file}
        self._imports = [it for it in standing if it.first_match <= it.last_match]
        self._starts = [record.first_match for record in self._imports]
        self.history = History(ctx.snapshot.all(Note))
        self.matches = sorted(self._load(), key=ledger.position)
        self.sources = {it.number: it.source for it in self.matches if it.source is not None}
        if any(record.file is None for record in self._imports):
            self._add_inherited_dates()

    def keep_to(self, ladder: LadderId | None) -> None:
        self.matches = [it for it in self.matches if (it.source_ladder or it.ladder) == ladder]

    def without_made_up_times(self, exported: Sequence[Row]) -> list[Row]:
        """An export gives a time even to a match that has only a day, in the zone of its day."""
        minutes = {
            (version or match).at // 60
            for match in self.matches
            for version in (None, *self.history.versions.get(match.number, ()))
            if days.given_day(match, self._ctx.zone, version) is None
        }
        return [
            row._replace(played=row.played.date())
            if isinstance(row.played, datetime) and row.at // 60 not in minutes
            else row
            for row in exported
        ]

    def sheets(self, comparer: Comparer, lines: Sequence[Line]) -> dict[int, list[Earlier]]:
        """The imported matches, by the first import of their sheet."""
        has_offsets = any(isinstance(it.played, datetime) and it.played.tzinfo for it in self._rows)
        # A row's digest holds its day, whatever has become of its match's.
        written = {
            line.digest: line.facts.day
            for line in lines
            if line.facts.day != NO_DAY and not self._rows[line.index].result.identity
        }
        sheets = defaultdict(list)
        for match in self.matches:
            if match.number in self.sources and (record := self._import_of(match.number)):
                zone: tzinfo = self._ctx.zone
                if record.timezone and not has_offsets:
                    zone = ZoneInfo(record.timezone)
                digest = self.sources[match.number]
                old = comparer.earlier(match, digest, zone)
                if written.get(digest, old.facts.day) != old.facts.day:
                    old = replace(old, facts=replace(old.facts, day=written[digest]))
                sheets[record.first_of_sheet].append(old)
        return sheets

    def _import_of(self, match: MatchId) -> Import | None:
        index = bisect_right(self._starts, match)
        return self._imports[index - 1] if index else None

    def _load(self) -> list[Match]:
        store, in_file = self._ctx.snapshot, set(self._in_file)
        dated = [row.at for row in self._rows if row.at > UNDATED] or [UNDATED]
        first, last = dated[0], dated[-1]
        sheets = set(self.same_file)
        for number, digest, at in store.sources():
            is_near = first - _MARGIN <= at <= last + _MARGIN or at == UNDATED
            if (is_near or digest in in_file) and (record := self._import_of(number)):
                sheets.add(record.first_of_sheet)
        found = store.reports_played(self._rows[0].at - 2 * DAY, self._rows[-1].at + 2 * DAY)
        found += store.matches(self.history.versions).values()
        records = [record for record in self._imports if record.first_of_sheet in sheets]
        new_seats = sum(len(side.entrants) for row in self._rows for side in row.result.sides)
        at_least = sum(2 * (record.last_match - record.first_match + 1) for record in records)
        import_limits.require_comparable(self._ctx, new_seats, at_least)
        for record in records:
            found += store.matches_between(record.first_match, record.last_match)
        matches = list({match.number: match for match in found}.values())
        seats = sum(len(side.players) for match in matches for side in match.sides)
        import_limits.require_comparable(self._ctx, new_seats, seats)
        return matches

    def _add_inherited_dates(self) -> None:
        """In format 1, the digest of a row that took its date from the row above had no date."""
        heirs = [n for n, row in enumerate(self._rows) if row.played and not row.result.played]
        dateless = digests.of_rows(self._rows[n]._replace(played=None) for n in heirs)
        rows: defaultdict[int, dict[int, Row]] = defaultdict(dict)
        for index, digest in zip(heirs, dateless, strict=True):
            rows[digest][self._in_file[index]] = self._rows[index]
        for match in self.matches:
            original = self.history.original(match)
            at, day = (original or match).at, days.given_day(match, self._ctx.zone, original)
            for digest, row in rows.get(match.source or 0, {}).items():
                if row.played == day or (abs(row.at - at) < DAY / 2 and not day):
                    self.sources[match.number] = digest

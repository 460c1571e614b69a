"""The part of a server's past that a file could be about."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo

from bot.ids import LadderId
from bot.rating.model import DAY
from bot.services.core import ledger
from bot.services.core.context import Context
from bot.services.ladders import days
from bot.services.transfer import digests, import_limits
from bot.services.transfer.comparing.facts import NO_DAY, Comparer, Earlier, History, Line
from bot.services.transfer.comparing.scope import SLACK, Scope
from bot.services.transfer.timelines import Row
from bot.store.records import Match, Note
from bot.values import replace


class Past:
    """The imported matches that are in scope, and the reports of the days that are."""

    def __init__(
        self, ctx: Context, rows: Sequence[Row], in_file: list[int], scope: Scope, is_export: bool
    ) -> None:
        self._ctx, self._rows, self._in_file, self._scope = ctx, rows, in_file, scope
        self.history = History(ctx.snapshot.all(Note))
        self.matches = sorted(self._load(is_export), key=ledger.position)
        self.sources = {it.number: it.source for it in self.matches if it.source is not None}
        if any(record.file is None for record in scope.imports.all):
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
            if match.number in self.sources and (record := self._scope.imports.of(match.number)):
                zone: tzinfo = self._ctx.zone
                if record.timezone and not has_offsets:
                    zone = ZoneInfo(record.timezone)
                digest = self.sources[match.number]
                old = comparer.earlier(match, digest, zone)
                if written.get(digest, old.facts.day) != old.facts.day:
                    old = replace(old, facts=replace(old.facts, day=written[digest]))
                sheets[record.first_of_sheet].append(old)
        return sheets

    def _load(self, is_export: bool) -> list[Match]:
        store, scope = self._ctx.snapshot, self._scope
        rows = [self._rows[index] for index in scope.open_rows]
        if not rows:
            return []
        imported = scope.matches(is_export)
        row_seats = sum(len(side.entrants) for row in self._rows for side in row.result.sides)
        import_limits.require_comparable(self._ctx, row_seats, 2 * len(imported))

        times = {row.at for row in rows}
        near = {(at + shift) // DAY for at in times for shift in range(-SLACK, SLACK + 1, DAY)}
        reports = store.reports_played(rows[0].at - SLACK, rows[-1].at + SLACK)
        found = {match.number: match for match in reports if match.at // DAY in near}
        versions = self.history.versions
        once_near = [n for n in versions if any(it.at // DAY in near for it in versions[n])]
        found |= {n: it for n, it in store.matches(once_near).items() if is_export or it.reporter}
        found |= store.matches(imported)
        seats = sum(len(side.players) for match in found.values() for side in match.sides)
        import_limits.require_comparable(self._ctx, row_seats, seats)
        return list(found.values())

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

"""A file beside the server's past. Digests come first, and a match is loaded only if it must be."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date, datetime, tzinfo
from functools import cache, cached_property, partial
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.ids import LadderId, MatchId
from bot.rating.model import DAY
from bot.services.core import dates, ledger
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.ladders.picks import Catalogue
from bot.services.transfer import digests, import_limits
from bot.services.transfer.comparing.facts import (
    NO_DAY,
    Describer,
    Earlier,
    FileRow,
    GameKey,
    Originals,
)
from bot.services.transfer.entrants import Entrants
from bot.services.transfer.timelines import TimedResult
from bot.store.records import Import, Match, Note, Picks, Version
from bot.values import replace

_SLACK = 2 * DAY  # as far as another time zone moves a match


class Source(NamedTuple):
    """An imported match, as far as it is known without loading it."""

    at: int
    seq: int
    number: MatchId
    digest: int
    ladder: LadderId  # that it came into
    record: Import
    is_expected: bool  # in its sheet: it counts, and wasn't kept when its row went
    has_points: bool
    picks: Picks

    @property
    def key(self) -> GameKey:
        return self.number, 0


class Past:
    def __init__(
        self, ctx: Context, entrants: Entrants, rows: Sequence[TimedResult], ladder: str | None
    ) -> None:
        self.ctx, self.entrants, self.rows, self.digests = (
            ctx,
            entrants,
            rows,
            digests.of_rows(rows),
        )
        self.history = Originals(ctx.snapshot.all(Note))
        self.imports = [it for it in ctx.all(Import) if not (it.undone or it.is_archive)]
        self._ladder, self._loaded = ladder, 0
        self._seats = sum(len(side.entrants) for row in rows for side in row.result.sides)
        self.day_of = cache(lambda at: dates.local_day(at, ctx.zone) or NO_DAY)
        self._catalogue = cache(partial(Catalogue, ctx))
        in_file = set(self.digests)
        self.shared_anywhere = sorted(it for it in self._sources() if it.digest in in_file)
        self.shared = list(filter(self._is_in_reach, self.shared_anywhere))
        self.rows_in_common = Counter(source.record.first_of_sheet for source in self.shared)
        self.meet_players()

    def meet_players(self) -> None:
        """Again, whenever one of the file's names has been recognised."""
        self.describer = Describer(self.ctx, self.entrants, self.history)

    def sources(self) -> Iterator[Source]:
        return filter(self._is_in_reach, self._sources())

    def load(self, numbers: Collection[MatchId]) -> dict[MatchId, Match]:
        import_limits.require_comparable(self.ctx, self._seats, self._loaded + 2 * len(numbers))
        found = self.ctx.snapshot.matches(numbers)
        self._loaded += sum(len(match.players) for match in found.values())
        import_limits.require_comparable(self.ctx, self._seats, self._loaded)
        return found

    def earlier(self, sources: Sequence[Source], are_few: bool = False) -> list[Earlier]:
        numbers = [source.number for source in sources]
        matches = self.ctx.snapshot.matches(numbers) if are_few else self.load(numbers)
        return [
            self.describer.earlier(matches[it.number], it.digest, self._zone(it.record))
            for it in sources
        ]

    def versions(self, matches: Iterable[Match]) -> list[Earlier]:
        """List each game of the matches as it is, and then as it was.

        A game that an edit has taken out of its series is compared with the series' last.
        """
        found, zone, describer = [], self.ctx.zone, self.describer
        for match in matches:
            old = describer.earlier(match, None, zone)
            now = [old.current]
            if match.games:
                now = [describer.facts(match, game, zone) for game in match.version.each_game()]
            every_version = [now]
            for version in self.history.versions.get(match.number, ()):
                every_version.append(
                    [describer.facts(match, game, zone) for game in version.each_game()]
                )
            for games in every_version:
                for index, facts in enumerate(games):
                    current = now[min(index, len(now) - 1)]
                    found.append(replace(old, facts=facts, current=current, game=index))
        return found

    def every_game_of(self, match: Match) -> list[Version]:
        """List the games that a match has, and all that its earlier versions had."""
        versions = [match.version, *self.history.versions.get(match.number, ())]
        return [game for version in versions for game in version.each_game()]

    def near(self, indexes: Iterable[int], *, reports_only: bool) -> list[Match]:
        """The matches that are, or once were, within reach of those rows' days."""
        times = {self.rows[index].at for index in indexes}
        days = {(at + shift) // DAY for at in times for shift in range(-_SLACK, _SLACK + 1, DAY)}
        found = self.ctx.snapshot.numbers_on(days, reports_only)
        versions = self.history.versions
        found += [n for n in versions if any(it.at // DAY in days for it in versions[n])]
        matches = [it for it in self.load(set(found)).values() if it.reporter or not reports_only]
        here = [
            it
            for it in matches
            if self._ladder is None or (it.source_ladder or it.ladder) == self._named
        ]
        return sorted(here, key=ledger.position)

    def line(self, index: int) -> FileRow:
        row = self.rows[index]
        return self.describer.line(index, row, self.digests[index], self._homes[row.result.game])

    def says_more(self, index: int, source: Source) -> bool:
        """A digest says nothing of picks, nor of whether an earlier release kept the scores."""
        said = self.rows[index].result
        return len(said.picks) > len(source.picks) or bool(said.points and not source.has_points)

    def has_other_picks(self, index: int, source: Source) -> bool:
        """Than it was imported with, as far as nobody has changed those since."""
        said, entrants, history = self.rows[index].result.picks, self.entrants, self.history
        if not said or source.number in history.picked or source.number in history.originals:
            return False
        had = {entrants.root(player): pick for player, pick in source.picks if "…" not in pick}
        are_one = self._catalogue(source.ladder).are_one
        return not all(are_one(pick, had.get(entrants.person(who), pick)) for who, pick in said)

    @cached_property
    def days(self) -> dict[date, list[int]]:
        """The rows of each day."""
        found = defaultdict(list)
        for index, row in enumerate(self.rows):
            found[self.day_of(row.at)].append(index)
        return dict(found)

    @cached_property
    def _named(self) -> LadderId | None:
        ladder = ladders.named(self.ctx, self._ladder) if self._ladder else None
        return ladder.id if ladder else None

    def _is_in_reach(self, source: Source) -> bool:
        """Naming another ladder imports the file there too."""
        return self._ladder is None or source.ladder == self._named

    @cached_property
    def _homes(self) -> dict[str | None, LadderId | None]:
        """For each game, the ladder that its rows went to, or else the one of that name."""
        went_to = {source.digest: source.ladder for source in self.shared}
        games = [row.result.game for row in self.rows]
        found: dict[str | None, LadderId | None] = {}
        for game in set(games):
            name = self._ladder or game or ladders.default_name(self.ctx)
            found[game] = ladder.id if name and (ladder := ladders.named(self.ctx, name)) else None
        return found | {
            game: went_to[it] for game, it in zip(games, self.digests, strict=True) if it in went_to
        }

    def _zone(self, record: Import) -> tzinfo:
        """The one in which its times of day were written."""
        return (
            ZoneInfo(record.timezone)
            if record.timezone and not self._has_offsets
            else self.ctx.zone
        )

    @cached_property
    def _has_offsets(self) -> bool:
        return any(isinstance(row.played, datetime) and row.played.tzinfo for row in self.rows)

    def _sources(self) -> Iterator[Source]:
        kept = {number for record in self.imports for number in record.kept}
        for record in self.imports:
            found = self.ctx.snapshot.sources(record.first_match, record.last_match)
            for at, seq, number, digest, ladder, counts, has_points, picks in found:
                if counts or number not in self.history.dropped:
                    known_as = digest if record.file else self._as_of_today(number, digest, at)
                    yield Source(
                        at,
                        seq,
                        number,
                        known_as,
                        ladder,
                        record,
                        counts and number not in kept,
                        has_points,
                        picks,
                    )

    def _as_of_today(self, number: MatchId, digest: int, at: int) -> int:
        """In format 1, the digest of a row that took its date from the row above had no date."""
        at = self.history.originals[number].at if number in self.history.originals else at
        heirs = ((abs(self.rows[n].at - at), self.digests[n]) for n in self._heirs.get(digest, ()))
        distance, dated = min(heirs, default=(DAY, digest))
        return dated if distance < DAY else digest

    @cached_property
    def _heirs(self) -> dict[int, list[int]]:
        heirs = [n for n, row in enumerate(self.rows) if row.played and not row.result.played]
        dateless = digests.of_rows(self.rows[n]._replace(played=None) for n in heirs)
        found = defaultdict(list)
        for index, digest in zip(heirs, dateless, strict=True):
            found[digest].append(index)
        return found

"""A file beside the server's past. Digests come first, and a match is loaded only if it must be."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime, tzinfo
from functools import cache, cached_property, partial
from zoneinfo import ZoneInfo

from bot.ids import LadderId, MatchId
from bot.services.core import dates
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.ladders.picks import Catalogue
from bot.services.transfer import fingerprints, import_limits
from bot.services.transfer.comparing.facts import NO_DAY, Describer, Earlier, FileRow
from bot.services.transfer.comparing.history import History
from bot.services.transfer.entrants import Entrants
from bot.services.transfer.timelines import TimedResult
from bot.store.records import Import, Match, Note
from bot.values import replace


class Past:
    def __init__(
        self, ctx: Context, entrants: Entrants, rows: Sequence[TimedResult], ladder: str | None
    ) -> None:
        self.ctx, self.entrants, self.rows = ctx, entrants, rows
        self.digests = fingerprints.of_rows(rows)
        self.history = History(ctx.snapshot.all(Note))
        self.imports = [record for record in ctx.all(Import) if not record.undone]
        self.names_ladder = ladder is not None
        self.catalogue = cache(partial(Catalogue, ctx))
        self.local_day = cache(lambda at, zone: dates.local_day(at, zone) or NO_DAY)
        # This has the ladder that each game's rows went to before.
        self.went_to: dict[str | None, LadderId] = {}
        self.loaded: dict[MatchId, Match] = {}
        self._ladder, self._loaded_seats = ladder, 0
        self._seats = sum(len(side.entrants) for row in rows for side in row.result.sides)
        self._named_for = cache(self._ladder_named_for)
        self.meet_players()

    def meet_players(self) -> None:
        """Describe rows and matches afresh. Call this whenever a name has been recognised."""
        self.describer = Describer(self.ctx, self.entrants, self.history)

    def load(self, numbers: Collection[MatchId]) -> list[Match]:
        missing = {number for number in numbers if number not in self.loaded}
        require = partial(import_limits.require_comparable, self.ctx, self._seats)
        require(self._loaded_seats + 2 * len(missing))
        found = self.ctx.snapshot.matches(missing)
        self._loaded_seats += sum(len(match.players) for match in found.values())
        require(self._loaded_seats)
        self.loaded |= found
        return [self.loaded[number] for number in numbers if number in self.loaded]

    def versions(self, matches: Iterable[Match]) -> list[Earlier]:
        """List each game of the matches as it is, and then as it was.

        A game that an edit has taken out of its series is compared with the series' last.
        """
        found, zone, describer = [], self.ctx.zone, self.describer
        for match in matches:
            old = describer.earlier(match, zone)
            now = [old.current]
            if match.games:
                now = [describer.facts(match, game, zone) for game in match.version.each_game()]
            every_version = [now]
            for version in self.history.versions(match.number):
                every_version.append(
                    [describer.facts(match, game, zone) for game in version.each_game()]
                )
            for games in every_version:
                for index, facts in enumerate(games):
                    current = now[min(index, len(now) - 1)]
                    found.append(replace(old, facts=facts, current=current, game=index))
        return found

    def line(self, index: int) -> FileRow:
        row = self.rows[index]
        return self.describer.line(index, row, self.home(row.result.game))

    def day(self, index: int) -> date:
        at, played, _ = self.rows[index]
        if isinstance(played, datetime):
            return self.local_day(at, self.ctx.zone) if played.tzinfo else played.date()
        return played or NO_DAY

    def home(self, game: str | None) -> LadderId | None:
        """Return the ladder that a game's rows go to, unless it has yet to be made."""
        return self.went_to.get(game) or self._named_for(game)

    def is_in_reach(self, ladder: LadderId) -> bool:
        """Return whether a ladder's matches can be this file's.

        Naming another ladder rules that out.
        """
        return not self.names_ladder or ladder == self._named_for(None)

    def zone_of(self, record: Import) -> tzinfo:
        """Return the zone in which an import's times of day were written."""
        if record.timezone and not self._has_offsets:
            return ZoneInfo(record.timezone)
        return self.ctx.zone

    def _ladder_named_for(self, game: str | None) -> LadderId | None:
        name = self._ladder or game or ladders.default_name(self.ctx)
        ladder = ladders.named(self.ctx, name) if name else None
        return ladder.id if ladder else None

    @cached_property
    def _has_offsets(self) -> bool:
        return any(isinstance(row.played, datetime) and row.played.tzinfo for row in self.rows)

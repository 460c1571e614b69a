"""The collector, which takes every reader's matches and checks that each is usable."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cache, lru_cache

from bot.errors import BadFile
from bot.formats.advice import Choice
from bot.formats.columns import Columns
from bot.formats.limits import Limits
from bot.formats.results import (
    ANONYMOUS_NAME,
    FileResult,
    Person,
    Placing,
    Reading,
    Skipped,
    StartingRating,
    TableReading,
)
from bot.formats.sheets.decoding import Progress
from bot.ids import DiscordId
from bot.rating.model import MAX_PLAYERS, MAX_POINTS, Coop
from bot.text import MAX_NAME, MAX_SCORE, clean, count, fold, quoted, shorten

Party = tuple[Person | None, ...]

_MENTION = re.compile(r"<@!?([0-9]{1,19})>")


class Unusable(Exception):
    """One match is skipped. The message says why, in a whole sentence."""


def mentioned_id(text: str) -> DiscordId | None:
    found = _MENTION.fullmatch(text.strip())
    return DiscordId(int(found[1])) if found else None


class Collector:
    def __init__(self, limits: Limits, progress: Progress | None = None) -> None:
        self.limits = limits
        self.progress = progress
        self.layout: list[str] = []
        self._notes: dict[Choice | str, str] = {}
        self.alternatives: list[Choice] = []
        self.is_export = False
        self.columns = Columns()
        self.table: TableReading | None = None
        self.game = cache(self._game)
        self._points = lru_cache(maxsize=2**14)(_storable_points)  # so that equal ones share memory
        self._picked = lru_cache(maxsize=2**14)(_clean_pick)
        self.results: list[FileResult] = []
        self.seeds: list[StartingRating] = []
        self._seats = 0
        self._skipped: list[Skipped] = []
        self._people: dict[str | int, Person] = {}
        self._games: dict[str, str] = {}

    def person(self, name: str, discord_id: DiscordId | None = None) -> Person | None:
        """Return the one value that stands for a person, or None for an anonymous seat."""
        name = clean(name)
        if discord_id is not None:
            if not 0 < discord_id < 2**63:
                raise Unusable(f"{discord_id} isn't a Discord id.")
            name = name or f"User {discord_id}"
        elif name == ANONYMOUS_NAME:
            return None
        if not name:
            raise Unusable("A player has no name.")
        if len(name) > MAX_NAME:
            raise Unusable(f"The name {quoted(name, 30)} is longer than {MAX_NAME} characters.")
        entrant = self._people.setdefault(discord_id or fold(name), Person(name, discord_id))
        self.limits.require(len(self._people), self.limits.people, "players")
        return entrant

    def add(
        self,
        line: int,
        sides: tuple[Placing, ...],
        played: date | None,
        game: str | None,
        score: str | None,
        identity: str | None = None,
        *,
        points: Sequence[float] = (),
        coop: Coop | None = None,
        picks: Sequence[tuple[Person | None, str]] = (),
        label: str | None = None,
    ) -> None:
        """Keep a match, or raise Unusable. Each side has someone in it; `score` is clean."""
        seats: list[Person | None] = []
        for side in sides:
            seats += side.entrants
        # People are interned, and their ids are much quicker to hash than they are.
        are_seats_valid = 1 < len(set(map(id, seats))) == len(seats) <= MAX_PLAYERS
        if len(sides) < 2 or not are_seats_valid:
            _check_seats(len(sides), seats, coop)
        score = shorten(score, MAX_SCORE) if score else None
        scored = self._points(*points) if points else ()
        picked = tuple(filter(None, map(self._picked, picks))) if picks else ()
        result = FileResult(line, sides, played, game, score, identity, scored, coop, picked, label)
        self.results.append(result)
        self._seats += len(seats)
        self.limits.require(len(self.results), self.limits.matches, "matches")
        self.limits.require(self._seats, self.limits.seats, "seats")

    def note(self, sentence: str, otherwise: Choice | None = None) -> None:
        """Say once, after the layout, what was decided on the way, and how to overrule it."""
        self._notes.setdefault(otherwise or sentence, sentence)

    def skip(self, line: int, reason: str) -> None:
        self._skipped.append(Skipped(line, reason))
        most = self.limits.matches
        if len(self._skipped) > most:
            raise BadFile(f"Over {most:,} rows can't be read. {self._first_reasons()}")

    def reading(self) -> Reading:
        if not (self.results or self.seeds):
            raise BadFile(self.why_empty())
        self._skipped.sort(key=lambda skipped: skipped.line)
        layout = [*self.layout, *self._notes.values()]
        unrated = sum(result.coop is not None for result in self.results)
        if unrated:
            layout.append(f"Ratings ignore {count(unrated, 'co-operative or solo play')}.")
        choices = (*self.alternatives, *(key for key in self._notes if isinstance(key, Choice)))
        return Reading(
            self.results, self._skipped, layout, self.is_export, self.seeds, choices, self.table
        )

    @property
    def skipped(self) -> int:
        return len(self._skipped)

    def why_empty(self) -> str:
        self._skipped.sort(key=lambda skipped: skipped.line)
        return f"The file has no usable results. {self._first_reasons()}".strip()

    def _first_reasons(self) -> str:
        return " ".join(f"Line {skip.line:,}: {skip.reason}" for skip in self._skipped[:3])

    def _game(self, name: str) -> str | None:
        name = shorten(clean(name), MAX_NAME)
        return self._games.setdefault(fold(name), name) or None


def _storable_points(*points: float) -> tuple[float, ...]:
    return points if max(map(abs, points)) <= MAX_POINTS else ()


def _clean_pick(seat: tuple[Person | None, str]) -> tuple[Person, str] | None:
    person, cell = seat
    pick = shorten(clean(cell), MAX_NAME)
    return (person, pick) if person and pick else None


def _check_seats(side_count: int, seats: Sequence[Person | None], coop: Coop | None) -> None:
    if side_count < 2 and not coop:
        raise Unusable("There is no opponent.")
    if len(seats) > MAX_PLAYERS:
        raise Unusable(f"There are more than {MAX_PLAYERS} players.")
    named = [entrant for entrant in seats if entrant]
    if not named:
        raise Unusable("Every player is anonymous.")
    for entrant in named:
        if named.count(entrant) > 1:
            raise Unusable(f"{quoted(entrant.name)} is in the match twice.")

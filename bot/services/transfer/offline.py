"""A file's ratings, with no database."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC
from functools import cache
from itertools import count
from typing import cast

from bot.errors import BadFile
from bot.formats.results import FileResult, Person, Reading
from bot.ids import LadderId, MatchId, PlayerId
from bot.rating import log
from bot.rating.log import Adjustment, Entry, EventEntry
from bot.rating.model import ANONYMOUS, BEGINNING, MatchEntry, Rules, Side, Standing, canonical
from bot.rating.overall import first_rules
from bot.services.ladders import ladders
from bot.services.transfer.timelines import timeline
from bot.services.views import standings
from bot.store.overall import new_ladder
from bot.store.records import Ladder, Player
from bot.text import fold, pick_key


class Offline:
    """A file's matches, with its people numbered as they appear."""

    def __init__(self, reading: Reading, now: int) -> None:
        found = timeline(reading, UTC, now)
        self.skipped = found.skipped
        self._ids: dict[Person | None, PlayerId] = defaultdict(lambda: PlayerId(len(self._ids)))
        self._ids[None] = ANONYMOUS
        rows = [row for row in found.rows if not row.result.coop]
        if found.rows and not rows:
            raise BadFile("Every play in the file is co-operative or solo, so none is rated.")
        kept = {id(row.result) for row in rows}
        in_file_order = (result for result in reading.results if id(result) in kept)
        numbers = dict(zip(map(id, in_file_order), cast(Iterator[MatchId], count(1)), strict=False))
        self._games = [
            (result.game, MatchEntry(at, seq, numbers[id(result)], tuple(self._sides(result))))
            for seq, (at, _, result) in enumerate(rows)
        ]
        keys = cache(pick_key)
        self.picks = {
            numbers[id(result)]: {self._ids[entrant]: keys(pick) for entrant, pick in result.picks}
            for _, _, result in rows
            if result.picks
        }
        self._seeds = [
            (seed.game, Adjustment(self._ids[seed.entrant], seed.rating, seed.games))
            for seed in reading.seeds
        ]

    @property
    def names(self) -> set[str]:
        return {entrant.name for entrant in self._ids if entrant}

    @property
    def game_names(self) -> set[str]:
        return {name for name, _ in self._games if name}

    @property
    def games(self) -> list[MatchEntry]:
        """Return the games in log order.

        They are numbered in file order, and so are their sides.
        """
        return [game for _, game in self._games]

    @property
    def ladder_ids(self) -> dict[MatchId, LadderId]:
        """Return the ladder that an import would put each match on, numbered from 1."""
        ids: dict[str, LadderId] = defaultdict(lambda: LadderId(len(ids) + 1))
        folded = cache(fold)
        return {game.number: ids[folded(name or ladders.FIRST_NAME)] for name, game in self._games}

    def standings(self, k: float | None, ladder: str | None) -> list[standings.Line]:
        """Rate each game on its own ladder.

        Naming a game picks it, and any other name takes all.
        """
        logs: dict[str, tuple[str, list[MatchEntry | Adjustment]]] = {}
        folded = cache(fold)
        entries: list[tuple[str | None, MatchEntry | Adjustment]] = [*self._seeds, *self._games]
        for name, entry in entries:
            name = name or ladders.FIRST_NAME
            logs.setdefault(folded(name), (name, []))[1].append(entry)
        everything = [entry for _, entry in entries]
        number, all_games = LadderId(1), new_ladder(name for name, _ in logs.values())
        if ladder and fold(ladder) == fold(all_games.name) and len(logs) > 1:
            number, ladder, everything = all_games.id, all_games.name, list(self.games)
        chosen = [logs.get(fold(ladder), (ladder, everything))] if ladder else logs.values()
        rules = first_rules(number) if k is None else Rules(k=k)
        players = {
            number: Player(number, entrant.name, "", discord_id=entrant.discord_id)
            for entrant, number in self._ids.items()
            if entrant
        }
        lines = []
        for name, in_order in chosen:
            table: dict[PlayerId, Standing] = {}
            for entry in in_order:  # They go one at a time, so that the steps aren't kept.
                log.replay([_for_the_log(entry)], rules, table)
            lines += standings.lines(
                Ladder(number, name), [(players[player], found) for player, found in table.items()]
            )
        return lines

    def _sides(self, result: FileResult) -> list[Side]:
        ids = self._ids
        return [
            Side(side.place, tuple([ids[entrant] for entrant in side.entrants]))
            for side in result.sides
        ]


def _for_the_log(entry: MatchEntry | Adjustment) -> Entry:
    if isinstance(entry, Adjustment):
        return EventEntry(BEGINNING, 0, entry)
    return MatchEntry(entry.at, entry.seq, entry.number, canonical(entry.sides))

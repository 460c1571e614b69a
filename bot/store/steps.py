"""The steps of replays. Past a batch they wait in a file, so memory doesn't grow with the log."""

import sqlite3
import weakref
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice, starmap
from operator import attrgetter, itemgetter
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

import msgspec
from msgspec.structs import astuple

from bot.errors import StorageFault
from bot.rating.model import Standing

BATCH = 20_000
# The table is ordered by player, and is far quicker to fill in that order. So a batch is written
# in parts, each for a group of neighbouring players, and is stored a group at a time.
_PLAYERS_IN_GROUP = 64

Row = tuple[Any, ...]  # These are the fields of a step, of which the player is the first.
_Parts = dict[int, range]  # For each group, which bytes of the file hold its part.

_decode = msgspec.msgpack.Decoder(list[Row]).decode


def _grouped(steps: list[Standing]) -> defaultdict[int, list[Standing]]:
    groups = defaultdict(list)
    for step in steps:
        groups[step.player // _PLAYERS_IN_GROUP].append(step)
    return groups


class Spool:
    """Holds the steps of all the ladders that one change replays."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._file: IO[bytes] | None = None
        self._room = BATCH

    def keep(self, steps: Iterable[Standing]) -> "Steps":
        written, remaining = [], iter(steps)
        while len(batch := list(islice(remaining, BATCH))) >= self._room:
            written.append(self._write(batch))
        self._room -= len(batch)
        return Steps(self, written, batch)

    def read(self, place: range) -> list[Row]:
        file = self._opened()
        file.seek(place.start)
        return _decode(file.read(len(place)))

    def _write(self, batch: list[Standing]) -> _Parts:
        parts = {}
        try:
            file = self._opened()
            start = file.seek(0, 2)
            for group, steps in _grouped(batch).items():
                parts[group] = range(start, start + file.write(msgspec.msgpack.encode(steps)))
                start = parts[group].stop
            file.flush()
        except OSError as error:
            raise StorageFault(
                "Nothing was changed, because the host's disk is full or read-only."
            ) from error
        return parts

    def _opened(self) -> IO[bytes]:
        if self._file is None:
            # It goes beside the database, since a container's temporary folder may be in memory.
            _, _, database = self._connection.execute("PRAGMA database_list").fetchone()
            self._file = TemporaryFile(dir=Path(database).parent)  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        return self._file


class Steps:
    """One ladder's steps, in the order of its log."""

    def __init__(self, spool: Spool, written: list[_Parts], last: list[Standing]) -> None:
        self._spool, self._written, self._last = spool, written, last

    def __iter__(self) -> Iterator[Standing]:
        for parts in self._written:
            yield from self._batch(parts)
        yield from self._last

    def __reversed__(self) -> Iterator[Standing]:
        yield from reversed(self._last)
        for parts in reversed(self._written):
            yield from reversed(self._batch(parts))

    def by_player(self) -> Iterator[list[Row]]:
        """Yield the steps in batches, as nearly in the order of their players as memory allows."""
        last = _grouped(self._last)
        for group in sorted(set(last).union(*self._written)):
            places = (parts[group] for parts in self._written if group in parts)
            written = chain.from_iterable(map(self._spool.read, places))
            rows = chain(written, map(astuple, last[group]))
            while batch := sorted(islice(rows, BATCH), key=itemgetter(0)):
                yield batch

    def _batch(self, parts: _Parts) -> list[Standing]:
        rows = chain.from_iterable(map(self._spool.read, parts.values()))
        return sorted(starmap(Standing, rows), key=attrgetter("at", "seq"))

"""The steps of replays. Past a batch they wait in a file, so memory doesn't grow with the log."""

import sqlite3
import weakref
from collections.abc import Iterable, Iterator
from itertools import islice, starmap
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

import msgspec
from msgspec.structs import astuple

from bot.errors import StorageFault
from bot.rating.model import Standing

BATCH = 50_000

Row = tuple[Any, ...]  # the fields of a step
_Batch = list[Standing] | range  # A range says which bytes of the file hold it.

_decode = msgspec.msgpack.Decoder(list[Row]).decode


class Spool:
    """Holds the steps of all the ladders that one change replays."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._file: IO[bytes] | None = None
        self._room = BATCH

    def keep(self, steps: Iterable[Standing]) -> "Steps":
        batches: list[_Batch] = []
        remaining = iter(steps)
        while batch := list(islice(remaining, BATCH)):
            if len(batch) < self._room:
                self._room -= len(batch)
                batches.append(batch)
            else:
                batches.append(self._write(batch))
        return Steps(self, batches)

    def read(self, place: range) -> list[Row]:
        file = self._opened()
        file.seek(place.start)
        return _decode(file.read(len(place)))

    def _write(self, batch: list[Standing]) -> range:
        data = msgspec.msgpack.encode(list(map(astuple, batch)))
        try:
            file = self._opened()
            start = file.seek(0, 2)
            file.write(data)
            file.flush()
        except OSError as error:
            raise StorageFault(
                "Nothing was changed, because the host's disk is full or read-only."
            ) from error
        return range(start, start + len(data))

    def _opened(self) -> IO[bytes]:
        if self._file is None:
            # It goes beside the database, since a container's temporary folder may be in memory.
            _, _, database = self._connection.execute("PRAGMA database_list").fetchone()
            self._file = TemporaryFile(dir=Path(database).parent)  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        return self._file


class Steps:
    """One ladder's steps, in the order in which they were taken."""

    def __init__(self, spool: Spool, batches: list[_Batch]) -> None:
        self._spool, self._batches = spool, batches

    def __iter__(self) -> Iterator[Standing]:
        for batch in self._batches:
            if isinstance(batch, range):
                yield from starmap(Standing, self._spool.read(batch))
            else:
                yield from batch

    def __reversed__(self) -> Iterator[Standing]:
        for batch in reversed(self._batches):
            if isinstance(batch, range):
                yield from starmap(Standing, reversed(self._spool.read(batch)))
            else:
                yield from reversed(batch)

    def in_batches(self) -> Iterator[list[Row]]:
        for batch in self._batches:
            yield self._spool.read(batch) if isinstance(batch, range) else list(map(astuple, batch))

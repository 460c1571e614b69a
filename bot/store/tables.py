"""Reading and writing a server's records, whatever their kind."""

import sqlite3
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any, TypeVar, cast

import msgspec
from msgspec.structs import astuple, fields

from bot.store.records import RECORDS, Record

R = TypeVar("R", bound=Record)
T = TypeVar("T", bound="Tables")
# Records go by their key, and None deletes one.
Staged = dict[type[Record], dict[tuple[object, ...], Record | None]]
# This keeps what queries gave, on a snapshot that can't change.
Known = dict[tuple[object, ...], list[Any]]


LISTED = "IN (SELECT value FROM json_each(?))"

_BATCH = 1000
_KNOWN_QUERIES, _KNOWN_ROWS = 500, 20  # A use case asks for the same few records again and again.
_encode = msgspec.json.Encoder().encode


def to_json(value: object) -> str:
    return _encode(value).decode()


class _Layout:
    """The SQL and conversions for one kind of record. No user's text ever enters this SQL."""

    def __init__(self, kind: type[Record]) -> None:
        names = kind.__struct_fields__
        columns = ["server_id", *names]
        key = ["server_id", *names[: kind.key_size]]
        updates = ", ".join(f"{name} = excluded.{name}" for name in names[kind.key_size :])
        self.columns = ", ".join(names)
        self.order = ", ".join(key)
        self.by_key = " AND ".join(f"{name} = ?" for name in key)
        self._insert = f"INSERT INTO {kind.table} (server_id, {self.columns})"
        action = f"UPDATE SET {updates}" if updates else "NOTHING"
        self.or_update = f" ON CONFLICT ({self.order}) DO {action}"
        cells = [
            f"json_extract(value, '$[{position}]') AS {name}"
            for position, name in enumerate(columns)
        ]
        rows = f"SELECT key AS position, {', '.join(cells)} FROM json_each(candidates())"
        self.candidates = f"(SELECT {', '.join(['*', *kind.generated])} FROM ({rows}))"
        self._json_columns = [names.index(name) for name in kind.json_fields]
        self.decoders: list[tuple[int, Callable[[Any], Any]]] = []
        for index, field in enumerate(fields(kind)):
            if field.name in kind.json_fields:
                self.decoders.append((index, msgspec.json.Decoder(field.type).decode))
            elif field.type is bool:
                self.decoders.append((index, bool))

    def insert(self, marks: Sequence[str]) -> str:
        return f"{self._insert} VALUES ({', '.join(marks)})"

    def columns_of(self, server_id: int, records: Sequence[Record]) -> list[list[Any]]:
        columns = [list(column) for column in zip(*map(astuple, records), strict=True)]
        for index in self._json_columns if records else ():
            columns[index] = list(map(to_json, columns[index]))
        return [[server_id] * len(records), *columns]


def _literal_or_mark(column: list[Any]) -> str:
    for value, literal in ((None, "NULL"), (False, "0"), (True, "1")):
        if column[0] is value and column.count(value) == len(column):
            return literal
    return "?"


_layout: Callable[[type[Record]], _Layout] = cache(_Layout)


class Tables:
    """One server's rows, on one connection. Every read sees the staged records as if stored."""

    def __init__(
        self,
        connection: sqlite3.Connection,
        server_id: int,
        staged: Staged | None = None,
        known: Known | None = None,
    ) -> None:
        self.connection = connection
        self.server_id = server_id
        self._staged = {} if staged is None else staged
        self._known = known

    def with_staged(self, kind: type[T], staged: Staged) -> T:
        return kind(self.connection, self.server_id, staged, self._known)

    def get(self, kind: type[R], *key: object) -> R | None:
        staged = self._staged_of(kind)
        if key in staged:
            return staged[key]
        layout = _layout(kind)
        sql = f"SELECT {layout.columns} FROM {kind.table} WHERE {layout.by_key}"
        found = self._load(kind, sql, key)
        return found[0] if found else None

    def all(self, kind: type[R], *key_start: object) -> list[R]:
        """List all records, or those whose key starts with these values: in key order, new last."""
        names = kind.__struct_fields__[: len(key_start)]
        conditions = "".join(f"AND {name} = ? " for name in names)
        stored = self._stored(kind, f"{conditions}ORDER BY {_layout(kind).order}", key_start)
        staged = self._staged_of(kind)
        if not staged:
            return stored
        found: dict[tuple[object, ...], R | None] = {record.key: record for record in stored}
        found |= {
            key: record for key, record in staged.items() if key[: len(key_start)] == key_start
        }
        return list(filter(None, found.values()))

    def with_ids(self, kind: type[R], ids: Collection[int]) -> list[R]:
        staged, wanted = self._staged_of(kind), set(ids)
        unstaged = [number for number in wanted if (number,) not in staged]
        clauses = f"AND {kind.__struct_fields__[0]} {LISTED}"
        stored = self._stored(kind, clauses, [to_json(unstaged)]) if unstaged else []
        return stored + [record for number in sorted(wanted) if (record := staged.get((number,)))]

    def last_id(self, kind: type[Record]) -> int:
        sql = f"SELECT max({kind.__struct_fields__[0]}) FROM {kind.table} WHERE server_id = ?"
        staged = (cast(int, key[0]) for key in self._staged_of(kind))
        return max([self._value(sql) or 0, *staged])

    def put(self, kind: type[R], records: Iterable[R]) -> None:
        layout, remaining = _layout(kind), iter(records)
        while batch := list(islice(remaining, _BATCH)):
            columns = layout.columns_of(self.server_id, batch)
            sql = layout.insert(["?"] * len(columns)) + layout.or_update
            if len(batch) == _BATCH:
                sql, columns = self._in_bulk(kind, columns)
            self.connection.executemany(sql, zip(*columns, strict=True))

    def _in_bulk(self, kind: type[R], columns: list[list[Any]]) -> tuple[str, list[list[Any]]]:
        """Return a quicker insert for a large batch, with the columns that it still has to bind.

        An import's time goes on binding None and bools, and on being ready to update.
        """
        layout, marks = _layout(kind), list(map(_literal_or_mark, columns))
        are_new = kind.key_size == 1 and min(columns[1]) > self.last_id(kind)
        sql = layout.insert(marks) if are_new else layout.insert(marks) + layout.or_update
        return sql, [column for column, mark in zip(columns, marks, strict=True) if mark == "?"]

    def delete(self, kind: type[Record], key: Sequence[object]) -> None:
        self._run(f"DELETE FROM {kind.table} WHERE {_layout(kind).by_key}", *key)

    def wipe(self) -> None:
        for table in ["steps", "standings", *(kind.table for kind in reversed(RECORDS))]:
            self._run(f"DELETE FROM {table} WHERE server_id = ?")

    def _run(self, sql: str, *values: object) -> sqlite3.Cursor:
        """Run a statement whose first parameter is the server, as every one's is."""
        return self.connection.execute(sql, (self.server_id, *values))

    def _row(self, sql: str, *values: object) -> Any:
        """Return a query's first row, or None."""
        asked = (sql, *values)
        if self._known and asked in self._known:
            return self._known[asked][0]
        row = self._run(sql, *values).fetchone()
        self._keep(asked, [row])
        return row

    def _value(self, sql: str, *values: object) -> int | None:
        row = self._row(sql, *values)
        return row[0] if row else None

    def _keep(self, asked: tuple[object, ...], found: list[Any]) -> None:
        if self._known is None:
            return
        if len(found) <= _KNOWN_ROWS and len(self._known) < _KNOWN_QUERIES:
            self._known[asked] = found.copy()

    def _select(
        self,
        kind: type[R],
        clauses: str,
        *values: object,
        index: str = "",
        limit: int = -1,
        may_fit: Callable[[R], bool] = lambda record: True,
    ) -> list[R]:
        """Run a query over the stored records and the staged ones together.

        `may_fit` spares SQLite the staged records that can't match, where there may be many.
        """
        staged = self._staged_of(kind)
        # Each staged record may take a stored one out of the result.
        enough = limit + len(staged) if limit >= 0 else -1
        stored = self._stored(kind, f"{clauses} LIMIT ?", (*values, enough), index)
        if not staged:
            return stored
        # The same clauses choose and order again, among what they found and what is staged.
        layout = _layout(kind)
        candidates = [record for record in stored if record.key not in staged]
        candidates += (record for record in staged.values() if record and may_fit(record))
        if not candidates:
            return []
        rows = to_json(list(zip(*layout.columns_of(self.server_id, candidates), strict=True)))
        self.connection.create_function("candidates", 0, lambda: rows)
        source = f"{layout.candidates} AS {kind.table}"
        sql = f"SELECT position FROM {source} WHERE server_id = ? {clauses} LIMIT ?"
        return [candidates[position] for (position,) in self._run(sql, *values, limit)]

    def _stored(
        self, kind: type[R], clauses: str, values: Sequence[object], index: str = ""
    ) -> list[R]:
        # With no statistics, SQLite would rather scan the server's rows than use an index.
        source = f"{kind.table} INDEXED BY {index}" if index else kind.table
        sql = f"SELECT {_layout(kind).columns} FROM {source} WHERE server_id = ? {clauses}"
        return self._load(kind, sql, values)

    def _staged_of(self, kind: type[R]) -> Mapping[tuple[object, ...], R | None]:
        return cast("Mapping[tuple[object, ...], R | None]", self._staged.get(kind, {}))

    def _load(self, kind: type[R], sql: str, values: Sequence[object]) -> list[R]:
        decoders = _layout(kind).decoders
        asked = (sql, *values)
        if self._known and asked in self._known:
            return self._known[asked].copy()
        records = []
        for row in map(list, self._run(sql, *values)):
            for index, decode in decoders:
                row[index] = decode(row[index])
            records.append(kind(*row))
        self._keep(asked, records)
        return records

"""Reading and writing a server's records, whatever their kind."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec.structs import astuple, fields

from bot.store.records import RECORDS, Record

R = TypeVar("R", bound=Record)


# Without these, sqlite3 searches anew for a way to bind each None and bool, which slows imports.
sqlite3.register_adapter(type(None), lambda _: None)
sqlite3.register_adapter(bool, int)

_encode = msgspec.json.Encoder().encode


def to_json(value: object) -> str:
    return _encode(value).decode()


class _Layout:
    """The SQL and conversions for one kind of record. No user's text ever enters this SQL."""

    def __init__(self, kind: type[Record]) -> None:
        names = kind.__struct_fields__
        key = ["server_id", *names[: kind.key_size]]
        updates = ", ".join(f"{name} = excluded.{name}" for name in names[kind.key_size :])
        self.columns = ", ".join(names)
        self.order = ", ".join(key)
        self.by_key = " AND ".join(f"{name} = ?" for name in key)
        self.upsert = (
            f"INSERT INTO {kind.table} (server_id, {self.columns}) VALUES (?{', ?' * len(names)}) "
            f"ON CONFLICT ({self.order}) DO {f'UPDATE SET {updates}' if updates else 'NOTHING'}"
        )
        self.json_columns = [names.index(name) + 1 for name in kind.json_fields]
        self.decoders: list[tuple[int, Callable[[Any], Any]]] = []
        for index, field in enumerate(fields(kind)):
            if field.name in kind.json_fields:
                self.decoders.append((index, msgspec.json.Decoder(field.type).decode))
            elif field.type is bool:
                self.decoders.append((index, bool))


_layout: Callable[[type[Record]], _Layout] = cache(_Layout)


class Tables:
    """One server's rows, on one connection."""

    def __init__(self, connection: sqlite3.Connection, server_id: int) -> None:
        self.connection = connection
        self.server_id = server_id

    def get(self, kind: type[R], *key: object) -> R | None:
        layout = _layout(kind)
        sql = f"SELECT {layout.columns} FROM {kind.table} WHERE {layout.by_key}"
        found = self._load(kind, sql, key)
        return found[0] if found else None

    def all(self, kind: type[R], *key_start: object) -> list[R]:
        """In key order, all records or those whose key starts with the given values."""
        names = kind.__struct_fields__[: len(key_start)]
        conditions = "".join(f"AND {name} = ? " for name in names)
        return self._select(kind, f"{conditions}ORDER BY {_layout(kind).order}", *key_start)

    def last_id(self, kind: type[Record]) -> int:
        sql = f"SELECT max({kind.__struct_fields__[0]}) FROM {kind.table} WHERE server_id = ?"
        return self._value(sql) or 0

    def put(self, kind: type[R], records: Iterable[R]) -> None:
        layout = _layout(kind)

        def row(record: R) -> list[object]:
            values = [self.server_id, *astuple(record)]
            for index in layout.json_columns:
                values[index] = to_json(values[index])
            return values

        self.connection.executemany(layout.upsert, map(row, records))

    def delete(self, kind: type[Record], key: Sequence[object]) -> None:
        self._run(f"DELETE FROM {kind.table} WHERE {_layout(kind).by_key}", *key)

    def wipe(self) -> None:
        for table in ["steps", "standings", *(kind.table for kind in reversed(RECORDS))]:
            self._run(f"DELETE FROM {table} WHERE server_id = ?")

    def _run(self, sql: str, *values: object) -> sqlite3.Cursor:
        """Every statement's first parameter is the server."""
        return self.connection.execute(sql, (self.server_id, *values))

    def _value(self, sql: str, *values: object) -> int | None:
        row = self._run(sql, *values).fetchone()
        return row[0] if row else None

    def _select(self, kind: type[R], clauses: str, *values: object, index: str = "") -> list[R]:
        # With no statistics, SQLite would rather scan the server's rows than use an index.
        source = f"{kind.table} INDEXED BY {index}" if index else kind.table
        sql = f"SELECT {_layout(kind).columns} FROM {source} WHERE server_id = ? {clauses}"
        return self._load(kind, sql, values)

    def _load(self, kind: type[R], sql: str, values: Sequence[object]) -> list[R]:
        decoders = _layout(kind).decoders
        records = []
        for row in map(list, self._run(sql, *values)):
            for index, decode in decoders:
                row[index] = decode(row[index])
            records.append(kind(*row))
        return records

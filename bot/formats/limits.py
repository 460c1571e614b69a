"""How much one file may hold."""

from typing import Literal

from msgspec import Struct

from bot.errors import BadFile

Counted = Literal["matches", "seats", "players", "rows", "cells", "values", "rule changes"]

_TOO_MANY: dict[Counted, str] = {
    "matches": "The file has more than {limit:,} matches.",
    "seats": "The file has more than {limit:,} results of single players.",
    "players": "The file has more than {limit:,} players.",
    "rows": "The file has more than {limit:,} rows.",
    "cells": "The file has more than {limit:,} cells.",
    "values": "The file has more than {limit:,} values.",
    "rule changes": "The file has more than {limit:,} changes of rules.",
}


class Limits(Struct, frozen=True):
    matches: int
    seats: int  # each player in each match
    people: int
    cells: int  # of a text file
    workbook_cells: int  # counted from A1
    unpacked: int  # bytes of a workbook
    workbook_text: int  # bytes in its cells
    way_out: str

    def require(self, found: int, limit: int, counted: Counted) -> None:
        if found > limit:
            raise BadFile(f"{_TOO_MANY[counted].format(limit=limit)} {self.way_out}")


# These apply on the command line, where only that command waits and pays.
LOCAL = Limits(
    matches=1_000_000,
    seats=100_000_000,
    people=1_000_000,
    cells=200_000_000,
    workbook_cells=10_000_000,
    unpacked=256 * 2**20,
    workbook_text=256 * 2**20,
    way_out="Split it into parts.",
)
# These apply in Discord, where all servers share the bot's memory. See tests/benchmarks/memory.py.
UPLOAD = Limits(
    matches=100_000,
    seats=400_000,
    people=10_000,
    cells=2_000_000,
    workbook_cells=600_000,
    unpacked=64 * 2**20,
    workbook_text=16 * 2**20,
    way_out="That is the limit in Discord. The bot's host can read it with `elobot import`.",
)

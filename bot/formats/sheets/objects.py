"""A JSON list of flat objects as rows. The header is line 0, and an object's line its place."""

from collections.abc import Iterator
from typing import Any

import msgspec

from bot.errors import BadFile
from bot.formats.limits import Limits
from bot.formats.sheets.decoding import Progress
from bot.formats.sheets.grid import Row
from bot.text import quoted


class ObjectList:
    delimiter = None

    def __init__(self, text: str, limits: Limits) -> None:
        limits.require(text.count(","), limits.cells, "values")
        try:
            self._objects = msgspec.json.decode(text, type=list[dict[str, Any]])
        except (msgspec.DecodeError, RecursionError) as error:
            raise BadFile(
                f"The JSON isn't a whole list of objects: {quoted(str(error))}."
            ) from error
        self._keys = list(dict.fromkeys(key for record in self._objects for key in record))
        limits.require(len(self._keys) * len(self._objects), limits.cells, "cells")

    def rows(self, progress: Progress | None = None) -> Iterator[Row]:
        yield 0, self._keys
        for line, record in enumerate(self._objects, 1):
            cells = [_as_cell(record.get(key)) for key in self._keys]
            if any(cells):
                yield line, cells

    def ends_cleanly(self) -> bool:
        return True


def _as_cell(value: object) -> str:
    if isinstance(value, list) and all(isinstance(name, str) for name in value):
        return " + ".join(value)
    return str(value) if isinstance(value, str | int | float) else ""

"""How big a workbook would be in memory, found without loading it.

Calamine allocates a sheet's whole rectangle and copies a shared string into every cell that uses
it, so a small file can ask for more memory than there is, which would end the process.
"""

import io
import re
import zipfile
from collections import Counter
from functools import lru_cache
from typing import IO
from xml.parsers import expat

from bot.errors import BadFile

MAX_UNPACKED = 256 * 2**20
MAX_CELLS = 10_000_000

_REFERENCE = re.compile(r"\$?([A-Za-z]{1,8})\$?(\d+)")


def check_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise BadFile(
                "This is a zip file but no xlsx workbook. Unzip it and use a file from inside. "
                "If it is another kind of spreadsheet, save it as xlsx or CSV."
            )
        _check_unpacked(sum(part.file_size for part in archive.infolist()))
        survey = _Survey()
        for part in archive.infolist():
            if part.filename.lower().endswith(".xml"):
                with archive.open(part) as stream:
                    survey.measure(stream)
    _check_unpacked(survey.shared_text_size())


class _Survey:
    def __init__(self) -> None:
        self._cells = 0  # in the sheets before this one
        self._row = self._column = self._height = self._width = 0
        self._string_sizes: list[int] = []
        self._string_uses: Counter[int] = Counter()
        self._in_strings = self._is_shared = False

    def measure(self, part: IO[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self._element, self._text
        while chunk := part.read(2**20):
            parser.Parse(chunk)
        self._cells += self._height * self._width
        self._row = self._column = self._height = self._width = 0
        self._in_strings = self._is_shared = False

    def shared_text_size(self) -> int:
        return sum(size * self._string_uses[at] for at, size in enumerate(self._string_sizes))

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c":
                self._is_shared = attributes.get("t") == "s"
                self._column += 1
                if found := _REFERENCE.match(attributes.get("r", "")):
                    self._column, self._row = _column_number(found[1]), int(found[2])
            case "v" | "is" if self._row > self._height or self._column > self._width:
                self._height = max(self._height, self._row)
                self._width = max(self._width, self._column)
                _check_cells(self._cells + self._height * self._width)
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "si":
                self._in_strings = True
                self._string_sizes.append(0)
            case "sst":
                _check_cells(int(attributes.get("uniqueCount", 0)))
            case "dimension":
                for letters, row in _REFERENCE.findall(attributes.get("ref", "")):
                    _check_cells(_column_number(letters) * int(row))

    def _text(self, text: str) -> None:
        if self._in_strings:
            self._string_sizes[-1] += len(text)
        elif self._is_shared and text.strip().isdecimal():
            self._string_uses[int(text)] += 1


def _check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED:
        raise BadFile(
            f"The workbook unpacks to more than {MAX_UNPACKED // 2**20} MiB. "
            "Save the sheet with the results as CSV."
        )


def _check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise BadFile(
            f"The workbook spans more than {MAX_CELLS:,} cells. Delete the stray rows and "
            "columns, or save the sheet with the results as CSV."
        )


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number

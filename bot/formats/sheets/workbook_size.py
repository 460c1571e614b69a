"""How big a workbook would be in memory, found without loading it.

Calamine allocates a sheet's whole rectangle and copies a shared string into every cell that uses
it, so a small file can ask for more memory than there is, which would end the process.
"""

import io
import re
import shutil
import zipfile
from collections import Counter
from functools import lru_cache
from typing import IO
from xml.parsers import expat

from bot.errors import BadFile
from bot.formats.limits import Limits

_STORED = {"v": 1, "is": 1, "si": 1, "mergeCell": 5}  # how many cells' worth of memory each takes
_MAX_DEPTH = 200
_MAX_CELL = 2**18  # bytes, where a spreadsheet allows 32,767 characters
_REFERENCE = re.compile(r"\$?([A-Za-z]{1,8})\$?(\d+)")


def measured_copy(data: bytes, limits: Limits) -> io.BytesIO:
    """Copy only a workbook's XML parts, and measure them all, whatever they are named."""
    copy = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as archive,
        zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target,
    ):
        parts = {part.filename: part for part in archive.infolist() if part.file_size}
        if "xl/workbook.xml" not in parts:
            raise BadFile(
                "This is a zip file but no xlsx workbook. Unzip it and use a file from inside. "
                "If it is another kind of spreadsheet, save it as xlsx or CSV."
            )
        _check_unpacked(sum(part.file_size for part in parts.values()), limits.unpacked)
        survey = _Survey(limits)
        for name in parts:
            try:
                with archive.open(name) as stream:
                    survey.measure(stream)
            except expat.ExpatError:
                if name.lower().endswith(".xml"):
                    raise
                continue  # such as a picture
            with archive.open(name) as stream, target.open(name, "w") as kept:
                shutil.copyfileobj(stream, kept)
    _check_unpacked(survey.text_size(), limits.workbook_text)
    copy.seek(0)
    return copy


def check_cells(cells: int, limits: Limits) -> None:
    if cells > limits.workbook_cells:
        raise BadFile(
            f"The workbook spans more than {limits.workbook_cells:,} cells. Delete the stray rows "
            "and columns, or save the sheet with the results as CSV."
        )


def _check_unpacked(size: int, limit: int) -> None:
    if size > limit:
        raise BadFile(
            f"The workbook unpacks to more than {limit // 2**20} MiB. "
            "Save the sheet with the results as CSV."
        )


def _refuse_doctype(*_: object) -> None:
    raise expat.ExpatError("an entity could hide a part's size, and no spreadsheet writes one")


class _Survey:
    """A running measure of the cells and the text in a workbook's XML parts."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._cells = 0  # in the sheets before this one
        self._row = self._column = self._height = self._width = 0
        self._elements: Counter[str] = Counter()
        self._string_sizes: Counter[int] = Counter()
        self._string_uses: Counter[int] = Counter()
        self._string = -1
        self._depth = self._cell_size = self._own_text = 0
        self._is_shared = False

    def measure(self, part: IO[bytes]) -> None:
        self._cells += self._height * self._width
        self._row = self._column = self._height = self._width = 0
        self._string = -1
        self._is_shared = False
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = _refuse_doctype
        self._depth = 0
        parser.EndElementHandler = self._on_end
        parser.buffer_text = True
        parser.StartElementHandler = self._on_start
        parser.CharacterDataHandler = self._on_text
        while chunk := part.read(2**20):
            parser.Parse(chunk)
            # A cell can be written many times, and a text or a merge needs no cell at all.
            check_cells(max(self._elements.values(), default=0), self._limits)
        parser.Parse(b"", True)

    def text_size(self) -> int:
        shared = sum(size * self._string_uses[at] for at, size in self._string_sizes.items())
        return self._own_text + shared

    def _on_start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise expat.ExpatError("no spreadsheet nests so deeply")
        tag = tag.rpartition(":")[2]
        if tag in _STORED:
            self._elements[tag] += _STORED[tag]
        match tag:
            case "c":
                self._is_shared = attributes.get("t") == "s"
                self._column += 1
                self._cell_size = 0
                if found := _REFERENCE.match(attributes.get("r", "")):
                    self._column, self._row = _column_number(found[1]), int(found[2])
            case "v" | "is" if self._row > self._height or self._column > self._width:
                self._height = max(self._height, self._row)
                self._width = max(self._width, self._column)
                check_cells(self._cells + self._height * self._width, self._limits)
            case "row":
                self._row = int(attributes.get("r", self._row + 1))
                self._column = 0
            case "si":
                self._string += 1
                self._cell_size = 0
            case "sst":
                check_cells(int(attributes.get("uniqueCount", 0)), self._limits)
            case "dimension":
                for letters, row in _REFERENCE.findall(attributes.get("ref", "")):
                    check_cells(_column_number(letters) * int(row), self._limits)

    def _on_end(self, _tag: str) -> None:
        self._depth -= 1
        if self._depth < 2:  # past the rows, where other things have long texts
            self._column = 0

    def _on_text(self, text: str) -> None:
        size = len(text.encode())
        if self._string >= 0:
            self._string_sizes[self._string] += size
        elif self._column:
            self._own_text += size
        if self._string >= 0 or self._column:
            self._cell_size += size
            if self._cell_size > _MAX_CELL:
                raise BadFile("A cell of the workbook has more text than a spreadsheet can hold.")
        if self._is_shared and text.strip().isdecimal():
            self._string_uses[int(text)] += 1


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number

"""The sheets of an xlsx workbook as rows."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from xml.parsers import expat

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from bot.errors import BadFile
from bot.formats.decoding import Progress
from bot.formats.grid import Row
from bot.text import fold, listing, quoted

MAX_UNPACKED = 256 * 2**20
MAX_CELLS = 10_000_000

_REFERENCE = re.compile(r"\$?([A-Za-z]+)\$?(\d+)")


class Sheet:
    delimiter = None

    def __init__(self, sheet: CalamineSheet) -> None:
        self.name = sheet.name
        self._sheet = sheet
        self._merged_down = {
            (top, left): bottom for (top, left), (bottom, _) in sheet.merged_cell_ranges
        }

    def rows(self, progress: Progress | None = None) -> Iterator[Row]:
        if self._sheet.start is None or self._sheet.end is None:
            return
        left, height = self._sheet.start[1], self._sheet.end[0] + 1
        above: list[str] = []
        merged_until: dict[int, int] = {}
        with _refusing_damage():
            rows: Iterator[Sequence[object]] = self._sheet.iter_rows(preserve_errors=True)
            for index, values in enumerate(rows):
                cells = [_text(value) for value in values]
                if self._merged_down:  # a cell merged down a column speaks for each of its rows
                    for column in range(len(cells)):
                        if index <= merged_until.get(column, -1):
                            cells[column] = above[column]
                        elif bottom := self._merged_down.get((index, left + column)):
                            merged_until[column] = bottom
                    above = cells
                if any(cells):
                    yield index + 1, [""] * left + cells
                if progress and index % 4096 == 0:
                    progress(index / height)

    def ends_cleanly(self) -> bool:
        return True


def open_sheets(data: bytes, wanted: str | None) -> list[Sheet]:
    """The sheet that was asked for, or else all the visible ones."""
    with _refusing_damage():
        _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
        if wanted is None:
            names = [tab.name for tab in tabs if tab.visible == SheetVisibleEnum.Visible]
        else:
            names = [tab.name for tab in tabs if fold(tab.name) == fold(wanted)]
        if not names:
            raise BadFile(
                f"The workbook has no {f'sheet {quoted(wanted)}' if wanted else 'visible sheet'}. "
                f"Choose with `--sheet NAME` from: {listing([quoted(tab.name) for tab in tabs])}."
            )
        return [Sheet(book.get_sheet_by_name(name, load_merged_cells=True)) for name in names]


def _text(value: object) -> str:
    if isinstance(value, float):
        # Past 15 digits a number has lost its end, and must not pass for an id.
        return f"{value:.15g}"
    return value.value if isinstance(value, CellError) else str(value)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except BadFile:
        raise
    except Exception as error:  # zip, zlib, expat and calamine share no narrower base
        raise BadFile("The workbook is damaged or cut off. Save it again, or as CSV.") from error


def _check_size(data: bytes) -> None:
    """Calamine allocates a sheet's whole rectangle, so measure before it opens anything."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise BadFile("This is a zip file but no xlsx workbook. Save it as xlsx or CSV.")
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            raise BadFile(
                f"The workbook unpacks to more than {MAX_UNPACKED // 2**20} MiB. "
                "Save the sheet with the results as CSV."
            )
        room = MAX_CELLS
        for part in archive.infolist():
            if part.filename.lower().endswith(".xml"):
                extent = _Extent(room)
                parser = expat.ParserCreate()
                parser.StartElementHandler = extent.visit
                with archive.open(part) as stream:
                    while chunk := stream.read(2**20):
                        parser.Parse(chunk)
                room -= extent.height * extent.width


class _Extent:
    """The rectangle from A1 that holds a sheet's values."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._row = self._column = self.height = self.width = 0

    def visit(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c":
                self._column += 1
                if found := _REFERENCE.match(attributes.get("r", "")):
                    self._column, self._row = _column_number(found[1]), int(found[2])
            case "v" | "is" if self._row > self.height or self._column > self.width:
                self.height, self.width = max(self.height, self._row), max(self.width, self._column)
                self._claim(self.height * self.width)
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "dimension":
                for letters, row in _REFERENCE.findall(attributes.get("ref", "")):
                    self._claim(_column_number(letters) * int(row))

    def _claim(self, cells: int) -> None:
        if cells > self._room:
            raise BadFile(
                f"The workbook spans more than {MAX_CELLS:,} cells. Delete the stray rows and "
                "columns, or save the sheet with the results as CSV."
            )


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    number = 0
    for letter in letters[:8].upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number

"""The sheets of an xlsx workbook as rows."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from bot.errors import BadFile
from bot.formats.advice import Ambiguous, Choice
from bot.formats.limits import Limits
from bot.formats.options import ReadOptions
from bot.formats.sheets.decoding import Progress
from bot.formats.sheets.grid import Row
from bot.formats.sheets.workbook_size import check_cells, measured_copy
from bot.text import fold, quoted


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
        left = self._sheet.start[1]
        height = self._sheet.end[0] + 1
        above: list[str] = []
        merged_until: dict[int, int] = {}
        for index, values in enumerate(self._values()):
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

    def _values(self) -> Iterator[Sequence[object]]:
        with _refusing_damage():
            yield from self._sheet.iter_rows(preserve_errors=True)


def open_sheets(data: bytes, wanted: str | None, limits: Limits) -> list[Sheet]:
    """Open the sheet that was asked for, or else all the visible ones."""
    with _refusing_damage():
        book = CalamineWorkbook.from_filelike(measured_copy(data, limits))
        tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
        if wanted is None:
            names = [tab.name for tab in tabs if tab.visible == SheetVisibleEnum.Visible]
        else:
            names = [tab.name for tab in tabs if fold(tab.name) == fold(wanted)]
        if not names:
            if wanted:
                problem = f"The workbook has no sheet {quoted(wanted)}."
            else:
                problem = "The workbook has no visible sheet."
            raise which_sheet(problem, [tab.name for tab in tabs])
        sheets = []
        cells = 0
        for name in names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=True)
            cells += sheet.height * sheet.width + len(sheet.merged_cell_ranges)
            check_cells(cells, limits)  # many sheets can be one part, which was measured once
            sheets.append(Sheet(sheet))
        return sheets


def sheet_choices(names: Iterable[str]) -> list[Choice]:
    return [Choice(f"Sheet {quoted(name, 40)}", ReadOptions(sheet=name)) for name in names][:20]


def which_sheet(doubt: str, names: Iterable[str]) -> Ambiguous:
    return Ambiguous(f"{doubt} Which sheet should be read?", sheet_choices(names))


def _text(value: object) -> str:
    if isinstance(value, float):
        # Past 15 digits a number has lost its end, and must not pass for an id.
        return f"{value:.15g}"
    return value.value if isinstance(value, CellError) else str(value)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (BadFile, GeneratorExit, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # calamine panics with a class that is no Exception
        raise BadFile("The workbook is damaged or cut off. Save it again, or as CSV.") from error

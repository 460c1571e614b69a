"""The entry point, which tells what kind of file it has been given and reads its results."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time

from bot.errors import BadFile
from bot.formats.bgstats import read_bgstats
from bot.formats.collector import Collector
from bot.formats.limits import LOCAL, Limits
from bot.formats.options import ReadOptions
from bot.formats.pgn import is_pgn, read_pgn
from bot.formats.results import FileResult, Reading
from bot.formats.sheets.decoding import Progress, TextFile
from bot.formats.sheets.delimited import DelimitedText
from bot.formats.sheets.grid import Grid
from bot.formats.sheets.objects import ObjectList
from bot.formats.tables import outlines
from bot.formats.tables.habits import Habits
from bot.formats.tables.outlines import Outline
from bot.formats.tables.roster import Roster
from bot.formats.tables.shapes import Shape, recognise
from bot.formats.tables.table import Unrecognised
from bot.formats.trf import is_trf, read_trf
from bot.text import listing, quoted
from bot.values import replace

MAX_BYTES = 200 * 2**20

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*(?:["}]|\Z)')
_EARLIEST = datetime.min.replace(tzinfo=UTC)


def require_size(size: int) -> None:
    """Refuse a file of too many bytes."""
    if size > MAX_BYTES:
        raise BadFile(f"The file is larger than {MAX_BYTES // 2**20} MiB. Split it into parts.")


def read_results(
    data: bytes,
    options: ReadOptions,
    progress: Progress | None = None,
    limits: Limits = LOCAL,
    habits: Habits | None = None,
) -> Reading:
    """Read a CSV, TSV, xlsx, JSON, PGN or TRF file, whichever it is, or raise BadFile.

    `progress` is told the share that is done, from 0 to 1. `habits` has the options that earlier
    tables were read with.
    """
    require_size(len(data))
    if not data or data.isspace():
        raise BadFile("The file is empty.")
    if data.startswith(_OLD_OFFICE):
        raise BadFile("This is an xls workbook, or has a password. Save it as plain xlsx or CSV.")
    collector = Collector(limits, progress)
    try:
        if data.startswith(_ZIP):
            _read_workbook(data, options, collector, habits or {})
        else:
            _read_text(TextFile(data), options, collector, habits or {})
    except UnicodeError as error:
        raise BadFile(
            "The file is cut off, or mixes text encodings. Save it again as UTF-8."
        ) from error
    if progress:
        progress(1.0)
    return collector.reading()


def is_table(data: bytes) -> bool:
    """Return whether a file that `read_results` has opened has columns."""
    return data.startswith(_ZIP) or _grid_in(TextFile(data), LOCAL) is not None


def outline(data: bytes, options: ReadOptions, limits: Limits) -> Outline | None:
    """Describe the columns of a file that `read_results` has opened, if it is a table."""
    if not data.startswith(_ZIP):
        grid = _grid_in(TextFile(data), limits)
        return outlines.outline(grid, options.header) if grid else None

    from bot.formats.sheets.workbook import open_sheets

    found = {}
    for sheet in open_sheets(data, None, limits):
        with suppress(Unrecognised):
            header = options.header if sheet.name == options.sheet else None
            found[sheet.name] = outlines.outline(sheet, header)
    if not found:
        return None
    name = max(found, key=lambda name: (name == options.sheet, len(found[name].columns)))
    return replace(found[name], sheet=name, sheets=list(found))


def in_played_order(results: list[FileResult]) -> list[tuple[datetime | date | None, FileResult]]:
    """Return each result with its effective time, oldest first.

    An undated result follows the one before it.
    """
    timed: list[tuple[datetime | date | None, FileResult]] = []
    latest = None
    for result in results:
        latest = result.played or latest
        timed.append((latest, result))
    times = {played for played, _ in timed}
    instants = {played: _instant(played) for played in times}
    return sorted(timed, key=lambda pair: instants[pair[0]])


def _instant(played: date | None) -> datetime:
    if isinstance(played, datetime):
        return played.astimezone(UTC) if played.tzinfo else played.replace(tzinfo=UTC)
    return datetime.combine(played, time.max, UTC) if played else _EARLIEST


def _grid_in(text: TextFile, limits: Limits) -> Grid | None:
    head = text.read(4096)
    if _JSON.match(head):
        return ObjectList(text.read(), limits) if head.lstrip().startswith("[") else None
    if is_pgn(head) or is_trf(head):
        return None
    return DelimitedText(text, limits)


def _read_text(text: TextFile, options: ReadOptions, collector: Collector, habits: Habits) -> None:
    if not text.encoding.startswith(("ascii", "utf")):
        collector.layout.append(
            f"The text is read as {text.encoding}. If names look wrong, save the file as UTF-8."
        )
    if grid := _grid_in(text, collector.limits):
        recognise(grid, options, habits).read(collector)
        if isinstance(grid, ObjectList):
            collector.layout.append("A line number is an object's position in the list.")
        return
    head = text.read(4096)
    if _JSON.match(head):
        read_bgstats(text.read(), collector)
    elif is_pgn(head):
        read_pgn(text.lines(collector.progress), collector)
    else:
        read_trf(text.lines(collector.progress), options.date_order, collector)
    if options != ReadOptions(date_order=options.date_order):
        collector.layout.append("The mapping options are for tables, and weren't used.")


def _read_workbook(data: bytes, options: ReadOptions, collector: Collector, habits: Habits) -> None:
    # This is imported late, so that a bot that reads no workbook needn't hold their library.
    from bot.formats.sheets.workbook import open_sheets, sheet_choices, which_sheet

    shapes: dict[str, Shape] = {}
    refusals: dict[str, Unrecognised] = {}
    sheets = open_sheets(data, options.sheet, collector.limits)
    for sheet in sheets:
        try:
            shapes[sheet.name] = recognise(sheet, options, habits)
        except Unrecognised as refusal:
            refusals[sheet.name] = refusal
    # Beside any other table, ratings are likely to have been worked out from it.
    rosters = [name for name, shape in shapes.items() if isinstance(shape, Roster)]
    has_other_table = len(rosters) < len(shapes) or any(
        refusal.width for refusal in refusals.values()
    )
    if has_other_table:
        shapes = {name: shape for name, shape in shapes.items() if name not in rosters}
    met_before = {name: shape for name, shape in shapes.items() if shape.is_habit}
    if len(met_before) == 1:
        shapes = met_before
    if len(shapes) > 1:
        raise which_sheet(f"The sheets {_list_sheets(shapes)} hold results.", shapes)
    if not shapes:
        name = max(refusals, key=lambda name: refusals[name].width)
        others = sheet_choices(other for other in [*rosters, *refusals] if other != name)
        message = f"Sheet {quoted(name)}: {refusals[name]}"
        widest = refusals[name]
        raise Unrecognised(message, [*widest.choices, *others], widest.width, widest.cause)
    [(name, shape)] = shapes.items()
    unread = [sheet.name for sheet in sheets if sheet.name != name]
    if unread:
        collector.layout.append(
            f"The sheet {quoted(name)} is read, and not {_list_sheets(unread)}."
        )
    shape.read(collector)
    table = collector.table
    if table:
        collector.table = replace(table, options=replace(table.options, sheet=name))


def _list_sheets(sheets: Iterable[str]) -> str:
    return listing([quoted(name) for name in sheets])

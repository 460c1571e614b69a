"""Any result file to results."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time

from bot.errors import BadFile
from bot.formats.advice import NeedsOptions
from bot.formats.bgstats import read_bgstats
from bot.formats.collector import Collector
from bot.formats.limits import LOCAL, Limits
from bot.formats.options import ReadOptions
from bot.formats.pgn import is_pgn, read_pgn
from bot.formats.results import FileResult, Reading
from bot.formats.sheets.decoding import Progress, TextFile
from bot.formats.sheets.delimited import DelimitedText
from bot.formats.sheets.objects import ObjectList
from bot.formats.tables.roster import Roster
from bot.formats.tables.shapes import Shape, recognise
from bot.formats.tables.table import Unrecognised
from bot.formats.trf import is_trf, read_trf
from bot.text import listing, quoted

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
    data: bytes, options: ReadOptions, progress: Progress | None = None, limits: Limits = LOCAL
) -> Reading:
    """Read a CSV, TSV, xlsx, JSON, PGN or TRF file, whichever it is, or raise BadFile.

    `progress` is told the share that is done, from 0 to 1.
    """
    require_size(len(data))
    if not data or data.isspace():
        raise BadFile("The file is empty.")
    if data.startswith(_OLD_OFFICE):
        raise BadFile("This is an xls workbook, or has a password. Save it as plain xlsx or CSV.")
    collector = Collector(limits, progress)
    try:
        if data.startswith(_ZIP):
            _results_sheet(data, options, collector).read(collector)
        else:
            _read_text(TextFile(data), options, collector)
    except UnicodeError as error:
        raise BadFile(
            "The file is cut off, or mixes text encodings. Save it again as UTF-8."
        ) from error
    if progress:
        progress(1.0)
    return collector.reading()


def in_played_order(results: list[FileResult]) -> list[tuple[datetime | date | None, FileResult]]:
    """Each result with its effective time, oldest first. An undated one follows the one before."""
    timed: list[tuple[datetime | date | None, FileResult]] = []
    latest = None
    for result in results:
        latest = result.played or latest
        timed.append((latest, result))
    instants = {played: _instant(played) for played in {played for played, _ in timed}}
    return sorted(timed, key=lambda pair: instants[pair[0]])


def _instant(played: date | None) -> datetime:
    if isinstance(played, datetime):
        return played.astimezone(UTC) if played.tzinfo else played.replace(tzinfo=UTC)
    return datetime.combine(played, time.max, UTC) if played else _EARLIEST


def _read_text(text: TextFile, options: ReadOptions, collector: Collector) -> None:
    if not text.encoding.startswith(("ascii", "utf")):
        collector.layout.append(
            f"The text is read as {text.encoding}. If names look wrong, save the file as UTF-8."
        )
    head = text.read(4096)
    if _JSON.match(head) and head.lstrip().startswith("["):
        recognise(ObjectList(text.read(), collector.limits), options).read(collector)
        collector.layout.append("A line number is an object's position in the list.")
        return
    if _JSON.match(head):
        read_bgstats(text.read(), collector)
    elif is_pgn(head):
        read_pgn(text.lines(collector.progress), collector)
    elif is_trf(head):
        read_trf(text.lines(collector.progress), options.date_order, collector)
    else:
        recognise(DelimitedText(text, collector.limits), options).read(collector)
        return
    if options != ReadOptions(date_order=options.date_order):
        collector.layout.append("The mapping options are for tables, and weren't used.")


def _results_sheet(data: bytes, options: ReadOptions, collector: Collector) -> Shape:
    # On first use: a bot that imports no workbook needn't hold their library.
    from bot.formats.sheets.workbook import open_sheets, sheet_choices, which_sheet

    shapes: dict[str, Shape] = {}
    refusals: dict[str, Unrecognised] = {}
    sheets = open_sheets(data, options.sheet, collector.limits)
    for sheet in sheets:
        try:
            shapes[sheet.name] = recognise(sheet, options)
        except Unrecognised as refusal:
            refusals[sheet.name] = refusal
    # Beside any other table, ratings are likely to have been worked out from it.
    rosters = [name for name, shape in shapes.items() if isinstance(shape, Roster)]
    if len(rosters) < len(shapes) or any(refusal.width for refusal in refusals.values()):
        shapes = {name: shape for name, shape in shapes.items() if name not in rosters}
    if len(shapes) > 1:
        raise which_sheet(f"The sheets {_names(shapes)} hold results.", shapes)
    if not shapes:
        name = max(refusals, key=lambda name: refusals[name].width)
        others = sheet_choices(other for other in [*rosters, *refusals] if other != name)
        message = f"Sheet {quoted(name)}: {refusals[name]}"
        raise NeedsOptions(message, [*refusals[name].choices, *others])
    [(name, shape)] = shapes.items()
    if unread := [sheet.name for sheet in sheets if sheet.name != name]:
        collector.layout.append(f"The sheet {quoted(name)} is read, and not {_names(unread)}.")
    return shape


def _names(sheets: Iterable[str]) -> str:
    return listing([quoted(name) for name in sheets])

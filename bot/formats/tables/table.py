"""A grid seen from its header row: the columns, what they hold, and the rows below."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import dropwhile, islice

from bot.errors import BadFile
from bot.formats.advice import Choice, NeedsOptions
from bot.formats.cells import Numbers, is_blank, is_number, is_total, plain
from bot.formats.collector import Unusable
from bot.formats.options import COLUMN_OPTIONS, NONE, ReadOptions
from bot.formats.results import EXPORT_HEADERS
from bot.formats.sheets.decoding import Progress
from bot.formats.sheets.grid import Grid, Row
from bot.formats.spreadsheet import unguard
from bot.formats.tables.headings import Heading, Kind, parse_heading
from bot.formats.tables.picks import owners, pick_columns
from bot.formats.tables.side_tables import standings_beside
from bot.text import clean, count, fold, listing, quoted

HEADER_WITHIN = 30  # rows
SAMPLE_ROWS = 200

_MAX_PADDING = 10_000_000  # keeps the work in proportion to the size of the file
_TYPABLE = re.compile(r"\w[\w .]{0,30}")
_SINGLE_COLUMN_OPTIONS = ("result", "team", "place", "date", "game")
_POSITION = re.compile(r"@?([0-9]{1,5})")


class Unrecognised(NeedsOptions):
    """A table whose columns aren't understood. Of several, the widest is the one to explain."""

    def __init__(
        self, message: str, choices: Sequence[Choice] = (), width: int = 0, cause: str = ""
    ) -> None:
        super().__init__(message, choices)
        self.width = width
        self.cause = cause  # if there is more to say than that it needs mapping


class Table:
    def __init__(
        self,
        grid: Grid,
        header: Row,
        sample: Sequence[Row],
        options: ReadOptions,
        keeps_all: bool = False,
    ) -> None:
        """Set up a table.

        Columns that look like a second table are set aside, unless `keeps_all`.
        """
        self.grid = grid
        self.options = options
        self._first_rows = sample
        self.has_more_rows = len(sample) > SAMPLE_ROWS - HEADER_WITHIN
        self.header_line, self._header_cells = header
        self.headers = [clean(unguard(cell)) for cell in self._header_cells]
        self.width = len(self.headers)
        folded = tuple(map(fold, filter(None, self.headers)))
        self.is_export = folded in EXPORT_HEADERS
        self.sample = [(cells + [""] * self.width)[: self.width] for _, cells in sample]
        self.values = cache(self._values)
        self.is_numeric = cache(self._is_numeric)
        self.distinct: Callable[..., Collection[str]] = cache(self._distinct)
        self._length: int | None = None
        self.mapped: dict[str, list[int]] = {}
        for option in COLUMN_OPTIONS:
            text = getattr(options, option)
            if text and option != "picks":
                self.mapped[option] = self._columns_named(option, text)
        self.named_picks = self._picks_named(options.picks) if options.picks else None
        # The column that tells matches apart may be the date as well.
        taken: set[int] = set()
        for option, columns in self.mapped.items():
            if option != "match":
                taken.update(columns)
        taken.update(column for column in self.named_picks or () if column is not None)
        own_words = map(plain, options.words.split(",")) if options.words else ()
        self._verdicts = dict(zip(own_words, ("won", "lost", "draw"), strict=False))
        self._beside = set() if keeps_all else standings_beside(self.headers, self.sample) - taken
        self.sample = [cells for cells in map(self._tidied, self.sample) if any(cells)]
        picks = pick_columns(self.headers, self.sample)
        self.picks = [column for column in picks if column not in taken | self._beside]
        self.headings: dict[int, Heading] = {
            column: parse_heading(header)
            for column, header in enumerate(self.headers)
            if column not in taken and column not in self._beside and column not in self.picks
        }

    def again(self, options: ReadOptions, length: int | None = None) -> "Table":
        """Return the same table with other options, and perhaps only its first rows."""
        table = Table(self.grid, (self.header_line, self._header_cells), self._first_rows, options)
        table._length = length
        table.distinct = self.distinct
        return table

    def reference(self, *columns: int) -> str:
        """Return the text by which an option names these columns."""
        names = []
        for column in columns:
            header = self.headers[column]
            is_unique = [fold(other) for other in self.headers].count(fold(header)) == 1
            number = f"@{column + 1}" if str(column + 1) in self.headers else str(column + 1)
            names.append(header if is_unique and _TYPABLE.fullmatch(header) else number)
        return ",".join(names)

    def picks_of(self, names: Sequence[int]) -> dict[int, int]:
        """For each column of players that has one, return the column of their picks."""
        if self.named_picks is None:
            return owners(self.headers, self.picks, names)
        if self.named_picks and len(self.named_picks) != len(names):
            raise BadFile(
                f"The players are in {count(len(names), 'column')}, and their picks in "
                f"{len(self.named_picks)}. Give one for each, in the same order."
            )
        pairs = zip(names, self.named_picks, strict=False)
        return {name: pick for name, pick in pairs if pick is not None}

    def heading(self, column: int) -> Heading:
        return parse_heading(self.headers[column])

    def having(self, *kinds: Kind, side: str | None = None) -> list[int]:
        """List the unmapped columns of some kinds and one side, least doubtful first."""
        return [
            column
            for kind in kinds
            for column in sorted(self.headings, key=lambda column: self.headings[column].doubt)
            if self.headings[column].kind is kind and self.headings[column].side == side
        ]

    def choose(self, option: str, recognised: Sequence[int]) -> int | None:
        """Return the column that the user named, or else the first that was recognised."""
        return next(iter(self.mapped.get(option, recognised)), None)

    def _values(self, column: int) -> list[str]:
        """Return the sample's cells in a column, without the blank ones."""
        return [cells[column] for cells in self.sample if not is_blank(cells[column])]

    def _is_numeric(self, column: int) -> bool:
        return all(map(is_number, self.values(column)))

    def repeats(self, column: int) -> bool:
        return len(set(self.values(column))) < len(self.values(column))

    def mostly(self, column: int, test: Callable[[str], object]) -> bool:
        values = self.values(column)
        return 2 * sum(bool(test(value)) for value in values) > len(values)

    def numbers(self, columns: Collection[int]) -> Numbers:
        sample = [value for column in columns for value in self.values(column)]
        return Numbers(sample, self.grid.delimiter)

    def title(self, *columns: int) -> str:
        """Return the text by which a message names these columns."""
        return listing(
            [
                quoted(self.headers[column], 30) if self.headers[column] else f"column {column + 1}"
                for column in columns
            ],
            limit=20,
        )

    def describe(self, used: Collection[int | None]) -> list[str]:
        """Return sentences about the picks, the columns that were passed over, and the header."""
        picks = [
            column
            for column in self.named_picks or self.picks
            if column is not None and column in used
        ]
        sentences = [f"What each played is in {self.title(*picks)}."] if picks else []
        filled = [
            column for column, header in enumerate(self.headers) if header or self.values(column)
        ]
        unused = [column for column in filled if column not in used]
        if unused:
            sentences.append(f"Not used: {self.title(*unused)}.")
        if not any(self.headers):
            sentences.append("There is no header: the first row is read like the others.")
        elif self.header_line > 1:
            sentences.append(f"The header is on line {self.header_line}.")
        return sentences

    def unrecognised(self, advice: str, choices: Sequence[Choice] = ()) -> Unrecognised:
        found = [column for column, header in enumerate(self.headers) if header]
        if not found:
            about_headers = "There is no header."
        elif self.header_line:
            about_headers = f"The headers on line {self.header_line} are {self.title(*found)}."
        else:
            about_headers = f"The headers are {self.title(*found)}."
        message = f"{about_headers} {advice}"
        return Unrecognised(message, choices, self.width, "" if choices else advice)

    def _distinct(self, *columns: int) -> Collection[str]:
        """Return every different cell in some columns. This takes a pass over the whole file."""
        return {cells[column]: None for _, cells in self.rows() for column in columns}

    def rows(self, progress: Progress | None = None, needed: int = 0) -> Iterator[Row]:
        """Yield the rows below the header, as wide as it unless they have cells beyond it.

        A file is cut off if its last row alone stops short of `needed` cells and has no line end.
        """
        width = self.width
        header = self._header_cells
        first_short = line = padding = 0
        cells: list[str] = []
        below: Iterator[Row] = dropwhile(
            lambda row: row[0] <= self.header_line, self.grid.rows(progress)
        )
        if self._beside or self._verdicts:
            header = self._tidied(header)
            below = ((line, self._tidied(cells)) for line, cells in below)
        for line, cells in islice(below, self._length):
            if len(cells) == width:
                if cells != header:  # files that were joined repeat it
                    yield line, cells
            elif len(cells) < width:
                first_short = first_short or line
                padding += width - len(cells)
                if padding > _MAX_PADDING:
                    raise BadFile("Too many rows have far fewer cells than the header.")
                yield line, cells + [""] * (width - len(cells))
            else:
                yield line, cells if "".join(cells[width:]).strip() else cells[:width]
        only_last_is_short = first_short == line and 0 < len(cells) < needed
        if only_last_is_short and not self.grid.ends_cleanly():
            is_footer = is_total(cells) or cells[0].startswith(("#", "```"))
            if not is_footer:
                raise BadFile(
                    f"The file seems cut off in the middle of line {line:,}. "
                    "If that row is whole, end it with a line break."
                )

    def require_entry(self, cells: Sequence[str]) -> None:
        """Raise Unusable for a row that can't be an entry, whatever the table's shape."""
        if len(cells) > self.width:
            raise self.too_wide(cells)
        if is_total(cells):
            raise Unusable("It is a row of totals.")

    def too_wide(self, cells: Sequence[str]) -> Unusable:
        fault = f"The row has {len(cells):,} cells, and the header only {self.width:,}."
        may_be_a_name = self.grid.delimiter == "," and len(cells) == self.width + 1
        return Unusable(f"{fault} A name with a comma needs quotes." if may_be_a_name else fault)

    def _tidied(self, cells: Sequence[str]) -> list[str]:
        """Clear a second table's cells, and put the usual word for the file's own result."""
        tidied = ["" if column in self._beside else cell for column, cell in enumerate(cells)]
        if not self._verdicts:
            return tidied
        for column in self.mapped.get("result", ()):
            if column < len(tidied):
                tidied[column] = self._verdicts.get(plain(tidied[column]), tidied[column])
        return tidied

    def _picks_named(self, text: str) -> list[int | None]:
        if fold(text) == NONE or fold(text) in map(fold, self.headers):
            return [*self._columns_named("picks", text)]
        return [next(iter(self._columns_named("picks", name)), None) for name in text.split(",")]

    def _columns_named(self, option: str, text: str) -> list[int]:
        headers = [fold(header) for header in self.headers]
        if fold(text) == NONE and NONE not in headers:
            return []
        columns = []
        names = [text] if fold(text) in headers else text.split(",")
        for name in names:
            key = fold(name)
            position = _POSITION.fullmatch(key)
            if key and headers.count(key) == 1:
                columns.append(headers.index(key))
            elif position and 1 <= int(position[1]) <= self.width:
                columns.append(int(position[1]) - 1)
            elif key in headers:
                raise self.unrecognised(
                    f"Several columns are called {quoted(name)}. "
                    "Name one by its header or its number."
                )
            else:
                raise self.unrecognised(
                    f"No column is called {quoted(name)}. Name one by its header or its number."
                )
        is_date_in_parts = option == "date" and len(columns) == 3
        if len(columns) > 1 and option in _SINGLE_COLUMN_OPTIONS and not is_date_in_parts:
            raise BadFile(f"The {option} option takes one column, not {quoted(text)}.")
        return columns

"""Tables with a row per match and a column per player."""

import re
from collections.abc import Sequence

from bot.formats import ranking
from bot.formats.advice import Ambiguous, Choice
from bot.formats.cells import flag, is_blank, is_number, plain, verdict, words
from bot.formats.collector import Collector, Party, Unusable
from bot.formats.columns import Shape
from bot.formats.dates import is_date
from bot.formats.options import NONE, ReadOptions
from bot.formats.results import Placing
from bot.formats.tables import own_columns
from bot.formats.tables.headings import LOSER, OPPONENT, WINNER, Kind, parse_heading
from bot.formats.tables.layouts.contest_rows import ContestRows
from bot.formats.tables.layouts.match_rows import Decided
from bot.formats.tables.lineups import Lineups
from bot.formats.tables.outcomes import result_column
from bot.formats.tables.sides import SideColumns
from bot.formats.tables.signs import AS_READ, TREND
from bot.formats.tables.table import Table
from bot.text import quoted

_ORDINAL = re.compile(r"[t=]?([1-9]\d?)(?:st|nd|rd|th)=?")
_SCORE = r"(?:score|points|pts|vp)"
_NAME_AND_SCORE = re.compile(
    rf"(.{{1,64}}?)(?:['’]s)?[ _.(-]*{_SCORE}\)?|{_SCORE}[ _.:-]+(.+)", re.IGNORECASE
)
_NOT_NAMES = words(
    "our their my his her own high highest low lowest top best bonus total average avg "
    "winning winner losing loser"
)
_ALSO_NAMES = re.compile(r"(?:victor|win|won|[pt])\.?(?: [^\W\d]\.?)?", re.IGNORECASE)


def could_be_name(header: str) -> bool:
    """Return whether a header that means something is somebody's name or initial as well."""
    return _ALSO_NAMES.fullmatch(header) is not None


def player_columns(table: Table) -> list[int]:
    """List the columns of a score sheet, or none if the table doesn't look like one."""
    if "players" in table.mapped:
        return table.mapped["players"]
    if _has_names_down_the_side(table):
        return []
    if suffixed := _scores_by_name(table):
        return suffixed
    named = []
    for column, heading in table.headings.items():
        is_also_a_name = could_be_name(table.headers[column]) and table.mostly(column, _is_entry)
        names_people = heading.kind in (Kind.PLAYER, Kind.TEAM)
        is_side = names_people and heading.side not in (None, WINNER, LOSER)
        if heading.kind is Kind.UNKNOWN or is_also_a_name or is_side:
            named.append(column)
    scored = [column for column in named if table.mostly(column, is_number)]
    if len(scored) < 2:
        scored = [column for column in named if table.mostly(column, _is_finish)]
    unplayed = [column for column in named if not table.values(column)]  # they may join later
    worded = [
        column
        for column in named
        if column not in scored + unplayed and not table.mostly(column, is_date)
    ]
    # Two columns of words are more likely the players, with their scores beside them.
    return sorted(scored + unplayed) if len(scored) > 1 and len(worded) < 2 else []


def _scores_by_name(table: Table) -> list[int]:
    """List columns such as Ada Score and Ben Score, unless the players have their own columns."""
    names = {}
    for column in table.headings:
        name = _scorer(table.headers[column])
        if name and table.mostly(column, is_number):
            names[column] = name
    naming = [
        heading for heading in table.headings.values() if heading.kind in (Kind.PLAYER, Kind.TEAM)
    ]
    has_sides = any(heading.side != WINNER for heading in naming)
    is_sided = all(table.heading(column).side for column in names)  # as Home and Away Score are
    have_own_columns = not set(names.values()).isdisjoint(table.headers)
    if len(names) < 2 or has_sides or is_sided or have_own_columns:
        return []
    plain_names = []
    for column in table.having(Kind.UNKNOWN):
        is_about_a_scorer = column in names or any(
            name in table.headers[column] for name in names.values()
        )
        if not is_about_a_scorer and not table.mostly(column, is_date):
            plain_names.append(column)
    return sorted(names) if len(plain_names) < 2 else []


def _name_in_score_header(header: str) -> str | None:
    found = _NAME_AND_SCORE.fullmatch(header)
    return found and (found[1] or found[2])


def _scorer(header: str) -> str | None:
    name = _name_in_score_header(header)
    if not name or plain(name) in _NOT_NAMES:
        return None
    heading = parse_heading(name)
    has_side = heading.side not in (None, WINNER, LOSER, OPPONENT)
    is_also_a_side = heading.kind is Kind.PLAYER and has_side
    is_name = could_be_name(name) and verdict(name) is None  # Win Points is asked about
    return name if heading.kind is Kind.UNKNOWN or is_also_a_side or is_name else None


def score_sheet(table: Table, players: Sequence[int]) -> "ScoreSheet | None":
    total = None if "players" in table.mapped else own_columns.total_among(table, players)
    entries = [
        [cell for cell in table.values(column) if not own_columns.is_absent(table, cell)]
        for column in players
    ]
    for test in (is_number, _is_finish):
        if all(2 * sum(map(test, cells)) > len(cells) for cells in entries if cells):
            others = [column for column in players if column != total]
            return ScoreSheet(table, others, is_scored=test is is_number, total=total)
    return None


def _is_finish(cell: str) -> bool:
    """Return whether a cell is like W, L or 2nd. Yes and no could as well say who came."""
    if _ORDINAL.fullmatch(plain(cell)):
        return True
    return verdict(cell) is not None and flag(cell) is None


def _is_entry(cell: str) -> bool:
    return is_number(cell) or _is_finish(cell)


def _has_names_down_the_side(table: Table) -> bool:
    """Return whether rows are people, as in standings and cross tables, and so not matches."""
    first = table.values(0)
    is_unexplained = not table.headers[0] or table.heading(0).kind is Kind.UNKNOWN
    is_labelled = table.mostly(0, lambda cell: any(map(str.isdigit, cell)))  # Week 3, or a date
    may_be_names = is_unexplained and not is_labelled and not table.mostly(0, _is_finish)
    are_all_different = 1 < len(set(first)) == len(first)
    if may_be_names and 0 in table.headings and are_all_different:
        return True
    names = table.having(Kind.PLAYER, Kind.TEAM)
    return not all(_is_entry(cell) for column in names for cell in table.values(column))


def _are_running_totals(rows: Sequence[Sequence[float]]) -> bool:
    """Return whether the numbers only ever grow, or all start from one rating."""
    if len(rows) < TREND or rows[0] == rows[-1]:
        return False
    grow = all(list(column) == sorted(column) for column in zip(*rows, strict=True))
    return grow or (len(set(rows[0])) == 1 and rows[0][0] >= 1000)


class ScoreSheet(ContestRows):
    def __init__(
        self, table: Table, players: Sequence[int], is_scored: bool, total: int | None = None
    ) -> None:
        scores = [
            *players,
            *(column for column in table.headings if table.mostly(column, is_number)),
        ]
        sides = [SideColumns(None, [column]) for column in players]
        super().__init__(table, sides, players, result_column(table, scores=scores))
        self.count = None  # here, Wins or Count sums the row up
        self.marks_disqualifications = False
        self.is_scored = is_scored  # or else it has W and L, or 1st and 2nd
        headers = {column: table.headers[column] for column in players}
        scorers = {}
        for column in players:
            name = _name_in_score_header(headers[column])
            if name:
                scorers[column] = name
        self._names = headers | scorers if len(scorers) > 1 else headers
        self._total = total
        self._shortened = own_columns.without_shared_words(self._names)
        self.shortens_names = table.options.names == "shortened"

    def read(self, collector: Collector) -> None:
        table = self.table
        if self._total is not None:
            everyone = ReadOptions(players=table.reference(*sorted([*self.scores, self._total])))
            title = table.title(self._total)
            sentence = f"{title} is the sum of the others, and no player."
            collector.note(sentence, Choice(f"{title} is a player", everyone))
        if self._shortened != self._names:
            names = self._names if self.shortens_names else self._shortened
            label = f"Call them {quoted(names[self.scores[0]], 30)} and so on"
            other = ReadOptions(names="whole" if self.shortens_names else "shortened")
            collector.alternatives.append(Choice(label, other))
        super().read(collector)

    def without_the_absent(self, cells: Sequence[str]) -> Sequence[str]:
        if self.table.options.absent in (None, NONE):
            return cells
        return ["" if own_columns.is_absent(self.table, cell) else cell for cell in cells]

    def shape(self) -> tuple[Shape, dict[str, tuple[int, ...]]]:
        result = (self.result.column,) if self.result else ()
        return "scores", {"players": tuple(self.scores), "result": result, "scores": ()}

    def check_scores(self, rows: Sequence[Sequence[float]]) -> None:
        table = self.table
        full = [row for row in rows if len(row) == len(self.scores)]
        if table.options.rows is None and _are_running_totals(full):
            raise Ambiguous(
                "The numbers look like running totals or ratings, which don't say who won each "
                "match. If they are, give each match its own scores.",
                [AS_READ],
            )
        if table.options.rows is None and "players" not in table.mapped:
            self._require_one_scale()
            self._ask_about_lookalikes()
        if table.options.best is None:
            ranking.require_scores(rows, table.title(*self.scores))
        # With no empty cell for those who were away, many zeros may stand for them.
        numbers = [number for row in rows for number in row]
        could_be_away = full == rows and all(sum(map(bool, row)) != 1 for row in rows)
        if could_be_away and 10 * numbers.count(0) > len(numbers):
            self.ask_about_zeros(numbers)
        super().check_scores(rows)

    def _ask_about_lookalikes(self) -> None:
        """Ask about unused scores.

        Beside Ada Score and Ben Score, Court Score may be a player's.
        """
        table = self.table
        if not any(_scorer(table.headers[column]) for column in self.scores):
            return
        alike = []
        for column in table.headings:
            if column not in self.used and table.mostly(column, is_number):
                name = _name_in_score_header(table.headers[column])
                if name and plain(name) not in _NOT_NAMES:
                    alike.append(column)
        if alike:
            everyone = ReadOptions(players=table.reference(*sorted([*self.scores, *alike])))
            raise Ambiguous(
                f"Is {table.title(*alike)} a player's, like {table.title(self.scores[0])}?",
                [Choice("Yes, it is a player", everyone), Choice("No", AS_READ.options)],
            )

    def _require_one_scale(self) -> None:
        """Ask about a column far above another, which may measure something else.

        Players' scores overlap.
        """
        table = self.table
        sizes = {
            column: [abs(self.numbers.read(cell) or 0) for cell in table.values(column)]
            for column in self.scores
            if len(table.values(column)) >= TREND
        }
        ceiling = 3 * max(min(map(max, sizes.values()), default=0), 2)
        high = [column for column in sizes if min(sizes[column]) > ceiling]
        if high:
            odd, usual = sorted(
                [high, [column for column in self.scores if column not in high]], key=len
            )
            others = Choice("Leave them out", ReadOptions(players=table.reference(*usual)))
            raise Ambiguous(
                f"The numbers in {table.title(*odd)} are on another scale than the rest. "
                "Are they players' scores?",
                [others, AS_READ] if len(usual) > 1 else [AS_READ],
            )

    def lineups(self, cells: Sequence[str], people: Lineups) -> list[Party]:
        cells = self.without_the_absent(cells)
        if self.table.options.zeros == "absent":
            cells = ["" if self.numbers.read(cell) == 0 else cell for cell in cells]
        names = self._shortened if self.shortens_names else self._names
        lineups = [
            () if is_blank(cells[column]) else people.one_seat(names[column])
            for column in self.scores
        ]
        for column, lineup in zip(self.scores, lineups, strict=True):
            if not lineup and not is_blank(cells[column]):
                raise Unusable(f"Column {column + 1} has a score but no player's name.")
        return lineups

    def decide(self, cells: Sequence[str], people: Lineups) -> Decided:
        cells = self.without_the_absent(cells)
        if self.is_scored:
            return super().decide(cells, people)
        lineups = filter(None, self.lineups(cells, people))
        said = [cells[column] for column in self.scores if not is_blank(cells[column])]
        matched = [_ORDINAL.fullmatch(plain(cell)) for cell in said]
        ordinals = [int(found[1]) for found in matched if found]
        shares = [share for share in map(verdict, said) if share is not None]
        if len(ordinals) == len(said):
            places = ranking.by_number(ordinals, "lowest")
        elif len(shares) < len(said):
            raise Unusable(f"{quoted(', '.join(said))} are neither all places nor all results.")
        else:
            places = ranking.by_results(shares, [], None)
        return tuple(map(Placing, places, lineups)), None, ()

    def describe(self) -> list[str]:
        sentences = [
            f"A score sheet with a column each for {self.table.title(*self.scores)}.",
            own_columns.describe_absence(self.table),
        ]
        if self.is_scored:
            sentences.append(self.describe_best())
            if self.result:
                sentences.append(f"{self.table.title(self.result.column)} says who came first.")
        return sentences

"""Columns that number the players of each match from 1, whatever they are called."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter

from bot.formats.advice import Ambiguous, Choice
from bot.formats.options import ReadOptions
from bot.formats.results import FileResult
from bot.formats.tables.finishes import Finishes, is_place
from bot.formats.tables.table import Table
from bot.formats.tables.witnesses import TOLERATED, Witness
from bot.text import quoted

_MOST_COLUMNS = 8  # No more columns than this are tried.
_MOSTLY = 0.9  # a share of the matches

_ByLine = Mapping[int, FileResult]


def settle_place_column(
    table: Table,
    finishes: Finishes,
    unused: Sequence[int],
    read_by: Callable[[Witness], list[FileResult]],
) -> ReadOptions:
    """Return the options with a column that numbers the players as the place, or ask about it.

    The number may as well be the seat, so it is used unasked only where it bears out what was read.
    """
    if table.options.best or table.mapped.keys() & {"place", "result", "scores"}:
        return table.options
    candidates = [column for column in unused if _looks_like_places(table, column)]
    if not candidates:
        return table.options

    decider = finishes.witnesses()[0]
    as_read = {result.line: result for result in read_by(decider)}
    rivals: dict[int, _ByLine] = {}
    for column in candidates[:_MOST_COLUMNS]:
        as_place = ReadOptions(place=table.reference(column))
        numbered = {result.line: result for result in read_by(Witness([column], as_place))}
        if not _counts_from_one(table, column, read_by) or as_read.keys().isdisjoint(numbered):
            continue
        if not _share_that_differs(as_read, numbered, _places):
            if decider.is_score and table.has_more_rows:
                return Choice("", as_place).added_to(table.options)
            continue
        has_other_winners = _share_that_differs(as_read, numbered, _winners) > TOLERATED
        if not (has_other_winners and finishes.says_who_won()):
            rivals[column] = numbered
    if rivals:
        raise _question(table, decider, as_read, rivals)
    return table.options


def _question(
    table: Table, decider: Witness, as_read: _ByLine, rivals: Mapping[int, _ByLine]
) -> Ambiguous:
    """Offer the column that is most like the reading first, and show a match by each."""
    columns = sorted(
        rivals, key=lambda column: _share_that_differs(as_read, rivals[column], _winners)
    )
    ways = [
        (table.title(column), ReadOptions(place=table.reference(column)), rivals[column])
        for column in columns
    ]
    ways.append((table.title(*decider.columns), decider.options, as_read))
    likeliest = rivals[columns[0]]
    line = min(
        line
        for line in as_read.keys() & likeliest.keys()
        if _places(as_read[line]) != _places(likeliest[line])
    )
    orders = [f"{_finishing_order(way[line])} by {title}" for title, _, way in ways if line in way]
    return Ambiguous(
        "A column numbers the players of each match from 1, as places or seats do. Which says how "
        f"they finished? The match on line {line:,} is {'; '.join(orders)}.",
        [Choice(f"Go by {title}", options) for title, options, _ in ways],
    )


def _finishing_order(result: FileResult) -> str:
    sides = sorted(result.sides, key=attrgetter("place"))[:4]
    return ", ".join(
        quoted(person.name, 20) for side in sides for person in side.entrants if person
    )


def _looks_like_places(table: Table, column: int) -> bool:
    values = table.values(column)
    return len(set(values)) > 1 and sum(map(is_place, values)) >= _MOSTLY * len(values)


def _counts_from_one(
    table: Table, column: int, read_by: Callable[[Witness], list[FileResult]]
) -> bool:
    if not table.mostly(column, lambda cell: table.numbers([]).read(cell) is not None):
        return True  # It has words such as 1st.
    as_scores = Witness([column], ReadOptions(scores=table.reference(column)), is_score=True)
    matches = [result.points for result in read_by(as_scores) if result.points]
    counted = sum(min(numbers) == 1 < max(numbers) <= len(numbers) for numbers in matches)
    return counted >= _MOSTLY * len(matches) > 0


def _share_that_differs(
    one: _ByLine, other: _ByLine, aspect: Callable[[FileResult], object]
) -> float:
    lines = one.keys() & other.keys()
    return sum(aspect(one[line]) != aspect(other[line]) for line in lines) / len(lines)


def _places(result: FileResult) -> object:
    return [side.place for side in result.sides]


def _winners(result: FileResult) -> object:
    return [side.place == 1 for side in result.sides]

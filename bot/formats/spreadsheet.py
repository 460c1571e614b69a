"""CSV whose text stays text in a spreadsheet, and comes back as it was written."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

GUARD = "'"
_EXACT_BELOW = 10**15  # spreadsheets keep 15 digits

_MONTH = r"""(?: jan(?:uary)? | feb(?:ruary)? | mar(?:ch)? | apr(?:il)? | may | june? | july?
    | aug(?:ust)? | sep(?:t|tember)? | oct(?:ober)? | nov(?:ember)? | dec(?:ember)? )"""
_NEEDS_GUARD = re.compile(
    rf"""
    '*+                                  # so that a guard can be told from an apostrophe
    (?: [\s=+\-@＝＋－＠]                # a formula
      | <@                               # a mention, to the reader
      | (?: true | false | \#n/a | \#[a-z/0]++[!?] ) \Z
      | (?=\D*+\d)                       # a number, date or time
        (?: [\d\s.,:/%()$€£¥+\-] | (?<=\d)e(?=[+\-\d]) | {_MONTH} | [ap]m\Z )++ \Z
    )""",
    re.VERBOSE | re.IGNORECASE,
)


def write_csv(header: Sequence[str], rows: Iterable[Sequence[str | int | float | None]]) -> str:
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(map(_guard, header))
    writer.writerows(map(_guard, row) for row in rows)
    return output.getvalue()


def is_guarded(cell: str) -> bool:
    """Return whether a cell is marked as text, to be taken literally."""
    return cell.startswith(GUARD) and _NEEDS_GUARD.match(cell) is not None


def unguard(cell: str) -> str:
    return cell[1:] if is_guarded(cell) else cell


def _guard(value: str | int | float | None) -> str | int | float | None:
    if isinstance(value, str):
        return GUARD + value if _NEEDS_GUARD.match(value) else value
    if isinstance(value, int) and abs(value) >= _EXACT_BELOW:
        return f"{GUARD}{value}"
    return value

"""What a cell says: nothing, a number, a score or a word for a result."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.formats.collector import Unusable
from bot.formats.spreadsheet import is_guarded, unguard
from bot.text import clean, fold, points_text, quoted

WIN, DRAW, LOSS = 1.0, 0.5, 0.0


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_VERDICTS = {
    **dict.fromkeys(words("w win wins won winner victory yes y true ✓ ✔ ✅"), WIN),
    **dict.fromkeys(words("d draw drawn drew tie tied remis unentschieden jigo = 1⁄2 1/2"), DRAW),
    **dict.fromkeys(words("l loss lose loses lost loser defeat no n false ✗ ❌"), LOSS),
}
_FLAGS = {
    **dict.fromkeys(words("yes y true t x 1 1.0 ✓ ✔ ✅ ja oui si sí"), True),
    **dict.fromkeys(words("no n false f 0 0.0 ✗ ❌ nein non"), False),
}
_BLANKS = words("- -- --- – — ? ?? ??? n/a #n/a null none tbd unknown") | {""}
_TOTALS = frozenset(
    spell(word) + colon
    for word in words("total totals subtotal sum average avg mean gesamt summe wins losses")
    | {"grand total", "games played", "total wins", "total points"}
    for spell in (str.lower, str.upper, str.title, str.capitalize)
    for colon in ("", ":")
)

_NUMBER = re.compile(r"[+-]?(?:\d{1,18}(?:[.,]\d{0,20})?|[.,]\d{1,20})(?:e[+-]?\d{1,2})?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([., '])\d{3}(?:\1\d{3}){0,4}(?:(?!\1)[.,]\d{1,20})?")
_GROUPED_OR_DECIMAL = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_MONEY = re.compile(r"([+(-]?)(?:[$€£¥] ?([+-]?[\d., ']+)|([\d., ']+?) ?[$€£¥])\)?")
_AND_A_HALF = re.compile(r" ?1⁄2")  # ½, once it is folded
_HALF = r"(1/2|\d{1,9}(?:[.,]5)?|\.5)"
_PAIR = re.compile(rf"{_HALF} ?[-–—:] ?{_HALF}(?: ?\(\d[-–—:\d,;/ ]*\))?(?:[,;/]? |[,;/]|\Z)")


def plain(cell: str) -> str:
    """Return a cell in the form that is compared with words and patterns."""
    return fold(unguard(cell)).replace("−", "-")


@lru_cache(maxsize=4096)
def is_blank(cell: str) -> bool:
    """Return whether a cell is empty, or a stand-in for empty.

    Na and Nan are names, but NA and NaN are not.
    """
    return not is_guarded(cell) and (fold(cell) in _BLANKS or cell.strip() in ("NA", "NaN", "nan"))


def _numeral(cell: str) -> str:
    """Rewrite a sum of money or a number with a half in plain digits. ($3) is a loss."""
    text = _AND_A_HALF.sub(".5", plain(cell))
    if money := _MONEY.fullmatch(text):
        return money[1].replace("(", "-") + (money[2] or money[3])
    return text


def is_number(cell: str) -> bool:
    text = _numeral(cell)
    return bool(_NUMBER.fullmatch(text) or _GROUPED.fullmatch(text))


def is_total(cells: Sequence[str]) -> bool:
    """Return whether a row has a label such as Total, and otherwise only numbers and blanks."""
    return not _TOTALS.isdisjoint(cells) and all(
        cell in _TOTALS or is_blank(cell) or is_number(cell) for cell in cells
    )


def verdict(cell: str) -> float | None:
    """Return WIN, DRAW or LOSS, if the cell is a word for one."""
    return _VERDICTS.get(plain(cell).rstrip(".!"))


def flag(cell: str) -> bool | None:
    """Return True for a cell that says yes, False for no, and None for anything else."""
    return _FLAGS.get(plain(cell).rstrip(".!"))


def score_pair(cell: str) -> tuple[float, float] | None:
    """Read both sides' scores from `21-15` or `½-½`, or their sets won from `6-4 3-6 7-5`."""
    text = _numeral(cell)
    position = 0
    pairs = []
    while found := _PAIR.match(text, position):
        pairs.append((_parse_score(found[1]), _parse_score(found[2])))
        position = found.end()
    if not pairs or position < len(text):
        return None
    if len(pairs) == 1:
        return pairs[0]
    return sum(one > other for one, other in pairs), sum(one < other for one, other in pairs)


def _parse_score(text: str) -> float:
    return 0.5 if text == "1/2" else float(text.replace(",", "."))


class Numbers:
    """A reader for the numbers of one table, whose other cells decide what `1,234` means."""

    def __init__(self, sample: Iterable[str], delimiter: str | None) -> None:
        marks: set[str] = set()
        for text in map(_numeral, set(sample)):
            if _NUMBER.fullmatch(text) and not _GROUPED.fullmatch(text):
                marks.update(mark for mark in ".," if mark in text)
        if len(marks) == 1:
            self._decimal_mark = marks.pop()
        elif delimiter == ";":
            self._decimal_mark = ","
        else:
            self._decimal_mark = "."
        self.read = lru_cache(maxsize=2**16)(self._read)
        self.as_text = lru_cache(maxsize=2**16)(self._as_text)
        self.notes: list[str] = []

    def require(self, cell: str) -> float:
        number = self.read(cell)
        if number is None:
            raise Unusable(
                "A score is missing." if is_blank(cell) else f"{quoted(cell)} isn't a number."
            )
        return number

    def _as_text(self, cell: str) -> str:
        """Return a score cell as text that is the same however the file was saved."""
        if is_guarded(cell):
            return clean(unguard(cell))
        is_bare = is_number(cell) and _numeral(cell) == plain(cell)
        return points_text(self.require(cell)) if is_bare else clean(cell)

    def _read(self, cell: str) -> float | None:
        text = _numeral(cell)
        if doubtful := _GROUPED_OR_DECIMAL.fullmatch(text):
            mark = doubtful[1]
            number = float(text.replace(mark, "." if mark == self._decimal_mark else ""))
            self.notes = self.notes or [f"{quoted(cell)} is read as the number {number:g}."]
            return number
        if grouped := _GROUPED.fullmatch(text):
            return float(text.replace(grouped[1], "").replace(",", "."))
        return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None

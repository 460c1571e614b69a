"""The columns that say what each player played, and whose each is."""

import re
from collections.abc import Sequence

from bot.formats.cells import is_blank, is_number, verdict, words
from bot.formats.collector import Party
from bot.formats.results import Person
from bot.formats.spreadsheet import unguard
from bot.formats.tables.headings import header_words

_PICKS = (  # of two for one player, the earlier is taken
    "as", "pick", "faction", "character", "char", "commander", "deck", "corp", "corporation",
    "role", "house", "hero", "civ", "civilization", "civilisation", "class", "spirit", "leader",
    "army", "colour", "color",
)  # fmt: skip
_FINISH = re.compile(r"[t=]?\d+(?:st|nd|rd|th)=?", re.IGNORECASE)
_NO_OWNER = words("player name score place my played playing used")
_BETWEEN_PICKS = re.compile(r"[&+/;,]")


def pick_columns(headers: Sequence[str], sample: Sequence[Sequence[str]]) -> list[int]:
    """List the columns that hold picks. Sam House, over scores or places, is a player."""
    said = list(map(header_words, headers))
    found = []
    for column, header in enumerate(said):
        is_short = header[:1] == ["c"] and header[1:] and ["player", *header[1:]] in said
        if is_short or any(map(_is_pick, header)):
            cells = [row[column] for row in sample if not is_blank(row[column])]
            if header == ["as"] or 2 * sum(map(_is_result, cells)) <= len(cells):
                found.append(column)
    return found


def owners(headers: Sequence[str], picks: Sequence[int], names: Sequence[int]) -> dict[int, int]:
    """Map each column of names to the column of its picks: `Winner` has `Winning deck`."""
    found: dict[int, int] = {}
    for pick in sorted(picks, key=lambda column: _rank(headers[column])):
        alike = [column for column in picks if headers[column] == headers[pick]]
        owner = _owner(headers[pick])
        own = [name for name in names if _owner(headers[name]) == owner]
        if len(alike) == len(names) and (alike[1:] or not owner):  # Winner, Deck, Loser, Deck
            own = [sorted(names)[alike.index(pick)]]
        if len(own) == 1:
            found.setdefault(own[0], pick)
    return found


def of_lineup(lineup: Party, cell: str) -> list[tuple[Person | None, str]]:
    """Pair each player with their pick in a cell. Teammates need one pick each."""
    picks = _BETWEEN_PICKS.split(unguard(cell)) if lineup[1:] else [unguard(cell)]
    is_usable = len(picks) == len(lineup) and not is_blank(cell)
    return list(zip(lineup, picks, strict=True)) if is_usable else []


def _is_pick(word: str) -> bool:
    return word in _PICKS or word.removesuffix("s") in _PICKS


def _rank(header: str) -> int:
    said = {form for word in header_words(header) for form in (word, word.removesuffix("s"))}
    return next((rank for rank, word in enumerate(_PICKS) if word in said), 0)


def _is_result(cell: str) -> bool:
    return is_number(cell) or verdict(cell) is not None or bool(_FINISH.fullmatch(cell.strip()))


def _owner(header: str) -> list[str]:
    """Return the words of a header that say whose column it is."""
    said = header_words(header)
    is_short = said[:1] == ["c"] and len(said) == 2
    if is_short:
        said = said[1:]
    return [word for word in said if not (_is_pick(word) or word in _NO_OWNER)]

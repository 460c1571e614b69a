"""The columns that say what each player played, and whose each is."""

import re
from collections.abc import Sequence

from bot.formats.cells import is_blank, is_number, words
from bot.formats.collector import Lineup
from bot.formats.results import Entrant
from bot.formats.spreadsheet import unguard
from bot.formats.tables.headings import header_words

_PICKS = words(
    "as pick faction character char deck role corp corporation house commander hero civ "
    "civilization civilisation class spirit leader army colour color"
)
_NO_OWNER = words("player name score place my played playing used")
_BETWEEN_PICKS = re.compile(r"[&+/;,]")


def pick_columns(headers: Sequence[str], sample: Sequence[Sequence[str]]) -> list[int]:
    """Sam House, over numbers, is a player."""
    said = list(map(header_words, headers))
    found = []
    for column, header in enumerate(said):
        is_short = header[:1] == ["c"] and header[1:] and ["player", *header[1:]] in said
        cells = [row[column] for row in sample if not is_blank(row[column])]
        is_worded = not cells or not all(map(is_number, cells)) or header == ["as"]
        if (is_short or any(map(_is_pick, header))) and is_worded:
            found.append(column)
    return found


def owners(headers: Sequence[str], picks: Sequence[int], names: Sequence[int]) -> dict[int, int]:
    """For a column of names, that of their picks: `Winner` has `Winning deck`."""
    keys = {column: _owner(headers[column]) for column in (*picks, *names)}
    found: dict[int, int] = {}
    for pick in picks:
        own = [
            name for name in names if keys[name] == keys[pick] or len(names) == 1 > len(keys[pick])
        ]
        if len(own) != 1 and [headers[it] for it in picks].count(headers[pick]) > 1:
            own = sorted(name for name in names if name < pick)[-1:]  # Winner, Deck, Loser, Deck
        if len(own) == 1:
            found.setdefault(own[0], pick)
    return found


def of_lineup(lineup: Lineup, cell: str) -> list[tuple[Entrant | None, str]]:
    """A cell of teammates takes as many picks."""
    picks = _BETWEEN_PICKS.split(unguard(cell)) if lineup[1:] else [unguard(cell)]
    is_usable = len(picks) == len(lineup) and not is_blank(cell)
    return list(zip(lineup, picks, strict=True)) if is_usable else []


def _is_pick(word: str) -> bool:
    return word in _PICKS or word.removesuffix("s") in _PICKS


def _owner(header: str) -> list[str]:
    said = header_words(header)
    is_short = said[:1] == ["c"] and len(said) == 2
    return [word for word in said[is_short:] if not (_is_pick(word) or word in _NO_OWNER)]

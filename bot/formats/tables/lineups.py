"""The people in a cell."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache, cached_property

from bot.formats.advice import Ambiguous, Choice
from bot.formats.cells import is_blank, is_number
from bot.formats.collector import Collector, Party, Unusable, mentioned_id
from bot.formats.options import ReadOptions
from bot.formats.results import Person
from bot.formats.spreadsheet import is_guarded, unguard
from bot.formats.tables.partners import LOOSE_JOINER
from bot.formats.tables.table import Table
from bot.ids import DiscordId
from bot.text import fold, quoted

_COMMA = ","
_PLUS = r"\+"
_AMPERSAND = r"(?<!\b\w)&(?!\w\b)|(?<= )&|&(?= )"  # not within R&D or AT&T
_JOINERS = (_AMPERSAND, r"[/;]", r" and ", _COMMA)
ANY_JOINER = re.compile(r"[&+/;,]| and ", re.IGNORECASE)
_TEAMMATES = Choice("They are teammates", ReadOptions(joined="teammates"))
_ONE_NAME = Choice("Each is one name", ReadOptions(joined="one-name"))
_PLURAL_HEADER = re.compile(r"team|side|pair|winners|losers|players|participants", re.IGNORECASE)


def person_in(collector: Collector, name_cell: str, id_cell: str = "") -> Person | None:
    """Return the person whom a name or a mention stands for, with the id in any Discord column."""
    discord_id = _discord_id(id_cell)
    mentioned = mentioned_id(name_cell)
    if mentioned is not None:
        return collector.person("", mentioned)
    is_nameless = discord_id is not None and name_cell == id_cell
    return collector.person("" if is_nameless else unguard(name_cell), discord_id)


def _discord_id(cell: str) -> DiscordId | None:
    text = unguard(cell).strip()
    if text.isascii() and text.isdecimal() and len(text) < 30:
        return DiscordId(int(text))
    if text and is_number(text):
        raise Unusable(f"The Discord id {quoted(text)} has lost digits. Store ids as text.")
    return mentioned_id(text)


class Lineups:
    """A reader for cells that may list teammates, such as `Ada & Ben`.

    `Salt & Vinegar`, `Trinidad and Tobago` and `Moss, Ada` are one name each, and only the rest of
    the table can tell: teammates turn up apart or with other partners, or most sides are pairs.
    """

    def __init__(self, table: Table, collector: Collector, shared: Collection[int]) -> None:
        self._table = table
        self._collector = collector
        self._shared = shared  # the columns that hold a whole side
        self.whole_side = cache(self._whole_side)
        self.one_seat = cache(self._one_seat)

    def _one_seat(self, cell: str, id_cell: str = "") -> Party:
        if is_blank(cell) or fold(cell) == "bye":
            return () if is_blank(id_cell) else (person_in(self._collector, "", id_cell),)
        return (person_in(self._collector, cell, id_cell),)

    def _whole_side(self, cell: str) -> Party:
        if is_blank(cell) or is_guarded(cell) or not ANY_JOINER.search(cell):
            return self.one_seat(cell)
        if LOOSE_JOINER.search(cell) and self._table.options.joined != "one-name":
            raise Unusable(f"{quoted(cell)} lacks a partner. Put teammates in one cell.")
        names = _split(self._joiner, cell) if self._joiner else [cell]
        if len(names) > 1:
            self._collector.note(f"A cell such as {quoted(cell)} is several players.", _ONE_NAME)
        else:
            self._collector.note(f"A cell such as {quoted(cell)} is one name.", _TEAMMATES)
        return tuple(entrant for name in names for entrant in self.one_seat(name))

    @cached_property
    def _joiner(self) -> re.Pattern[str] | None:
        joined = self._table.options.joined
        if joined == "one-name":
            return None
        cells = {
            fold(cell): cell for cell in self._table.distinct(*self._shared) if not is_blank(cell)
        }
        used = [joiner for joiner in _JOINERS if self._joins_teammates(joiner, cells)]
        if joined == "teammates":  # a comma only for want of another, as in Moss, Ada / Ben
            found = [
                joiner for joiner in (_PLUS, *_JOINERS[:-1]) if re.search(joiner, "\n".join(cells))
            ]
            used += found or [_COMMA]
        elif _AMPERSAND not in used:
            self._ask_about_pairs(cells)
        return re.compile("|".join([_PLUS, *used]), re.IGNORECASE)

    def _ask_about_pairs(self, cells: Mapping[str, str]) -> None:
        """Ask whether `&` joins teammates, unless the sides seem to be clubs.

        Only among clubs, which play at home or have long names, is `&` likely part of a name.
        """
        pairs = [cell for cell in cells if _split(re.compile(_AMPERSAND), cell)[1:]]
        has_homes = any(self._table.heading(column).side == "home" for column in self._shared)
        has_long_names = {" " in cell for cell in cells if not ANY_JOINER.search(cell)} == {True}
        is_short = all(len(cell.split()) <= 3 for cell in pairs)
        are_clubs = has_homes or (has_long_names and is_short)
        if pairs and not are_clubs:
            question = f"Is a cell such as {quoted(cells[pairs[0]])} teammates, or one name?"
            raise Ambiguous(question, [_TEAMMATES, _ONE_NAME])

    def _joins_teammates(self, joiner: str, cells: Collection[str]) -> bool:
        pattern = re.compile(joiner)
        joined = [cell for cell in cells if len(_split(pattern, cell)) > 1]
        if not joined:
            return False
        lineups = {frozenset(_split(ANY_JOINER, cell)) for cell in cells}
        appearances = Counter(name for lineup in lineups for name in lineup)
        names = {name for cell in joined for name in _split(ANY_JOINER, cell)}
        recurring = sum(appearances[name] > 1 for name in names) / len(names)
        is_usual = 2 * len(joined) >= len(cells)
        if joiner != _COMMA:
            return is_usual or recurring >= 0.5
        headers = (self._table.headers[column] for column in self._shared)
        return recurring > 0.75 or (is_usual and any(map(_PLURAL_HEADER.search, headers)))


def _split(joiner: re.Pattern[str], cell: str) -> list[str]:
    names = [name for name in map(str.strip, joiner.split(cell)) if name]
    return names if len(names) > 1 else [cell]

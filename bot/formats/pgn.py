"""Chess games in Portable Game Notation. Only the tags and the closing result are read."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cache

from bot.errors import BadFile
from bot.formats.collector import Collector, Unusable
from bot.formats.dates import lone_date
from bot.formats.results import Placing
from bot.text import clean, quoted

_PLACES = {"1-0": (1, 2), "0-1": (2, 1), "1/2-1/2": (1, 1), "½-½": (1, 1)}
_ENDINGS = (*_PLACES, "*")

_OPENING = re.compile(r'^[ \t]*\[[ \t]*(?:Event|Site|Date|White|Black)[ \t]+"', re.M | re.I)
# A value runs to the quote before the bracket: writers often leave inner quotes unescaped.
_TAG = re.compile(r'\[\s*+(\w++)\s*+"((?:[^"\\]|\\.|"(?!\s*+\]))*+)"\s*+\]\s*+')
_WHOLE_DATE = re.compile(r"0*[1-9]\d*(?:[./-]0*[1-9]\d*){2}")  # No part of it is ?? or zero.
_ESCAPE = re.compile(r'\\(["\\])')
_COMMENT = re.compile(r"\{[^}]*+(\})?|;.*")


@dataclass
class _Game:
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    last_moves: str = ""

    @property
    def ending(self) -> str | None:
        return next(filter(self.last_moves.endswith, _ENDINGS), None)


def is_pgn(head: str) -> bool:
    return _OPENING.search(head) is not None


def read_pgn(lines: Iterable[str], collector: Collector) -> None:
    collector.layout.append("A PGN file: White played Black, and the Result tag decides.")
    person = cache(collector.person)
    for game in _games(lines):
        try:
            places = _places(game)
            names = [game.tags.get(colour, "") for colour in ("white", "black")]
            if any(name.strip("?- ") == "" for name in names):
                raise Unusable("A player is unknown.")
            sides = tuple(map(Placing, places, [(person(name),) for name in names]))
            colours = list(zip(map(person, names), ("White", "Black"), strict=True))
            collector.add(game.line, sides, _played(game.tags), None, None, picks=colours)
        except Unusable as fault:
            collector.skip(game.line, str(fault))


def _games(lines: Iterable[str]) -> Iterator[_Game]:
    game = None
    in_comment = any_moves = False
    for number, line in enumerate(map(str.strip, lines), 1):
        if in_comment:
            line = "{" + line
        position = 0
        while tag := _TAG.match(line, position):
            name = tag[1].lower()
            position = tag.end()
            if game is None or game.last_moves or name in game.tags:
                if game:
                    yield game
                game = _Game(number)
            game.tags[name] = _ESCAPE.sub(r"\1", tag[2]) if "\\" in tag[2] else tag[2]
        moves = line[position:]
        if game is None or not moves or moves.startswith(("%", "[", "```")):
            continue
        in_comment = any(
            comment[0][0] == "{" and not comment[1] for comment in _COMMENT.finditer(moves)
        )
        game.last_moves = _COMMENT.sub("", moves).strip() or game.last_moves
        any_moves = True
    if game is None:
        return
    result = game.tags.get("result")
    if any_moves:
        reaches_end = bool(game.ending or (result and game.last_moves.endswith(result)))
    else:
        reaches_end = result is not None
    if in_comment or not reaches_end:
        raise BadFile(f"The file is cut off: the game on line {game.line:,} doesn't reach its end.")
    yield game


def _places(game: _Game) -> tuple[int, int]:
    result = clean(game.tags.get("result", "")).replace(" ", "") or game.ending or "*"
    if result == "*":
        raise Unusable("The game is unfinished.")
    if result not in _PLACES:
        raise Unusable(f"{quoted(result)} isn't a result.")
    places_by_moves = _PLACES.get(game.ending or result, _PLACES[result])
    if places_by_moves != _PLACES[result]:
        raise Unusable(f"The Result tag says {result} but the moves end in {game.ending}.")
    return _PLACES[result]


def _played(tags: dict[str, str]) -> date | None:
    """Return when a game was played, or None if ?? or zeros mark part of its date as unknown."""
    if "utctime" in tags:
        exact = lone_date(f"{tags.get('utcdate')} {tags['utctime']} UTC")
        if exact:
            return exact
    text = tags.get("date") or tags.get("utcdate", "")
    played = lone_date(text)
    if played is None and _WHOLE_DATE.fullmatch(text):
        raise Unusable(f"{quoted(text)} isn't a date with a day, month and year.")
    return played

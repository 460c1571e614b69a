"""Reading sides with their scores, such as `Ada 71, Cy -4.5, me + Dot 88`."""

import re
from collections.abc import Sequence

from msgspec import Struct

from bot.errors import Refusal
from bot.rating.model import MAX_PLAYERS, MAX_POINTS
from bot.services.people import syntax
from bot.services.people.syntax import IsKnown, Name, Picked, unreadable
from bot.text import clean, fold

_PIECE = re.compile(
    r"""(?P<person><[@\#][^<>]*>|["“„«][^"“”«»]*["”»])
      | (?P<number>\d++(?::\d++)++(?:[.,]\d++)?+
          | (?:[-−–]|(?<=[\s:=(])\+)?(?:\d++(?:[.,]\d++)*+|\.\d++))(?![^\s>=+&,;)])
      | (?P<mark>[>=+&,;:()])
      | (?P<word>[^\s>=+&,;:()<"“”„«»]++|\S)""",
    re.VERBOSE,
)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")
_TIME = re.compile(r"\d{1,6}(?::[0-5]\d){1,2}(?:[.,]\d{1,6})?")
_BEFORE_COLON = re.compile(r"(?<![^>=+&,;])([^>=+&,;:]*+):(?=\d)")
_PICK_AFTER_SCORE = re.compile(
    r'(?<![^>=+&,;"])([^>=+&,;"]*?):?( \(?-?\d[\d.:]*\)?)( as "[^"]*")(?! ?[-:(]? ?[-\d])'
)
_DASHES = {"-", "−", "–", "—"}
_BEFORE_SCORE = {":", "=", "(", *_DASHES}
_AFTER_SCORE = {",", ";", ">", "=", ")", "and", "vs", "vs.", "pts", "points"}
_EXAMPLE = "`Ada 71, me + Dot 88`"

_Pieces = Sequence[re.Match[str]]


class Score(Struct, frozen=True):
    points: float
    is_behind: bool = False  # A `>` put it after the side before, which breaks a tie.
    is_time: bool = False  # Then `points` is in seconds.


Scored = tuple[list[Picked], Score]


def read(text: str, is_known: IsKnown) -> list[Scored]:
    """Read two or more sides with their scores, in the order in which they were typed."""

    def part_name_from_score(found: re.Match[str]) -> str:
        # `Player 1:59` has no time in it, if there is a Player 1.
        return f"{found[0]} " if is_known(found[1].strip()) else found[0]

    def put_pick_before_score(found: re.Match[str]) -> str:
        name, score, pick = found.groups()
        return found[0] if is_known((name + score).strip()) else name + pick + score

    text = _BEFORE_COLON.sub(part_name_from_score, clean(text))
    text = _PICK_AFTER_SCORE.sub(put_pick_before_score, text)
    pieces = list(_PIECE.finditer(text))
    found: list[tuple[_Pieces, re.Match[str], bool]] = []
    start, is_behind = 0, False
    for index, piece in enumerate(pieces):
        if found and index == start and fold(piece[0]) in _AFTER_SCORE:
            start, is_behind = index + 1, is_behind or piece[0] == ">"
        elif piece["number"] and _is_score(text, pieces, start, index, is_known):
            found.append((pieces[start:index], piece, is_behind))
            start, is_behind = index + 1, False
        elif piece[0] in (",", ";", ">"):
            why = f"This side has no score. Give each its own, as in {_EXAMPLE}."
            raise _no_score(text, pieces[start:index], piece.start(), why)
        if len(found) > MAX_PLAYERS or index > 20 * MAX_PLAYERS:
            raise Refusal(f"A match has at most {MAX_PLAYERS} players.")
    if start < len(pieces):
        raise _no_score(
            text, pieces[start:], len(text), f"Each side needs a score, as in {_EXAMPLE}."
        )
    if len(found) < 2:
        why = f"A match needs two sides, as in {_EXAMPLE}. For a solo play, use `/report coop`."
        raise unreadable(text, len(text), why)

    _require_plain_signs(text, [side[-1] for side, _, _ in found])
    has_decimals = all("." in number[0] for _, number, _ in found)
    teams = _teams(text, [side for side, _, _ in found], is_known)
    return [
        (team, Score(_number(text, number, has_decimals), behind, ":" in number[0]))
        for team, (_, number, behind) in zip(teams, found, strict=True)
    ]


def read_if_scored(text: str, is_known: IsKnown) -> list[Scored]:
    """Read a lineup with scores, or return nothing for any other, such as `Player 1, Player 2`."""
    try:
        sides = read(text, is_known)
    except Refusal:
        return []
    tokens = [token for team, _ in sides for token, _ in team]
    return sides if len(set(tokens)) == len(tokens) else []


def lone(text: str) -> Score | None:
    """Read a score that is only one number or time."""
    piece = _PIECE.fullmatch(text)
    if piece is None or not piece["number"]:
        return None
    return Score(_number(text, piece, False), is_time=":" in text)


def _is_score(text: str, pieces: _Pieces, start: int, index: int, is_known: IsKnown) -> bool:
    """Return whether the number at `index` ends the side begun at `start`, and is in no name."""

    def is_player(first: int, last: int) -> bool:
        name = text[pieces[first].start() : pieces[last].end()].removeprefix("@")
        return syntax.is_me(name) or is_known(name)

    reach = syntax.MAX_WORDS_IN_NAME
    firsts = range(max(start, index - reach + 1), index + 1)
    lasts = range(index, min(len(pieces), index + reach))
    if any(is_player(first, last) for first in firsts for last in lasts if first < index):
        return False
    if index == start or pieces[index - 1][0] in ("+", "&"):
        if any(is_player(index, last) for last in lasts):
            return False
        raise unreadable(text, pieces[index].start(), f"Put the player first, as in {_EXAMPLE}.")

    after = pieces[index + 1] if index + 1 < len(pieces) else None
    if after is None or not (after["number"] or after[0] in ("+", "&")):
        return True
    is_whole = any(is_player(first, index - 1) for first in firsts[:-1])
    if is_whole or not pieces[index - 1]["word"]:
        why = (
            "A side has one score, after all its players. If the number is part of a name, put "
            "the name in quotes."
        )
        raise unreadable(text, pieces[index].start(), why)
    return False  # The number is part of a new name, such as Player 3.


def _no_score(text: str, side: _Pieces, offset: int, why: str) -> Refusal:
    if side and side[-1]["number"]:
        why = (
            "That is a player's whole name, so the score is missing. If the number is the score, "
            "put the name before it in quotes."
        )
    return unreadable(text, offset, why)


def _require_plain_signs(text: str, before_scores: _Pieces) -> None:
    """Refuse a dash that could be a minus.

    `Ada - 3, Cy - 5` has dashes, but `Ada - 3, Cy 5` may have a minus.
    """
    dashes = [piece for piece in before_scores if piece[0] in _DASHES]
    if 0 < len(dashes) < len(before_scores):
        why = "Is that a minus? Put it right before its number, as in `-3`, or leave it out."
        raise unreadable(text, dashes[0].start(), why)


def _teams(text: str, sides: Sequence[_Pieces], is_known: IsKnown) -> list[list[Picked]]:
    teams, loose = [], []
    for side in sides:
        named = side[:-1] if len(side) > 1 and side[-1][0] in _BEFORE_SCORE else side
        team = syntax.read_team(text[named[0].start() : named[-1].end()], is_known)
        if len(team) > 1 and not any(fold(piece[0]) in ("+", "&", "and") for piece in named):
            last = team[-1][0]
            # An unknown name after one player is asked about, since it may be their pick.
            if team[2:] or not isinstance(last, Name) or not last.is_loose:
                loose.append(named[0])
        teams.append(team)
    if loose and len(set(map(len, teams))) > 1:
        why = "Put `+` between teammates, or give each a score."
        raise unreadable(text, loose[0].start(), why)
    return teams


def _number(text: str, piece: re.Match[str], has_decimals: bool) -> float:
    """Read a score. A comma may be its decimal mark, and a point is if every score has one."""
    if ":" in piece[0]:
        if not _TIME.fullmatch(piece[0]):
            raise unreadable(text, piece.start(), "That isn't a score, or a time such as `1:59.5`.")
        parts = reversed(piece[0].replace(",", ".").split(":"))
        return round(sum(float(part) * 60**power for power, part in enumerate(parts)), 6)
    typed = re.sub("[−–]", "-", piece[0])
    digits, marks = re.subn("[.,]", "", typed)
    if grouped := _THOUSANDS.fullmatch(typed):
        if marks > 1:
            typed = digits
        elif not (has_decimals and grouped[1] == "."):
            raise unreadable(text, piece.start(), _thousands_or_decimal(typed))
    elif marks > 1:
        raise unreadable(text, piece.start(), "That isn't a number.")
    number = float(typed.replace(",", "."))
    if abs(number) > MAX_POINTS:
        raise unreadable(text, piece.start(), f"A score is at most {MAX_POINTS:,.0f}.")
    return number + 0.0  # Adding zero drops the sign of -0.


def _thousands_or_decimal(typed: str) -> str:
    """Say how to write a number such as `12,500` so that it has only one reading."""
    whole, fraction = re.split("[.,]", typed)
    decimal = f"{whole}.{fraction}".rstrip("0").removesuffix(".")
    if _THOUSANDS.fullmatch(decimal):
        decimal += "0"
    return f"Write `{whole}{fraction}` if that is thousands, or `{decimal}` if it is a decimal."

"""Reading a typed lineup such as `@a + Ben > "Moss, Ada" = me`."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import Struct

from bot.errors import Refusal
from bot.ids import DiscordId
from bot.rating.model import MAX_PLAYERS
from bot.services.people.roster import MENTION
from bot.text import clean, fold, quoted
from bot.values import replace


class Name(Struct, frozen=True, tag="name"):
    text: str
    is_quoted: bool = False
    # It is unknown, and only a space parts it from a player, whose pick it may be.
    is_loose: bool = False


class Mention(NamedTuple):
    discord_id: DiscordId


Token = Mention | Name | Literal["me"]
Picked = tuple[Token, str | None]  # This is someone, and what they played as.
Placed = tuple[int, list[Picked]]
IsKnown = Callable[[str], bool]
# It is given the number of sides if they are teams, and if not.
AreTeams = Callable[[int, int], bool]
AreTied = Callable[[int, list[Token]], bool]  # It is given a place, and those who are listed in it.

_PIECE = re.compile(
    rf"""(?P<mention>{MENTION.pattern})
       | (?P<other><[@\#][^<>]*>|@everyone|@here)
       | (?<=\ )as\ "(?P<pick>[^"]*)"
       | ["“„«](?P<quoted>[^"“”«»]*)["”“»]
       | (?P<mark>[>=+&,;<])
       | (?P<word>[^\s>=+&,;<"“”„«»]+)
       | (?P<stray>\S)""",
    re.VERBOSE,
)
_SLASH_BY_MENTION = re.compile(r"(?:(?<=\d>)|(?<=\d> ))[/|\\]|[/|\\](?= ?<@)")
_ANY_MENTION = re.compile(r"<@!?[0-9]+>?")
_MARKS = {"&": "+", ";": ","}
JOINING_WORDS = {"and": "and", "me": "me", "vs": "vs", "vs.": "vs", "v": "vs", "versus": "vs"}
MAX_WORDS_IN_NAME = 8
_QUOTED_AROUND = 70  # A refusal quotes this many characters on each side of the fault.
_THE_REST = re.compile(r"every(?:one|body)(?: else)?|(?:all )?the (?:rest|others)|all others")
_RESULT = re.compile(r"\d+[-–:]\d+")


class _Pick(NamedTuple):
    text: str


_Item = Mention | Name | _Pick | str


class _Seat(NamedTuple):
    join: str  # What stands before the seat: `>`, `=`, `+`, a comma, `vs` or nothing.
    token: Token
    offset: int  # Where the join starts in the text, or else the player.
    pick: str | None = None


def is_me(word: str) -> bool:
    """Return whether a word without quotes means whoever typed it."""
    return fold(word) in ("me", "i")


def read_team(text: str, is_known: IsKnown) -> list[Picked]:
    """Read the players of one side, however they are separated."""
    seats = _listed(clean(text), is_known)
    require_fits_match(len(seats))
    return [(seat.token, seat.pick) for seat in seats]


def read_entrants(text: str, is_known: IsKnown, are_teams: AreTeams) -> list[list[Token]]:
    """Read any number of players and teams, as in `me + @Ben, Cy + Dot`."""
    entrants: list[list[Token]] = []
    for seat in _grouped(_listed(clean(text), is_known), are_teams):
        if seat.join != "+":
            entrants.append([])
        entrants[-1].append(seat.token)
    return entrants


def read_order(
    text: str, is_known: IsKnown, are_teams: AreTeams, are_tied: AreTied
) -> list[Placed]:
    """Read the sides of a result, and their places."""
    text = clean(text)
    seats = _seats_of_match(text, is_known)
    _require_countable(text, seats, is_known)
    seats = _grouped(seats, are_teams)
    for seat in seats[1:]:
        if seat.join == "vs":
            why = "`vs` doesn't say who won. Use `>` for beat, `=` for tied."
            raise unreadable(text, seat.offset, why)
    sides = _in_sides(seats)
    if len(sides) < 2:
        raise unreadable(text, len(text), "A match needs two sides, as in `me + @Ben > Cy + Dot`.")

    is_uneven = len({len(side) for side in sides}) > 1
    has_ties = any(seat.join == "=" for seat in seats)
    settled = []
    for place, side in enumerate(sides, start=1):
        listed = [seat for seat in side[1:] if seat.join != "+"]  # These follow a comma or a space.
        if listed and (has_ties or (is_uneven and _has_loose_stranger(side, is_known))):
            # `a, b = c, d` could be a draw between teams, or an order with a tie.
            why = "Put `+` for a teammate, `=` for a tie, or `>` for ahead of."
            raise unreadable(text, listed[0].offset, why)
        if listed and is_uneven and are_tied(place, [seat.token for seat in side]):
            tied = [seat._replace(join="=") if seat in listed else seat for seat in side]
            settled += _split_before(tied, {"="})
        else:
            settled.append(side)
    return _placed(settled)


def read_sides(text: str, is_known: IsKnown) -> list[Placed]:
    """Read the sides of a game that needs no result. `vs` may part them, and one will do."""
    text = clean(text)
    seats = _seats_of_match(text, is_known)
    return _placed(_in_sides(_grouped(seats, lambda teams, alone: True)))


def people_in(text: str, is_known: IsKnown) -> list[Token]:
    """Pick out the mentions and the known names of any text, even one that is no lineup."""
    people: list[Token] = []
    words: list[str] = []
    for piece in _PIECE.finditer(clean(text).replace("/", " ") + ","):
        if piece["word"]:
            words.append(piece["word"].strip("@().:"))
            continue
        people += [token for token in split_words(words, is_known) if token]
        words = []
        if piece["mention"]:
            people.append(Mention(DiscordId(int(piece["mention"].strip("<@!>")))))
        elif piece["quoted"] and is_known(piece["quoted"]):
            people.append(Name(piece["quoted"], is_quoted=True))
    return people


def split_words(words: list[str], is_known: IsKnown) -> list[Token | None]:
    """Return the people whom some words name, with None for each word that is in no name."""
    found: list[Token | None] = []
    start = 0
    while start < len(words):
        token: Token | None = None
        for end in range(min(len(words), start + MAX_WORDS_IN_NAME), start, -1):
            name = " ".join(words[start:end])
            if is_me(name) or is_known(name):
                token = "me" if is_me(name) else Name(name)
                break
        found.append(token)
        start = end
    return found


def read_names(text: str, is_known: IsKnown) -> list[str]:
    """Read only the names, whatever stands between them."""
    return [item.text for _, item in _items(clean(text), is_known) if isinstance(item, Name)]


def is_spaced_list(text: str) -> bool:
    """Return whether spaces alone seem to part the players, as in `Ben Cy` or `me Ben > Cy Dot`."""
    pieces = list(_PIECE.finditer(clean(text)))
    if not any(piece["mark"] for piece in pieces):
        return True
    for pair in pairwise(pieces):
        has_mark = any(piece["mark"] for piece in pair)
        if not has_mark and any(piece["mention"] or is_me(piece[0]) for piece in pair):
            return True
    return False


def require_fits_match(players: int) -> None:
    if players > MAX_PLAYERS:
        raise Refusal(f"A match has at most {MAX_PLAYERS} players.")


def _listed(text: str, is_known: IsKnown) -> list[_Seat]:
    seats = _seats(text, is_known)
    for seat in seats:
        if seat.join in (">", "=", "vs"):
            raise unreadable(
                text, seat.offset, f"This is one list of players, so no `{seat.join}`."
            )
    return seats


def _seats_of_match(text: str, is_known: IsKnown) -> list[_Seat]:
    seats = _seats(text, is_known)
    require_fits_match(len(seats))
    return seats


def _require_countable(text: str, seats: list[_Seat], is_known: IsKnown) -> None:
    """Refuse several unknown words between spaces, which could be any number of players."""
    joins = {seat.join for seat in seats[1:]}
    if "" not in joins or joins & {">", "=", "vs"}:
        return
    for seat in seats:
        has_words = isinstance(seat.token, Name) and " " in seat.token.text
        if has_words and _is_stranger(seat, is_known):
            why = (
                "I can't tell which of those words are players. Write it like `me > @Ben + Cy`, "
                "with quotes around a new name."
            )
            raise unreadable(text, seat.offset, why)


def _grouped(seats: list[_Seat], are_teams: AreTeams) -> list[_Seat]:
    """Ask whether the spaces in `a b, c d` join teammates, and if so make them `+`."""
    joins = Counter(seat.join for seat in seats[1:])
    is_mixed = joins[""] and joins[","] and not joins.keys() & {">", "=", "vs"}
    if is_mixed and are_teams(joins[","] + 1, joins[","] + joins[""] + 1):
        return [seats[0], *(seat._replace(join=seat.join or "+") for seat in seats[1:])]
    return seats


def _in_sides(seats: list[_Seat]) -> list[list[_Seat]]:
    """Part the seats at `>`, `=` and `vs`. A lineup with none of those is a plain list of sides."""
    marks = {seat.join for seat in seats[1:]} & {">", "=", "vs"}
    return _split_before(seats, marks or {",", ""})


def _split_before(seats: list[_Seat], joins: set[str]) -> list[list[_Seat]]:
    sides = [[seats[0]]]
    for seat in seats[1:]:
        if seat.join in joins:
            sides.append([])
        sides[-1].append(seat)
    return sides


def _placed(sides: list[list[_Seat]]) -> list[Placed]:
    placed: list[Placed] = []
    for side in sides:
        place = placed[-1][0] if side[0].join == "=" else len(placed) + 1
        placed.append((place, [(seat.token, seat.pick) for seat in side]))
    return placed


def _is_stranger(seat: _Seat, is_known: IsKnown) -> bool:
    return isinstance(seat.token, Name) and not (seat.token.is_quoted or is_known(seat.token.text))


def _has_loose_stranger(side: list[_Seat], is_known: IsKnown) -> bool:
    """Return whether an unknown word stands beside a player, and so may be no player at all."""
    return any(
        seat.join == "" and (_is_stranger(before, is_known) or _is_stranger(seat, is_known))
        for before, seat in pairwise(side)
    )


def _seats(text: str, is_known: IsKnown) -> list[_Seat]:
    seats: list[_Seat] = []
    join, joined_at = "", 0
    for offset, item in _items(text, is_known):
        last = seats[-1] if seats and not join else None
        if isinstance(item, _Pick):
            if not last or last.pick:
                raise unreadable(text, offset, "A player is missing before this pick.")
            seats[-1] = last._replace(pick=item.text)
        elif last and last.pick and isinstance(item, Name) and item.text.isdecimal():
            # The number ends a pick, such as Android 18.
            seats[-1] = last._replace(pick=f"{last.pick} {item.text}")
        elif not isinstance(item, str) or item == "me":
            if isinstance(item, Name) and not (item.is_quoted or is_known(item.text)):
                _require_a_name(text, offset, item.text)
                item = replace(item, is_loose=last is not None and last.pick is None)
            token: Token = "me" if isinstance(item, str) else item
            seats.append(_Seat(join, token, joined_at if join else offset))
            join = ""
        elif seats and not join:
            join, joined_at = item, offset
        elif (join, item) != (",", "and"):
            raise unreadable(text, offset, f"A player is missing before `{item}`.")
    if join not in ("", ",") or not seats:
        raise unreadable(text, len(text), "A player is missing at the end.")
    # `and` joins teammates, except at the end of a plain list: `a, b and c`.
    is_list = len(seats) > 2 and all(seat.join in (",", "") for seat in seats[:-1])
    meaning_of_and = "," if is_list else "+"
    return [seat._replace(join=meaning_of_and) if seat.join == "and" else seat for seat in seats]


def _require_a_name(text: str, offset: int, name: str) -> None:
    if _THE_REST.fullmatch(fold(name)):
        why = "The others' names are missing. Give each, as in `me > Ben = Cy = Dot`."
        raise unreadable(text, offset, why)
    if _RESULT.fullmatch(name.split()[-1]):
        why = (
            "A score goes in the `score` option. If that is part of a name, put the name in quotes."
        )
        raise unreadable(text, offset, why)


def _items(text: str, is_known: IsKnown) -> list[tuple[int, _Item]]:
    """Return the players and marks of a lineup, each with where it starts."""
    items: list[tuple[int, _Item]] = []
    words: list[re.Match[str]] = []
    # A slash beside a mention says no more than a space.
    for piece in _PIECE.finditer(_SLASH_BY_MENTION.sub(" ", text)):
        if piece["word"]:
            words.append(piece)
            continue
        items += _names(words, is_known)
        words = []
        if piece["mention"]:
            items.append((piece.start(), Mention(DiscordId(int(piece["mention"].strip("<@!>"))))))
        elif piece["pick"] is not None:
            items.append((piece.start(), _Pick(piece["pick"])))
        elif piece["quoted"] and piece["quoted"].strip():
            items.append((piece.start(), Name(piece["quoted"].strip(), is_quoted=True)))
        elif piece["other"]:
            raise unreadable(text, piece.start(), "That mention is not one person.")
        elif piece["mark"] == "<":
            raise unreadable(text, piece.start(), "Put the winner first, and use `>`.")
        elif piece["mark"]:
            items.append((piece.start(), _MARKS.get(piece["mark"], piece["mark"])))
        else:
            raise unreadable(text, piece.start(), "These quotes don't enclose a name.")
    return items + _names(words, is_known)


def _names(words: list[re.Match[str]], is_known: IsKnown) -> list[tuple[int, Name | str]]:
    """Split a run of words into players: `ada moss and ben` is two, if Ada Moss is known."""
    if not words:
        return []

    def name(start: int, end: int) -> str:
        return " ".join(word[0] for word in words[start:end]).removeprefix("@") or "@"

    def known(start: int, end: int) -> bool:
        return is_me(name(start, end)) or is_known(name(start, end))

    def seat(start: int, end: int) -> tuple[int, Name | str]:
        text = name(start, end)
        return words[start].start(), "me" if is_me(text) else Name(text)

    if known(0, len(words)):
        return [seat(0, len(words))]
    marks = [n for n, word in enumerate(words) if fold(word[0]) in JOINING_WORDS and word[0] != "V"]
    if marks:
        items: list[tuple[int, Name | str]] = []
        for after, before in pairwise([-1, *marks, len(words)]):
            items += _names(words[after + 1 : before], is_known)
            if before < len(words):
                items.append((words[before].start(), JOINING_WORDS[fold(words[before][0])]))
        return items

    spans, start = [], 0
    while start < len(words):
        longest = min(len(words), start + MAX_WORDS_IN_NAME)
        end = next((end for end in range(longest, start, -1) if known(start, end)), None)
        if end is None:
            return [seat(0, len(words))]  # This is one unknown name, which will be asked about.
        spans.append(seat(start, end))
        start = end
    return spans


def unreadable(text: str, offset: int, why: str) -> Refusal:
    """Return a refusal that points at where reading a lineup stopped. `why` is a whole sentence."""
    before, after = (_ANY_MENTION.sub("@member", part) for part in (text[:offset], text[offset:]))
    if len(before) > _QUOTED_AROUND:
        before = "…" + before[-_QUOTED_AROUND:]
    marked = f"{before}👉{after[:_QUOTED_AROUND]}" if after else before
    return Refusal(f"I can't read {quoted(marked, 160)}. {why}")

"""Turning a lineup as people say it into the grammar's own marks.

`1. Dot (Eyrie) 2. me as Marquise` becomes `Dot as "Eyrie" > me as "Marquise"`. A known player's
name stays whole, whatever words it has.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from bot.services.people.syntax import JOINING_WORDS, MAX_WORDS_IN_NAME, IsKnown, unreadable
from bot.text import clean, fold

_ENCLOSED = r"""<[@#][^<>]*>|["“„«][^"“”«»]*["”»]|\([^()]*\)"""
_PIECE = re.compile(rf"""{_ENCLOSED}|[>=+&,;<]|[^\s>=+&,;<("“„«]+|\S""")
_MARKS = ">=+&,;<"
_NUMBER = re.compile(r"[:(]?\s*[-−–+]?\.?\d[\d.,:]*\s*(?:pts|points)?\)?|[-−–—:]", re.IGNORECASE)
_RESULT = re.compile(
    r"\d+ ?[-–] ?\d+.*|\d+(?:st|nd|rd|th)|w[io]n|winner|los[st]|loser|dr[ae]w|tied?|forfeit|dnf",
    re.IGNORECASE,
)
_GLUED_SCORE = re.compile(r"(\bas [^>=+&,;:]*[^\W\d]):(?=\d)", re.IGNORECASE)
_PLACE = r"(?<![^\s,;>])#?(?P<place>\d{1,3})(?:(?:st|nd|rd|th)\b[.:]?|[.):](?!\d))"
_AFTER_SIDE = re.compile(r" ?(?:[,;]|(?<![0-9])>)$")
_VERB = (
    r"(?:(?<=[^>=+&,;\s] )|(?<=[0-9]> ))(?P<verb>beats?|lost to|(?:drew|tied) with)(?= [^>=+&,;\s])"
)
_VERBS = ("beat", "beats", "lost", "drew", "tied")


def to_lineup_syntax(text: str, is_player: IsKnown, is_pick: IsKnown) -> str:
    """Return a lineup with its numbered places, picks and verbs written as marks."""
    text = _with_places(_GLUED_SCORE.sub(r"\1 ", clean(text)), is_player)
    return _with_verbs(_with_picks(text, is_player, is_pick), is_player)


def as_pick(text: str) -> str:
    return 'as "' + re.sub('["“”„«»]', "'", text.strip()) + '"'


def _with_places(text: str, is_player: IsKnown) -> str:
    """Rewrite `1. Ada 2. Ben` as `Ada > Ben`. Equal numbers tie."""
    numbers = list(_find_outside_names(_PLACE, text, is_player))
    if not numbers or numbers[0].start():
        return text
    ends = [*(number.start() for number in numbers[1:]), len(text)]
    sides = []
    for number, end in zip(numbers, ends, strict=True):
        side = _AFTER_SIDE.sub("", text[number.end() : end].strip())
        if not side:
            raise unreadable(text, number.end(), "A player is missing in this place.")
        sides.append((int(number["place"]), side))
    sides.sort(key=lambda side: side[0])
    order = sides[0][1]
    for (before, _), (place, side) in pairwise(sides):
        order += f" {'=' if place == before else '>'} {side}"
    return order


def _with_verbs(text: str, is_player: IsKnown) -> str:
    """Rewrite `Ada beat Ben` as `Ada > Ben`, and likewise `lost to` and `drew with`."""
    verbs = list(_find_outside_names(_VERB, text, is_player))
    if not verbs:
        return text
    # `me beat Ben and Cy` may be a team or two rivals, as a comma leaves open.
    for word in reversed(list(_find_outside_names(r"(?<!,) (?P<word>and)(?= )", text, is_player))):
        text = f"{text[: word.start()]},{text[word.end() :]}"
    verbs = list(_find_outside_names(_VERB, text, is_player))
    starts = [0, *(verb.end() for verb in verbs)]
    ends = [*(verb.start() for verb in verbs), len(text)]
    sides = [text[start:end].strip() for start, end in zip(starts, ends, strict=True)]
    said = [fold(verb["verb"]) for verb in verbs]
    marks = [" = " if verb.endswith("with") else " > " for verb in said]
    if "lost to" in said:
        if any(verb.startswith("beat") for verb in said) or next(
            _find_outside_names(">", text), None
        ):
            raise unreadable(text, verbs[said.index("lost to")].start(), "Put the best first.")
        sides, marks = sides[::-1], marks[::-1]
    return "".join(side + mark for side, mark in zip(sides, [*marks, ""], strict=True))


def _with_picks(text: str, is_player: IsKnown, is_pick: IsKnown) -> str:
    """Rewrite `Dot (Eyrie)` and `Dot as Eyrie` as `Dot as "Eyrie"`."""
    pieces = list(_PIECE.finditer(text))
    written = ""
    done = 0
    for index, piece in enumerate(pieces[1:], start=1):
        is_enclosed = len(piece[0]) > 2 and piece[0].startswith("(")
        if piece.start() < done or not (is_enclosed or fold(piece[0]) == "as"):
            continue
        if pieces[index - 1][0] in _MARKS or _is_in_a_name(text, piece, is_player):
            continue
        if not is_enclosed:
            pick, end = _after_as(text, pieces[index + 1 :], is_player, is_pick)
        elif _NUMBER.fullmatch(piece[0]) or fold(piece[0]) == "(guest)":
            continue
        elif _RESULT.fullmatch(piece[0][1:-1].strip()):
            why = "Brackets say what was played as. Put the winner first, and any score in `score`."
            raise unreadable(text, piece.start(), why)
        else:
            pick, end = piece[0][1:-1], piece.end()
        written += f"{text[done : piece.start()].rstrip()} {as_pick(pick)}"
        done = end
    return written + text[done:]


def _after_as(
    text: str, pieces: list[re.Match[str]], is_player: IsKnown, is_pick: IsKnown
) -> tuple[str, int]:
    """Return the pick after `as`, and where it ends: before a mark, a score or the next player."""
    if not pieces or pieces[0][0][0] in _MARKS:
        offset = pieces[0].start() if pieces else len(text)
        raise unreadable(text, offset, "Say what was played after `as`, as in `me as Marquise`.")
    if pieces[0][0][0] in '"“„«(' and len(pieces[0][0]) > 2:
        return pieces[0][0][1:-1], pieces[0].end()

    def span(first: int, end: int) -> str:
        return text[pieces[first].start() : pieces[end - 1].end()]

    words = [piece[0].casefold() for piece in pieces[: 2 * MAX_WORDS_IN_NAME]]
    ends = [*(n for n in range(1, len(words)) if _ends_a_pick(words[n:])), len(words)]
    for end in reversed(ends):  # A known pick may have marks in it.
        if is_pick(span(0, end)):
            return span(0, end), pieces[end - 1].end()

    # Its last words may be the next player, as in `me as Red Cy as Blue` or `me as Red Cy (Blue)`.
    end = ends[0]
    has_brackets = words[end - 1].startswith("(")
    name_end = end - 1 if has_brackets else end
    player = next((start for start in range(1, name_end) if is_player(span(start, name_end))), None)
    if player:
        if not (has_brackets or words[end : end + 1] == ["as"] or is_pick(span(0, player))):
            why = "Is that a player? Put a comma or `+` before one, or else the pick in quotes."
            raise unreadable(text, pieces[player].start(), why)
        end = player
    return span(0, end).removesuffix(":"), pieces[end - 1].end()


def _ends_a_pick(words: list[str]) -> bool:
    """Return whether the first of these words ends a pick. In `Android 18 2`, only the 2 does."""
    word, following = words[0], "".join(words[1:2])
    if _NUMBER.fullmatch(word) or (word[-1].isdecimal() and _RESULT.fullmatch(word)):
        return not (word.isdecimal() and following.isdecimal())
    return word[0] in _MARKS + '"“„«' or word in (*JOINING_WORDS, *_VERBS, "as")


def _find_outside_names(
    pattern: str, text: str, is_player: IsKnown | None = None
) -> Iterator[re.Match[str]]:
    """Find a pattern outside quotes, brackets, mentions and known names."""
    for found in re.finditer(f"(?P<enclosed>{_ENCLOSED})|{pattern}", text, re.IGNORECASE):
        if not (found["enclosed"] or (is_player and _is_in_a_name(text, found, is_player))):
            yield found


def _is_in_a_name(text: str, found: re.Match[str], is_player: IsKnown) -> bool:
    words = list(re.finditer(rf"[^\s{_MARKS}]+", text))
    starts = [word.start() for word in words if word.start() <= found.start()]
    ends = [word.end() for word in words if word.end() >= found.end()]
    return any(
        is_player(text[start:end].removeprefix("@"))
        for start in starts[-MAX_WORDS_IN_NAME // 2 :]
        for end in ends[: MAX_WORDS_IN_NAME // 2]
    )

"""What a column's header says that the column holds."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bot.formats.cells import words

WINNER, LOSER, OPPONENT = "winner", "loser", "opponent"
# First Player may only say who started, so any other column of players is less in doubt.
ORDINAL_DOUBT = 3


class Kind(Enum):
    PLAYER = auto()
    TEAM = auto()
    ID = auto()  # stands for a player only where there is no name
    DISCORD = auto()
    FINISHER = auto()  # whoever came 1st, 2nd, ...
    SCORE = auto()
    PLACE = auto()
    RESULT = auto()
    DRAW = auto()
    MATCH = auto()
    DATE = auto()
    GAME = auto()
    DETAIL = auto()  # understood, and of no use
    UNKNOWN = auto()


class Heading(NamedTuple):
    kind: Kind
    side: str | None = None  # winner, home, red, 1, a, ...
    seat: tuple[str, ...] = ()  # tells teammates' columns apart
    doubt: int = 0  # of two columns for one job, the less doubtful is used


def _synonym_table(**meanings: str) -> dict[str, str]:
    return {
        word: meaning for meaning, text in meanings.items() for word in (meaning, *text.split())
    }


_SYNONYMS = _synonym_table(
    winner="winners winning victor gewinner sieger ganador gagnant vainqueur vencedor winnaar",
    loser="losers losing looser verlierer perdedor perdant verliezer",
    won="win wins",
    lost="loss lose",
    draw="tie tied drawn",
    player="players p participant participants competitor member person user username nickname "
    "driver spieler joueur jugador speler athlete fighter",
    name="names",
    team="t side pair mannschaft equipe equipo",
    score="scores scored goals goal points point pts vp punkte tore puntos",
    result="outcome ergebnis resultat resultado ft ftr",
    place="placement placing finish finishing platz",
    date="datum fecha data",
    game="boardgame spiel jeu juego",
    id="no nr num number uuid",
    home="heim",
    away="visitor visitors visiting road gast",
    opponent="opponents opp against challenged",
    partner="teammate",
)
_PHRASES = {
    "fthg": "home score",
    "ftag": "away score",
    "runner up": "2nd",
    "w l": "result",
    "ref id": "id",
}
_FILLER = words("the of s who what which was is did you your final full for")
_NAMED_SIDES = words(
    "winner loser opponent home away white black red blue green yellow orange purple silver "
    "left right challenger east south west north"
)
_SEATS = words(
    "partner defense defence defender def offense offence off attack attacker front back goalie "
    "keeper striker forward"
)
_TALLIES = words("sets games legs frames runs total")
_NUMERALS = {word: str(n) for n, word in enumerate(("one", "two", "three", "four"), 1)}
_ORDINALS = {
    word: str(n)
    for n, word in enumerate(("first", "second", "third", "fourth", "fifth", "sixth"), 1)
}
_DETAILS = words(
    "id index unnamed row note notes comment comments remarks location venue where event "
    "tournament season year month week weekday round rounds turn turns table court board map "
    "duration length minutes mins hours time margin diff difference total sum average avg "
    "rating elo rank age count attendance email expansion hole hand hands holes pot"
)
# These words are no details alone, but are part of one in Play time, Duration (min) or Elo change.
_QUALIFIERS = words(
    "game games match play played player team name won lost draw start end in per min max sec "
    "seconds change before after new old pre post running grand address size type taken spent"
)
_FIGURES = words("total sum average avg elo rating")  # as in Ada's total

# These whole headers are compared as sets of words. The most convincing come first.
_WHOLE = {
    Kind.DATE: "date, date played, played on, played at, match date, game date, play date, "
    "date time, datetime, when, played, day, timestamp, time stamp, time, created at, created",
    Kind.MATCH: "match id, match, game id, play id, play, race id, race, matchid, gameid, "
    "session id, session, round id, round, id",
    Kind.GAME: "game, game name, board game, game played, game title, ladder, sport, discipline",
    Kind.PLACE: "place, place position, position, pos, rank, ranking, standing",
    Kind.RESULT: "result, match result, game result, won, won lost, won lost draw, result d",
    Kind.DRAW: "draw",
    Kind.FINISHER: "last, last place",
}
_BY_WORDS = {
    frozenset(header.split()): Heading(kind, LOSER if kind is Kind.FINISHER else None, (), doubt)
    for kind, headers in _WHOLE.items()
    for doubt, header in enumerate(headers.split(", "))
}
_WORD = re.compile(r"\d+(?:st|nd|rd|th)\b|\d+|[^\W\d_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


@lru_cache(maxsize=4096)
def parse_heading(header: str) -> Heading:
    # Humps are words in homeTeam, but not in a header that was typed as wInNeR.
    for text in (_CAMEL_HUMP.sub(" ", header), header):
        heading = _classify(_words(text))
        if heading.kind is not Kind.UNKNOWN:
            return heading
    return Heading(Kind.UNKNOWN)


def header_words(header: str) -> list[str]:
    return _words(_CAMEL_HUMP.sub(" ", header))


def _words(header: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", header[:100]).casefold()
    letters = "".join(letter for letter in letters if not unicodedata.combining(letter))
    text = " ".join(_WORD.findall(letters.replace("#", " id ").replace("_", " ")))
    if text.startswith("who "):
        text = text.replace("won", WINNER).replace("lost", LOSER)
    for phrase, meaning in _PHRASES.items():
        text = re.sub(rf"\b{phrase}\b", meaning, text)
    spelled = (_NUMERALS.get(word) or _SYNONYMS.get(word, word) for word in text.split())
    return [word for word in spelled if word not in _FILLER]


def _classify(said: list[str]) -> Heading:
    if whole := _BY_WORDS.get(frozenset(said)):
        return whole
    if "date" in said and not {"birth", "born", "modified", "updated"} & set(said):
        return Heading(Kind.DATE, doubt=1)
    if heading := _side_heading(said):
        return heading
    return Heading(Kind.DETAIL if _is_detail(said) else Kind.UNKNOWN)


def _is_detail(said: list[str]) -> bool:
    """Return whether a header names a detail. Court and Court 2 do, but Sam Court is somebody."""
    telling = [
        word
        for word in said
        if not (word in _QUALIFIERS or word in _NAMED_SIDES or _is_index(word))
    ]
    if not telling:
        return not said
    return _DETAILS.issuperset(telling) or "score" in telling or telling[-1] in _FIGURES


def _side_heading(said: list[str]) -> Heading | None:
    """Read a header made only of words about sides, such as `Team 1 Player 2` or `home goals`."""
    numbers = [_ordinal(word) for word in said]
    ordinal = next(filter(None, numbers), None)
    if ordinal:
        rest = {word for word, number in zip(said, numbers, strict=True) if not number}
        if rest <= {"place"} or rest in ({"place", "name"}, {"place", "player"}):
            return Heading(Kind.FINISHER, ordinal)
        if rest == {"name"}:
            return None
        said = [number or word for word, number in zip(said, numbers, strict=True)]
    marks = [word for word in said if word in _NAMED_SIDES or _is_index(word)]
    nouns = set(said) - set(marks)
    if WINNER in said:
        nouns -= {"match", "game"}
    is_only_numbers = not nouns and all(map(str.isdecimal, marks))
    if not said or is_only_numbers:
        return None
    if len(_NAMED_SIDES.intersection(marks)) > 1:
        return None  # Home red counts cards
    side = _side(said, marks)
    seat = tuple(sorted(word for word in said if word in _SEATS or word in marks))
    about = nouns - _SEATS - {"player", "team", "name"}
    if not about:
        # Team 1 and Player 1 Team are teams, but Team 1 Player and Team A1 are people.
        last_noun = next((word for word in reversed(said) if word in nouns - {"name"}), None)
        is_team = last_noun == "team" and len(marks) < 2
        doubt = ("name" not in nouns) + (ORDINAL_DOUBT if ordinal else 0)
        return Heading(Kind.TEAM if is_team else Kind.PLAYER, side, seat, doubt)
    if about == {"discord"} and "name" in nouns:
        return Heading(Kind.PLAYER, side, seat, doubt=2)
    if about in ({"discord"}, {"discord", "id"}):
        return Heading(Kind.DISCORD, side, seat, "id" not in about)
    if about == {"id"}:
        return Heading(Kind.ID, side, seat, "team" in nouns)
    is_tally = about <= _TALLIES | {"score", "won"} and about != {"won"}
    if is_tally and len(marks) < 2:
        if "score" in about or side:
            if "sets" in about:  # Sets decide a match, whoever had more points.
                doubt = 0
            elif "score" in about:
                doubt = 1
            else:
                doubt = 2
            return Heading(Kind.SCORE, side, doubt=doubt)
    elif about in ({"won"}, {"result"}):
        return Heading(Kind.RESULT, side, doubt=len(_BY_WORDS))
    elif about == {"place"}:
        return Heading(Kind.PLACE, side)
    return None


def _side(said: list[str], marks: list[str]) -> str | None:
    named = [mark for mark in marks if mark in _NAMED_SIDES]
    after_team = [word for before, word in pairwise(said) if before == "team" and word in marks]
    return next(iter(named or after_team or marks), None)


def _is_index(word: str) -> bool:
    return (word.isdecimal() and len(word) < 3) or word in set("abcdefgh")


def _ordinal(word: str) -> str | None:
    has_suffix = word[0].isdecimal() and not word.isdecimal()  # as in 1st
    return word[:-2] if has_suffix else _ORDINALS.get(word)

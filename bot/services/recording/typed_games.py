"""Reading the games of a series from `WLLWW`, `3-2` or `11-7, 9-11, 11-5`."""

import re
from collections import Counter

from msgspec import Struct

from bot.errors import Refusal
from bot.rating import series
from bot.rating.model import WinDrawLoss
from bot.rating.series import OPPOSITE, Players
from bot.services.core import questions
from bot.services.core.context import Answer, Context
from bot.store.records import Game, Result, result_from_games
from bot.text import MAX_SCORE, clean, quoted, shorten
from bot.values import replace

MAX_GAMES = 25
USUAL_WINS = 5  # Totals in which the winner has more may well be the points of one game.
_LETTERS: dict[str, WinDrawLoss] = {"W": "win", "L": "loss", "D": "draw"}
_TOTALS = re.compile(r"([0-9]{1,9}) ?[-\u2013\u2014:] ?([0-9]{1,9})")
_PAIR = re.compile(r"([0-9]{1,4}) ?[-\u2013\u2014:/] ?([0-9]{1,4})")


class TypedGames(Struct, frozen=True):
    """The games of a series, as one of its sides sees them."""

    outcomes: tuple[WinDrawLoss, ...]
    scores: tuple[str, ...] = ()  # Each game's, if they were typed.
    are_totals: bool = False  # Then nobody gave their order.

    @property
    def outcome(self) -> WinDrawLoss:
        return series.total(self.outcomes)

    @property
    def tally(self) -> tuple[int, int]:
        return self.outcomes.count("win"), self.outcomes.count("loss")

    def for_opponents(self) -> "TypedGames":
        return replace(self, outcomes=tuple(OPPOSITE[outcome] for outcome in self.outcomes))

    def for_winner(self) -> "TypedGames":
        return self.for_opponents() if self.outcome == "loss" else self

    def between(self, team: Players, opponents: Players, score: str | None = None) -> Result:
        """Return the result for these sides. A score that lists these games is shared out."""
        typed, listed = self, in_score(score or "", self.outcome)
        if listed and listed.scores and not self.scores and _are_the_same(self, listed):
            typed, score = listed, None
        tally = totals(score or "")
        if tally and len(self.outcomes) > 1 and max(tally) <= USUAL_WINS:
            if sorted(tally) != sorted(self.tally):
                raise Refusal("`games` and `score` give different tallies. Leave out `score`.")
            score = None
        scores = typed.scores or (None,) * len(typed.outcomes)
        games = [
            Game(series.sides_of(team, opponents, outcome), own_score)
            for outcome, own_score in zip(typed.outcomes, scores, strict=True)
        ]
        return result_from_games(games, score, is_order_made_up=typed.are_totals)


class GamesOrPoints(questions.Question, frozen=True):
    tally: tuple[int, int]


def read(ctx: Context, text: str) -> TypedGames:
    """Read the option `games`. Totals that look like the points of one game are asked about."""
    games = parse(text)
    if games.are_totals and max(games.tally) > USUAL_WINS:
        score = clean(text)
        offered = [
            Answer("one-score", name=score),
            Answer("so-many-games", number=len(games.outcomes)),
        ]
        if questions.ask(ctx, GamesOrPoints(offered, games.tally)).kind == "one-score":
            return TypedGames((games.outcome,), (score,))
    return games


def parse(text: str) -> TypedGames:
    """Read a text that is known to give the games of a series."""
    text = clean(text)
    letters = re.sub("[ ,-]", "", text).upper()
    if tally := totals(text):
        _require_size(sum(tally))
        return TypedGames(series.spread(*tally), are_totals=True)
    if letters and set(letters) <= _LETTERS.keys():
        _require_size(len(letters))
        return TypedGames(tuple(_LETTERS[letter] for letter in letters))
    if listed := _listed(text):
        _require_size(len(listed.outcomes))
        return listed
    raise Refusal(
        f"I can't read {quoted(text)} as a series. Give the games in order, as in "
        "`games:WLLWW` with D for a draw, or the wins and losses, as in `games:3-2`."
    )


def totals(text: str) -> tuple[int, int] | None:
    """Return the two numbers of a text such as `3-2`, if that is all that it has."""
    found = _TOTALS.fullmatch(clean(text))
    return (int(found[1]), int(found[2])) if found else None


def in_score(score: str, outcome: WinDrawLoss) -> TypedGames | None:
    """Return the games that a score could be, for a side whose series had this outcome.

    People write a score from either side's view, so it is turned round if need be.
    """
    games, pairs = _listed(score), _PAIR.findall(score)
    if len(pairs) == 1 and 0 < sum(map(int, pairs[0])) <= MAX_GAMES:
        games = TypedGames(series.spread(*map(int, pairs[0])), are_totals=True)
    if games is None:
        return None
    readings = [games, games.for_opponents()]
    return next((reading for reading in readings if reading.outcome == outcome), None)


def pairs_in(text: str) -> list[tuple[int, int, str]]:
    """List the two numbers and the text of each score in a text such as `11-7, 9-11, 11-5`.

    A tally may stand beside the scores, as in `2-0 (11-7, 11-5)`, and is left out.
    """
    pairs = [(int(found[1]), int(found[2]), found[0]) for found in _PAIR.finditer(text)]
    if len(pairs) > 2:
        for tally, others in ((pairs[0], pairs[1:]), (pairs[-1], pairs[:-1])):
            won = sum(own > theirs for own, theirs, _ in others)
            if tally[:2] == (won, len(others) - won):
                return others
    return pairs


def _listed(text: str) -> TypedGames | None:
    """Read the scores of two or more games."""
    pairs = pairs_in(text)
    if len(pairs) < 2:
        return None
    outcomes = tuple(_outcome(own, theirs) for own, theirs, _ in pairs)
    return TypedGames(outcomes, tuple(shorten(typed, MAX_SCORE) for _, _, typed in pairs))


def _outcome(own: int, theirs: int) -> WinDrawLoss:
    if own == theirs:
        return "draw"
    return "win" if own > theirs else "loss"


def _are_the_same(games: TypedGames, others: TypedGames) -> bool:
    if games.are_totals:
        return Counter(games.outcomes) == Counter(others.outcomes)
    return games.outcomes == others.outcomes


def _require_size(size: int) -> None:
    if not 1 <= size <= MAX_GAMES:
        raise Refusal(
            f"A series has 1 to {MAX_GAMES} games, and that is {size:,}. The points of one game "
            "go in `score`."
        )

"""Each side's score, as it is entered on the form in place of a finishing order."""

from msgspec import Struct

from bot.errors import Refusal
from bot.ids import PlayerId
from bot.rating.model import Best, Side
from bot.services.core.context import Context
from bot.services.people import score_syntax
from bot.services.people.score_syntax import Score
from bot.services.recording import scores
from bot.services.recording.finishing import Order, Teammates
from bot.store.records import Ladder
from bot.text import quoted


class ScoreSheet(Struct, frozen=True):
    sides: tuple[Teammates, ...]
    typed: tuple[str, ...]  # Each side has one, which is empty until it is given.
    best: Best | None = None  # This is set once the member has said which score wins.


class SheetView(Struct, frozen=True):
    """A sheet as it reads. It has places only once every side has a score that can be read."""

    scores: tuple[Score, ...] = ()
    places: tuple[int, ...] = ()
    best: Best = "highest"
    problem: str | None = None


def blank(order: Order) -> ScoreSheet:
    """Return a sheet with a line for each team that has been tapped, and for everyone else.

    After a team, those who are left are a team too, unless there are more of them.
    """
    sides = [team for place in order.places for team in place]
    largest = max(map(len, sides), default=1)
    if order.left and len(order.left) <= largest:
        sides.append(tuple(order.left))
    else:
        sides += [(entrant,) for entrant in order.left]
    return ScoreSheet(tuple(sides), ("",) * len(sides))


def view(ctx: Context, sheet: ScoreSheet, ladder: Ladder | None) -> SheetView:
    try:
        given = tuple(_score(text) for text in sheet.typed if text)
    except Refusal as refusal:
        return SheetView(problem=str(refusal))
    if len(given) < len(sheet.sides):
        return SheetView()

    is_timed = any(score.is_time for score in given)
    on_ladder = scores.best_on(ctx, ladder.id, is_timed) if ladder else None
    best = sheet.best or on_ladder or scores.usual(is_timed)
    # Each side is ranked as if its index were its only player.
    ranked, _ = scores.ranked(
        [Side(1, (PlayerId(index),)) for index in range(len(given))], given, best
    )
    places = tuple(side.place for side in sorted(ranked, key=lambda side: side.players))
    return SheetView(given, places, best)


def _score(text: str) -> Score:
    score = score_syntax.lone(text)
    if score is None:
        raise Refusal(f"{quoted(text)} is no score. Give a number, or a time such as `1:59`.")
    return score

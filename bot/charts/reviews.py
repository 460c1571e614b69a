"""A year or a season as one picture, laid out from top to bottom in inches."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from bot.charts.lettering import drawable
from bot.charts.pictures import BLUE, GRID, INK, ORANGE, WIDTH, Drawing
from bot.services.views.profiles import Curve
from bot.services.views.reviews import Review
from bot.text import shorten, whole
from bot.wording import reviews as words

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SOFT = "#b5bac1"
_GOLD = "#ffd25e"
_BAR = "#33507a"
_LINE_COLOURS = (_GOLD, BLUE, ORANGE, "#6fdca8")
_MARGIN = 0.18
_RIGHT = WIDTH - _MARGIN
_ROW_HEIGHT = 0.37
_HEADING_HEIGHT = 0.5
_RACE_HEIGHT = 1.55


class _Poster:
    """A poster that puts each part below the one before. With no axes, it only measures them."""

    def __init__(self, axes: "Axes | None") -> None:
        self._axes = axes
        self.bottom = 0.05

    def write(self, text: str, x: float, size: float, colour: str = INK, **style: Any) -> None:
        if self._axes:
            self._axes.text(
                x, self.bottom, text, fontsize=size, color=colour, parse_math=False, **style
            )

    def heading(self, text: str, note: str = "") -> None:
        self.bottom += _HEADING_HEIGHT
        self.write(text.upper(), _MARGIN, 11.5, _SOFT, weight="bold")
        self.write(note.upper(), _RIGHT, 11.5, _GOLD, weight="bold", ha="right")
        self.bottom += 0.03

    def bar(self, label: str, number: int, most: int, note: str = "") -> None:
        self.bottom += _ROW_HEIGHT
        if self._axes:
            length = (_RIGHT - _MARGIN) * number / most
            self._axes.barh(self.bottom - 0.07, length, 0.31, _MARGIN, color=_BAR)
        self.write(f"{number:,}", _MARGIN + 0.56, 14.5, weight="bold", ha="right")
        self.write(label, _MARGIN + 0.68, 14.5)
        self.write(note, _RIGHT - 0.06, 14.5, _GOLD, ha="right")

    def line(self, text: str, size: float = 16) -> None:
        self.bottom += 0.33
        self.write(text, _MARGIN, size)

    def race(self, curves: Sequence[Curve]) -> None:
        top = self.bottom + 0.1
        self.bottom = top + _RACE_HEIGHT
        if self._axes:
            _draw_race(self._axes, curves, top)


def picture(review: Review) -> tuple[Drawing, float]:
    """Return a review's drawing, and its height in inches."""
    measure = _Poster(None)
    _lay_out(measure, review)
    height = measure.bottom + 0.25

    def draw(axes: "Axes") -> None:
        axes.set_axis_off()
        axes.set_in_layout(False)
        axes.set_position((0, 0, 1, 1))
        _lay_out(_Poster(axes), review)
        axes.set(xlim=(0, WIDTH), ylim=(height, 0))

    return draw, height


def _lay_out(poster: _Poster, review: Review) -> None:
    stats = review.stats
    poster.bottom += 0.5
    poster.write(_fit(words.title(review), 24, "In review"), _MARGIN, 23, weight="bold")
    totals = words.totals(review)
    columns = [_MARGIN + n * (_RIGHT - _MARGIN) / len(totals) for n in range(len(totals))]
    poster.bottom += 0.62
    for x, (figure, _) in zip(columns, totals, strict=True):
        poster.write(figure, x, min(27, 120 / len(figure)), BLUE, weight="bold")
    poster.bottom += 0.25
    for x, (_, noun) in zip(columns, totals, strict=True):
        poster.write(noun, x, 13, _SOFT, weight="bold")

    if review.games:
        has_champions = any(game.champions for game in review.games)
        heading = "Most played" if len(review.games) > 1 else "Played"
        poster.heading(heading, "Champion" if has_champions else "")
    for number, game in enumerate(review.games, start=1):
        note = _fit(words.game_note(game), 14, "")
        name = _fit(game.name, 31 - len(note), f"Game {number}")
        poster.bar(name, game.plays, review.games[0].plays, note)
    if stats.most_wins and not stats.player:
        poster.heading("Most wins")
        for number, winner in enumerate(stats.most_wins, start=1):
            name = _fit(winner.name, 28, f"No. {number}")
            poster.bar(name, winner.wins, stats.most_wins[0].wins)
    if review.race:
        poster.heading("Rating" if stats.player else "The rating race")
        poster.race(review.race)
    if review.rivals:
        first, second = review.rivals.names
        wins, losses = review.rivals.wins
        poster.heading("Closest rivalry, by times ahead")
        poster.line(f"{_fit(first, 13, '…')}  {wins:,}–{losses:,}  {_fit(second, 13, '…')}")
    if review.pick:
        record = review.pick.record
        poster.heading("Best pick")
        poster.line(f"{_fit(record.name, 20, '…')} won {record.wins:,} of {record.plays:,}")


def _draw_race(axes: "Axes", curves: Sequence[Curve], top: float) -> None:
    """Draw the ratings game by game, with each name beside the end of its line."""
    positions = sorted({point.position for curve in curves for point in curve.points})
    column = {position: index for index, position in enumerate(positions, start=1)}
    ratings = [rating for curve in curves for rating in curve.ratings]
    low = min(ratings)
    span = max(max(ratings) - low, 1)
    end = _RIGHT - 1.75

    def height(rating: float) -> float:
        return top + _RACE_HEIGHT * (1 - (rating - low) / span)

    axes.plot([_MARGIN, end], [top + _RACE_HEIGHT] * 2, color=GRID)
    label_at = top - 0.2
    best_first = sorted(curves, key=lambda curve: -curve.ratings[-1])
    for rank, (curve, colour) in enumerate(zip(best_first, _LINE_COLOURS, strict=False)):
        columns = [column[point.position] for point in curve.points]
        columns = [columns[0] - 1, *columns, len(positions)]
        xs = [_MARGIN + (end - _MARGIN) * index / len(positions) for index in columns]
        ys = [*map(height, curve.ratings), height(curve.ratings[-1])]
        axes.plot(xs, ys, color=colour, linewidth=2, zorder=len(curves) - rank + 2)
        room_below = top + _RACE_HEIGHT - 0.27 * (len(curves) - rank - 1)
        label_at = min(max(ys[-1], label_at + 0.27), room_below)
        name = _fit(curve.name, 10, f"No. {rank + 1}")
        label = f"{whole(curve.ratings[-1])} {name}"
        axes.text(
            end + 0.1, label_at, label, color=colour, fontsize=13, va="center", parse_math=False
        )


def _fit(name: str, letters: int, otherwise: str) -> str:
    """Shorten a name to fit, or return `otherwise` if the font can't draw it.

    The card lists such a name in text.
    """
    return shorten(drawable(name), letters) or otherwise

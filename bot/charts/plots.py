"""Where the lines of a rating chart go, for a web page to draw as SVG.

Positions are percentages from the top left, so the chart stretches to any box while its labels
keep their size.
"""

import math
from collections.abc import Sequence

from msgspec import Struct

from bot.services.views.profiles import Curve
from bot.text import day_text

_TICKS = 5
_SMALLEST_SPAN = 20


class Polyline(Struct, frozen=True):
    name: str
    rating: float  # the rating at the line's end
    points: str  # the `points` attribute of an SVG polyline
    left: float
    end: float  # the height of its last point


class Plot(Struct, frozen=True):
    lines: list[Polyline]
    ticks: list[tuple[int, float]]  # a rating, and its height
    first_day: str
    last_day: str


def plot(curves: Sequence[Curve]) -> Plot | None:
    """Lay out ratings game by game, or return None if no curve has a game.

    Games are evenly spaced, since by time a night's games would make one upright line.
    """
    curves = [curve for curve in curves if curve.points]
    if not curves:
        return None
    days = {point.position: point.day for curve in curves for point in curve.points}
    order = sorted(days)
    column = {position: index for index, position in enumerate(order, start=1)}
    ticks = _ticks([rating for curve in curves for rating in curve.ratings])

    def height(rating: float) -> float:
        return round(100 * (ticks[-1] - rating) / (ticks[-1] - ticks[0]), 1)

    def across(index: int) -> float:
        return round(100 * index / len(order), 2)

    def line(curve: Curve) -> Polyline:
        corners = [(column[curve.points[0].position] - 1, curve.start)]
        for point in curve.points:
            previous_index, rating = corners[-1]
            index = column[point.position]
            if previous_index < index - 1:  # A rating stays level while others play.
                corners.append((index - 1, rating))
            corners.append((index, point.rating))
        last = curve.points[-1].rating
        corners.append((len(order), last))
        points = " ".join([f"{across(index):g},{height(rating):g}" for index, rating in corners])
        return Polyline(curve.name, last, points, across(corners[0][0]), height(last))

    return Plot(
        lines=[line(curve) for curve in curves],
        ticks=[(tick, height(tick)) for tick in ticks],
        first_day=day_text(days[order[0]]),
        last_day=day_text(days[order[-1]]),
    )


def _ticks(ratings: list[float]) -> list[int]:
    """Return evenly spaced round numbers that enclose the ratings."""
    low, high = min(ratings), max(ratings)
    rough_step = max(high - low, _SMALLEST_SPAN) / _TICKS
    unit = 10 ** math.floor(math.log10(rough_step))
    step: int = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough_step)
    first = math.floor(low / step)
    last = max(math.ceil(high / step), first + 1)
    return [index * step for index in range(first, last + 1)]

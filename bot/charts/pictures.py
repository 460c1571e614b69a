"""Charts as PNG, sized for a phone. They have their own background, so both themes suit."""

import io
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from bot.charts.lettering import drawable
from bot.services.play.showing.recaps import Performance
from bot.services.views.profiles import Curve
from bot.text import day_text, shorten, signed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WIDTH = 5.2  # inches
BARS_SHOWN = 16
LINE_KEYS = ("🟦", "🟧")

_BACKGROUND = "#23252b"
INK = "#f2f3f5"
GRID = "#45484f"
BLUE = "#5aa9ff"
ORANGE = "#ffa94d"
_FONT_SIZE = 15
_DIGITS_ACROSS = 32

Drawing = Callable[["Axes"], None]


def curves(lines: Sequence[Curve]) -> Drawing:
    """Return a drawing of ratings, game by game.

    Games are evenly spaced, since by time a night's games would make one upright line.
    """

    def draw(axes: "Axes") -> None:
        days = {point.position: point.day for curve in lines for point in curve.points}
        order = {position: x for x, position in enumerate(sorted(days), start=1)}
        solid, dashed = "-", (0, (3, 1))
        for curve, colour, style in zip(lines, (BLUE, ORANGE), (solid, dashed), strict=False):
            xs = [order[point.position] for point in curve.points]
            xs = [xs[0] - 1 if xs else 0, *xs]
            ys = [curve.start, *(point.rating for point in curve.points)]
            width = 2.6 if len(xs) < 150 else 1.5
            axes.plot(xs, ys, color=colour, linewidth=width, linestyle=style)
            axes.plot(xs[-1], ys[-1], "o", color=colour, markersize=8)
        labels = [day_text(days[position]) for position in order]
        if len(set(labels)) > 1:
            axes.set_xticks([0, len(labels)], [labels[0], labels[-1]])
            for label, side in zip(axes.get_xticklabels(), ("left", "right"), strict=True):
                label.set_horizontalalignment(side)  # type: ignore[arg-type]
        else:
            axes.locator_params(axis="x", integer=True, nbins=5)
        axes.set_xlabel("game by game", color=INK, fontsize=_FONT_SIZE - 2, labelpad=2)
        axes.locator_params(axis="y", integer=True, nbins=5)
        axes.ticklabel_format(axis="y", useOffset=False)
        axes.grid(axis="y", color=GRID)

    return draw


def changes(players: Sequence[Performance]) -> Drawing:
    """Return a drawing of rating changes as bars. A long list loses its middle."""

    def draw(axes: "Axes") -> None:
        numbered = list(enumerate(players, start=1))
        if len(numbered) > BARS_SHOWN:
            numbered = numbered[: BARS_SHOWN // 2] + numbered[-BARS_SHOWN // 2 :]
        values = [player.change for _, player in numbered]
        rows = range(len(numbered))
        colours = [BLUE if change >= 0 else ORANGE for change in values]
        bars = axes.barh(rows, values, color=colours)
        axes.bar_label(
            bars, [signed(change) for change in values], color=INK, fontsize=13, padding=4
        )
        names = [
            shorten(drawable(player.name), 12) or f"No. {number}" for number, player in numbered
        ]
        axes.set_yticks(rows, names, parse_math=False)
        reach = max(1, *map(abs, values)) * 1.6
        axes.set(xlim=(-reach, reach), xticks=[], ylim=(len(values) - 0.4, -0.6))
        axes.axvline(0, color=GRID)

    return draw


def columns(heading: str, counts: Sequence[tuple[str, int]]) -> Drawing:
    """Return a drawing of counts over time.

    The first and last columns are named. Each column has its figure if there is room, and
    otherwise only the tallest has.
    """

    def draw(axes: "Axes") -> None:
        labels, values = zip(*counts, strict=True)
        bars = axes.bar(range(len(values)), values, color=BLUE)
        most = max(values)
        has_room = len(values) * len(str(most)) <= _DIGITS_ACROSS
        if has_room:
            figures = [str(value) if value else "" for value in values]
        else:
            figures = [""] * len(values)
            figures[values.index(most)] = str(most)
        axes.bar_label(bars, figures, color=INK, fontsize=13, padding=2)
        ends = sorted({0, len(labels) - 1})
        axes.set_xticks(ends, [labels[end] for end in ends])
        margin = max(0.6, (7 - len(values)) / 2)  # This keeps a few columns from being a wall.
        axes.set(xlim=(-margin, len(values) - 1 + margin), ylim=(0, most * 1.2), yticks=[])
        axes.axhline(0, color=GRID, linewidth=2)
        axes.set_title(heading, color=INK, fontsize=_FONT_SIZE - 2, loc="left")

    return draw


def render(drawing: Drawing, height: float) -> bytes:
    """Render a drawing as a PNG of this height in inches."""
    # matplotlib doubles the bot's memory, so it is imported on first use.
    from matplotlib.figure import Figure

    figure = Figure((WIDTH, height), dpi=130, facecolor=_BACKGROUND, layout="constrained")
    axes = figure.add_subplot(facecolor=_BACKGROUND)
    axes.spines[:].set_visible(False)
    axes.tick_params(colors=INK, labelsize=_FONT_SIZE, length=0, pad=6)
    drawing(axes)
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png")
    figure.clear()
    return buffer.getvalue()

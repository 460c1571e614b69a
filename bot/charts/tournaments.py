"""A bracket or a crosstable. Positions are in points from the top left."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from bot.charts.lettering import drawable
from bot.charts.pictures import BLUE, GRID, INK, ORANGE, Drawing
from bot.pairing.brackets import Feed, Tie
from bot.pairing.meetings import Seed
from bot.services.play.tournaments import tables
from bot.services.play.tournaments.tables import Column, Turn
from bot.services.play.tournaments.views import TournamentView
from bot.text import shorten
from bot.wording.play import crosstables
from bot.wording.play.tournaments import points

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TEAMMATES = " + "
_ROWS_SHOWN = 16
_ROUNDS_SHOWN = 6
_COLUMNS_ACROSS = 4
_MOST_TIES = {"winners": _ROWS_SHOWN // 2, "losers": _ROWS_SHOWN // 4, "final": 1}

_WIDTH, _POINTS_TO_AN_INCH = 368, 72
_LINE, _ROW, _HEADING, _GAP = 15, 20, 19, 8
_SIZE, _SMALL = 11.5, 9
_PANEL, _FAINT = "#33363e", "#a9adb6"


class _Label(NamedTuple):
    x: float
    y: float
    text: str
    room: float
    colour: str = INK
    size: float = _SIZE
    align: Literal["left", "center", "right"] = "left"


class Picture:
    """Laid out without matplotlib, which only `draw` needs."""

    def __init__(self, view: TournamentView) -> None:
        self.view = view
        self.bottom = 0.0
        self.labels: list[_Label] = []
        self.boxes: list[tuple[float, float, float, float]] = []
        self.paths: list[tuple[list[float], list[float]]] = []
        self.seeds: set[Seed] = set()  # those who are in it
        self.is_partial = False

    @property
    def height(self) -> float:
        """In inches."""
        return self.bottom / _POINTS_TO_AN_INCH + 0.1

    @property
    def unnamed(self) -> list[Seed]:
        """Those whom it calls by their seed."""
        return [seed for seed in sorted(self.seeds) if not self._lettered(seed)]

    def name(self, seed: Seed) -> str:
        self.seeds.add(seed)
        return self._lettered(seed) or f"Seed {seed}"

    def write(self, *labels: _Label) -> None:
        self.labels += [label for label in labels if label.text]

    def _lettered(self, seed: Seed) -> str:
        members = [drawable(member) for member in self.view.name(seed).split(_TEAMMATES)]
        return _TEAMMATES.join(members) if all(members) else ""

    @property
    def drawing(self) -> Drawing:
        def draw(axes: "Axes") -> None:
            from matplotlib.patches import Rectangle

            axes.set(xlim=(0, _WIDTH), ylim=(self.bottom, 0))
            axes.set_axis_off()
            for x, y, width, height in self.boxes:
                axes.add_patch(Rectangle((x, y), width, height, color=_PANEL, linewidth=0))
            for xs, ys in self.paths:
                axes.plot(xs, ys, color=_FAINT, linewidth=0.8)
            for label in self.labels:
                text, size = _fitted(label)
                style = {"color": label.colour, "size": size, "ha": label.align}
                baseline = label.y + 0.36 * size
                axes.text(label.x, baseline, text, style, parse_math=False, in_layout=False)

        return draw


def picture(view: TournamentView) -> Picture | None:
    """None until there is someone to show."""
    drawn = Picture(view)
    if view.bracket:
        _bracket(drawn)
    elif view.games:
        _crosstable(drawn)
    return drawn if drawn.seeds else None


def _fitted(label: _Label) -> tuple[str, float]:
    """Text that is too wide is set smaller, and then cut. Teammates are cut alike."""
    from matplotlib.font_manager import findfont, get_font

    font = get_font(findfont("DejaVu Sans"))
    font.set_size(100, _POINTS_TO_AN_INCH)
    names = label.text.split(_TEAMMATES)
    forms = [names, [name.partition(" ")[0] for name in names]] if names[1:] else [names]
    longest = max(map(len, forms[-1]))
    forms += [[shorten(name, length) for name in forms[-1]] for length in range(longest, 1, -1)]
    for text in map("+".join, forms):
        width = sum(font.load_char(ord(letter)).linearHoriAdvance for letter in text) / 2**16 / 100
        if width * (label.size - 2) <= label.room:
            break
    return text, min(label.size, label.room / width)


def _bracket(drawn: Picture) -> None:
    """The last 16 places. The losers' bracket and the grand final are in bands below."""
    trees = tables.trees(drawn.view)
    shown = {
        part: [column for column in columns if len(column.ties) <= _MOST_TIES[part]]
        for part, columns in trees.items()
    }
    above, below = shown["winners"], [*shown.get("losers", []), *shown.get("final", [])]
    # Discord shrinks a picture that is taller than wide, so one of these must wait or go.
    if below and len(above[0].ties) == _MOST_TIES["winners"]:
        if any(tie.winner is None for tie in above[0].ties):
            below = []
        else:
            above = above[1:]
    drawn.is_partial = len(above) + len(below) < sum(map(len, trees.values()))
    bands = [above]
    bands += [below[n : n + _COLUMNS_ACROSS] for n in range(0, len(below), _COLUMNS_ACROSS)]
    pitch = (_WIDTH + _GAP) / max(map(len, bands))
    for band in bands:
        _band(drawn, band, pitch)


def _band(drawn: Picture, columns: Sequence[Column], pitch: float) -> None:
    top, width = drawn.bottom + _HEADING, pitch - _GAP
    height = max(len(column.ties) for column in columns) * (2 * _LINE + 4)
    turns = tables.by_slot(drawn.view)
    ends: dict[int, tuple[float, float]] = {}
    for index, column in enumerate(columns):
        left = index * pitch
        drawn.write(_Label(left, top - _HEADING / 2, column.name, width, _FAINT, _SMALL + 1))
        for position, tie in enumerate(column.ties):
            if tie.is_bye and not any(_won_by(tie, slot) for slot in ends):
                continue
            middle = top + height * (position + 0.5) / len(column.ties)
            for slot, (x, y) in ends.items():
                if _won_by(tie, slot):
                    bend = left - _GAP / 2
                    drawn.paths.append(([x, bend, bend, left], [y, y, middle, middle]))
            ends[tie.node.slot] = left + width, middle
            _tie(drawn, tie, turns.get(tie.node.slot), left, middle, width)
    drawn.bottom = top + height + 2


def _won_by(tie: Tie, slot: int) -> bool:
    """Whether the winner at that slot goes on to this tie."""
    return Feed(slot) in tie.node.feeds


def _tie(
    drawn: Picture, tie: Tie, turns: Sequence[Turn] | None, left: float, middle: float, width: float
) -> None:
    drawn.boxes.append((left, middle - _LINE, width, 2 * _LINE))
    for side, seed in enumerate((tie.first, tie.second)):
        y = middle + (side - 0.5) * (_LINE - 1)
        if not seed:
            drawn.write(_Label(left + 3, y, "" if seed is None else "bye", width, _FAINT, _SMALL))
            continue
        colour = {tie.winner: BLUE, tie.loser: _FAINT}.get(seed, INK)
        score = _score(turns[side]) if turns else ""
        room = width - 6 - 8 * len(score)
        drawn.write(
            _Label(left + 3, y, drawn.name(seed), room, colour),
            _Label(left + width - 2, y, score, 8 * len(score), colour, align="right"),
        )


def _score(turn: Turn) -> str:
    if turn.is_forfeit:
        return "" if turn.points else "F"
    return str(turn.games_won) if turn.is_played else ""


def _crosstable(drawn: Picture) -> None:
    """The top 16: a Swiss's latest rounds, or a round robin's games among them."""
    view = drawn.view
    ranks, rows = view.ranks[:_ROWS_SHOWN], crosstables.row_numbers(view)
    turns, performances = tables.turns(view), tables.performances(view)
    is_swiss = view.tournament.format == "swiss"
    rounds = sorted({game.pairing.stage for game in view.games})[-_ROUNDS_SHOWN:]
    headings = [f"R{n}" for n in rounds] if is_swiss else [str(rows[it.seed]) for it in ranks]
    has_more_rounds = is_swiss and len(view.stages) > len(rounds)
    drawn.is_partial = has_more_rounds or len(view.ranks) > len(ranks)
    cell = min(33, 200 / len(headings))
    grid = _WIDTH - cell * len(headings)

    def across(y: float, texts: Sequence[tuple[str, str]], size: float) -> None:
        for n, (text, colour) in enumerate(texts):
            drawn.write(_Label(grid + (n + 0.5) * cell, y, text, cell - 2, colour, size, "center"))

    def figures(y: float, score: str, performance: str, colour: str, size: float) -> None:
        drawn.write(
            _Label(grid - 38, y, score, 24, colour, size, "right"),
            _Label(grid - 3, y, performance, 29, _FAINT, size, "right"),
        )

    figures(_ROW / 2, "Pts", "Perf", _FAINT, _SMALL + 1)
    across(_ROW / 2, [(heading, _FAINT) for heading in headings], _SMALL + 1)
    for number, rank in enumerate(ranks, 1):
        y, own = (number + 0.5) * _ROW, turns[rank.seed]
        if number % 2:
            drawn.boxes.append((0, y - _ROW / 2, _WIDTH, _ROW))
        drawn.write(
            _Label(14, y, str(number), 14, _FAINT, _SMALL + 1, "right"),
            _Label(19, y, drawn.name(rank.seed), grid - 82),
        )
        figures(y, points(rank.points), str(performances.get(rank.seed, "")), INK, _SIZE)
        if is_swiss:
            played = {it.round: (crosstables.mark(it, rows), _tone([it])) for it in own}
            across(y, [played.get(n, ("", INK)) for n in rounds], _SIZE)
        else:
            across(y, [_against(own, rank.seed, other.seed) for other in ranks], _SIZE)
    drawn.bottom = (len(ranks) + 1) * _ROW


def _against(own: Sequence[Turn], seed: Seed, opponent: Seed) -> tuple[str, str]:
    if seed == opponent:
        return "■", GRID
    met = [turn for turn in own if turn.opponent == opponent and turn.points is not None]
    forfeit = "F" if any(turn.is_forfeit for turn in met) else ""
    return points(sum(turn.points or 0 for turn in met)) + forfeit if met else "", _tone(met)


def _tone(turns: Sequence[Turn]) -> str:
    played = [turn for turn in turns if turn.game.status != "skip"]
    scores = [turn.points for turn in played if turn.points is not None]
    if not scores:
        return _FAINT
    margin = 2 * sum(scores) - len(scores)
    if margin == 0:
        return INK
    return BLUE if margin > 0 else ORANGE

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

_WIDTH = 368
_POINTS_TO_AN_INCH = 72
_LINE = 15  # the height of one side of a tie
_ROW = 20  # the height of a crosstable's row
_HEADING = 19  # the height of a bracket's headings
_GAP = 8  # the space between a bracket's columns
_FONT_SIZE = 11.5
_SMALL_FONT = 9
_PANEL = "#33363e"
_FAINT = "#a9adb6"


class _Label(NamedTuple):
    x: float
    y: float
    text: str
    room: float
    colour: str = INK
    size: float = _FONT_SIZE
    align: Literal["left", "center", "right"] = "left"


class Picture:
    """A tournament's labels, boxes and lines. Only drawing them needs matplotlib."""

    def __init__(self, view: TournamentView) -> None:
        self.view = view
        self.bottom = 0.0
        self.labels: list[_Label] = []
        self.boxes: list[tuple[float, float, float, float]] = []
        self.paths: list[tuple[list[float], list[float]]] = []
        self.seeds: set[Seed] = set()  # the entrants who are in the picture
        self.is_partial = False

    @property
    def height(self) -> float:
        """Return the picture's height in inches."""
        return self.bottom / _POINTS_TO_AN_INCH + 0.1

    @property
    def unnamed(self) -> list[Seed]:
        """Return the entrants who are shown by seed, because the font can't draw their names."""
        return [seed for seed in sorted(self.seeds) if not self._drawable_name(seed)]

    def name(self, seed: Seed) -> str:
        """Return what to call an entrant, and note that they are in the picture."""
        self.seeds.add(seed)
        return self._drawable_name(seed) or f"Seed {seed}"

    def write(self, *labels: _Label) -> None:
        self.labels += [label for label in labels if label.text]

    def _drawable_name(self, seed: Seed) -> str:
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
                text, size = _fit_label(label)
                style = {"color": label.colour, "size": size, "ha": label.align}
                baseline = label.y + 0.36 * size
                axes.text(label.x, baseline, text, style, parse_math=False, in_layout=False)

        return draw


def picture(view: TournamentView) -> Picture | None:
    """Lay out a tournament's bracket or crosstable. Return None until there is someone to show."""
    drawn = Picture(view)
    if view.bracket:
        _lay_out_bracket(drawn)
    elif view.games:
        _lay_out_crosstable(drawn)
    return drawn if drawn.seeds else None


def _fit_label(label: _Label) -> tuple[str, float]:
    """Return the text and the font size with which a label fits its room.

    Text that is too wide is set smaller, and then cut. Teammates are cut alike.
    """
    from matplotlib.font_manager import findfont, get_font

    font = get_font(findfont("DejaVu Sans"))
    font.set_size(100, _POINTS_TO_AN_INCH)
    names = label.text.split(_TEAMMATES)
    forms = [names]  # The longest form comes first.
    if len(names) > 1:
        names = [name.partition(" ")[0] for name in names]
        forms.append(names)
    longest = max(map(len, names))
    for length in range(longest, 1, -1):
        forms.append([shorten(name, length) for name in names])
    for text in map("+".join, forms):
        width = sum(font.load_char(ord(letter)).linearHoriAdvance for letter in text) / 2**16 / 100
        if width * (label.size - 2) <= label.room:
            break
    return text, min(label.size, label.room / width)


def _lay_out_bracket(drawn: Picture) -> None:
    """Lay out the last 16 places. The losers' bracket and the grand final are in bands below."""
    trees = tables.trees(drawn.view)
    shown = {}
    for part, columns in trees.items():
        shown[part] = [column for column in columns if len(column.ties) <= _MOST_TIES[part]]
    above = shown["winners"]
    below = [*shown.get("losers", []), *shown.get("final", [])]
    # Discord shrinks a picture that is taller than wide, so both can't be shown in full.
    # The lower bands wait until the first column is decided, and then that column goes.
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
        _lay_out_band(drawn, band, pitch)


def _lay_out_band(drawn: Picture, columns: Sequence[Column], pitch: float) -> None:
    """Lay out columns of ties side by side, `pitch` apart, below what is already there."""
    top = drawn.bottom + _HEADING
    width = pitch - _GAP
    height = max(len(column.ties) for column in columns) * (2 * _LINE + 4)
    turns = tables.by_slot(drawn.view)
    ends: dict[int, tuple[float, float]] = {}  # the point where a line leaves each slot's box
    for index, column in enumerate(columns):
        left = index * pitch
        drawn.write(_Label(left, top - _HEADING / 2, column.name, width, _FAINT, _SMALL_FONT + 1))
        for position, tie in enumerate(column.ties):
            if tie.is_bye and not any(_is_fed_by(tie, slot) for slot in ends):
                continue
            middle = top + height * (position + 0.5) / len(column.ties)
            for slot, (x, y) in ends.items():
                if _is_fed_by(tie, slot):
                    bend = left - _GAP / 2
                    drawn.paths.append(([x, bend, bend, left], [y, y, middle, middle]))
            ends[tie.node.slot] = left + width, middle
            _lay_out_tie(drawn, tie, turns.get(tie.node.slot), left, middle, width)
    drawn.bottom = top + height + 2


def _is_fed_by(tie: Tie, slot: int) -> bool:
    """Say whether the winner at a slot goes on to this tie."""
    return Feed(slot) in tie.node.feeds


def _lay_out_tie(
    drawn: Picture, tie: Tie, turns: Sequence[Turn] | None, left: float, middle: float, width: float
) -> None:
    drawn.boxes.append((left, middle - _LINE, width, 2 * _LINE))
    for side, seed in enumerate((tie.first, tie.second)):
        y = middle + (side - 0.5) * (_LINE - 1)
        if not seed:
            drawn.write(
                _Label(left + 3, y, "" if seed is None else "bye", width, _FAINT, _SMALL_FONT)
            )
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


def _lay_out_crosstable(drawn: Picture) -> None:
    """Lay out the top 16, with a Swiss's latest rounds or a round robin's games among them."""
    view = drawn.view
    ranks = view.ranks[:_ROWS_SHOWN]
    rows = crosstables.row_numbers(view)
    turns = tables.turns(view)
    performances = tables.performances(view)
    is_swiss = view.tournament.format == "swiss"
    rounds = sorted({game.pairing.stage for game in view.games})[-_ROUNDS_SHOWN:]
    if is_swiss:
        headings = [f"R{round_number}" for round_number in rounds]
    else:
        headings = [str(rows[rank.seed]) for rank in ranks]
    has_more_rounds = is_swiss and len(view.stages) > len(rounds)
    drawn.is_partial = has_more_rounds or len(view.ranks) > len(ranks)
    cell_width = min(33, 200 / len(headings))
    grid_left = _WIDTH - cell_width * len(headings)

    def write_cells(y: float, texts: Sequence[tuple[str, str]], size: float) -> None:
        for index, (text, colour) in enumerate(texts):
            x = grid_left + (index + 0.5) * cell_width
            drawn.write(_Label(x, y, text, cell_width - 2, colour, size, "center"))

    def write_totals(y: float, score: str, performance: str, colour: str, size: float) -> None:
        drawn.write(
            _Label(grid_left - 38, y, score, 24, colour, size, "right"),
            _Label(grid_left - 3, y, performance, 29, _FAINT, size, "right"),
        )

    write_totals(_ROW / 2, "Pts", "Perf", _FAINT, _SMALL_FONT + 1)
    write_cells(_ROW / 2, [(heading, _FAINT) for heading in headings], _SMALL_FONT + 1)
    for number, rank in enumerate(ranks, 1):
        y = (number + 0.5) * _ROW
        own_turns = turns[rank.seed]
        if number % 2:
            drawn.boxes.append((0, y - _ROW / 2, _WIDTH, _ROW))
        drawn.write(
            _Label(14, y, str(number), 14, _FAINT, _SMALL_FONT + 1, "right"),
            _Label(19, y, drawn.name(rank.seed), grid_left - 82),
        )
        write_totals(y, points(rank.points), str(performances.get(rank.seed, "")), INK, _FONT_SIZE)
        if is_swiss:
            played = {
                turn.round: (crosstables.mark(turn, rows), _result_colour([turn]))
                for turn in own_turns
            }
            cells = [played.get(round_number, ("", INK)) for round_number in rounds]
        else:
            cells = [_round_robin_cell(own_turns, rank.seed, other.seed) for other in ranks]
        write_cells(y, cells, _FONT_SIZE)
    drawn.bottom = (len(ranks) + 1) * _ROW


def _round_robin_cell(own_turns: Sequence[Turn], seed: Seed, opponent: Seed) -> tuple[str, str]:
    """Return the text and the colour of an entrant's score against one opponent."""
    if seed == opponent:
        return "■", GRID
    met = [turn for turn in own_turns if turn.opponent == opponent and turn.points is not None]
    if not met:
        return "", _FAINT
    score = points(sum(turn.points or 0 for turn in met))
    forfeit = "F" if any(turn.is_forfeit for turn in met) else ""
    return score + forfeit, _result_colour(met)


def _result_colour(turns: Sequence[Turn]) -> str:
    played = [turn for turn in turns if turn.game.status != "skip"]
    scores = [turn.points for turn in played if turn.points is not None]
    if not scores:
        return _FAINT
    margin = 2 * sum(scores) - len(scores)
    if margin == 0:
        return INK
    return BLUE if margin > 0 else ORANGE

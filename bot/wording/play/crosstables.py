"""A tournament's results and chances in words."""

from collections.abc import Mapping

from bot.pairing.chances import TitleChances
from bot.pairing.meetings import Seed
from bot.services.play.tournaments import tables
from bot.services.play.tournaments.tables import Turn
from bot.services.play.tournaments.views import TournamentView
from bot.wording.play import tournaments as words

KEY = "+3 is a win against row 3, =3 a draw, −3 a loss, v3 a game to come, and F a forfeit."
_MISSED = "absent"

_SIGNS = {1: "+", 0.5: "=", 0: "−", None: "v"}
_FAVOURITES = 4
_MOST_CHANCES = 8


def row_numbers(view: TournamentView) -> dict[Seed, int]:
    """Unlike places, these are never shared."""
    return {rank.seed: number for number, rank in enumerate(view.ranks, 1)}


def mark(turn: Turn, rows: Mapping[Seed, int]) -> str:
    """`+3`, `+3F` by forfeit, or `v3` for a game that is yet to count."""
    if turn.game.status == "skip":
        return "skip½" if turn.points else "skip"
    if not turn.opponent:
        return "bye"
    return f"{_SIGNS[turn.points]}{rows[turn.opponent]}{'F' if turn.is_forfeit else ''}"


def crosstable(view: TournamentView) -> list[str]:
    """`1. Ada 2½ · Buchholz 4.5 · performance 1712 · +4 =2 +3`."""
    rows, turns, performances = row_numbers(view), tables.turns(view), tables.performances(view)
    lines = []
    for rank in view.ranks:
        parts = [f"{rows[rank.seed]}. {words.standing(view, rank)}"]
        deciding = {other.ahead_by for other in view.ranks if other.points == rank.points}
        parts += [
            f"{words.TIE_BREAKS[name]}: {value:g}"
            for name, value in rank.values.items()
            if name in deciding
        ]
        if rank.seed in performances:
            parts.append(f"performance {performances[rank.seed]}")
        marks = dict.fromkeys(view.stages if view.tournament.format == "swiss" else (), _MISSED)
        marks |= {turn.round: mark(turn, rows) for turn in turns[rank.seed]}
        lines.append(" · ".join(filter(None, [*parts, " ".join(marks.values())])))
    return lines


def chances(view: TournamentView, found: TitleChances) -> list[str]:
    """Those of the favourites, and of the leaders as far as there is room."""
    wanted = dict.fromkeys([*list(found.shares)[:_FAVOURITES], *view.leaders])
    shares = {seed: found.shares.get(seed, 0) for seed in wanted}
    shown = sorted(shares, key=lambda seed: -shares[seed])[:_MOST_CHANCES]
    return [f"{words.name(view, seed)} {_rounded(shares[seed])}" for seed in shown]


def _rounded(share: float) -> str:
    """A simulation can't show that something is certain."""
    if share < 0.01:
        return "under 1%"
    return "over 99%" if share > 0.99 else f"{share:.0%}"

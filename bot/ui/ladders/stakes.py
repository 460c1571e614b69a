"""The lines that say what two sides stand to win or lose."""

from bot.services.views.predicting.odds import Prospect, Stake
from bot.text import percent, signed, whole
from bot.ui.kit.reply import bold, escape
from bot.wording import standings

_NAMES_IN_A_LINE = 10


def side_name(side: Prospect) -> str:
    names = [stake.name for stake in side.stakes]
    return " + ".join(names) if len(names) <= 3 else f"{names[0]}'s team"


def two_sides(sides: list[Prospect]) -> list[str]:
    lines = [" · ".join(f"{bold(side_name(side))} {percent(side.expected)}" for side in sides)]
    for side in sides:
        lines.append("")
        if len(side.stakes) > 3:  # A smaller side's name would only repeat its players.
            lines.append(f"{bold(side_name(side))}, mean {whole(side.rating)}")
        lines += _stakes(side.stakes)
    return lines


def _stakes(stakes: list[Stake]) -> list[str]:
    """Return the lines of a side's stakes. Teammates who stand to gain the same share a line."""
    alike: dict[str, list[str]] = {}
    for stake in stakes:
        points = f"Win {signed(stake.win)} · draw {signed(stake.draw)} · loss {signed(stake.loss)}"
        alike.setdefault(points, []).append(
            f"{escape(stake.name)} **{standings.rating(stake.standing)}**"
        )
    lines = []
    for points, players in alike.items():
        for start in range(0, len(players), _NAMES_IN_A_LINE):
            lines.append(", ".join(players[start : start + _NAMES_IN_A_LINE]))
        lines[-1] += f"\n{points}"
    return lines

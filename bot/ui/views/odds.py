"""Cards for matches that haven't been played."""

from dataclasses import replace

from bot.rating.model import PROVISIONAL_GAMES
from bot.services.views.predicting.odds import Odds
from bot.text import percent, signed, whole
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Reply, bold, escape
from bot.ui.ladders.stakes import side_name, two_sides
from bot.ui.views import forecasts
from bot.wording import standings


async def send(call: Call, odds: Odds, title: str = "Expected score") -> None:
    lines = two_sides(odds.sides) if len(odds.sides) == 2 else _many_sides(odds)
    notes = ["An expected score counts a draw as half a win."]
    if any(stake.standing.is_provisional for side in odds.sides for stake in side.stakes):
        notes.append(f"A ? means fewer than {PROVISIONAL_GAMES} games.")
    if odds.picks:
        notes.append("Only the forecast allows for picks.")
    whole_card = Reply(f"{title} · {odds.ladder.name}", lines, " ".join(notes))
    *parts, last = whole_card.in_parts()
    for part in [*parts, replace(last, rows=[forecasts.buttons(odds)])]:
        await call.send(part)


def _many_sides(odds: Odds) -> list[str]:
    best = odds.sides[0]
    lines = [f"{bold(side_name(best))} is expected to score most: {percent(best.expected)}", ""]
    for side in odds.sides:
        stake = side.stakes[0]
        rating = whole(side.rating) if side.stakes[1:] else standings.rating(stake.standing)
        lines.append(
            f"{escape(side_name(side))} {rating} · **{percent(side.expected)}** · "
            f"first {signed(stake.win)}, last {signed(stake.loss)}"
        )
    if odds.more_sides:
        lines.append(f"…and {odds.more_sides} more.")
    return lines

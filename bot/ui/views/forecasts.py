"""The Forecast button, and its private answer."""

from collections.abc import Sequence

from bot.ids import LadderId
from bot.services.views.predicting import outlooks
from bot.services.views.predicting.odds import Odds
from bot.services.views.predicting.outlooks import Outlook
from bot.text import listing, whole
from bot.ui.kit.actions import action, button
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Control, Reply, bold, escape, notice
from bot.ui.ladders.stakes import side_name

_CHANCES_SHOWN = 5
_LONGEST_ID = 90  # of Discord's 100 characters, before the era
_LESSONS_A_PRESS = 100  # each of a few hundred matches


def buttons(odds: Odds) -> list[Control]:
    custom_id = ask.id(odds.ladder.id, *outlooks.as_numbers(odds))
    return [button("Forecast", custom_id if len(custom_id) <= _LONGEST_ID else too_many.id())]


@action("forecast")
async def ask(call: Call, ladder: LadderId, *lineup: int) -> None:
    Call.of(call.interaction, private=True)
    if not lineup:
        text = "Someone in it had never played here. Run the command again once they have."
        await call.send(notice(text, private=True))
        return
    forecasts = call.host.forecasts
    found = await call.read(outlooks.outlook, forecasts, ladder, lineup)
    for _ in range(0 if found else _LESSONS_A_PRESS):
        if await call.read(forecasts.catch_up, ladder):
            found = await call.read(outlooks.outlook, forecasts, ladder, lineup)
            break
    if found:
        lines = [*_answer(found), *_warnings(found)]
        await call.send(Reply(f"Forecast · {found.ladder}", lines, private=True))
    else:
        text = "The forecast is still learning this long history. Press Forecast again to go on."
        await call.send(notice(text, private=True))


@action("forecast-too-many")
async def too_many(call: Call) -> None:
    text = "That is too many players or picks for a forecast. Go by the expected score."
    await call.send(notice(text, private=True))


def _answer(found: Outlook) -> list[str]:
    if not found.proof:
        return [
            "**Go by the expected score.**",
            "The forecast learns from past games, and hasn't proved better than the ratings here.",
        ]
    names = [side_name(side) for side in found.sides]
    ranked = sorted(zip(found.wins, names, strict=True), key=lambda pair: -pair[0])
    (best, favourite), *others = ranked[:_CHANCES_SHOWN]
    parts = [
        f"{favourite} wins {_chance(best)}",
        *(f"{it} {_chance(share)}" for share, it in others),
    ]
    if whole(100 * found.draw):
        parts.append(f"a draw {_chance(found.draw)}")
    lines = [bold(", ".join(parts))]
    rated = _leader([round(side.expected, 3) for side in found.sides])
    if _leader([whole(100 * share) for share in found.wins]) not in (None, rated):
        lines.append(
            escape(f"The ratings {'are level' if rated is None else f'favour {names[rated]}'}.")
        )
    picks = listing([f"{name} as {pick}" for name, pick in found.picks], 6)
    proved_on = "this ladder" if found.proof == "own" else "your rarely played games"
    return [
        *lines,
        "A rating moves by the same rule in every game. The forecast also learns how much luck "
        "there is here, and weighs experience, time away and other games.",
        *([escape(f"It allows for {picks}.")] if picks else []),
        f"It has predicted {proved_on} better than the ratings.",
    ]


def _leader(figures: Sequence[float]) -> int | None:
    """The index of the highest, unless it is shared."""
    best = max(figures)
    return figures.index(best) if figures.count(best) == 1 else None


def _chance(share: float) -> str:
    """In whole percents, and never as a certainty."""
    return f"{min(max(whole(100 * share), 1), 99)}%"


def _warnings(found: Outlook) -> list[str]:
    lines = []
    if found.never_met:
        lines.append(
            "⚠ These players come from groups that have never met, directly or through others, "
            "so their ratings can't be compared yet."
        )
    if away := found.long_away:
        lines.append(
            f"⚠ {escape(listing(away, 5))} {'has' if len(away) == 1 else 'have'} long been away, "
            "so this may be out of date."
        )
    return ["", *lines] if lines else []

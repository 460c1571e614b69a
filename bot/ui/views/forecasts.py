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
_LONGEST_ID = 90  # Discord allows 100 characters, and the era needs some.
_LESSONS_A_PRESS = 100  # Each lesson teaches the forecast a few hundred matches.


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
    if not found:
        for _ in range(_LESSONS_A_PRESS):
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
        *(f"{name} {_chance(share)}" for share, name in others),
    ]
    if whole(100 * found.draw):
        parts.append(f"a draw {_chance(found.draw)}")
    lines = [bold(", ".join(parts))]
    by_ratings = _leader([round(side.expected, 3) for side in found.sides])
    by_forecast = _leader([whole(100 * share) for share in found.wins])
    if by_forecast is not None and by_ratings is None:
        lines.append("The ratings are level.")
    elif by_forecast is not None and by_ratings is not None and by_forecast != by_ratings:
        lines.append(escape(f"The ratings favour {names[by_ratings]}."))
    lines.append(
        "A rating moves by the same rule in every game. The forecast also learns how much luck "
        "there is here, and weighs experience, time away and other games."
    )
    if found.picks:
        picks = listing([f"{name} as {pick}" for name, pick in found.picks], 6)
        lines.append(escape(f"It allows for {picks}."))
    if found.proof == "own":
        lines.append("It has predicted this ladder better than the ratings.")
    else:
        lines.append("It has predicted your rarely played games better than the ratings.")
    return lines


def _leader(figures: Sequence[float]) -> int | None:
    """Return the index of the highest figure, or None if that is shared."""
    best = max(figures)
    return figures.index(best) if figures.count(best) == 1 else None


def _chance(share: float) -> str:
    """Write a chance in whole percents, and never as a certainty."""
    return f"{min(max(whole(100 * share), 1), 99)}%"


def _warnings(found: Outlook) -> list[str]:
    lines = []
    if found.never_met:
        lines.append(
            "⚠ These players come from groups that have never met, directly or through others, "
            "so their ratings can't be compared yet."
        )
    away = escape(listing(found.long_away, 5))
    if len(found.long_away) == 1:
        lines.append(f"⚠ {away} has long been away, so this may be out of date.")
    elif found.long_away:
        lines.append(f"⚠ {away} have long been away, so this may be out of date.")
    return ["", *lines] if lines else []

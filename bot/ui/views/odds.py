"""Cards for matches that haven't been played."""

from collections.abc import Sequence

from bot.ids import LadderId
from bot.rating import systems
from bot.services.views.odds import Odds, Prospect, Stake
from bot.text import listing, percent, signed, whole
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Reply, bold, escape
from bot.wording import standings

_CHANCES_SHOWN = 5
_NAMES_IN_A_LINE = 10


async def send(call: Call, odds: Odds, title: str = "Expected score") -> None:
    if odds.is_catching_up:
        _catch_up(call, odds.ladder.id)
    answer, *stakes = two_sides(odds.sides) if len(odds.sides) == 2 else _many_sides(odds)
    lines = [answer, *_forecast(odds), *stakes, *_warnings(odds)]
    footer = f"{systems.describe(odds.rules)} · An expected score counts a draw as half a win."
    for part in Reply(f"{title} · {odds.ladder.name}", lines, footer).in_parts():
        await call.send(part)


def _catch_up(call: Call, ladder: LadderId) -> None:
    async def learn_the_rest() -> None:
        while not await call.read(call.host.forecasts.catch_up, ladder):
            pass

    call.host.jobs.start(("forecast", call.actor.server_id, ladder), learn_the_rest)


def _name(side: Prospect) -> str:
    names = [stake.name for stake in side.stakes]
    return " + ".join(names) if len(names) <= 3 else f"{names[0]}'s team"


def two_sides(sides: list[Prospect]) -> list[str]:
    lines = [" · ".join(f"{bold(_name(side))} {percent(side.expected)}" for side in sides)]
    for side in sides:
        lines.append("")
        if len(side.stakes) > 1:
            lines.append(f"{bold(_name(side))}, mean {whole(side.rating)}")
        lines += _stakes(side.stakes)
    return lines


def _stakes(stakes: list[Stake]) -> list[str]:
    """Teammates who stand to gain the same share a line."""
    alike: dict[str, list[str]] = {}
    for it in stakes:
        points = f"Win {signed(it.win)} · draw {signed(it.draw)} · loss {signed(it.loss)}"
        alike.setdefault(points, []).append(
            f"{escape(it.name)} **{standings.rating(it.standing)}**"
        )
    lines = []
    for points, players in alike.items():
        for start in range(0, len(players), _NAMES_IN_A_LINE):
            lines.append(", ".join(players[start : start + _NAMES_IN_A_LINE]))
        lines[-1] += f"\n{points}"
    return lines


def _many_sides(odds: Odds) -> list[str]:
    best = odds.sides[0]
    lines = [f"{bold(_name(best))} is expected to score most: {percent(best.expected)}", ""]
    for side in odds.sides:
        stake = side.stakes[0]
        lines.append(
            f"{escape(_name(side))} {whole(side.rating)} · **{percent(side.expected)}** · "
            f"first {signed(stake.win)}, last {signed(stake.loss)}"
        )
    if odds.more_sides:
        lines.append(f"…and {odds.more_sides} more.")
    return lines


def _forecast(odds: Odds) -> list[str]:
    """The forecast's chances, led by a sentence if its favourite isn't that of the ratings."""
    if odds.chances:
        shares = [odds.chances.win, odds.chances.loss]
    elif odds.first_place:
        shares = odds.first_place
    else:
        return []
    names = [escape(_name(side)) for side in odds.sides]
    ranked = sorted(zip(shares, names, strict=True), key=lambda pair: -pair[0])
    (best, favourite), *others = ranked[:_CHANCES_SHOWN]
    parts = [f"{favourite} wins {_chance(best)}"]
    parts += [f"{name} {_chance(share)}" for share, name in others]
    if odds.chances and whole(100 * odds.chances.draw):
        parts.append(f"a draw {_chance(odds.chances.draw)}")
    chances = f"Forecast: {', '.join(parts)}."

    rated = _leader([round(side.expected, 3) for side in odds.sides])
    forecast = _leader([whole(100 * share) for share in shares])
    proved_on = "this ladder" if odds.proof == "own" else "your rarely played games"
    if forecast in (None, rated):
        return [f"{chances} It has predicted {proved_on} better than the ratings."]
    ratings = "have no favourite" if rated is None else f"favour {names[rated]}"
    return [
        f"The ratings {ratings}, but the forecast favours **{favourite}**, and it has predicted "
        f"{proved_on} better.",
        chances,
    ]


def _leader(figures: Sequence[float]) -> int | None:
    """The index of the highest, unless it is shared."""
    best = max(figures)
    return figures.index(best) if figures.count(best) == 1 else None


def _chance(share: float) -> str:
    """In whole percents, and never as a certainty."""
    return f"{min(max(whole(100 * share), 1), 99)}%"


def _warnings(odds: Odds) -> list[str]:
    lines = []
    if picks := listing([f"{name} as {pick}" for name, pick in odds.picks], 6):
        use = "The forecast allows for" if odds.proof else "Ratings take no account of"
        lines.append(escape(f"{use} {picks}."))
    if odds.is_catching_up:
        lines.append("The forecast is catching up with past games. Ask again shortly.")
    if odds.never_met:
        lines.append(
            "⚠ These players come from groups that have never met, directly or through others, "
            "so their ratings can't be compared yet."
        )
    if away := odds.long_away:
        lines.append(
            f"⚠ {escape(listing(away, 5))} {'has' if len(away) == 1 else 'have'} long been away, "
            "so this may be out of date."
        )
    return ["", *lines] if lines else []

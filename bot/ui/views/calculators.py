"""The calculators' cards."""

from bot.rating import fide, systems
from bot.services.views.predicting.calculators import ClimbSum, FideSum, GameSum, KSource
from bot.text import count, percent, signed, whole
from bot.ui.kit.reply import Reply, escape

_GAMES_SHOWN = 20


def game(worked: GameSum) -> Reply:
    lines = [f"Expected score: **{percent(worked.expected)}**", ""]
    lines += [
        f"{result} {signed(change)} → **{whole(worked.rating + change)}**"
        for result, change in zip(("Win", "Draw", "Loss"), worked.changes, strict=True)
    ]
    lines += _whose_k(worked.source, worked.k)
    footer = f"Change = {worked.k:g} × (result − {worked.expected:.3f}), with a result of 1, ½ or 0"
    return Reply(f"{worked.rating:g} against {worked.opponent:g}, K {worked.k:g}", lines, footer)


def gaps(table: list[tuple[int, float]]) -> Reply:
    rows = [f"{gap:>3} {percent(score):>9} {percent(1 - score):>7}" for gap, score in table]
    footer = "An expected score counts a draw as half a win. It is not the chance of winning."
    return Reply(
        "Expected score by rating gap", ["```", "Gap  Stronger  Weaker", *rows, "```"], footer
    )


def climb(worked: ClimbSum) -> Reply:
    games, gain = worked.climb.games, worked.climb.points_per_game
    pace = (
        f"Scoring {worked.score:g}% against equals is {signed(gain, 2)} points a game "
        f"at K {worked.k:g}."
    )
    if games is None:
        lines = ["**Never.** A rating climbs only while you score over 50% against equals.", pace]
    elif games == 0:
        lines = ["**You are already there.**"]
    else:
        weeks = whole(worked.weeks or 0)
        time = f"about {count(weeks, 'week')}" if weeks else "under a week"
        lines = [f"**{count(games, 'game')}**, {time} at {worked.games_per_week:g} a week", pace]
    lines += _whose_k(worked.source, worked.k)
    footer = "Opponents get harder as you climb, so keeping up that score means getting better."
    return Reply(f"From {worked.rating:g} to {worked.target:g}", lines, footer)


def fide_period(worked: FideSum) -> Reply:
    period, games = worked.period, worked.games
    lines = [
        f"{worked.rating} → **{worked.rating + period.change}** ({signed(period.change, 0)})",
        f"K {period.k} × ({period.score:g} scored − {sum(period.expectations)} expected) = "
        + signed(float(period.exact_change), 2),
    ]
    if period.k < worked.own_k:
        lines.append(f"K drops from {worked.own_k}, since K × games may not exceed 700.")
    lines.append(f"Performance **{period.performance}**, against a mean of {period.mean_opponent}")
    norm = period.norm
    if norm:
        lines.append(f"**{norm.title} norm**, if these games were one event.")
        if min(game.opponent for game in games) < norm.floor:
            mean = fide.mean_for(norm, games)
            lines.append(
                f"For that, the lowest opponent counts as {norm.floor}, and the mean is {mean}."
            )
    else:
        needs = " or ".join(
            f"{wanted.performance} against a mean of {wanted.mean_opponent}+ ({wanted.title})"
            for wanted in reversed(fide.NORMS)
        )
        lines.append(
            f"No norm: that takes {fide.NORM_GAMES}+ games, a score of {fide.NORM_PERCENT}%, "
            f"and a performance of {needs}."
        )
    rows = [
        f"{game.opponent:>8} {game.score:>6} {expected:>8.2f}"
        for game, expected in zip(games[:_GAMES_SHOWN], period.expectations, strict=False)
    ]
    if len(games) > _GAMES_SHOWN:
        rows.append("       …")
    footer = (
        "FIDE's table, with gaps capped at 400 under 2650. Titles: "
        + ", ".join(f"{title} {rating}" for title, rating in fide.TITLES.items())
        + "; IM and GM need three norms. "
        "Conditions on federations and titled opponents aren't checked."
    )
    table = ["```", "Opponent Result Expected", *rows, "```"]
    return Reply(f"A FIDE period of {count(len(games), 'game')}", lines + table, footer)


def _whose_k(source: KSource | None, k: float) -> list[str]:
    if source is None:
        return []
    if source.ladder:
        lines = ["", f"K {k:g} is that of {escape(source.ladder)}."]
    elif source.is_on_server:
        lines = ["", f"K {k:g} is this server's."]
    else:
        lines = ["", f"K {k:g} is the usual one."]
    used = systems.unless_plain_elo(source.rules)
    if used:
        lines.append(
            f"This sum is Elo at K {k:g}, and the ladder here uses {used}. "
            "`/expected` gives a real game's points."
        )
    return lines

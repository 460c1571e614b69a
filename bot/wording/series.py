"""A series in words."""

from bot.services.recording.series import Tally
from bot.services.views.series import SeriesView
from bot.text import count
from bot.wording import results


def score_line(tally: Tally, *, is_over: bool = True) -> str:
    """`Ben beat Dot 3–2`, or `Ben leads Dot 2–1` while they play on."""
    wins, losses = tally.outcomes.count("win"), tally.outcomes.count("loss")
    if is_over:
        verb = "beat" if wins > losses else "drew with"
    else:
        verb = "leads" if wins > losses else "is level with"
    text = f"{' + '.join(tally.ahead)} {verb} {' + '.join(tally.behind)} {wins}–{losses}"
    if draws := tally.outcomes.count("draw"):
        return f"{text}, with {count(draws, 'draw')}"
    return text


def game_by_game(tally: Tally) -> str:
    """`Ben's games: W L L W W`"""
    letters = " ".join(outcome[0].upper() for outcome in tally.outcomes)
    return f"{' + '.join(tally.ahead)}'s games: {letters}"


def headline(view: SeriesView) -> str:
    return score_line(view.tally) if view.tally else results.headline(view.lead.result)


def numbers(view: SeriesView) -> str:
    """`4`, or `4–8`"""
    first, last = view.games[0].match.number, view.games[-1].match.number
    return str(first) if first == last else f"{first}–{last}"


def label(view: SeriesView) -> str:
    """`match 4`, or `matches 4–8`"""
    return f"{'match' if len(view.games) == 1 else 'matches'} {numbers(view)}"

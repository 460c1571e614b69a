"""A series in words."""

from collections.abc import Sequence

from bot.services.recording.series import Scoreline
from bot.services.views.matches import MatchView
from bot.services.views.series import SeriesView
from bot.text import count, listing
from bot.wording import results


def score_line(score: Scoreline) -> str:
    """`Ben beat Dot 3–2`, or `Ben leads Dot 2–1` while it isn't over."""
    wins, losses = score.outcomes.count("win"), score.outcomes.count("loss")
    if score.is_over:
        verb = "beat" if wins > losses else "drew with"
    else:
        verb = "leads" if wins > losses else "is level with"
    text = f"{' + '.join(score.ahead)} {verb} {' + '.join(score.behind)} {wins}–{losses}"
    if draws := score.outcomes.count("draw"):
        return f"{text}, with {count(draws, 'draw')}"
    return text


def game_by_game(score: Scoreline) -> str:
    """`Ben's games: W L L W W`"""
    letters = " ".join(outcome[0].upper() for outcome in score.outcomes)
    return f"{' + '.join(score.ahead)}'s games: {letters}"


def headline(view: SeriesView) -> str:
    return score_line(view.scoreline) if view.scoreline else results.headline(view.lead.result)


def numbered(numbers: Sequence[int]) -> str:
    """`match 4`, `matches 4–8` or `matches 4, 6 and 9`"""
    if len(numbers) == 1:
        return f"match {numbers[0]}"
    if numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"matches {numbers[0]}–{numbers[-1]}"
    return f"matches {listing(list(map(str, numbers)), 12)}"


def label(games: Sequence[MatchView]) -> str:
    return numbered([game.match.number for game in games])

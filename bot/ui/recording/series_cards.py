"""What a series looks like: one card for all its games."""

from collections.abc import Sequence
from dataclasses import replace

from bot.services.recording.series import Scoreline
from bot.services.views.matches import MatchView
from bot.services.views.series import SeriesView
from bot.text import listing, shorten
from bot.ui.kit.reply import Control, Reply, escape
from bot.ui.recording import match_cards
from bot.wording import results, series

_CORRECTIONS_SHOWN = 5


def card(view: SeriesView, rows: Sequence[Sequence[Control]]) -> Reply:
    lead = view.lead
    single = match_cards.card(lead, rows)
    if view.scoreline is None:
        return single
    score = ", ".join(game.match.score for game in view.games if game.match.score)
    lines = [
        match_cards.headline(series.score_line(view.scoreline), score, lead.state),
        escape(series.game_by_game(view.scoreline)),
        *_picks(view),
        *standing(view),
        *map(match_cards.move, view.moves),
    ]
    if _cost_its_winner(view, view.scoreline):
        lines.append("Each game is rated, and the ratings expected a wider margin.")
    lines += match_cards.overall_changes(lead, view.moves)
    lines += match_cards.promotions(view.moves)
    title = f"{series.label(view.games).capitalize()} · {view.scored[0].ladder}"
    return replace(single, title=title, lines=[*lines, *map(escape, _corrections(view))])


def standing(view: SeriesView) -> list[str]:
    """Which games count, unless all do, and why the others don't."""
    alike: dict[tuple[object, ...], list[MatchView]] = {}
    for game in view.games:
        if game.state != "counted" and (game.state != "void" or view.lead.state == "void"):
            alike.setdefault((game.state, *game.confirmers, *game.disputers), []).append(game)
    lines = [match_cards.status(games[0]) for games in alike.values()]
    if list(alike.values()) in ([], [view.games]):
        return lines
    labels = (series.label(games).capitalize() for games in alike.values())
    lines = [f"{label}: {line}" for label, line in zip(labels, lines, strict=True)]
    if counted := [game for game in view.games if game.state == "counted"]:
        lines.insert(0, f"**Only {series.label(counted)} {'count' if counted[1:] else 'counts'}.**")
    return lines


def _picks(view: SeriesView) -> list[str]:
    """Each player's, in the order in which they first played them."""
    played: dict[str, dict[str, None]] = {}
    for side in (side for game in view.scored for side in game.result):
        for name, pick in zip(side.names, side.picks, strict=False):
            if pick:
                played.setdefault(name, {})[pick] = None
    line = " · ".join(f"{name} as {listing(list(picks), 3)}" for name, picks in played.items())
    return [escape(shorten(line, 500))] if line else []


def _cost_its_winner(view: SeriesView, score: Scoreline) -> bool:
    has_winner = score.outcomes.count("win") > score.outcomes.count("loss")
    steps = [seat.step for seat in view.moves if seat.player.name in score.ahead]
    has_lost = any(step and step.rating < step.before for step in steps)
    return has_winner and has_lost and all(game.state == "counted" for game in view.scored)


def _corrections(view: SeriesView) -> list[str]:
    games_by_ruling: dict[str, list[str]] = {}
    for game in view.games:
        if game.ruling is None:
            continue
        text = f"{results.note(game.ruling)}."
        if game not in view.scored and game.state != "void":
            text += f" It now stands apart: {results.headline(game.result)} · {game.ladder}."
        games_by_ruling.setdefault(text, []).append(str(game.match.number))
    lines = []
    for text, numbers in games_by_ruling.items():
        which = "Match" if len(numbers) == 1 else "Each of matches"
        is_all = len(numbers) == len(view.games)
        lines.append(text if is_all else f"{which} {listing(numbers, 8)}: {text}")
    if more := len(lines[_CORRECTIONS_SHOWN:]):
        return [*lines[:_CORRECTIONS_SHOWN], f"…and {more} more."]
    return lines

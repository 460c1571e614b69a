"""How much of a series a correction is for, and what then counts of it."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct

from bot.ids import MatchId
from bot.services.core import questions
from bot.services.core.context import Answer, Context
from bot.services.recording import series
from bot.services.recording.series import Scoreline
from bot.store.records import Match


class HowMuch(questions.Question, frozen=True):
    number: MatchId
    numbers: list[MatchId]
    scoreline: Scoreline


class SeriesLeft(Struct, frozen=True):
    """A corrected game's series."""

    numbers: list[MatchId]
    counted: Scoreline | None
    unsettled: list[MatchId]


def games_meant(ctx: Context, match: Match, can_change: Callable[[Match], bool]) -> list[Match]:
    """The match alone, or all the games of its series that the correction can change."""
    together = _together(ctx, match)
    games, tally = list(filter(can_change, together)), series.tally_of(ctx, together)
    if tally is None or games in ([], [match]):
        return [match]
    offered = [Answer("whole-series"), Answer("this-game", match.number)]
    numbers = [game.number for game in together]
    question = HowMuch(offered, match.number, numbers, series.scoreline(ctx, tally))
    return games if questions.ask(ctx, question) == offered[0] else [match]


def left(ctx: Context, was: Match) -> SeriesLeft | None:
    """After the correction is staged."""
    games = [it for it in series.games(ctx, was) if not _was_played_again(it, was)]
    if len(games) < 2:
        return None
    meeting = Counter(series.meeting_of(ctx, game) for game in games).most_common(1)[0][0]
    counted = [
        it for it in games if it.status == "counted" and series.meeting_of(ctx, it) == meeting
    ]
    score = None
    if counted and len(counted[0].sides) == 2:
        tally = series.tally(ctx, series.teams(ctx, counted[0]), counted, len(games))
        score = series.scoreline(ctx, tally)
    unsettled = [game.number for game in games if game.status in ("pending", "disputed")]
    return SeriesLeft([game.number for game in games], score, unsettled)


def _together(ctx: Context, match: Match) -> list[Match]:
    meeting = series.meeting_of(ctx, match)
    games = [game for game in series.games(ctx, match) if not _was_played_again(game, match)]
    return [game for game in games if series.meeting_of(ctx, game) == meeting]


def _was_played_again(game: Match, named: Match) -> bool:
    is_undone = game.status == "void" and not game.is_final
    return is_undone and series.report_of(game) != series.report_of(named)

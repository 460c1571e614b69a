"""How much of a series a correction is for, and what then counts of it."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct

from bot.ids import MatchId
from bot.services.core import questions
from bot.services.core.context import Answer, Context
from bot.services.play import fixtures
from bot.services.recording import series
from bot.services.recording.series import Scoreline, SeriesTally
from bot.store.records import Fixture, Match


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
    """After the correction is staged. A fixture's series is what fills it, as on its card."""
    filled = filter(None, [ctx.need(Match, was.number).fixture, was.fixture])
    arranged = (
        ctx.need(Fixture, number) for number in filled if ctx.store.matches_of_fixture(number)
    )
    fixture = next((fixture for fixture in arranged if fixture.best_of > 1), None)
    games = ctx.store.matches_of_fixture(fixture.id) if fixture else series.games(ctx, was)
    games = [game for game in games if not _was_played_again(game, was)]
    if len(games) < (1 if fixture else 2):
        return None
    counted = [game for game in games if game.status == "counted"]
    tally: SeriesTally | None
    if fixture:
        tally = fixtures.progress(ctx, fixture, counted)
    else:
        usual = Counter(series.meeting_of(ctx, game) for game in games).most_common(1)[0][0]
        counted = [
            game
            for game in counted
            if series.meeting_of(ctx, game) == usual and len(game.sides) == 2
        ]
        tally = (
            series.tally(ctx, series.teams(ctx, counted[0]), counted, len(games))
            if counted
            else None
        )
    score = series.scoreline(ctx, tally) if tally and tally.games else None
    unsettled = [game.number for game in games if game.status in ("pending", "disputed")]
    return SeriesLeft([game.number for game in games], score, unsettled)


def _together(ctx: Context, match: Match) -> list[Match]:
    meeting = series.meeting_of(ctx, match)
    games = [game for game in series.games(ctx, match) if not _was_played_again(game, match)]
    return [game for game in games if series.meeting_of(ctx, game) == meeting]


def _was_played_again(game: Match, named: Match) -> bool:
    is_undone = game.status == "void" and not game.is_final
    return is_undone and series.report_of(game) != series.report_of(named)

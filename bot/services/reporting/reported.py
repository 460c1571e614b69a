"""What a report says once its players are found, and the result that this gives."""

from typing import get_args

from msgspec import Struct

from bot.ids import LadderId, PlayerId
from bot.rating.model import Best, Coop, Side, Sides, canonical
from bot.rating.series import outcome_for
from bot.services.core.context import Context
from bot.services.ladders import picks
from bot.services.people import score_syntax
from bot.services.people.score_syntax import Score
from bot.services.recording import scores, typed_games
from bot.services.recording.entering import Occasion
from bot.services.recording.typed_games import TypedGames
from bot.services.reporting import arranged_series
from bot.services.reporting.details import CheckedDetails
from bot.store.records import Fixture, Result


class Reported(Struct, frozen=True):
    """A report with its players found. It becomes a `Result` once its ladder is known."""

    details: CheckedDetails
    sides: list[Side]  # These are in the order in which they were typed.
    picks: dict[PlayerId, str]
    games: TypedGames | None = None  # The games of a series, as the first side sees them.
    scores: tuple[Score, ...] = ()  # Each side has one, and they decide the order.
    best: Best | None = None
    coop: Coop | None = None

    @property
    def game_count(self) -> int:
        return len(self.games.outcomes) if self.games else 1

    @property
    def is_timed(self) -> bool:
        return any(score.is_time for score in self.scores)

    def possible_orders(self) -> list[Sides]:
        """Return its finishing order. With scores, return each that they mean on some ladder."""
        if not self.scores:
            return [canonical(self.sides)]
        ways = [self.best] if self.best else get_args(Best)
        return [scores.ranked(self.sides, self.scores, best)[0] for best in ways]

    def as_series(self) -> Result | None:
        """Return its games, if it gives them or has a score that could be a series."""
        if self.scores or len(self.sides) != 2:
            return None
        team, opponents = (tuple(sorted(side.players)) for side in self.sides)
        if self.games:
            return self.games.between(team, opponents, self.details.score)
        outcome = outcome_for(team, canonical(self.sides))
        listed = typed_games.in_score(self.details.score or "", outcome)
        return listed.between(team, opponents) if listed else None

    def result_for(self, ctx: Context, occasion: Occasion) -> Result:
        """Return the result to record, and ask about any scores, games or picks in doubt."""
        as_series = self.as_series()
        if as_series and self.games:
            result = as_series
        else:
            result = self._single_game(ctx, occasion.ladder)
        if occasion.fixture and as_series and as_series.games:
            fixture = ctx.need(Fixture, occasion.fixture)
            result = arranged_series.addition(ctx, fixture, result, as_series)
        if self.picks:
            spelt = picks.settled(ctx, occasion.ladder, self.picks)
            result = result.with_picks(lambda _: spelt)
        return result

    def _single_game(self, ctx: Context, ladder: LadderId) -> Result:
        if self.scores:
            timed = scores.are_times(ctx, self.scores, ladder)
            best = self.best or scores.best_for_report(ctx, ladder, timed)
            sides, points = scores.placed(self.sides, self.scores, best)
            return Result(sides, points=points, timed=timed, best=self.best)
        sides = canonical(self.sides)
        total = score_syntax.lone(self.details.score or "") if self.coop else None
        if total:
            timed = scores.are_times(ctx, [total], ladder)
            return Result(sides, points=(total.points,), coop=self.coop, timed=timed)
        return Result(sides, self.details.score, coop=self.coop)

"""The kinds of typed report, and the one way in which they are recorded."""

from typing import get_args

from msgspec import Struct

from bot.errors import Refusal
from bot.rating.model import Best, Coop, Outcome, Side, Sides, canonical
from bot.services.core import questions
from bot.services.core.context import Answer, Context, Member
from bot.services.core.questions import Request
from bot.services.ladders import ladders
from bot.services.people import lineups
from bot.services.people.lineups import Typed, TypedSide
from bot.services.people.score_syntax import Score
from bot.services.people.strangers import Namesakes
from bot.services.play import fixtures
from bot.services.recording import entering, scores, series, twins
from bot.services.recording.entering import Recorded, Result
from bot.services.recording.twins import Repeated
from bot.services.reporting import which_game
from bot.services.reporting.details import Details, time_of, valid_score
from bot.services.reporting.which_game import Played
from bot.store.records import Fixture


class Told(Struct, frozen=True):
    """What a report says, once its players are found."""

    sides: list[Side]  # as they were typed
    games: tuple[Outcome, ...] = ()  # of a series, for the first of two sides
    scores: tuple[Score, ...] = ()  # one for each side, and they decide the order
    best: Best | None = None
    coop: Coop | None = None

    @property
    def results(self) -> list[Sides]:
        """Each game's. With scores, each that they could mean, since that depends on the game."""
        if self.scores:
            ways = [self.best] if self.best else get_args(Best)
            return [scores.ranked(self.sides, self.scores, best)[0] for best in ways]
        if self.games:
            return [series.sides_of(self.sides[0], self.sides[1], game) for game in self.games]
        return [canonical(self.sides)]


class IsItTheSeries(questions.Question, frozen=True):
    best_of: int
    games: list[Outcome]


class Report(Request[Recorded | Repeated], frozen=True):
    details: Details

    def read(self, ctx: Context) -> Told:
        raise NotImplementedError

    def carry_out(self, ctx: Context) -> Recorded | Repeated:
        at, score = time_of(ctx, self.details), valid_score(self.details.score)
        named = ladders.pick_for_play(ctx, self.details.ladder).id if self.details.ladder else None
        told = self.read(ctx)
        games = told.results
        if earlier := twins.settle(ctx, games, at, named, told.coop):
            return earlier
        occasion = which_game.occasion(ctx, Played(told.sides, at, named, len(told.games) or 1))
        results = [Result(games[0], score, coop=told.coop), *map(Result, games[1:])]
        if told.scores:
            timed = any(score.is_time for score in told.scores)
            best = told.best or scores.best_for_report(ctx, occasion.ladder, timed)
            sides, points = scores.placed(told.sides, told.scores, best)
            results = [Result(sides, points=points, timed=timed, best=told.best)]
        elif score and occasion.fixture and not told.games:
            results = _series_in(ctx, score, games[0], occasion.fixture) or results
        return Recorded(entering.record(ctx, occasion, results, at).number)


def _series_in(ctx: Context, score: str, sides: Sides, number: int) -> list[Result]:
    """The games that a fixture lacks, if its reporter says that the score is of all of them."""
    fixture = ctx.need(Fixture, number)
    if fixture.best_of == 1:
        return []
    found = series.in_score(score, is_draw=sides[0].place == sides[1].place)
    results = [Result(series.sides_of(sides[0], sides[1], game), text) for game, text in found]
    played = fixtures.progress(ctx, fixture).games
    if not max(1, len(played)) < len(found) <= fixture.best_of:
        return []
    for game in played:
        if not (same := [result for result in results if result.sides == game.sides]):
            return []
        results.remove(same[0])
    offered = [Answer("whole-series"), Answer("one-game")]
    question = IsItTheSeries(offered, fixture.best_of, [game for game, _ in found])
    return results if questions.ask(ctx, question) == offered[0] else []


class Duel(Report, frozen=True, tag="report-duel"):
    outcome: Outcome
    opponent: Member
    games: str | None = None

    def read(self, ctx: Context) -> Told:
        mine, theirs = series.PLACES[self.outcome]
        places = [TypedSide(mine, (ctx.member,)), TypedSide(theirs, (self.opponent,))]
        games = series.read(self.games, self.outcome) if self.games else ()
        return Told(lineups.sides(ctx, places, {}), games)


class Teams(Report, frozen=True, tag="report-teams"):
    winners: Typed
    losers: Typed
    is_draw: bool

    def read(self, ctx: Context) -> Told:
        places = [
            TypedSide(1, lineups.team(ctx, self.winners)),
            TypedSide(1 if self.is_draw else 2, lineups.team(ctx, self.losers)),
        ]
        return Told(lineups.sides(ctx, places, self.winners.namesakes | self.losers.namesakes))


class Ranking(Report, frozen=True, tag="report-ranking"):
    order: Typed

    def read(self, ctx: Context) -> Told:
        if any(lineups.scores_if_any(ctx, self.order)):
            raise Refusal(
                "Those look like scores. Give the same text to `/report scores`, which works out "
                "the order. If the numbers are part of guests' names, put the names in quotes."
            )
        return Told(lineups.sides(ctx, lineups.order(ctx, self.order), self.order.namesakes))


class Scores(Report, frozen=True, tag="report-scores"):
    typed: Typed
    best: Best | None

    def read(self, ctx: Context) -> Told:
        places, scored = lineups.scores(ctx, self.typed)
        return Told(lineups.sides(ctx, places, self.typed.namesakes), scores=scored, best=self.best)


class Cooperative(Report, frozen=True, tag="report-coop"):
    players: Typed
    coop: Coop

    def read(self, ctx: Context) -> Told:
        places = [TypedSide(1, lineups.team(ctx, self.players))]
        return Told(lineups.sides(ctx, places, self.players.namesakes), coop=self.coop)


class TappedOrder(Report, frozen=True, tag="report-order"):
    places: tuple[TypedSide, ...]
    namesakes: Namesakes

    def read(self, ctx: Context) -> Told:
        return Told(lineups.sides(ctx, self.places, self.namesakes))

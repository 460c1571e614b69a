"""The kinds of typed report, and the one way in which they are recorded."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import get_args

from msgspec import Struct

from bot.errors import Refusal
from bot.ids import MatchId, PlayerId
from bot.rating.model import Best, Coop, Side, Sides, WinDrawLoss, canonical
from bot.services.core import cards, questions
from bot.services.core.context import Answer, Context, Member
from bot.services.core.questions import Request
from bot.services.ladders import ladders, picks
from bot.services.people import lineups, score_syntax
from bot.services.people.lineups import Typed, TypedSide
from bot.services.people.score_syntax import Score
from bot.services.people.strangers import Namesakes
from bot.services.play import fixtures
from bot.services.recording import entering, picking, posted, scores, series, trust, twins
from bot.services.recording.entering import Recorded
from bot.services.recording.twins import Repeated
from bot.services.reporting import which_game
from bot.services.reporting.candidates import Reported
from bot.services.reporting.details import Details, time_of, valid_score
from bot.services.reporting.which_game import ANY_FRIENDLY, FRIENDLY
from bot.store.records import Fixture, Match, Result
from bot.text import count
from bot.values import replace

_IN_SIGHT = 3600  # seconds for which a game's players still watch its card


class Told(Struct, frozen=True):
    """What a report says, once its players are found."""

    sides: list[Side]  # as they were typed
    games: tuple[WinDrawLoss, ...] = ()  # of a series, for the first of two sides
    scores: tuple[Score, ...] = ()  # one for each side, and they decide the order
    best: Best | None = None
    coop: Coop | None = None
    picks: dict[PlayerId, str] = {}

    @property
    def is_timed(self) -> bool:
        return any(score.is_time for score in self.scores)

    @property
    def results(self) -> list[Sides]:
        """Each game's. With scores, each that they could mean, since that depends on the game."""
        if self.scores:
            ways = [self.best] if self.best else get_args(Best)
            return [scores.ranked(self.sides, self.scores, best)[0] for best in ways]
        if self.games:
            return [series.sides_of(self.sides[0], self.sides[1], game) for game in self.games]
        return [canonical(self.sides)]

    def as_series(self, score: str | None) -> list[Result]:
        """Its games, if it is typed as a series or has a score that could be one."""
        if self.games:
            first, *others = self.results
            return [Result(first, score), *map(Result, others)]
        if not score or self.scores or len(self.sides) != 2:
            return []
        winner, loser = canonical(self.sides)
        found = series.in_score(score, is_draw=winner.place == loser.place)
        return [Result(series.sides_of(winner, loser, game), text) for game, text in found]


class IsItTheSeries(questions.Question, frozen=True):
    best_of: int
    scoreline: tuple[int, int]  # in games, as the report reads
    recorded: list[MatchId]  # its games so far


class Report(Request[Recorded | Repeated], frozen=True):
    details: Details

    def read(self, ctx: Context) -> Told:
        raise NotImplementedError

    def carry_out(self, ctx: Context) -> Recorded | Repeated:
        at, score = time_of(ctx, self.details), valid_score(self.details.score)
        named = ladders.pick_for_play(ctx, self.details.ladder).id if self.details.ladder else None
        told = self.read(ctx)
        whole = told.as_series(score)
        is_like = partial(_is_like, ctx, told, len(whole))
        games = [game.sides for game in whole]
        if earlier := twins.of_report(ctx, told.results, at, is_like, games):
            is_noted = picking.fill(ctx, earlier.number, told.picks) if told.picks else False
            return replace(earlier, has_new_picks=is_noted)
        occasion = which_game.occasion(ctx, Reported(told.sides, at, named, len(told.games) or 1))
        results = whole if told.games else [Result(told.results[0], score, coop=told.coop)]
        if told.coop and (total := score_syntax.lone(score or "")):
            timed = scores.are_times(ctx, [total], occasion.ladder)
            results = [replace(results[0], score=None, points=(total.points,), timed=timed)]
        if told.scores:
            timed = scores.are_times(ctx, told.scores, occasion.ladder)
            best = told.best or scores.best_for_report(ctx, occasion.ladder, timed)
            sides, points = scores.placed(told.sides, told.scores, best)
            results = [Result(sides, points=points, timed=timed, best=told.best)]
        elif occasion.fixture and len(whole) > 1:
            results = _for_series(ctx, ctx.need(Fixture, occasion.fixture), results, whole)
        if told.picks:
            picked = picks.settled(ctx, occasion.ladder, told.picks)
            results = [replace(result, picks=picked) for result in results]
        return _announce(ctx, entering.record(ctx, occasion, results, at))


def _announce(ctx: Context, match: Match) -> Recorded:
    """A fixture's card becomes the result. One that is out of sight moves here."""
    if match.fixture is None:
        cards.reply(ctx, posted.topic(match), match.players)
        return entering.recorded(ctx, match)
    for card in ctx.store.cards_about(fixtures.CARD, [match.fixture]):
        if card.channel == ctx.actor.channels[0] and ctx.now < card.posted_at + _IN_SIGHT:
            trust.remind(ctx, match)
            return entering.recorded(ctx, match, card)
    cards.reply(ctx, fixtures.topic(match.fixture), match.players, replaces=True)
    return entering.recorded(ctx, match)


def _is_like(ctx: Context, told: Told, games: int, match: Match) -> bool:
    """Whether a match with one of a report's results may be what the report tells of."""
    if match.coop != told.coop:
        return False
    if told.scores:
        best = (
            told.best
            or scores.best_in(ctx, match)
            or scores.best_on(ctx, match.ladder, told.is_timed)
        )
        ranked, _ = scores.ranked(told.sides, told.scores, best or scores.usual(told.is_timed))
        return twins.rooted(ctx, ranked) == twins.rooted(ctx, match.sides)
    fixture = ctx.need(Fixture, match.fixture) if match.fixture else None
    is_told_apart = questions.given(ctx, "one-game", "more-games", FRIENDLY, ANY_FRIENDLY)
    if fixture and fixture.state == "open" and not is_told_apart:
        # A whole series includes the games that it has had, and is asked about as that.
        return not len(fixtures.progress(ctx, fixture).games) < games <= fixture.best_of
    return True


def _for_series(
    ctx: Context, fixture: Fixture, typed: list[Result], whole: list[Result]
) -> list[Result]:
    """What a report adds to a fixture: what was typed, or what it lacks of the whole series."""
    played = fixtures.progress(ctx, fixture).games
    if fixture.best_of == 1 or (typed == whole and not played):
        return typed
    rest = list(whole)
    for game in played:
        sides = twins.rooted(ctx, game.sides)
        same = [result for result in rest if twins.rooted(ctx, result.sides) == sides]
        rest = [result for result in rest if result is not same[0]] if same else []
    offered = [Answer("whole-series")] if rest and len(whole) <= fixture.best_of else []
    if len(typed) == 1 and not offered:
        return typed
    if len(typed) == 1 or len(played) + len(typed) <= fixture.best_of:
        offered.append(Answer("more-games", len(typed)) if typed[1:] else Answer("one-game"))
    if not offered:
        raise Refusal(
            f"That doesn't fit the {count(len(played), 'game')} that this best of "
            f"{fixture.best_of} has had. Give all its games, or tap the rest on its card."
        )
    won = Counter(it.sides for it in whole if it.sides[0].place != it.sides[1].place)
    most, fewest, *_ = [*sorted(won.values(), reverse=True), 0, 0]
    question = IsItTheSeries(
        offered, fixture.best_of, (most, fewest), [game.number for game in played]
    )
    return rest if questions.ask(ctx, question).kind == "whole-series" else typed


def _told(
    ctx: Context, places: Sequence[TypedSide], namesakes: Namesakes, is_scored: bool = False
) -> Told:
    seated = lineups.seated(ctx, places, namesakes, is_scored)
    return Told(seated.sides, picks=seated.picks)


class Duel(Report, frozen=True, tag="report-duel"):
    outcome: WinDrawLoss
    opponent: Member
    games: str | None = None
    picks: tuple[str | None, str | None] = (None, None)  # the reporter's, and the opponent's

    def read(self, ctx: Context) -> Told:
        mine, theirs = series.PLACES[self.outcome]
        places = [TypedSide(mine, (ctx.member,)), TypedSide(theirs, (self.opponent,))]
        games = series.read(self.games, self.outcome) if self.games else ()
        sides = lineups.sides(ctx, places, {})
        picked = {side.players[0]: it for side, it in zip(sides, self.picks, strict=True) if it}
        return Told(sides, games, picks=picked)


class Teams(Report, frozen=True, tag="report-teams"):
    winners: Typed
    losers: Typed
    is_draw: bool

    def read(self, ctx: Context) -> Told:
        losers = lineups.team(ctx, self.losers, 1 if self.is_draw else 2)
        places = [lineups.team(ctx, self.winners), losers]
        return _told(ctx, places, self.winners.namesakes | self.losers.namesakes)


class Ranking(Report, frozen=True, tag="report-ranking"):
    order: Typed

    def read(self, ctx: Context) -> Told:
        if any(lineups.scores_if_any(ctx, self.order)):
            raise Refusal(
                "Those look like scores. Give the same text to `/report scores`, which works out "
                "the order. If the numbers are part of guests' names, put the names in quotes."
            )
        return _told(ctx, lineups.order(ctx, self.order), self.order.namesakes)


class Scores(Report, frozen=True, tag="report-scores"):
    typed: Typed
    best: Best | None

    def read(self, ctx: Context) -> Told:
        places, scored = lineups.scores(ctx, self.typed)
        return replace(
            _told(ctx, places, self.typed.namesakes, is_scored=True), scores=scored, best=self.best
        )


class Cooperative(Report, frozen=True, tag="report-coop"):
    players: Typed
    coop: Coop

    def read(self, ctx: Context) -> Told:
        places = [lineups.team(ctx, self.players)]
        return replace(_told(ctx, places, self.players.namesakes), coop=self.coop)


class TappedOrder(Report, frozen=True, tag="report-order"):
    places: tuple[TypedSide, ...]
    namesakes: Namesakes

    def read(self, ctx: Context) -> Told:
        return Told(lineups.sides(ctx, self.places, self.namesakes))

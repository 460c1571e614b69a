"""The one way in which a report is recorded, and the report of a game against one member."""

from functools import partial
from typing import get_args

from msgspec import Struct

from bot.errors import Refusal
from bot.ids import LadderId, PlayerId
from bot.rating.model import Best, Coop, Side, Sides, WinDrawLoss, canonical
from bot.rating.series import PLACES, outcome_for
from bot.services.core import cards, questions
from bot.services.core.context import Context, Member
from bot.services.core.questions import Request
from bot.services.ladders import ladders, picks
from bot.services.people import lineups, score_syntax
from bot.services.people.lineups import TypedSide
from bot.services.people.score_syntax import Score
from bot.services.play import fixtures
from bot.services.recording import entering, picking, posted, scores, trust, twins, typed_games
from bot.services.recording.entering import Recorded
from bot.services.recording.twins import Repeated
from bot.services.recording.typed_games import TypedGames
from bot.services.reporting import arranged_series, which_game
from bot.services.reporting.candidates import Reported
from bot.services.reporting.details import Details, time_of, valid_score
from bot.services.reporting.which_game import ANY_FRIENDLY, FRIENDLY
from bot.store.records import Fixture, Match, Result
from bot.values import replace

_IN_SIGHT = 3600  # seconds for which a game's players still watch its card


class Told(Struct, frozen=True):
    """What a report says, once its players are found."""

    sides: list[Side]  # as they were typed
    games: TypedGames | None = None  # of a series, for the first of two sides
    scores: tuple[Score, ...] = ()  # one for each side, and they decide the order
    best: Best | None = None
    coop: Coop | None = None
    picks: dict[PlayerId, str] = {}

    @property
    def is_timed(self) -> bool:
        return any(score.is_time for score in self.scores)

    @property
    def results(self) -> list[Sides]:
        """Return its result. With scores, that is each that they could mean on some ladder."""
        if self.scores:
            ways = [self.best] if self.best else get_args(Best)
            return [scores.ranked(self.sides, self.scores, best)[0] for best in ways]
        return [canonical(self.sides)]

    def as_series(self, score: str | None) -> Result | None:
        """Return its games, if it gives them or has a score that could be a series."""
        if self.scores or len(self.sides) != 2:
            return None
        team, opponents = (tuple(sorted(side.players)) for side in self.sides)
        if self.games:
            return self.games.between(team, opponents, score)
        listed = typed_games.in_score(score or "", outcome_for(team, canonical(self.sides)))
        return listed.between(team, opponents) if listed else None


class Report(Request[Recorded | Repeated], frozen=True):
    details: Details

    def read(self, ctx: Context) -> Told:
        raise NotImplementedError

    def carry_out(self, ctx: Context) -> Recorded | Repeated:
        at, score = time_of(ctx, self.details), valid_score(self.details.score)
        named = ladders.pick_for_play(ctx, self.details.ladder).id if self.details.ladder else None
        told = self.read(ctx)
        as_series = told.as_series(score)
        is_like = partial(_is_like, ctx, told, len(as_series.played) if as_series else 0)
        if earlier := twins.of_report(ctx, told.results, at, is_like, as_series):
            is_noted = picking.fill(ctx, earlier.number, told.picks) if told.picks else False
            return replace(earlier, has_new_picks=is_noted)

        games = len(told.games.outcomes) if told.games else 1
        reported = Reported(told.sides, at, named, games, self.details.shown_ladder)
        occasion = which_game.occasion(ctx, reported)
        result = (
            as_series if as_series and told.games else _one_game(ctx, told, score, occasion.ladder)
        )
        if occasion.fixture and as_series and as_series.games:
            fixture = ctx.need(Fixture, occasion.fixture)
            result = arranged_series.addition(ctx, fixture, result, as_series)
        if told.picks:
            picked = picks.settled(ctx, occasion.ladder, told.picks)
            result = result.with_picks(lambda _: picked)
        return _announce(ctx, entering.record(ctx, occasion, result, at))


def _one_game(ctx: Context, told: Told, score: str | None, ladder: LadderId) -> Result:
    if told.scores:
        timed = scores.are_times(ctx, told.scores, ladder)
        best = told.best or scores.best_for_report(ctx, ladder, timed)
        sides, points = scores.placed(told.sides, told.scores, best)
        return Result(sides, points=points, timed=timed, best=told.best)
    sides = canonical(told.sides)
    if told.coop and (total := score_syntax.lone(score or "")):
        timed = scores.are_times(ctx, [total], ladder)
        return Result(sides, points=(total.points,), coop=told.coop, timed=timed)
    return Result(sides, score, coop=told.coop)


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
        return twins.rooted(ctx, ranked) == twins.rooted(ctx, match.played[-1].sides)
    fixture = ctx.need(Fixture, match.fixture) if match.fixture else None
    is_told_apart = questions.given(ctx, "one-game", "more-games", FRIENDLY, ANY_FRIENDLY)
    if fixture and fixture.state == "open" and not is_told_apart:
        # A whole series includes the games that it has had, and is asked about as that.
        return not fixtures.progress(ctx, fixture).games < games <= fixture.best_of
    return True


class Duel(Report, frozen=True, tag="report-duel"):
    outcome: WinDrawLoss
    opponent: Member
    games: str | None = None
    picks: tuple[str | None, str | None] = (None, None)  # the reporter's, and the opponent's

    def read(self, ctx: Context) -> Told:
        mine, theirs = PLACES[self.outcome]
        places = [TypedSide(mine, (ctx.member,)), TypedSide(theirs, (self.opponent,))]
        games = self._games(ctx, self.games) if self.games else None
        sides = lineups.sides(ctx, places, {})
        picked = {side.players[0]: it for side, it in zip(sides, self.picks, strict=True) if it}
        return Told(sides, games, picks=picked)

    def _games(self, ctx: Context, text: str) -> TypedGames:
        """Read the reporter's games, which must add up to the outcome."""
        games = typed_games.read(ctx, text)
        if games.outcome == self.outcome:
            return games
        (wins, losses), advice = games.tally, f"For that, use `/report {games.outcome}`."
        if "draw" not in (games.outcome, self.outcome):
            advice += (
                f" If it was a {self.outcome}, put your own games first: `games:{losses}-{wins}`."
            )
        raise Refusal(
            f"That says you won {wins} and lost {losses}, which is a {games.outcome}. {advice}"
        )

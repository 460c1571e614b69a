"""The reports whose lineup is typed. One that isn't understood leads to the form."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.rating.model import Best, Coop
from bot.services.core import questions
from bot.services.core.context import Answer, Context
from bot.services.core.questions import Unanswered
from bot.services.people import lineups
from bot.services.people.lineups import Typed, TypedSide
from bot.services.people.strangers import Namesakes
from bot.services.recording import typed_games
from bot.services.reporting.reports import Report, Told
from bot.values import replace

BY_TAPS = Answer("by-taps")


class Unreadable(questions.Question, frozen=True):
    """A refusal of a lineup, whose only answer is to enter the match by taps."""

    cause: str


class TypedReport(Report, frozen=True):
    def typed_lineups(self) -> list[Typed]:
        raise NotImplementedError

    def read_lineups(self, ctx: Context) -> Told:
        raise NotImplementedError

    def read(self, ctx: Context) -> Told:
        try:
            return self.read_lineups(ctx)
        except Unanswered as doubt:
            offered = [*doubt.question.offered, BY_TAPS]
            raise Unanswered(replace(doubt.question, offered=offered)) from None
        except Refusal as refusal:
            raise Unanswered(Unreadable([BY_TAPS], str(refusal))) from None


class Teams(TypedReport, frozen=True, tag="report-teams"):
    winners: Typed
    losers: Typed
    is_draw: bool
    games: str | None = None

    def typed_lineups(self) -> list[Typed]:
        return [self.winners, self.losers]

    def read_lineups(self, ctx: Context) -> Told:
        games = typed_games.read(ctx, self.games) if self.games else None
        if games and games.outcome != ("draw" if self.is_draw else "win"):
            wins, losses = games.tally
            raise Refusal(
                f"That says `winners` won {wins} and lost {losses}. Give their games first, as in "
                "`games:3-2`, and `draw:True` only if the series was level."
            )
        losers = lineups.team(ctx, self.losers, 1 if self.is_draw else 2)
        places = [lineups.team(ctx, self.winners), losers]
        told = _seated(ctx, places, self.winners.namesakes | self.losers.namesakes)
        return replace(told, games=games)


class Ranking(TypedReport, frozen=True, tag="report-ranking"):
    order: Typed

    def typed_lineups(self) -> list[Typed]:
        return [self.order]

    def read_lineups(self, ctx: Context) -> Told:
        if any(lineups.scores_if_any(ctx, self.order)):
            raise Refusal(
                "Those look like scores. Give the same text to `/report scores`, which works out "
                "the order. If the numbers are part of guests' names, put the names in quotes."
            )
        return _seated(ctx, lineups.order(ctx, self.order), self.order.namesakes)


class Scores(TypedReport, frozen=True, tag="report-scores"):
    typed: Typed
    best: Best | None

    def typed_lineups(self) -> list[Typed]:
        return [self.typed]

    def read_lineups(self, ctx: Context) -> Told:
        places, scores = lineups.scores(ctx, self.typed)
        seated = lineups.seated(ctx, places, self.typed.namesakes, scores)
        return Told(seated.sides, scores=scores, best=self.best, picks=seated.picks)


class Cooperative(TypedReport, frozen=True, tag="report-coop"):
    players: Typed
    coop: Coop

    def typed_lineups(self) -> list[Typed]:
        return [self.players]

    def read_lineups(self, ctx: Context) -> Told:
        places = [lineups.team(ctx, self.players)]
        return replace(_seated(ctx, places, self.players.namesakes), coop=self.coop)


def _seated(ctx: Context, places: Sequence[TypedSide], namesakes: Namesakes) -> Told:
    seated = lineups.seated(ctx, places, namesakes)
    return Told(seated.sides, picks=seated.picks)

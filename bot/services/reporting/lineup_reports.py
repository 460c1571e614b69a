"""The reports that have a lineup, typed or tapped. One that isn't understood leads to the form."""

from contextlib import suppress

from msgspec import Struct

from bot.errors import Refusal
from bot.rating.model import Best, Coop
from bot.services.core import questions
from bot.services.core.context import Answer, Context
from bot.services.core.questions import Unanswered
from bot.services.people import lineups
from bot.services.people.lineups import Typed, TypedSide
from bot.services.people.score_syntax import Score
from bot.services.people.strangers import Namesakes, Seat
from bot.services.recording import typed_games
from bot.services.recording.typed_games import TypedGames
from bot.services.reporting.details import CheckedDetails
from bot.services.reporting.reported import Reported
from bot.services.reporting.reports import Report
from bot.values import replace

BY_TAPS = Answer("by-taps")


class Unreadable(questions.Question, frozen=True):
    """A refusal of a lineup, whose only answer is to enter the match by taps."""

    cause: str


class Understood(Struct, frozen=True):
    people: list[Seat]
    namesakes: Namesakes
    games: TypedGames | None = None
    is_coop: bool = False


class LineupReport(Report, frozen=True):
    def understood(self, ctx: Context) -> Understood:
        """Return as much of the report as is beyond doubt, for the form."""
        raise NotImplementedError

    def read_lineups(self, ctx: Context, details: CheckedDetails) -> Reported:
        raise NotImplementedError

    def read(self, ctx: Context, details: CheckedDetails) -> Reported:
        try:
            return self.read_lineups(ctx, details)
        except Unanswered as doubt:
            offered = [*doubt.question.offered, BY_TAPS]
            raise Unanswered(replace(doubt.question, offered=offered)) from None
        except Refusal as refusal:
            raise Unanswered(Unreadable([BY_TAPS], str(refusal))) from None


class Teams(LineupReport, frozen=True, tag="report-teams"):
    winners: Typed
    losers: Typed
    is_draw: bool
    games: str | None = None

    def understood(self, ctx: Context) -> Understood:
        found = _recognised(ctx, self.winners, self.losers)
        with suppress(Refusal):
            return replace(found, games=typed_games.parse(self.games or "").for_winner())
        return found

    def read_lineups(self, ctx: Context, details: CheckedDetails) -> Reported:
        games = typed_games.read(ctx, self.games) if self.games else None
        if games and games.outcome != ("draw" if self.is_draw else "win"):
            wins, losses = games.tally
            raise Refusal(
                f"That says `winners` won {wins} and lost {losses}. Give their games first, as in "
                "`games:3-2`, and `draw:True` only if the series was level."
            )
        losers = lineups.team(ctx, self.losers, 1 if self.is_draw else 2)
        places = [lineups.team(ctx, self.winners), losers]
        seated = lineups.seated(ctx, places, self.winners.namesakes | self.losers.namesakes)
        return Reported(details, seated.sides, seated.picks, games)


class Ranking(LineupReport, frozen=True, tag="report-ranking"):
    order: Typed

    def understood(self, ctx: Context) -> Understood:
        return _recognised(ctx, self.order)

    def read_lineups(self, ctx: Context, details: CheckedDetails) -> Reported:
        if any(lineups.scores_if_any(ctx, self.order)):
            raise Refusal(
                "Those look like scores. Give the same text to `/report scores`, which works out "
                "the order. If the numbers are part of guests' names, put the names in quotes."
            )
        seated = lineups.seated(ctx, lineups.order(ctx, self.order), self.order.namesakes)
        return Reported(details, seated.sides, seated.picks)


class Scores(LineupReport, frozen=True, tag="report-scores"):
    typed: Typed
    best: Best | None

    def understood(self, ctx: Context) -> Understood:
        return _recognised(ctx, self.typed)

    def read_lineups(self, ctx: Context, details: CheckedDetails) -> Reported:
        places, scores = lineups.scores(ctx, self.typed)
        seated = lineups.seated(ctx, places, self.typed.namesakes, scores)
        return Reported(details, seated.sides, seated.picks, scores=scores, best=self.best)


class Cooperative(LineupReport, frozen=True, tag="report-coop"):
    players: Typed
    coop: Coop

    def understood(self, ctx: Context) -> Understood:
        return replace(_recognised(ctx, self.players), is_coop=True)

    def read_lineups(self, ctx: Context, details: CheckedDetails) -> Reported:
        seated = lineups.seated(ctx, [lineups.team(ctx, self.players)], self.players.namesakes)
        return Reported(details, seated.sides, seated.picks, coop=self.coop)


class TappedOrder(LineupReport, frozen=True, tag="report-order"):
    """What was put together on the form."""

    places: tuple[TypedSide, ...]
    namesakes: Namesakes
    games: TypedGames | None = None
    scores: tuple[Score, ...] = ()
    best: Best | None = None
    coop: Coop | None = None

    def understood(self, ctx: Context) -> Understood:
        seats = [seat for place in self.places for seat in place.seats]
        return Understood(seats, self.namesakes, self.games, self.coop is not None)

    def read_lineups(self, ctx: Context, details: CheckedDetails) -> Reported:
        seated = lineups.seated(ctx, self.places, self.namesakes, self.scores)
        return Reported(
            details, seated.sides, seated.picks, self.games, self.scores, self.best, self.coop
        )


def _recognised(ctx: Context, *typed_lineups: Typed) -> Understood:
    people: list[Seat] = []
    namesakes: Namesakes = {}
    for typed in typed_lineups:
        people += lineups.recognised(ctx, typed)
        namesakes |= typed.namesakes
    return Understood(people, namesakes)

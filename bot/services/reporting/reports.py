"""The one way in which a report is recorded, and the report of a game against one member."""

from bot.errors import Refusal
from bot.rating.model import WinDrawLoss
from bot.rating.series import PLACES
from bot.services.core import cards
from bot.services.core.context import Context, Member
from bot.services.core.questions import Request
from bot.services.people import lineups
from bot.services.people.lineups import TypedSide
from bot.services.play import fixtures
from bot.services.recording import entering, posted, trust, typed_games
from bot.services.recording.entering import Recorded
from bot.services.recording.same_game import Repeated
from bot.services.recording.typed_games import TypedGames
from bot.services.reporting import repeats, which_game
from bot.services.reporting.details import CheckedDetails, Details, checked
from bot.services.reporting.reported import Reported
from bot.store.records import Match

_CARD_STAYS_IN_SIGHT = 3600  # For so many seconds, a game's players still watch its card.


_OTHER_OUTCOME: dict[WinDrawLoss, str] = {
    "win": (
        "That says you won {wins} and lost {losses}, which is a win. For that, use `/report win`."
    ),
    "loss": (
        "That says you won {wins} and lost {losses}, which is a loss. For that, use `/report loss`."
    ),
    "draw": (
        "That says you won {wins} and lost {losses}, which is a draw. For that, use `/report draw`."
    ),
}
_TURNED_ROUND: dict[WinDrawLoss, str] = {
    "win": "If it was a win, put your own games first: `games:{losses}-{wins}`.",
    "loss": "If it was a loss, put your own games first: `games:{losses}-{wins}`.",
}


class Report(Request[Recorded | Repeated], frozen=True):
    """Any kind of report. The kinds differ only in how they read who played, and how it ended."""

    details: Details

    def read(self, ctx: Context, details: CheckedDetails) -> Reported:
        raise NotImplementedError

    def carry_out(self, ctx: Context) -> Recorded | Repeated:
        reported = self.read(ctx, checked(ctx, self.details))

        # Each of these steps may stop to ask a question, after which the report starts again.
        repeated = repeats.ask_if_recorded(ctx, reported)
        if repeated:
            return repeated
        occasion = which_game.occasion(ctx, reported)
        result = reported.result_for(ctx, occasion)
        repeated = repeats.ask_if_in_open_series(ctx, reported)
        if repeated:
            return repeated

        match = entering.record(ctx, occasion, result, reported.details.at)
        return _announce(ctx, match)


def _announce(ctx: Context, match: Match) -> Recorded:
    """Post a match's card. An arranged game's card becomes the result, or moves here."""
    if match.fixture is None:
        cards.reply(ctx, posted.topic(match), match.players)
        return entering.recorded(ctx, match)
    for card in ctx.store.cards_about(fixtures.CARD, [match.fixture]):
        if (
            card.channel == ctx.actor.channels[0]
            and ctx.now < card.posted_at + _CARD_STAYS_IN_SIGHT
        ):
            trust.remind(ctx, match)
            return entering.recorded(ctx, match, card)
    cards.reply(ctx, fixtures.topic(match.fixture), match.players, replaces=True)
    return entering.recorded(ctx, match)


class Duel(Report, frozen=True, tag="report-duel"):
    """A game against one member: `/report win`, `/report loss` or `/report draw`."""

    outcome: WinDrawLoss
    opponent: Member
    games: str | None = None
    # The reporter's comes first, and then the opponent's.
    picks: tuple[str | None, str | None] = (None, None)

    def read(self, ctx: Context, details: CheckedDetails) -> Reported:
        mine, theirs = PLACES[self.outcome]
        places = [TypedSide(mine, (ctx.member,)), TypedSide(theirs, (self.opponent,))]
        games = self._games(ctx, self.games) if self.games else None
        sides = lineups.sides(ctx, places, {})
        picks = {
            side.players[0]: pick for side, pick in zip(sides, self.picks, strict=True) if pick
        }
        return Reported(details, sides, picks, games)

    def _games(self, ctx: Context, text: str) -> TypedGames:
        """Read the reporter's games, which must add up to the outcome."""
        games = typed_games.read(ctx, text)
        if games.outcome == self.outcome:
            return games
        wins, losses = games.tally
        refusal = _OTHER_OUTCOME[games.outcome].format(wins=wins, losses=losses)
        if "draw" not in (games.outcome, self.outcome):
            refusal += " " + _TURNED_ROUND[self.outcome].format(wins=wins, losses=losses)
        raise Refusal(refusal)

"""What the card of a challenge or call shows."""

from msgspec import Struct

from bot.ids import PlayerId
from bot.services.core import cards
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.people import roster
from bot.services.play import challenges, fixtures, kinds
from bot.services.views.predicting import odds
from bot.services.views.predicting.odds import Prospect
from bot.store.records import Card, Challenge


class ChallengeView(Struct, frozen=True):
    challenge: Challenge
    caption: str
    ladder: str
    names: dict[PlayerId, str]
    stakes: list[Prospect]  # These are of both players, where a 1v1 waits to be accepted.


def view(ctx: Context, number: int) -> ChallengeView:
    challenge = challenges.find(ctx, number)
    ladder = ladders.resolve(ctx, challenge.ladder)  # It may have been merged into another.
    people = roster.people(ctx, challenge.player_ids())
    names = {player: person.name for player, person in people.items()}
    stakes = []
    if challenge.state == "open" and challenge.awaited and challenge.team_size == 1:
        stakes = odds.prospects(ctx, ladder, [(challenge.starter,), (challenge.awaited,)])
    caption = kinds.name_of(challenges.kind_of(challenge), challenge.slot)
    return ChallengeView(challenge, caption, ladder.name, names, stakes)


def unplayed_card(ctx: Context, fixture: int) -> Card | None:
    """Return the card of a game that is on, until its first result."""
    if fixtures.find(ctx, fixture).state != "open" or ctx.store.matches_of_fixture(fixture):
        return None
    return next(iter(cards.of(ctx, fixtures.CARD, fixture)), None)

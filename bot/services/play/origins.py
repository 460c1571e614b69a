"""Where fixtures come from. An origin subclasses `Origin`, and has a line in `registry.py`."""

from collections.abc import Iterable

from bot.ids import PlayerId
from bot.rating.model import DAY, Sides
from bot.services.core.context import Context
from bot.services.people import roster
from bot.store.records import Fixture, FixtureState, Match


class Origin:
    lifetime: int | None = DAY  # after which a fixture that is open is called off
    can_be_called_off = True  # if not, its card has no such button
    allows_again = False  # whether its results offer a rematch

    def may_run(self, ctx: Context, fixture: Fixture) -> bool:
        """Whether the member is in charge of it, as a scorekeeper is of all."""
        return False

    def may_call_off(self, ctx: Context, fixture: Fixture) -> bool:
        is_in_charge = ctx.is_scorekeeper or self.may_run(ctx, fixture)
        return is_in_charge or roster.is_among(ctx, fixture.players)

    def speaks_for_players(self, ctx: Context, fixture: Fixture) -> bool:
        """Whether the member's report of it is trusted like a player's."""
        return self.may_run(ctx, fixture)

    def caption(self, ctx: Context, fixture: Fixture) -> str:
        """Plain text for the title of its card, before the ladder."""
        return fixture.label

    def remark(self, ctx: Context, fixture: Fixture) -> str | None:
        """A plain line for its card while it is open, or the reason why it is off."""
        return None

    def draw_settles(self, ctx: Context, fixture: Fixture) -> bool:
        """If not, a drawn game is rated, and the sides play again."""
        return True

    def night(self, fixture: Fixture) -> int | None:
        """The night that its matches belong to, wherever they are reported."""
        return None

    def is_filled_by(self, ctx: Context, fixture: Fixture, sides: Sides) -> bool:
        """Whether a typed report on its ladder is of this game."""
        return teams(ctx, fixture.sides) == teams(ctx, [side.players for side in sides])

    def keeps(self, ctx: Context, fixture: Fixture, match: Match) -> bool:
        """Whether a match is still one of its games, after an edit may have changed who played."""
        return True

    def follow(self, ctx: Context, fixture: Fixture, was: FixtureState) -> None:
        """What follows, in the same transaction, when its state or one of its matches changes.

        An edit can change the winner and leave the state as it was.
        """


ORIGINS: dict[str, Origin] = {}


def of(fixture: Fixture) -> Origin:
    return ORIGINS[fixture.origin]


def teams(ctx: Context, sides: Iterable[Iterable[PlayerId]]) -> set[frozenset[PlayerId]]:
    """Sides in a form that compares equal whatever their order, and across merges."""
    return {frozenset(map(ctx.root, side)) for side in sides}


def has_same_players(ctx: Context, fixture: Fixture, sides: Sides) -> bool:
    reported = {ctx.root(player) for side in sides for player in side.players}
    return reported == set(map(ctx.root, fixture.players))

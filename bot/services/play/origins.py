"""Where fixtures come from. Each kind of fixture has an `Origin`, which `registry.py` gives it."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from bot.ids import PlayerId
from bot.rating.model import DAY, Side
from bot.services.core.context import Context
from bot.services.people import roster
from bot.store.records import Fixture, FixtureKind, FixtureState, Match


class Origin:
    lifetime: int | None = DAY  # after which a fixture that is open is called off
    can_be_called_off = True  # if not, its card has no such button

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
        return name_of(fixture.kind, fixture.slot)

    def remark(self, ctx: Context, fixture: Fixture) -> str | None:
        """A plain line for its card while it is open, or the reason why it is off."""
        return None

    def draw_settles(self, ctx: Context, fixture: Fixture) -> bool:
        """If not, a drawn game is rated, and the sides play again."""
        return True

    def is_filled_by(self, ctx: Context, fixture: Fixture, sides: Sequence[Side]) -> bool:
        """Whether a result has its players and shape. In one game, they may change the teams."""
        if len(sides) == 1 and fixture.kind != "own-table":
            return False  # only a table with a game of its own is open to a co-operative play
        if fixture.best_of > 1 or fixture.kind == "tournament":
            return teams(ctx, fixture.sides) == teams(ctx, [side.players for side in sides])
        return players_in(ctx, sides) == set(map(ctx.root, fixture.players))

    def keeps(self, ctx: Context, fixture: Fixture, match: Match) -> bool:
        """Whether a match is still one of its games, after an edit may have changed who played."""
        return True

    def waits_for(self, ctx: Context, fixture: Fixture) -> int | None:
        """An earlier fixture that has to end before this one can be played."""
        return None

    def takes_late(self, ctx: Context, fixture: Fixture, match: Match) -> bool:
        """Whether a scorekeeper may put a match on it, now that it is off."""
        return fixture.made_at <= match.reported_at < fixture.made_at + 2 * DAY

    def follow(self, ctx: Context, fixture: Fixture, was: FixtureState) -> None:
        """What follows, in the same transaction, when its state or one of its matches changes.

        An edit can change the winner and leave the state as it was.
        """


ORIGINS: dict[FixtureKind, Origin] = {}


def of(fixture: Fixture) -> Origin:
    return ORIGINS[fixture.kind]


def teams(ctx: Context, sides: Iterable[Iterable[PlayerId]]) -> set[frozenset[PlayerId]]:
    """Sides in a form that compares equal whatever their order, and across merges."""
    return {frozenset(map(ctx.root, side)) for side in sides}


def players_in(ctx: Context, sides: Iterable[Side]) -> set[PlayerId]:
    return {ctx.root(player) for side in sides for player in side.players}


def name_of(kind: FixtureKind, slot: int) -> str:
    """Dealt tables have numbers, and own tables letters."""
    if kind in ("dealt", "own-table"):
        return f"Table {slot if kind == 'dealt' else ascii_uppercase[slot - 1]}"
    return {"challenge": "Challenge", "call": "Open call"}.get(kind, "Again")


def caption(ctx: Context, fixture: Fixture) -> str:
    return of(fixture).caption(ctx, fixture)

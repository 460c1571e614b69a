"""What a use case did to matches and players, for the features that follow them."""

from functools import cached_property
from typing import Generic, TypeVar, cast

from msgspec import Struct
from msgspec.structs import astuple

from bot.services.core.context import Context
from bot.store.records import Draft, Fixture, Match, Player, Post, Timer

_PAGE = 4000

R = TypeVar("R", Match, Player, Fixture)


class BeforeAndAfter(Struct, Generic[R], frozen=True, gc=False):
    before: R | None  # None if it is new
    after: R | None  # None if it is deleted


class Changes:
    """Compares what is staged with what is stored, a page of records to a query.

    Followers change no match and no player, so those lists are worked out only once.
    """

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx

    @cached_property
    def matches(self) -> list[BeforeAndAfter[Match]]:
        return _changes(self._ctx, Match)

    @cached_property
    def players(self) -> list[BeforeAndAfter[Player]]:
        return _changes(self._ctx, Player)

    @property
    def fixtures(self) -> list[BeforeAndAfter[Fixture]]:
        """List the fixtures afresh, since an earlier follower may have made or ended some."""
        return _changes(self._ctx, Fixture)

    @cached_property
    def corrected(self) -> list[Match]:
        """List the stored matches that changed, as they are now, or as they were if removed."""
        return [change.after or change.before for change in self.matches if change.before]

    @property
    def are_only_friendlies(self) -> bool:
        """Return whether the use case only adds unarranged matches and their new players."""
        if self._ctx.staged.keys() - {Match, Player, Post, Timer, Draft} or self.corrected:
            return False
        after = [change.after for change in self.matches if change.after]
        is_arranged = any(match.fixture or match.night for match in after)
        return not (is_arranged or any(change.before for change in self.players))


def _changes(ctx: Context, kind: type[R]) -> list[BeforeAndAfter[R]]:
    staged = cast("dict[tuple[int], R | None]", ctx.staged.get(kind, {}))
    last_stored = ctx.snapshot.last_id(kind) if staged else 0
    old_ids = [number for (number,) in staged if number <= last_stored]
    stored: dict[tuple[object, ...], R] = {}
    for start in range(0, len(old_ids), _PAGE):
        for before in ctx.snapshot.with_ids(kind, old_ids[start : start + _PAGE]):
            stored[before.key] = _sharing(before, staged[cast("tuple[int]", before.key)])
    pairs = (BeforeAndAfter(stored.get(key), record) for key, record in staged.items())
    return [change for change in pairs if change.before != change.after]


def _sharing(before: R, after: R | None) -> R:
    """Return a record that holds what hasn't changed only once, since a whole log may be here."""
    if after is None:
        return before
    fields = zip(astuple(before), astuple(after), strict=True)
    return type(before)(*(new if old == new else old for old, new in fields))

"""What a typed report is part of. `play` knows, and `App` is handed its `Schedule`."""

from msgspec import Struct

from bot.ids import LadderId
from bot.rating.model import Sides
from bot.store.records import Match


class Occasion(Struct, frozen=True):
    ladder: LadderId
    night: int | None = None
    fixture: int | None = None
    as_host: bool = False  # the reporter is trusted like one of the players
    echo_of: Match | None = None  # a result of a moment ago, which this may only repeat
    is_under_way: bool = False  # it is a series, and has had games


class Schedule:
    """Where no games are arranged, a report is part of nothing."""

    def ladder_here(self) -> LadderId | None:
        """The ladder that is being played in this channel just now."""
        return None

    def occasion(self, sides: Sides, ladder: LadderId, at: int, *, is_named: bool) -> Occasion:
        """A ladder that the reporter didn't name gives way to that of their game here."""
        return Occasion(ladder)


schedule = Schedule()

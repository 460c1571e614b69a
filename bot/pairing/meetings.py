"""What every tournament format is made of."""

from msgspec import Struct

Seed = int  # A seed is an entrant's number, from 1 for the strongest.
NOBODY: Seed = 0  # This is the other side of a bye.


class MeetingResult(Struct, frozen=True):
    """The points of each side."""

    first: float
    second: float
    is_forfeit: bool = False  # With no opponent, this marks a round that was skipped.


FIRST_WINS = MeetingResult(1, 0)
DRAW = MeetingResult(0.5, 0.5)
SECOND_WINS = MeetingResult(0, 1)
BYE = FIRST_WINS


class Meeting(Struct, frozen=True):
    """Two entrants in a round. The first has White."""

    round: int
    first: Seed
    second: Seed
    result: MeetingResult | None = None

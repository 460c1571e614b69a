"""The values that ratings are computed from and into."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from bot.ids import MatchId, PlayerId

# Times are UTC seconds. These two come before every real date.
BEGINNING = -(2**41)
UNDATED = -(2**40)
DAY = 86_400

ANONYMOUS = PlayerId(0)  # This seat plays at the start rating, and is never listed.
NO_MATCH = MatchId(0)
MAX_PLAYERS = 100
TIE = 1e-9  # Ratings this close differ only by floating-point noise.
PROVISIONAL_GAMES = 10
MAX_PRIOR_GAMES = 100_000
MIN_K, MAX_K = 1, 200
MIN_RATING, MAX_RATING = 0, 5000

SystemName = Literal["elo", "glicko2"]
Policy = Literal["fixed", "provisional", "fide"]
KFactor = Annotated[float, Meta(ge=MIN_K, le=MAX_K)]
Rating = Annotated[float, Meta(ge=MIN_RATING, le=MAX_RATING)]


class Side(Struct, frozen=True, order=True, array_like=True, gc=False):
    """Players who share a result. Place 1 is best, and equal places tie."""

    place: int
    players: tuple[PlayerId, ...]


Sides = tuple[Side, ...]

MAX_POINTS = 1e12
# Points are what each side scored, in the order of the sides, or empty. No rating depends on them.
Points = tuple[Annotated[float, Meta(ge=-MAX_POINTS, le=MAX_POINTS)], ...]
Best = Literal["highest", "lowest"]  # This says which score wins.
Coop = Literal["won", "lost"]  # A co-operative play has one side, which plays against the game.


class MatchEntry(Struct, frozen=True, gc=False):
    """A counted game at its place in the log, which is ordered by `(at, seq)`."""

    at: int
    seq: int
    number: MatchId
    sides: Sides
    game: int = 0  # Which game of its series it is, counted from 0.


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """The rules by which a ladder is rated.

    A log holds only departures from these defaults, so changing one needs a migration.
    """

    system: SystemName = "elo"
    start: Rating = 1500.0
    k: KFactor = 32.0
    policy: Policy = "fixed"
    provisional_k: KFactor = 64.0
    provisional_games: Annotated[int, Meta(ge=1, le=1000)] = 10
    juniors: frozenset[PlayerId] = frozenset()


class Standing(Struct, frozen=True, array_like=True, gc=False):
    """A player on a ladder after one entry of its log, and how that entry moved them."""

    player: PlayerId
    rating: float
    peak: float
    games: int = 0  # in all seasons
    wins: int = 0  # Wins, draws and losses are this season's.
    draws: int = 0
    losses: int = 0
    last_played: int = UNDATED
    deviation: float = 0.0  # Deviation and volatility are 0 until a system that has them sets them.
    volatility: float = 0.0
    at: int = BEGINNING
    seq: int = 0
    match: MatchId = NO_MATCH  # This is NO_MATCH if the entry is an event.
    before: float = 0.0
    expected: float = 0.0
    score: float = 0.0
    k: float = 0.0  # This is 0 in a system without K.
    prior_games: int = 0  # These were played before this ladder, and are in no record.
    last_free_for_all: int = 0  # This is what `games` was after the latest free-for-all.
    game: int = 0  # Which game of the match's series made this step, counted from 0.

    @property
    def has_free_for_alls(self) -> bool:
        """Return whether this season's record includes a free-for-all.

        In the record, every place below first is among the `losses`.
        """
        return self.last_free_for_all > self.games - self.season_games

    @property
    def experience(self) -> int:
        return self.games + self.prior_games

    @property
    def is_provisional(self) -> bool:
        """Return whether the rating is still new, and so is shown with a `?`."""
        return self.experience < PROVISIONAL_GAMES

    @property
    def season_games(self) -> int:
        return self.wins + self.draws + self.losses


Team = Sequence[Standing]


class Update(NamedTuple):
    """What a rating system makes of one player's match."""

    rating: float
    expected: float
    score: float
    k: float = 0.0
    deviation: float = 0.0
    volatility: float = 0.0


def mean_rating(team: Team) -> float:
    return sum(player.rating for player in team) / len(team)


def score_against(place: int, other_place: int) -> float:
    if place < other_place:
        return 1.0
    if place == other_place:
        return 0.5
    return 0.0


WinDrawLoss = Literal["win", "draw", "loss"]


def outcomes(places: Sequence[int]) -> list[WinDrawLoss]:
    """Return each side's outcome for the record.

    First place alone is a win, first place shared is a draw, and anything else is a loss.
    """
    best = min(places)
    first: WinDrawLoss = "win" if places.count(best) == 1 else "draw"
    return [first if place == best else "loss" for place in places]


def canonical(sides: Sequence[Side]) -> Sides:
    """Return a result's one spelling: best side first, players in order, places as 1, 2, 2, 4."""
    is_duel = len(sides) == 2 and len(sides[0].players) == 1 == len(sides[1].players)
    if is_duel and (sides[0].place, sides[1].place) == (1, 2):
        return sides[0], sides[1]  # Most of an import's matches are already canonical.
    ordered = [(side.place, sorted(side.players)) for side in sides]
    ordered.sort()
    result = []
    previous_place = None
    shared_place = 0
    for index, (place, players) in enumerate(ordered, start=1):
        if place != previous_place:
            previous_place = place
            shared_place = index
        result.append(Side(shared_place, tuple(players)))
    return tuple(result)


def canonical_points(sides: Sequence[Side], points: Sequence[float]) -> Points:
    """Return the sides' scores, in the order that `canonical` gives the sides."""
    if not points:
        return ()
    order = sorted(
        range(len(sides)), key=lambda index: (sides[index].place, sorted(sides[index].players))
    )
    return tuple(points[index] for index in order)


def shared_ranks(table: Sequence[Standing], above: int = 0, first: int = 1) -> list[int]:
    """Return ranks such as 1, 2, 2, 4 for a sorted table, or for a page of one.

    A page has `above` rows before it, and its top row has the rank `first`.
    """
    ranks: list[int] = []
    rank = first
    for index, standing in enumerate(table):
        is_below_previous = index > 0 and table[index - 1].rating - standing.rating > TIE
        if is_below_previous:
            rank = above + index + 1
        ranks.append(rank)
    return ranks

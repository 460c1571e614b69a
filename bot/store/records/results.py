"""How a game or a series went."""

from collections.abc import Callable, Mapping, Sequence
from typing import Self

from msgspec import Struct

from bot.ids import LadderId, PlayerId
from bot.rating import series
from bot.rating.model import Best, Coop, Points, Side, Sides, canonical, canonical_points
from bot.values import replace

# This is what players played as, in the order of their ids.
Picks = tuple[tuple[PlayerId, str], ...]


class EarlierReport(Struct, frozen=True):
    """How a series stood before a game was added. Taking that game back restores these fields."""

    reporter: PlayerId | None
    reported_at: int
    accepted_at: int | None
    stands_unopposed: bool
    needs_scorekeeper: bool
    is_final: bool


class Game(Struct, frozen=True):
    """One game of a series. It has a place of its own in the log, and no state of its own."""

    sides: Sides
    score: str | None = None
    points: Points = ()
    timed: bool = False
    picks: Picks = ()
    at: int = 0
    seq: int = 0  # This is 0 until the game is given its place.
    report: EarlierReport | None = None  # The one that ended with this game, if more came later.

    def with_teams(self, teams: Mapping[tuple[PlayerId, ...], tuple[PlayerId, ...]]) -> Self:
        """Return the game with each team replaced. Whoever is no longer in it loses their pick."""
        sides = [Side(side.place, teams[side.players]) for side in self.sides]
        players = {player for side in sides for player in side.players}
        return replace(
            self,
            sides=canonical(sides),
            points=canonical_points(sides, self.points),
            picks=tuple((player, pick) for player, pick in self.picks if player in players),
        )


class Result(Struct, frozen=True):
    """How one game or one series went. A match has each of these fields as a column.

    In a series, `sides` says who won more games, and `picks` has each player's latest.
    """

    sides: Sides
    score: str | None = None
    points: Points = ()
    coop: Coop | None = None
    timed: bool = False
    best: Best | None = None  # This is set if the report said which score wins.
    picks: Picks = ()
    games: tuple[Game, ...] = ()  # A series has two or more, and a single game has none.
    is_order_made_up: bool = False  # The series was given as totals, and both sides won games.

    @property
    def played(self) -> tuple[Game, ...]:
        """Return its games, of which a single game has one."""
        return self.games or (Game(self.sides, self.score, self.points, self.timed, self.picks),)

    @property
    def tally(self) -> tuple[int, int]:
        """Return how many games of a series its first side won, and how many it lost."""
        outcomes = [series.outcome_for(self.sides[0].players, game.sides) for game in self.games]
        return outcomes.count("win"), outcomes.count("loss")

    def with_picks(self, change: Callable[[Picks], Picks]) -> Self:
        """Return the result with the picks of each game changed in the same way."""
        games = tuple(replace(game, picks=change(game.picks)) for game in self.games)
        picks = _latest_picks(games) if games else change(self.picks)
        return replace(self, games=games, picks=picks)


class Version(Result, frozen=True, kw_only=True):
    """What an edit replaced."""

    ladder: LadderId
    at: int

    def each_game(self) -> list["Version"]:
        if not self.games:
            return [self]
        return [
            Version(
                game.sides, score, game.points, picks=game.picks, ladder=self.ladder, at=game.at
            )
            for game, score in zip(self.games, scores_by_game(self), strict=True)
        ]


def result_from_games(
    games: Sequence[Game],
    score: str | None = None,
    *,
    best: Best | None = None,
    is_order_made_up: bool = False,
) -> Result:
    """Put games between the same two sides together. Nothing else makes a series."""
    if len(games) == 1:
        [game] = games
        return Result(
            game.sides, game.score or score, game.points, None, game.timed, best, game.picks
        )
    is_split = len({game.sides for game in games}) > 1
    return Result(
        sides=series.overall([game.sides for game in games]),
        score=score,
        timed=any(game.timed for game in games),
        best=best,
        picks=_latest_picks(games),
        games=tuple(games),
        is_order_made_up=is_order_made_up and is_split,
    )


def scores_by_game(result: Result) -> list[str | None]:
    """List each game's score. One that was given for the whole series goes with the first."""
    first, *others = result.games
    return [first.score or result.score, *(game.score for game in others)]


def _latest_picks(games: Sequence[Game]) -> Picks:
    latest = {player: pick for game in games for player, pick in game.picks}
    return tuple(sorted(latest.items()))

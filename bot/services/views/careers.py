"""A player's matches, seen from their seat."""

from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct

from bot.ids import LadderId
from bot.rating import log
from bot.rating.model import (
    ANONYMOUS,
    MatchEntry,
    Side,
    Sides,
    Standing,
    Team,
    WinDrawLoss,
    outcomes,
)
from bot.rating.systems import System
from bot.services.core import ledger
from bot.services.core.context import Context
from bot.store.records import Match


class Finish(Struct, frozen=True):
    """Where one side came in a match."""

    place: int
    sides: int
    is_tied: bool

    @property
    def outcome(self) -> WinDrawLoss | None:
        """Return the side's outcome, or None for a place below first in a free-for-all."""
        if self.place == 1:
            return "draw" if self.is_tied else "win"
        return "loss" if self.sides == 2 else None


class Played(Struct, frozen=True):
    """One game of one player. Its sides name merged players by whom they count as."""

    match: Match  # A game of a series stands here as if it were a match of its own.
    step: Standing
    sides: Sides
    own: Side
    outcome: WinDrawLoss
    ladder: LadderId  # The step is on this ladder: the match's own, or All games.

    @property
    def opponents(self) -> list[Side]:
        return [side for side in self.sides if side is not self.own]

    @property
    def finish(self) -> Finish:
        is_tied = any(side.place == self.own.place for side in self.opponents)
        return Finish(self.own.place, len(self.sides), is_tied)


class Tally(Struct):
    wins: int = 0
    draws: int = 0
    losses: int = 0
    has_free_for_alls: bool = False

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return self.wins + self.draws / 2

    def add(self, score: float) -> None:
        self.wins += score == 1
        self.draws += score == 0.5
        self.losses += score == 0

    def add_outcome(self, game: Played) -> None:
        self.add(SCORES[game.outcome])
        self.has_free_for_alls |= len(game.sides) > 2


SCORES: dict[WinDrawLoss, float] = {"win": 1, "draw": 0.5, "loss": 0}


def played(ctx: Context, ladder: LadderId, steps: Sequence[Standing]) -> list[Played]:
    """Return the games behind some of a player's steps, in the same order."""
    matches = ctx.store.matches([step.match for step in steps if step.match])
    games = {number: match.each_game() for number, match in matches.items() if match.is_rated}
    return [
        seen_by(ctx, ladder, games[step.match][step.game], step)
        for step in steps
        if step.match in games
    ]


def seen_by(ctx: Context, ladder: LadderId, match: Match, step: Standing) -> Played:
    """Return a match from the seat of the player whose step that is."""
    sides = ledger.merged(
        MatchEntry(match.at, match.seq, match.number, match.sides), ctx.roots
    ).sides
    index = next(
        index_of_side for index_of_side, side in enumerate(sides) if step.player in side.players
    )
    outcome = outcomes([side.place for side in sides])[index]
    return Played(match, step, sides, sides[index], outcome, ladder)


def rating_going_in(ctx: Context, game: Played, side: Side) -> float:
    where = ledger.position(game.match)
    steps = ctx.snapshot.ratings(game.ladder).at(side.players, where)
    ratings = [step.before for step in steps.values()]
    anonymous = side.players.count(ANONYMOUS)
    if anonymous:
        ratings += [ledger.rules_of(ctx, game.ladder, where).start] * anonymous
    return fmean(ratings)


def teams_going_in(ctx: Context, ladder: LadderId, game: MatchEntry) -> list[Team]:
    """Return each side's standings just before a match of the log."""
    where = ledger.position(game)
    players = {player for side in game.sides for player in side.players}
    table = ctx.snapshot.ratings(ladder).before(players, where)
    if newcomers := players - table.keys():
        rules = ledger.rules_of(ctx, ladder, where)
        table |= {player: log.newcomer(player, rules) for player in newcomers}
    return [[table[player] for player in side.players] for side in game.sides]


def expected_against(ctx: Context, system: System, game: Played, side: Side) -> float:
    """Return the expected score against one of the other sides."""
    if len(game.sides) == 2:
        return game.step.expected
    match = game.match
    pair = MatchEntry(match.at, match.seq, match.number, (game.own, side))
    own, other = teams_going_in(ctx, game.ladder, pair)
    return system.expected(own, other, match.at)

"""The arithmetic of a series, whose games are between the same two sides."""

from collections.abc import Sequence

from bot.ids import PlayerId
from bot.rating.model import Side, Sides, WinDrawLoss, canonical

Players = tuple[PlayerId, ...]

# Draws decide nothing in a bracket, so a series that is tapped there can outgrow its length.
MOST_GAMES = 100
PLACES: dict[WinDrawLoss, tuple[int, int]] = {"win": (1, 2), "draw": (1, 1), "loss": (2, 1)}
OPPOSITE: dict[WinDrawLoss, WinDrawLoss] = {"win": "loss", "draw": "draw", "loss": "win"}


def sides_of(team: Players, opponents: Players, outcome: WinDrawLoss) -> Sides:
    """Return the result of a game that had this outcome for the first team."""
    place, their_place = PLACES[outcome]
    return canonical([Side(place, team), Side(their_place, opponents)])


def outcome_for(team: Players, game: Sides) -> WinDrawLoss:
    if game[0].place == game[1].place:
        return "draw"
    return "win" if game[0].players == team else "loss"


def total(outcomes: Sequence[WinDrawLoss]) -> WinDrawLoss:
    """Return how a series ends for a side that had these games."""
    wins, losses = outcomes.count("win"), outcomes.count("loss")
    if wins == losses:
        return "draw"
    return "win" if wins > losses else "loss"


def overall(games: Sequence[Sides]) -> Sides:
    """Return the result of a series, in which the side with more wins is first."""
    team, opponents = (side.players for side in games[0])
    for game in games:
        if {side.players for side in game} != {team, opponents}:
            raise ValueError("The games of a series must be between the same two sides.")
    return sides_of(team, opponents, total([outcome_for(team, game) for game in games]))


def spread(wins: int, losses: int) -> tuple[WinDrawLoss, ...]:
    """Make up an order: the loser's games are spread evenly, and the winner has the last."""
    games = wins + losses
    fewer = min(wins, losses)
    losers_games = {n * (games + 1) // (fewer + 1) for n in range(1, fewer + 1)}
    usual: WinDrawLoss = "win" if wins >= losses else "loss"
    return tuple(OPPOSITE[usual] if game in losers_games else usual for game in range(1, games + 1))

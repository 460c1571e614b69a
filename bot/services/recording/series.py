"""Giving a series' games their places in the log, and counting how it stands.

A series is one match, which holds its games in its `Result`.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import asdict

from bot.errors import Refusal
from bot.pairing.dealing import Lineup
from bot.rating.model import Sides
from bot.rating.series import MOST_GAMES
from bot.services.core.context import Context
from bot.services.ladders import days
from bot.services.people import rooted
from bot.store.records import Game, Match, Result
from bot.values import replace


class SeriesTally(Struct, frozen=True):
    """How the games of a fixture have gone."""

    sides: Lineup
    matches: list[Match]  # Several if a draw was played again, or an upgrade left games apart.
    winners: list[int | None]  # The side that won each game, or None for a draw or other sides.
    is_decided: bool

    @property
    def games(self) -> int:
        return len(self.winners)

    @property
    def wins(self) -> list[int]:
        return [self.winners.count(side) for side in range(len(self.sides))]

    @property
    def winner(self) -> int | None:
        wins = self.wins
        return wins.index(max(wins)) if self.is_decided and wins.count(max(wins)) == 1 else None


def tally(
    ctx: Context, sides: Lineup, matches: Iterable[Match], best_of: int, draw_settles: bool
) -> SeriesTally:
    """Count the games of some matches, up to the match that decides them."""
    so_far = SeriesTally(sides, [], [], is_decided=False)
    for match in matches:
        so_far.matches.append(match)
        so_far.winners.extend(_winner(ctx, sides, game.sides) for game in match.played)
        first, second, *_ = sorted(so_far.wins, reverse=True)
        to_play = best_of - (so_far.games if draw_settles else sum(so_far.wins))
        if first - second > max(0, to_play) or (draw_settles and to_play <= 0):
            return replace(so_far, is_decided=True)
    return so_far


def _winner(ctx: Context, sides: Lineup, game: Sides) -> int | None:
    best = [side for side in game if side.place == game[0].place]
    winners = rooted.team(ctx, best[0].players)
    for index, side in enumerate(sides):
        if len(best) == 1 and rooted.team(ctx, side) == winners:
            return index
    return None


def continued(ctx: Context, match: Match, result: Result, at: int) -> Match:
    """Return a series with the result's games added. Its earlier games keep their places."""
    if len(match.played) + len(result.played) > MOST_GAMES:
        raise Refusal(f"A series has at most {MOST_GAMES} games.")
    # After a merge, the same people may be reported under other ids than the series has.
    own = {rooted.team(ctx, side.players): side.players for side in match.sides}
    teams = {side.players: own[rooted.team(ctx, side.players)] for side in result.sides}
    added = [
        replace(game.with_teams(teams), at=max(at, match.at), seq=ctx.next_seq())
        for game in result.played
    ]
    longer = replace(
        match,
        best=result.best or match.best,
        is_order_made_up=match.is_order_made_up or result.is_order_made_up,
    ).with_games([*match.played[:-1], replace(match.played[-1], report=match.report), *added])
    return replace(longer, score=result.score) if result.games and result.score else longer


def without_last_game(match: Match) -> Match:
    """Return a series as it stood before its last game was added, by whoever had reported that."""
    *earlier, last = match.games[:-1]
    shorter = match.with_games([*earlier, replace(last, report=None)])
    return replace(shorter, **asdict(last.report)) if last.report else shorter


def in_place_of(ctx: Context, match: Match, games: Sequence[Game]) -> Match:
    """Return a match with other games, rated as if it had always had them."""
    positions = [(game.at, game.seq) for game in match.played][: len(games)]
    added = len(games) - len(positions)
    if added:
        # The new games come right after the last. Later matches of that same second move back.
        later = [other for other in ctx.store.matches_at(match.at) if other.seq > match.seq]
        new_seqs = [ctx.next_seq() for _ in range(added)]
        positions += [(match.at, seq) for seq in days.reassign_seqs(ctx, later, match.at, new_seqs)]
    games = [replace(game, report=None) for game in games]  # They are now the scorekeeper's.
    placed = [
        replace(game, at=at, seq=seq) for game, (at, seq) in zip(games, positions, strict=True)
    ]
    return match.with_games(placed)

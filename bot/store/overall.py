"""Giving a server its overall ladder."""

import sqlite3
from collections.abc import Iterable
from itertools import chain, count

from bot.ids import OVERALL, PlayerId
from bot.rating import log, overall
from bot.rating.model import Side, Standing
from bot.store.ratings import FIRST, Replay
from bot.store.records import Ladder
from bot.store.snapshot import Snapshot
from bot.store.steps import Spool
from bot.text import fold
from bot.values import replace


def new_ladder(other_names: Iterable[str]) -> Ladder:
    """Return the record for All games, under another name if a game already has that one."""
    taken = set(map(fold, other_names))
    names = chain([overall.NAME, "Overall"], (f"Overall {number}" for number in count(2)))
    return Ladder(OVERALL, next(name for name in names if fold(name) not in taken))


def fill_in(connection: sqlite3.Connection) -> None:
    """Give All games, with its ratings, to each server that is due it. An upgrade calls this."""
    for (server,) in connection.execute("SELECT server_id FROM servers").fetchall():
        stored = Snapshot(connection, server)
        if len(stored.up_to_two_played_ladders([])) > 1 and not stored.get(Ladder, OVERALL):
            stored.put(Ladder, [new_ladder(ladder.name for ladder in stored.all(Ladder))])
            stored.ratings(OVERALL).rewrite(_first_replay(stored))


def _first_replay(stored: Snapshot) -> Replay:
    merges = stored.merges()

    def root(player: PlayerId) -> PlayerId:
        while player in merges:
            player = merges[player]
        return player

    def as_counted(side: Side) -> Side:
        return Side(side.place, tuple(map(root, side.players)))

    games = (
        replace(game, sides=tuple(map(as_counted, game.sides))) for game in stored.games(OVERALL)
    )
    table: dict[PlayerId, Standing] = {}
    steps = Spool(stored.connection).keep(log.steps(games, overall.RULES, table))
    return Replay(OVERALL, FIRST, set(table), steps, table)

"""The cached ratings of one ladder."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator
from itertools import starmap

from msgspec import Struct

from bot.ids import OVERALL, LadderId, PlayerId
from bot.rating import overall
from bot.rating.model import BEGINNING, TIE, UNDATED, Standing
from bot.store.steps import Steps
from bot.store.tables import to_json

Position = tuple[int, int]  # This is an entry's `at` and `seq`.
FIRST: Position = (BEGINNING, 0)
RATED = "status = 'counted' AND coop IS NULL"  # These are the matches of a log, and of its indexes.
# These are the matches of the index `matches_coop`.
COOP = "status = 'counted' AND coop IS NOT NULL"
GAMES_IN_MATCH = "iif(games = '[]', 1, json_array_length(games))"

_FIELDS = Standing.__struct_fields__
_STEP = ", ".join(f"steps.{name}" for name in _FIELDS)
_HERE = "server_id = ?1 AND ladder = ?2"
_LATEST = "standings CROSS JOIN steps USING (server_id, ladder, player, at, seq)"
# Who has played co-operatively since ?3 and `until`, with all whom they were merged into.
_COOPERATORS = f"""WITH RECURSIVE seen(id) AS (
    SELECT value FROM matches INDEXED BY matches_coop, json_each(sides, '$[0][1]')
    WHERE server_id = ?1 AND {COOP} AND at >= ?3 AND {{until}}
    UNION SELECT merged_into FROM seen CROSS JOIN players
    WHERE server_id = ?1 AND players.id = seen.id AND merged_into IS NOT NULL)
    SELECT id FROM seen"""
_PLAYS_ELSEWHERE = f"""(EXISTS (
    SELECT 1 FROM standings other INDEXED BY standings_by_player
    WHERE other.server_id = ?1 AND other.player = standings.player AND other.last_played >= ?3
      AND other.ladder NOT IN (?2, {OVERALL}))
    OR standings.player IN ({_COOPERATORS.format(until="TRUE")}))"""
# Those on the board: not hidden, and last seen at any game since ?3, or at no known time.
_PRESENT = f"(last_played >= ?3 OR last_played <= {UNDATED} OR {_PLAYS_ELSEWHERE})"
_SHOWN = f"standings INDEXED BY standings_ranked WHERE {_HERE} AND {_PRESENT}"
_HIDDEN = "SELECT id FROM players INDEXED BY players_hidden WHERE server_id = ?1 AND hidden"


class Replay(Struct, frozen=True):
    """A ladder's ratings from some place in its log on."""

    ladder: LadderId
    start: Position
    players: set[PlayerId]  # These players' steps are replaced.
    steps: Steps
    table: dict[PlayerId, Standing]
    growth: int = 0  # The log has so many more counted games.


def log_of(ladder: LadderId) -> str:
    """Return the SQL after FROM for the counted matches of server ?1's ladder ?2."""
    index = "matches_overall" if ladder == OVERALL else "matches_log"
    return f"matches INDEXED BY {index} WHERE server_id = ?1 AND {RATED} AND {on_ladder(ladder)}"


def on_ladder(ladder: LadderId) -> str:
    """Return the SQL condition that a match belongs in the log of server ?1's ladder ?2."""
    if ladder != OVERALL:
        return "ladder = ?2"
    return f"""?2 = {OVERALL} AND ladder NOT IN (
        SELECT id FROM ladders INDEXED BY ladders_left_out WHERE server_id = ?1 AND left_out)"""


class Ratings:
    def __init__(self, connection: sqlite3.Connection, server_id: int, ladder: LadderId) -> None:
        self._connection = connection
        self._scope = (server_id, ladder)

    def current(self, players: Collection[PlayerId] | None = None) -> dict[PlayerId, Standing]:
        sql = f"SELECT {_STEP} FROM {_LATEST} WHERE {_HERE}"
        if players is None:
            found = self._steps(sql)
        else:
            sql += " AND player IN (SELECT value FROM json_each(?3))"
            found = self._steps(sql, to_json(list(players)))
        return {standing.player: standing for standing in found}

    def before(self, players: Iterable[PlayerId], position: Position) -> dict[PlayerId, Standing]:
        """Return the standings as they were just before a place in the log."""
        sql = f"""SELECT {_STEP} FROM steps WHERE {_HERE} AND player = ?3 AND (at, seq) < (?4, ?5)
                  ORDER BY at DESC, seq DESC LIMIT 1"""
        return {player: step for player in players for step in self._steps(sql, player, *position)}

    def at(self, players: Collection[PlayerId], position: Position) -> dict[PlayerId, Standing]:
        """Return the steps that one entry made."""
        sql = f"""SELECT {_STEP} FROM steps WHERE {_HERE} AND at = ?4 AND seq = ?5
                  AND player IN (SELECT value FROM json_each(?3))"""
        return {step.player: step for step in self._steps(sql, to_json(list(players)), *position)}

    def timeline(self, player: PlayerId, latest: int = -1) -> list[Standing]:
        sql = f"""SELECT {_STEP} FROM steps WHERE {_HERE} AND player = ?3
                  ORDER BY at DESC, seq DESC LIMIT ?4"""
        return list(self._steps(sql, player, latest))[::-1]

    def history(self, player: PlayerId, limit: int, offset: int) -> list[Standing]:
        """List a player's steps, latest first. Of a series, only the first game's is listed."""
        sql = f"""SELECT {_STEP} FROM steps WHERE {_HERE} AND player = ?3 AND game = 0
                  ORDER BY at DESC, seq DESC LIMIT ?4 OFFSET ?5"""
        return list(self._steps(sql, player, limit, offset))

    def history_length(self, player: PlayerId) -> int:
        sql = f"SELECT count(*) FROM steps WHERE {_HERE} AND player = ?3 AND game = 0"
        steps: int = self._run(sql, player).fetchone()[0]
        return steps

    def all_steps(self) -> Iterator[Standing]:
        return self._steps(f"SELECT {_STEP} FROM steps WHERE {_HERE} ORDER BY player, at, seq")

    def count_steps_since(self, since: int) -> int:
        sql = f"SELECT count(*) FROM steps WHERE {_HERE} AND at >= ?3"
        return int(self._run(sql, since).fetchone()[0])

    def summaries(self) -> dict[PlayerId, tuple[float, int]]:
        """Return the rating and time of last play by which each player is ranked."""
        rows = self._run(f"SELECT player, rating, last_played FROM standings WHERE {_HERE}")
        return {player: (rating, last_played) for player, rating, last_played in rows}

    def page(self, active_since: int, limit: int, offset: int) -> list[PlayerId]:
        sql = f"""SELECT player FROM {_SHOWN} AND player NOT IN ({_HIDDEN})
                  ORDER BY listed_last, rating DESC, player LIMIT ?4 OFFSET ?5"""
        return [player for (player,) in self._run(sql, active_since, limit, offset)]

    def count_above(self, rating: float, active_since: int, listed_last: bool = False) -> int:
        """Count those on the board who are rated higher, among the listed last or the rest."""
        # Taking the hidden off afterwards spares a lookup for each of the rest.
        sql = f"""SELECT (SELECT count(*) FROM {_SHOWN} AND listed_last = ?5 AND rating > ?4)
                       - (SELECT count(*) FROM standings WHERE {_HERE} AND player IN ({_HIDDEN})
                          AND {_PRESENT} AND +listed_last = ?5 AND +rating > ?4)"""
        above: int = self._run(sql, active_since, rating + TIE, listed_last).fetchone()[0]
        return above

    def count_away(self, active_since: int) -> int:
        sql = f"""SELECT count(*) FROM standings INDEXED BY standings_by_activity
                  WHERE {_HERE} AND last_played > {UNDATED} AND last_played < ?3
                    AND player NOT IN ({_HIDDEN}) AND NOT {_PLAYS_ELSEWHERE}"""
        away: int = self._run(sql, active_since).fetchone()[0]
        return away

    def plays_elsewhere(self, player: PlayerId, since: int) -> bool:
        sql = f"SELECT 1 FROM (SELECT ?4 AS player) standings WHERE {_PLAYS_ELSEWHERE}"
        return self._run(sql, since, player).fetchone() is not None

    def played_elsewhere(self, since: int, end: Position) -> set[PlayerId]:
        """Return this ladder's players who had another game or a co-operative play in a stretch."""
        until = "(at, seq) < (?4, ?5)"
        sql = f"""SELECT player FROM standings own WHERE {_HERE} AND (
                      player IN ({_COOPERATORS.format(until=until)}) OR EXISTS (
                          SELECT 1 FROM standings other INDEXED BY standings_by_player
                          WHERE server_id = ?1 AND player = own.player
                            AND ?2 != {OVERALL} AND ladder NOT IN (?2, {OVERALL}) AND EXISTS (
                              SELECT 1 FROM steps WHERE server_id = ?1 AND ladder = other.ladder
                                AND player = own.player AND match AND at >= ?3 AND {until})))"""
        return {player for (player,) in self._run(sql, since, *end)}

    def rewrite(self, replay: Replay) -> None:
        start, players, table = replay.start, sorted(replay.players), replay.table
        run, scope = self._connection.executemany, self._scope
        run(
            f"DELETE FROM steps WHERE {_HERE} AND player = ?3 AND (at, seq) >= (?4, ?5)",
            ((*scope, player, *start) for player in players),
        )
        run(
            f"DELETE FROM standings WHERE {_HERE} AND player = ?3",
            ((*scope, player) for player in players),
        )
        insert = f"""INSERT INTO steps (server_id, ladder, {", ".join(_FIELDS)})
                     VALUES (?, ?{", ?" * len(_FIELDS)})"""
        for batch in replay.steps.by_player():
            run(insert, map(scope.__add__, batch))
        run("INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", map(self._row, table.values()))
        self._tally(replay)

    def _row(self, standing: Standing) -> tuple[object, ...]:
        is_last = overall.is_listed_last(self._scope[1], standing)
        return (
            *self._scope,
            standing.player,
            standing.at,
            standing.seq,
            standing.rating,
            standing.last_played,
            is_last,
        )

    def _tally(self, replay: Replay) -> None:
        log = log_of(replay.ladder)
        count = f"SELECT coalesce(sum({GAMES_IN_MATCH}), 0) FROM {log}"
        sql = f"""UPDATE ladders
                  SET games = iif(?3, ({count}), games + ?4),
                      last_game = (SELECT at FROM {log} ORDER BY at DESC LIMIT 1)
                  WHERE server_id = ?1 AND id = ?2"""
        self._run(sql, replay.start == FIRST, replay.growth)

    def cached_players(self) -> set[PlayerId]:
        """Return everyone with a row in either cache, even one out of step with the other."""
        sql = f"""SELECT player FROM steps WHERE {_HERE}
                  UNION SELECT player FROM standings WHERE {_HERE}"""
        return {player for (player,) in self._run(sql)}

    def _run(self, sql: str, *values: object) -> sqlite3.Cursor:
        return self._connection.execute(sql, (*self._scope, *values))

    def _steps(self, sql: str, *values: object) -> Iterator[Standing]:
        return starmap(Standing, self._run(sql, *values).fetchall())

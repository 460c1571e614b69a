"""Sums over the plays of a period. Rated matches are read through their players' steps."""

import sqlite3
from collections.abc import Collection, Iterator
from typing import NamedTuple

import msgspec
from msgspec import Struct

from bot.ids import OVERALL, LadderId, MatchId, PlayerId
from bot.rating.model import DAY, UNDATED, Best, Coop
from bot.store.ratings import COOP, GAMES_IN_MATCH, RATED, Position
from bot.store.tables import to_json

_decode_evenings = msgspec.json.Decoder(set[int]).decode
_decode_players = msgspec.json.Decoder(list[PlayerId]).decode

_EQUAL_SCORES = 200
_DURING = "(at, seq) >= (:start_at, :start_seq) AND (at, seq) < (:end_at, :end_seq)"
_EVENING = f"(at - :dawn) / {DAY}"
_EVENINGS = f"json_group_array(DISTINCT {_EVENING}) FILTER (WHERE at > {UNDATED})"
_HIDDEN = "(SELECT value FROM json_each(:hidden))"
_ALIASES = "(SELECT value FROM json_each(:aliases))"
_TEAM = "json_each(sides, '$[0][1]')"  # These are the players of a co-operative play.
_SIDE = "json_each(sides, '$[' || scored.key || '][1]')"


class Scope(Struct, frozen=True):
    """Which plays count. An evening is the number of whole days since `dawn`."""

    start: Position
    end: Position
    dawn: int
    ladder: LadderId | None
    player: PlayerId | None
    aliases: Collection[PlayerId]  # The player was reported under these ids.
    hidden: Collection[PlayerId]  # These players' feats are passed over, under their aliases too.


class Form(NamedTuple):
    """A player's rated games on one ladder."""

    player: PlayerId
    games: int
    wins: int
    scored: float
    expected: float
    change: float


class Presence(NamedTuple):
    player: PlayerId
    plays: int
    evenings: set[int]


class Step(NamedTuple):
    """As much of a player's step as the story of a period needs."""

    player: PlayerId
    at: int
    seq: int
    games: int  # These are all that the player has had on the ladder, with this one.
    score: float
    before: float
    rating: float


def ladders_with_seasons(connection: sqlite3.Connection, server_id: int) -> list[LadderId]:
    sql = "SELECT DISTINCT ladder FROM events WHERE server_id = ? AND kind = 'season' AND NOT void"
    return [ladder for (ladder,) in connection.execute(sql, [server_id])]


def first_played(connection: sqlite3.Connection, server_id: int) -> int | None:
    """Return the time of the server's earliest dated play."""
    sql = f"""SELECT min(at) FROM (
        SELECT min(at) AS at FROM matches INDEXED BY matches_overall
        WHERE server_id = ?1 AND {RATED} AND at > {UNDATED}
        UNION ALL SELECT min(at) FROM matches INDEXED BY matches_coop
        WHERE server_id = ?1 AND {COOP} AND at > {UNDATED})"""
    first: int | None = connection.execute(sql, [server_id]).fetchone()[0]
    return first


def hidden_players(connection: sqlite3.Connection, server_id: int) -> set[PlayerId]:
    sql = """SELECT id FROM players INDEXED BY players_hidden
             WHERE server_id = ? AND hidden AND merged_into IS NULL"""
    return {player for (player,) in connection.execute(sql, [server_id])}


class Sums:
    def __init__(self, connection: sqlite3.Connection, server_id: int, scope: Scope) -> None:
        self._connection, self._scope = connection, scope
        self._values = {
            "server": server_id,
            "start_at": scope.start[0],
            "start_seq": scope.start[1],
            "end_at": scope.end[0],
            "end_seq": scope.end[1],
            "dawn": scope.dawn,
            "ladder": scope.ladder,
            "player": scope.player,
            "aliases": to_json(list(scope.aliases)),
            "hidden": to_json(list(scope.hidden)),
        }

    def has_more_than(self, plays: int) -> bool:
        sql = f"SELECT 1 FROM {self._rated()} UNION ALL SELECT 1 FROM {self._coop()}"
        return self._run(f"{sql} LIMIT 1 OFFSET :plays", plays=plays).fetchone() is not None

    def rated_by_ladder(self) -> dict[LadderId, int]:
        source = self._steps() if self._scope.player else self._by_ladder()
        return dict(self._run(f"SELECT ladder, sum({self._plays()}) FROM {source} GROUP BY ladder"))

    def coop_by_ladder(self) -> list[tuple[LadderId, Coop, int]]:
        sql = f"SELECT ladder, coop, count(*) FROM {self._coop()} GROUP BY ladder, coop"
        return self._run(sql).fetchall()

    def plays_by_evening(self) -> dict[int, int]:
        sql = f"""SELECT {_EVENING} AS evening, sum(plays)
                  FROM (SELECT at, {self._plays()} AS plays FROM {self._rated()}
                        UNION ALL SELECT at, 1 FROM {self._coop()})
                  WHERE at > {UNDATED} GROUP BY evening"""
        return dict(self._run(sql))

    def players_on(self, ladder: LadderId) -> list[tuple[Form, Presence]]:
        """Add up each player's games on a ladder, in one pass over its steps."""
        whose = "AND player = :player" if self._scope.player else ""
        sql = f"""SELECT player, count(*), sum(score = 1), sum(score), sum(expected),
                         sum(rating - before), {_EVENINGS}
                  FROM steps WHERE server_id = :server AND ladder = :rated {whose}
                  AND match AND {_DURING} GROUP BY player"""
        return [
            (Form(player, games, *sums), Presence(player, games, _decode_evenings(evenings)))
            for player, games, *sums, evenings in self._run(sql, rated=ladder)
        ]

    def coop_players(self) -> list[Presence]:
        """List who was at co-operative plays, under the ids that they were reported with."""
        sql = f"""SELECT seat.value, count(*), {_EVENINGS}
                  FROM (SELECT at, sides FROM {self._coop()}), {_TEAM} seat
                  GROUP BY seat.value"""
        return [
            Presence(player, plays, _decode_evenings(days))
            for player, plays, days in self._run(sql)
        ]

    def scored_matches(self) -> list[MatchId]:
        """List the scope's player's rated matches that have any kind of score."""
        sql = f"""SELECT number FROM matches WHERE server_id = :server
                  AND number IN (SELECT match FROM {self._steps()})
                  AND (score IS NOT NULL OR points != '[]' OR games != '[]')"""
        return [number for (number,) in self._run(sql)]

    def steps_on(self, ladder: LadderId) -> Iterator[Step]:
        """Yield the games' steps on a ladder, one player's after another's, each in order."""
        sql = f"""SELECT player, at, seq, games, score, before, rating FROM steps
                  WHERE server_id = :server AND ladder = :rated AND match AND {_DURING}
                  ORDER BY player, at, seq"""
        return map(Step._make, self._run(sql, rated=ladder))

    def biggest_upset(self) -> tuple[MatchId, int, float] | None:
        """Return the match, game and expected score of the least expected win on its own ladder.

        A series whose order was made up has no real expected scores, and is left out.
        """
        sql = f"""SELECT match, game, expected FROM {self._steps()}
                  AND score = 1 AND expected < 0.4995
                  AND match NOT IN (
                      SELECT number FROM matches INDEXED BY matches_series WHERE server_id = :server
                      AND games != '[]' AND status = 'counted' AND is_order_made_up)
                  AND match NOT IN (
                      SELECT match FROM standings INDEXED BY standings_by_player
                      CROSS JOIN steps USING (server_id, ladder, player)
                      WHERE server_id = :server AND player IN {_HIDDEN})
                  ORDER BY expected, match LIMIT 1"""
        upset: tuple[MatchId, int, float] | None = self._run(sql).fetchone()
        return upset

    def best_score(
        self, ladder: LadderId, timed: bool, best: Best
    ) -> list[tuple[list[PlayerId], float]]:
        """List the first times that the best score was made, each with the side's players."""
        whose = ""
        if self._scope.player:
            whose += f" AND EXISTS (SELECT 1 FROM {_SIDE} WHERE value IN {_ALIASES})"
        if self._scope.hidden:
            whose += f" AND NOT EXISTS (SELECT 1 FROM {_SIDE} WHERE value IN {_HIDDEN})"
        wanted = f"server_id = :server AND ladder = :game AND timed = {timed} AND {_DURING}"
        sql = f"""SELECT json_extract(sides, '$[' || scored.key || '][1]'), scored.value
                  FROM (SELECT at, seq, sides, points FROM matches INDEXED BY matches_scored
                        WHERE {wanted} AND status = 'counted' AND points != '[]'
                        UNION ALL SELECT at, seq, sides, points FROM series_games WHERE {wanted}),
                       json_each(points) scored
                  WHERE scored.value IS NOT NULL {whose}
                  ORDER BY scored.value {"ASC" if best == "lowest" else "DESC"}, at, seq
                  LIMIT {_EQUAL_SCORES}"""
        found = self._run(sql, game=ladder).fetchall()
        return [(_decode_players(side), score) for side, score in found if score == found[0][1]]

    def _plays(self) -> str:
        """Return the SQL for the number of games in a row of `_rated`."""
        return "1" if self._scope.player else GAMES_IN_MATCH

    # Each of these is the SQL after FROM.

    def _rated(self) -> str:
        """Return the SQL for a row of each rated match."""
        if self._scope.player:
            return self._steps()
        if self._scope.ladder:
            return self._by_ladder()
        return f"""matches INDEXED BY matches_overall
                   WHERE server_id = :server AND {RATED} AND {_DURING}"""

    def _by_ladder(self) -> str:
        return f"""matches INDEXED BY matches_log
                   WHERE server_id = :server AND {self._games()} AND {RATED} AND {_DURING}"""

    def _steps(self) -> str:
        whose = "AND player = :player" if self._scope.player else ""
        return f"""steps WHERE server_id = :server AND {self._games()} {whose}
                   AND match AND {_DURING}"""

    def _coop(self) -> str:
        sql = f"""matches INDEXED BY matches_coop WHERE server_id = :server
                  AND {COOP} AND {_DURING}"""
        if self._scope.ladder:
            sql += " AND ladder = :ladder"
        if self._scope.player:
            sql += f" AND EXISTS (SELECT 1 FROM {_TEAM} WHERE value IN {_ALIASES})"
        return sql

    def _games(self) -> str:
        if self._scope.ladder:
            return "ladder = :ladder"
        # As a list, so that an index which starts with the ladder is searched, not scanned.
        return f"ladder IN (SELECT id FROM ladders WHERE server_id = :server AND id != {OVERALL})"

    def _run(self, sql: str, **values: object) -> sqlite3.Cursor:
        return self._connection.execute(sql, self._values | values)

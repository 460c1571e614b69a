"""What is stored, whatever is staged: the cached ratings, and queries that give no records."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import msgspec

from bot.ids import OVERALL, DiscordId, LadderId, MatchId, PlayerId
from bot.rating.model import MatchEntry, Points, Sides, Standing
from bot.store.picks import PickQueries, decode_games, decode_picks
from bot.store.queries import Store
from bot.store.ratings import COOP, FIRST, RATED, Position, Ratings, log_of, on_ladder
from bot.store.records import BOARD, Ladder, Picks
from bot.store.tables import LISTED, to_json

_decode_sides = msgspec.json.Decoder(Sides).decode
_decode_points = msgspec.json.Decoder(Points).decode
_IS_GAME = f"id != {OVERALL} AND merged_into IS NULL"


class Imported(NamedTuple):
    at: int
    seq: int
    number: MatchId
    digest: int  # This is the digest of its row.
    ladder: LadderId  # It came into this ladder.
    counts: bool
    day_only: bool
    is_series: bool
    score: str | None
    points: Points
    picks: Picks


class Snapshot(Store, PickQueries):
    def ratings(self, ladder: LadderId) -> Ratings:
        return Ratings(self.connection, self.server_id, ladder)

    def version(self) -> int:
        return self._value("SELECT version FROM servers WHERE server_id = ?") or 0

    def merges(self) -> dict[PlayerId, PlayerId]:
        sql = """SELECT id, merged_into FROM players INDEXED BY players_merged
                 WHERE server_id = ? AND merged_into IS NOT NULL"""
        return dict(self._run(sql).fetchall())

    def games(self, ladder: LadderId, start: Position = FIRST, limit: int = -1) -> list[MatchEntry]:
        """List the counted games from a place in the log on, with merged players' own ids."""
        sql = f"""SELECT at, seq, number, sides, nullif(games, '[]') FROM {log_of(ladder)}
                  AND (at, seq) >= (?, ?) ORDER BY at, seq LIMIT ?"""
        rows = self._run(sql, ladder, *start, limit).fetchall()
        singles = [
            MatchEntry(at, seq, number, _decode_sides(sides))
            for at, seq, number, sides, games in rows
            if games is None
        ]
        series = {number: games for _, _, number, _, games in rows if games}
        if len(rows) == limit:  # A series that ends after these may have begun among them.
            series |= self._series_under_way(ladder, at=rows[-1][0])
        if not series:
            return singles

        entries = singles
        for number, games in series.items():
            for index, game in enumerate(decode_games(games)):
                if (game.at, game.seq) >= start:
                    entries.append(MatchEntry(game.at, game.seq, number, game.sides, index))
        entries.sort(key=lambda entry: (entry.at, entry.seq))
        return entries if limit < 0 else entries[:limit]

    def _series_under_way(self, ladder: LadderId, at: int) -> dict[MatchId, str]:
        sql = f"""SELECT number, games FROM matches INDEXED BY matches_series
                  WHERE server_id = ?1 AND games != '[]' AND status = 'counted'
                  AND at >= ?3 AND began_at <= ?3 AND {on_ladder(ladder)}"""
        return dict(self._run(sql, ladder, at))

    def latest_position(self, ladder: LadderId, back: int = 0) -> Position | None:
        """Return the place of the ladder's last counted match, or of one that many before it."""
        sql = f"SELECT at, seq FROM {log_of(ladder)} ORDER BY at DESC, seq DESC LIMIT 1 OFFSET ?"
        position: Position | None = self._row(sql, ladder, back)
        return position

    def latest_games(self, limit: int, offset: int = 0, but: LadderId = OVERALL) -> list[Ladder]:
        """List the games, the most recently played first and those with no matches last."""
        clauses = f"AND {_IS_GAME} AND id != ? ORDER BY last_game DESC, id LIMIT ? OFFSET ?"
        return self._stored(Ladder, clauses, (but, limit, offset), "ladders_by_last_game")

    def latest_open_games(self, limit: int) -> list[Ladder]:
        """List the open games, the most recently played first, whether rated or co-operative."""
        sql = f"""SELECT id FROM ladders LEFT JOIN (
                      SELECT ladder, max(at) AS last_coop FROM matches INDEXED BY matches_coop
                      WHERE server_id = ?1 AND {COOP}
                      GROUP BY ladder) ON ladder = id
                  WHERE server_id = ?1 AND {_IS_GAME} AND NOT archived
                  ORDER BY coalesce(max(last_game, last_coop), last_game, last_coop) DESC, id
                  LIMIT ?"""
        order = [ladder for (ladder,) in self._run(sql, limit)]
        return sorted(self.with_ids(Ladder, order), key=lambda ladder: order.index(ladder.id))

    def latest_rated_game(self) -> Ladder | None:
        """Return the open game with the latest rated match, or else one that has none yet."""
        clauses = f"AND {_IS_GAME} AND NOT archived ORDER BY last_game DESC, id"
        found = self._select(Ladder, clauses, index="ladders_by_last_game", limit=1)
        return found[0] if found else None

    def most_played(self, limit: int) -> list[Ladder]:
        """List the most played of the games that All games includes."""
        clauses = f"AND {_IS_GAME} AND NOT left_out AND games > 0 ORDER BY games DESC, id"
        return self._select(Ladder, clauses, index="ladders_by_games", limit=limit)

    def up_to_two_played_ladders(self, without: Collection[MatchId]) -> set[LadderId]:
        """Return up to two ladders that have a counted match other than these."""
        sql = f"""SELECT id FROM ladders INDEXED BY ladders_by_games
                  WHERE server_id = ?1 AND games > 0 AND EXISTS (
                      SELECT 1 FROM matches INDEXED BY matches_log WHERE server_id = ?1
                      AND ladder = ladders.id AND {RATED} AND number NOT {LISTED})
                  LIMIT 2"""
        return {ladder for (ladder,) in self._run(sql, to_json(list(without)))}

    def standings_of(self, player: PlayerId) -> dict[LadderId, Standing]:
        """Return a player's current standing on each ladder where they have one."""
        columns = ", ".join(f"steps.{name}" for name in Standing.__struct_fields__)
        sql = f"""SELECT ladder, {columns} FROM standings INDEXED BY standings_by_player
                  CROSS JOIN steps USING (server_id, ladder, player, at, seq)
                  WHERE server_id = ? AND player = ?"""
        return {ladder: Standing(*step) for ladder, *step in self._run(sql, player)}

    def count_games(self, ladder: LadderId) -> int:
        return self._value("SELECT games FROM ladders WHERE server_id = ? AND id = ?", ladder) or 0

    def count_coop_plays(self) -> dict[LadderId, int]:
        sql = f"""SELECT ladder, count(*) FROM matches INDEXED BY matches_coop
                  WHERE server_id = ? AND {COOP} GROUP BY ladder"""
        return dict(self._run(sql).fetchall())

    def imported(self, first: MatchId, last: MatchId) -> Iterator[Imported]:
        sql = """SELECT at, seq, number, source, coalesce(source_ladder, ladder),
                        status = 'counted', day_only, games != '[]', score,
                        nullif(points, '[]'), nullif(picks, '[]')
                 FROM matches WHERE server_id = ? AND number BETWEEN ? AND ?
                 AND source IS NOT NULL"""
        for *row, points, picks in self._run(sql, first, last):
            details = _decode_points(points) if points else (), decode_picks(picks) if picks else ()
            yield Imported._make([*row, *details])

    def numbers_on(self, days: Iterable[int], ladders: Iterable[LadderId | None]) -> list[MatchId]:
        """List some ladders' matches of some days, which are counted in UTC from 1970."""
        sql = f"""SELECT number FROM matches WHERE server_id = ? AND ladder {LISTED}
                  AND (at - (at % 86400 + 86400) % 86400) / 86400 {LISTED}"""
        rows = self._run(sql, to_json(list(ladders)), to_json(list(days)))
        return [number for (number,) in rows]

    def counted_between(self, first: Position, last: Position, newest: MatchId) -> list[MatchId]:
        sql = """SELECT number FROM matches WHERE server_id = ? AND status = 'counted'
                 AND (at, seq) BETWEEN (?, ?) AND (?, ?) AND number <= ?"""
        return [number for (number,) in self._run(sql, *first, *last, newest)]

    def count_matches(self, up_to: int) -> int:
        sql = "SELECT count(*) FROM (SELECT 1 FROM matches WHERE server_id = ? LIMIT ?)"
        return self._value(sql, up_to) or 0

    def count_seats(self) -> int:
        sql = """SELECT sum(json_array_length(side.value, '$[1]'))
                 FROM matches, json_each(sides) AS side WHERE server_id = ?"""
        return self._value(sql) or 0

    def count_steps(self, up_to: int) -> int:
        sql = "SELECT count(*) FROM (SELECT 1 FROM steps WHERE server_id = ? LIMIT ?)"
        return self._value(sql, up_to) or 0

    def numbers_with_seqs(self, seqs: Iterable[int]) -> set[MatchId]:
        sql = f"SELECT number FROM matches WHERE server_id = ? AND seq {LISTED}"
        return {number for (number,) in self._run(sql, to_json(list(seqs)))}

    def ladders_of(
        self, first: MatchId, last: MatchId, others: Collection[MatchId]
    ) -> set[LadderId]:
        """Return the ladders of a range of matches, and of some others."""
        sql = f"""SELECT ladder FROM matches WHERE server_id = ?1 AND number BETWEEN ? AND ?
                  UNION SELECT ladder FROM matches WHERE server_id = ?1 AND number {LISTED}"""
        return {ladder for (ladder,) in self._run(sql, first, last, to_json(list(others)))}

    def in_use_outside(
        self, first: MatchId, last: MatchId, others: Collection[MatchId]
    ) -> tuple[set[PlayerId], set[LadderId]]:
        """Return the players and the ladders of all matches but a range and some others."""
        sql = f"""SELECT sides, ladder, coalesce(source_ladder, ladder) FROM matches
                  WHERE server_id = ? AND number NOT BETWEEN ? AND ? AND number NOT {LISTED}"""
        players: set[PlayerId] = set()
        ladders: set[LadderId] = set()
        for sides, *homes in self._run(sql, first, last, to_json(list(others))):
            players.update(player for side in _decode_sides(sides) for player in side.players)
            ladders.update(homes)
        return players, ladders

    def last_match_outside(
        self, first: MatchId, last: MatchId, ladder: LadderId | None = None
    ) -> MatchId:
        sql = """SELECT max(number) FROM matches WHERE server_id = ?
                 AND number NOT BETWEEN ? AND ? AND ladder = coalesce(?, ladder)"""
        return MatchId(self._value(sql, first, last, ladder) or 0)

    def has_arranged(self) -> bool:
        """Return whether any night, challenge or game is open."""
        sql = """SELECT 1 FROM bookings WHERE server_id = ?1
                 UNION ALL SELECT 1 FROM nights INDEXED BY nights_open
                     WHERE server_id = ?1 AND closes_at IS NOT NULL
                 UNION ALL SELECT 1 FROM challenges INDEXED BY challenges_open
                     WHERE server_id = ?1 AND state = 'open'"""
        return bool(self._value(sql))

    def has_boards_or_roles(self) -> bool:
        """Return whether any live board or role follows this server's ratings."""
        sql = f"""SELECT 1 FROM cards INDEXED BY cards_by_subject
                 WHERE server_id = ?1 AND kind = '{BOARD}'
                 UNION ALL SELECT 1 FROM grants WHERE server_id = ?1
                 UNION ALL SELECT 1 FROM tiers WHERE server_id = ?1 AND role IS NOT NULL"""
        return bool(self._value(sql))

    def draft_sizes(self, author: DiscordId) -> list[tuple[int, int]]:
        """Return the id and size of each of an author's drafts, latest first."""
        sql = """SELECT id, length(payload) FROM drafts
                  WHERE server_id = ? AND author = ? ORDER BY id DESC"""
        return self._run(sql, author).fetchall()

"""What is stored, whatever is staged: the cached ratings, and queries that give no records."""

from collections.abc import Collection, Iterator

import msgspec

from bot.ids import DiscordId, LadderId, MatchId, PlayerId
from bot.rating.model import Game, Sides
from bot.store.queries import Store
from bot.store.ratings import FIRST, Position, Ratings
from bot.store.records import Ladder
from bot.store.tables import LISTED, to_json

_decode_sides = msgspec.json.Decoder(Sides).decode
_LOG = "matches INDEXED BY matches_log WHERE server_id = ? AND ladder = ? AND status = 'counted'"


class Snapshot(Store):
    def ratings(self, ladder: LadderId) -> Ratings:
        return Ratings(self.connection, self.server_id, ladder)

    def merges(self) -> dict[PlayerId, PlayerId]:
        sql = """SELECT id, merged_into FROM players INDEXED BY players_merged
                 WHERE server_id = ? AND merged_into IS NOT NULL"""
        return dict(self._run(sql).fetchall())

    def games(self, ladder: LadderId, start: Position = FIRST, limit: int = -1) -> list[Game]:
        """Counted matches from a place in the log on, with merged players' own ids."""
        sql = f"""SELECT at, seq, number, sides FROM {_LOG}
                  AND (at, seq) >= (?, ?) ORDER BY at, seq LIMIT ?"""
        rows = self._run(sql, ladder, *start, limit)
        return [Game(at, seq, number, _decode_sides(sides)) for at, seq, number, sides in rows]

    def latest_position(self, ladder: LadderId, back: int = 0) -> Position | None:
        """The place of the ladder's last counted match, or of one that many before it."""
        sql = f"SELECT at, seq FROM {_LOG} ORDER BY at DESC, seq DESC LIMIT 1 OFFSET ?"
        position: Position | None = self._run(sql, ladder, back).fetchone()
        return position

    def ladders_by_last_game(self) -> list[Ladder]:
        """The most recently played first, then those with no games."""
        clauses = """ORDER BY (SELECT max(at) FROM matches INDEXED BY matches_log
                               WHERE server_id = ?1 AND ladder = ladders.id
                                 AND status = 'counted') DESC, id"""
        return self._select(Ladder, clauses)

    def count_games(self, ladder: LadderId) -> int:
        return self._value(f"SELECT count(*) FROM {_LOG}", ladder) or 0

    def sources(self) -> Iterator[tuple[MatchId, int, int, LadderId]]:
        """Each imported match's number, its row's digest, its time, and the ladder it came into."""
        sql = """SELECT number, source, at, coalesce(source_ladder, ladder) FROM matches
                 WHERE server_id = ? AND source IS NOT NULL"""
        return self._run(sql)

    def ladders_of(
        self, first: MatchId, last: MatchId, others: Collection[MatchId]
    ) -> set[LadderId]:
        """Those of a range of matches, and of some others."""
        sql = f"""SELECT ladder FROM matches WHERE server_id = ?1 AND number BETWEEN ? AND ?
                  UNION SELECT ladder FROM matches WHERE server_id = ?1 AND number {LISTED}"""
        return {ladder for (ladder,) in self._run(sql, first, last, to_json(list(others)))}

    def in_use_outside(
        self, first: MatchId, last: MatchId, others: Collection[MatchId]
    ) -> tuple[set[PlayerId], set[LadderId]]:
        """The players and the ladders of all matches but a range and some others."""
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

    def has_upkeep(self) -> bool:
        """Whether any live board or role follows this server's ratings."""
        sql = """SELECT 1 FROM boards WHERE server_id = ?1
                 UNION ALL SELECT 1 FROM grants WHERE server_id = ?1
                 UNION ALL SELECT 1 FROM tiers WHERE server_id = ?1 AND role IS NOT NULL"""
        return bool(self._value(sql))

    def draft_sizes(self, author: DiscordId) -> list[tuple[int, int]]:
        """The id and size of each of an author's drafts, latest first."""
        sql = """SELECT id, length(payload) FROM drafts
                  WHERE server_id = ? AND author = ? ORDER BY id DESC"""
        return self._run(sql, author).fetchall()

"""Finding a server's players, matches and events."""

from collections.abc import Collection, Iterator

import msgspec

from bot.rating.model import BEGINNING, Game, Sides
from bot.store.ratings import FIRST, Position, Ratings
from bot.store.records import Event, Match, Night, Player
from bot.store.tables import Tables, to_json

_decode_sides = msgspec.json.Decoder(Sides).decode
_LISTED = "IN (SELECT value FROM json_each(?))"
_SEATS = f"""EXISTS (SELECT 1 FROM json_each(sides) side, json_each(side.value, '$[1]') seat
                    WHERE seat.value {_LISTED})"""
_LOG = "matches INDEXED BY matches_log WHERE server_id = ? AND ladder = ? AND status = 'counted'"


class Store(Tables):
    def ratings(self, ladder: int) -> Ratings:
        return Ratings(self.connection, self.server_id, ladder)

    # Players

    def players(self, ids: Collection[int]) -> list[Player]:
        return self._select(Player, f"AND id {_LISTED}", to_json(list(ids)))

    def member(self, discord_id: int) -> Player | None:
        found = self._select(Player, "AND discord_id = ?", discord_id, index="players_by_member")
        return found[0] if found else None

    def players_named(self, folded: str) -> list[Player]:
        clauses = "AND folded = ? AND NOT forgotten"
        return self._select(Player, clauses, folded, index="players_by_name")

    def namesakes(self, folded: Collection[str]) -> list[Player]:
        clauses = f"AND folded {_LISTED}"
        return self._select(Player, clauses, to_json(list(folded)), index="players_by_name")

    def players_around(self, folded: str, each_way: int) -> list[Player]:
        """A name's neighbours in alphabetical order. In most servers, that is everyone."""
        found = []
        for side in ("< ? ORDER BY folded DESC", ">= ? ORDER BY folded"):
            clauses = f"AND NOT forgotten AND folded {side} LIMIT ?"
            found += self._select(Player, clauses, folded, each_way, index="players_by_name")
        return found

    def search_players(self, folded: str, limit: int, *, merged: bool = False) -> list[Player]:
        """Those whose name holds the text: names that start with it first, then guests."""
        clauses = """
            AND instr(folded, ?2) AND NOT forgotten AND (merged_into IS NOT NULL) = ?3
            ORDER BY instr(folded, ?2) > 1, discord_id IS NOT NULL, folded LIMIT ?4"""
        return self._select(Player, clauses, folded, merged, limit)

    def guests(self) -> list[Player]:
        """Unlinked guests, those who played last first."""
        clauses = """
            AND discord_id IS NULL AND merged_into IS NULL AND NOT forgotten AND NOT hidden
            ORDER BY (SELECT max(last_played) FROM standings
                      WHERE server_id = ?1 AND player = players.id
                        AND ladder IN (SELECT id FROM ladders WHERE server_id = ?1)) DESC, id"""
        return self._select(Player, clauses)

    def merges(self) -> dict[int, int]:
        sql = """SELECT id, merged_into FROM players INDEXED BY players_merged
                 WHERE server_id = ? AND merged_into IS NOT NULL"""
        return dict(self._run(sql).fetchall())

    # The log

    def games(self, ladder: int, start: Position = FIRST, limit: int = -1) -> list[Game]:
        """Counted matches from a place in the log on, with merged players' own ids."""
        sql = f"""SELECT at, seq, number, sides FROM {_LOG}
                  AND (at, seq) >= (?, ?) ORDER BY at, seq LIMIT ?"""
        rows = self._run(sql, ladder, *start, limit)
        return [Game(at, seq, number, _decode_sides(sides)) for at, seq, number, sides in rows]

    def latest_position(self, ladder: int, back: int = 0) -> Position | None:
        """The place of the ladder's last counted match, or of one that many before it."""
        sql = f"SELECT at, seq FROM {_LOG} ORDER BY at DESC, seq DESC LIMIT 1 OFFSET ?"
        position: Position | None = self._run(sql, ladder, back).fetchone()
        return position

    def count_games(self, ladder: int) -> int:
        return self._value(f"SELECT count(*) FROM {_LOG}", ladder) or 0

    def events(self, ladder: int, *kinds: str, since: int = BEGINNING) -> list[Event]:
        """The events in force of the given kinds, in log order."""
        clauses = f"AND ladder = ? AND kind {_LISTED} AND at >= ? AND NOT void ORDER BY at, seq"
        return self._select(Event, clauses, ladder, to_json(kinds), since, index="events_log")

    # Matches

    def matches(self, numbers: Collection[int]) -> dict[int, Match]:
        found = self._select(Match, f"AND number {_LISTED}", to_json(list(numbers)))
        return {match.number: match for match in found}

    def matches_between(self, first: int, last: int) -> list[Match]:
        return self._select(Match, "AND number BETWEEN ? AND ? ORDER BY number", first, last)

    def matches_of(self, players: Collection[int]) -> list[Match]:
        """Of any status, those in which one of the players has a seat."""
        return self._select(Match, f"AND {_SEATS} ORDER BY number", to_json(list(players)))

    def matches_with_score(self, containing: str) -> list[Match]:
        return self._select(Match, "AND instr(score, ?)", containing)

    def waiting_matches(self) -> list[Match]:
        clauses = "AND (status = 'pending' OR status = 'disputed') ORDER BY number"
        return self._select(Match, clauses, index="matches_waiting")

    def reported_by(self, reporter: int, since: int) -> list[Match]:
        clauses = "AND reporter = ? AND reported_at >= ? ORDER BY reported_at"
        return self._select(Match, clauses, reporter, since, index="matches_by_reporter")

    def reported_with(self, players: Collection[int], since: int) -> list[Match]:
        """The reports, by anyone, in which one of the players has a seat."""
        clauses = f"AND reporter IS NOT NULL AND reported_at >= ? AND {_SEATS} ORDER BY reported_at"
        listed = to_json(list(players))
        return self._select(Match, clauses, since, listed, index="matches_by_report_time")

    def reported_as(self, sides: Sides, since: int) -> list[Match]:
        """Reports of the very same result, latest first."""
        clauses = """AND sides = ? AND reported_at >= ? AND reporter IS NOT NULL
                     ORDER BY reported_at DESC, number DESC LIMIT 20"""
        return self._select(Match, clauses, to_json(sides), since, index="matches_by_result")

    def matches_of_night(self, night: int) -> list[Match]:
        return self._select(Match, "AND night = ? ORDER BY number", night, index="matches_by_night")

    def reports_played(self, first: int, last: int) -> list[Match]:
        return self._select(Match, "AND reporter IS NOT NULL AND at BETWEEN ? AND ?", first, last)

    # Imports

    def sources(self) -> Iterator[tuple[int, int, int]]:
        """Each imported match's number, its row's digest, and its time."""
        sql = "SELECT number, source, at FROM matches WHERE server_id = ? AND source IS NOT NULL"
        return self._run(sql)

    def ladders_of(self, first: int, last: int, others: Collection[int]) -> set[int]:
        """Those of a range of matches, and of some others."""
        sql = f"""SELECT ladder FROM matches WHERE server_id = ?1 AND number BETWEEN ? AND ?
                  UNION SELECT ladder FROM matches WHERE server_id = ?1 AND number {_LISTED}"""
        return {ladder for (ladder,) in self._run(sql, first, last, to_json(list(others)))}

    def in_use_outside(
        self, first: int, last: int, others: Collection[int]
    ) -> tuple[set[int], set[int]]:
        """The players and the ladders of all matches but a range and some others."""
        sql = f"""SELECT sides, ladder, coalesce(source_ladder, ladder) FROM matches
                  WHERE server_id = ? AND number NOT BETWEEN ? AND ? AND number NOT {_LISTED}"""
        players: set[int] = set()
        ladders: set[int] = set()
        for sides, *homes in self._run(sql, first, last, to_json(list(others))):
            players.update(player for side in _decode_sides(sides) for player in side.players)
            ladders.update(homes)
        return players, ladders

    def last_match_outside(self, first: int, last: int, ladder: int | None = None) -> int:
        sql = """SELECT max(number) FROM matches WHERE server_id = ?
                 AND number NOT BETWEEN ? AND ? AND ladder = coalesce(?, ladder)"""
        return self._value(sql, first, last, ladder) or 0

    # What waits

    def has_upkeep(self) -> bool:
        """Whether any live board or role follows this server's ratings."""
        sql = """SELECT 1 FROM boards WHERE server_id = ?1
                 UNION ALL SELECT 1 FROM grants WHERE server_id = ?1
                 UNION ALL SELECT 1 FROM tiers WHERE server_id = ?1 AND role IS NOT NULL"""
        return bool(self._value(sql))

    def open_nights(self) -> list[Night]:
        return self._select(Night, "AND closes_at IS NOT NULL")

    def draft_sizes(self, author: int) -> list[tuple[int, int]]:
        """The id and size of each of an author's drafts, latest first."""
        sql = """SELECT id, length(payload) FROM drafts
                  WHERE server_id = ? AND author = ? ORDER BY id DESC"""
        return self._run(sql, author).fetchall()

"""Finding tournaments."""

from collections.abc import Collection

from bot.ids import PlayerId
from bot.store.records import Tournament
from bot.store.tables import LISTED, Tables, to_json

_IS_OPEN = "(state = 'signing-up' OR state = 'running')"


class TournamentQueries(Tables):
    def open_tournaments(self) -> list[Tournament]:
        return self._select(Tournament, f"AND {_IS_OPEN} ORDER BY id", index="tournaments_open")

    def tournaments_named(self, folded: str) -> list[Tournament]:
        return self._select(Tournament, "AND folded = ?", folded)

    def tournaments_won(self, players: Collection[PlayerId]) -> list[Tournament]:
        """List the tournaments that any of these players won, the latest first."""
        clauses = f"""AND EXISTS (SELECT 1 FROM json_each(winners) AS won WHERE won.value {LISTED})
                      ORDER BY ended_at DESC, id DESC"""
        return self._select(Tournament, clauses, to_json(list(players)))

    def tournaments_ended_since(self, since: int) -> list[Tournament]:
        return self._select(Tournament, "AND ended_at >= ? ORDER BY id", since)

    def search_tournaments(self, folded: str, limit: int) -> list[Tournament]:
        """List the tournaments whose name holds a text: open first, cancelled last, then latest."""
        clauses = f"""AND instr(folded, ?)
                      ORDER BY NOT {_IS_OPEN}, state = 'cancelled', id DESC"""
        return self._select(Tournament, clauses, folded, limit=limit)

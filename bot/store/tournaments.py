"""Finding tournaments."""

from bot.store.records import Tournament
from bot.store.tables import Tables

_IS_OPEN = "(state = 'signing-up' OR state = 'running')"


class TournamentQueries(Tables):
    def open_tournaments(self) -> list[Tournament]:
        return self._select(Tournament, f"AND {_IS_OPEN} ORDER BY id", index="tournaments_open")

    def tournaments_named(self, folded: str) -> list[Tournament]:
        return self._select(Tournament, "AND folded = ?", folded)

    def search_tournaments(self, folded: str, limit: int) -> list[Tournament]:
        """Those whose name holds the text: open ones first, cancelled ones last, latest first."""
        clauses = f"""AND instr(folded, ?)
                      ORDER BY NOT {_IS_OPEN}, state = 'cancelled', id DESC LIMIT ?"""
        return self._select(Tournament, clauses, folded, limit)

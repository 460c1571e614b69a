"""Finding posted cards, latest first. These queries don't see what is staged."""

from collections.abc import Collection

from bot.store.records import Card
from bot.store.tables import LISTED, Tables, to_json


class Cards(Tables):
    def about(self, kind: str, subjects: Collection[int], limit: int) -> list[Card]:
        clauses = f"AND kind = ? AND subject {LISTED} ORDER BY message DESC"
        listed = to_json(list(subjects))
        return self._select(Card, clauses, kind, listed, index="cards_by_subject", limit=limit)

    def latest(self, limit: int) -> list[Card]:
        return self._select(Card, "ORDER BY message DESC", limit=limit)

    def stale(self) -> list[Card]:
        return self._select(Card, "AND stale ORDER BY message DESC", index="cards_stale")

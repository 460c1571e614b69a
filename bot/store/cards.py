"""Finding posted cards, latest first."""

from collections.abc import Collection

from bot.ids import PlayerId
from bot.store.records import BOARD, Card
from bot.store.tables import LISTED, Tables, to_json


class CardQueries(Tables):
    def cards_about(self, kind: str, subjects: Collection[int]) -> list[Card]:
        clauses = f"AND kind = ? AND subject {LISTED} ORDER BY message DESC"
        return self._select(Card, clauses, kind, to_json(list(subjects)), index="cards_by_subject")

    def cards_naming(self, players: Collection[PlayerId], limit: int = -1) -> list[Card]:
        clauses = f"""AND EXISTS (SELECT 1 FROM json_each(players) WHERE value {LISTED})
                      ORDER BY message DESC"""
        return self._select(Card, clauses, to_json(list(players)), limit=limit)

    def latest_cards(self, limit: int) -> list[Card]:
        return self._select(Card, "ORDER BY message DESC", limit=limit)

    def boards(self) -> list[Card]:
        return self._select(Card, "AND kind = ? ORDER BY message", BOARD, index="cards_by_subject")

    def next_stale(self, channel: int, after: int, but: Collection[int]) -> Card | None:
        """Return a channel's next card to draw again, among the messages after one.

        A board goes first, since people look at it however old it is.
        """
        clauses = f"""AND channel = ? AND stale AND message > ? AND message NOT {LISTED}
                      ORDER BY kind = ? DESC, message DESC"""
        values = (channel, after, to_json(list(but)), BOARD)
        return next(iter(self._select(Card, clauses, *values, index="cards_stale", limit=1)), None)

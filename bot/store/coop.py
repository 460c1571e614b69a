"""Finding co-operative plays, which are in no ladder's log. This doesn't see what is staged."""

from collections.abc import Collection
from typing import NamedTuple

from bot.ids import LadderId, MatchId, PlayerId
from bot.store.ratings import COOP
from bot.store.tables import LISTED, Tables, to_json


class CoopPlay(NamedTuple):
    at: int
    seq: int
    number: MatchId
    ladder: LadderId
    is_won: bool


class CoopPlays(Tables):
    def of(self, players: Collection[PlayerId]) -> list[CoopPlay]:
        """List the counted plays in which one of the players has a seat, latest first."""
        sql = f"""SELECT at, seq, number, ladder, coop = 'won' FROM matches INDEXED BY matches_coop
                  WHERE server_id = ? AND {COOP}
                    AND EXISTS (SELECT 1 FROM json_each(sides, '$[0][1]') WHERE value {LISTED})
                  ORDER BY at DESC, seq DESC"""
        return list(map(CoopPlay._make, self._run(sql, to_json(list(players)))))

    def seats(self) -> list[tuple[LadderId, PlayerId]]:
        """List each ladder with each player of a counted play there, under the reported id."""
        sql = f"""SELECT DISTINCT ladder, value
                 FROM matches INDEXED BY matches_coop, json_each(sides, '$[0][1]')
                 WHERE server_id = ? AND {COOP}"""
        return list(self._run(sql))

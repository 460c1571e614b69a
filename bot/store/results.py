"""The latest matches that count, co-operative plays too. This doesn't see what is staged."""

from bot.ids import LadderId, MatchId
from bot.store.ratings import RATED
from bot.store.tables import Tables


class Results(Tables):
    def latest(self, ladder: LadderId | None, limit: int) -> list[MatchId]:
        """Of one game, or of the whole server, latest first."""
        index, here = ("matches_log", "ladder = ?2") if ladder else ("matches_overall", "TRUE")
        sql = f"""SELECT at, seq, number FROM matches INDEXED BY {index}
                  WHERE server_id = ?1 AND {here} AND {RATED}
                  UNION ALL
                  SELECT at, seq, number FROM matches INDEXED BY matches_coop
                  WHERE server_id = ?1 AND {here} AND status = 'counted' AND coop IS NOT NULL
                  ORDER BY at DESC, seq DESC LIMIT ?3"""
        return [number for _, _, number in self._run(sql, ladder, limit)]

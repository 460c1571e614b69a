"""Reading many matches at once. This doesn't see what is staged."""

from collections.abc import Collection, Sequence

from bot.ids import LadderId, MatchId, PlayerId
from bot.rating.model import Standing
from bot.store.ratings import COOP, RATED
from bot.store.tables import LISTED, Tables, to_json

StepKey = tuple[LadderId, PlayerId, int, int]  # The two numbers are the entry's `at` and `seq`.

_STEP = ", ".join(f"steps.{name}" for name in Standing.__struct_fields__)
_KEY = ", ".join(f"json_extract(wanted.value, '$[{n}]')" for n in range(4))


class Results(Tables):
    def latest(self, ladder: LadderId | None, limit: int, offset: int = 0) -> list[MatchId]:
        """List the latest matches that count, co-operative plays too, of one game or of all."""
        index, here = ("matches_log", "ladder = ?2") if ladder else ("matches_overall", "TRUE")
        sql = f"""SELECT at, seq, number FROM matches INDEXED BY {index}
                  WHERE server_id = ?1 AND {here} AND {RATED}
                  UNION ALL
                  SELECT at, seq, number FROM matches INDEXED BY matches_coop
                  WHERE server_id = ?1 AND {here} AND {COOP}
                  ORDER BY at DESC, seq DESC LIMIT ?3 OFFSET ?4"""
        return [number for _, _, number in self._run(sql, ladder, limit, offset)]

    def count(self, ladder: LadderId) -> int:
        """Count a game's matches that count, co-operative plays too."""
        sql = f"""SELECT (SELECT count(*) FROM matches INDEXED BY matches_log
                          WHERE server_id = ?1 AND ladder = ?2 AND {RATED})
                       + (SELECT count(*) FROM matches INDEXED BY matches_coop
                          WHERE server_id = ?1 AND ladder = ?2 AND {COOP})"""
        return self._value(sql, ladder) or 0

    def steps(self, keys: Sequence[StepKey]) -> dict[StepKey, Standing]:
        """Return those of the wanted steps that exist."""
        sql = f"""SELECT wanted.key, {_STEP} FROM json_each(?2) wanted CROSS JOIN steps
                  WHERE (server_id, ladder, player, at, seq) = (?1, {_KEY})"""
        return {keys[index]: Standing(*step) for index, *step in self._run(sql, to_json(keys))}

    def with_rule_changes(self, ladders: Collection[LadderId]) -> set[LadderId]:
        sql = f"""SELECT DISTINCT ladder FROM events INDEXED BY events_log WHERE server_id = ?
                  AND ladder {LISTED} AND kind IN ('rule', 'junior') AND NOT void"""
        return {ladder for (ladder,) in self._run(sql, to_json(list(ladders)))}

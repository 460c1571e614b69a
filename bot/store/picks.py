"""What players played as. These queries are a snapshot's, so they don't see what is staged."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import msgspec

from bot.ids import LadderId, PlayerId
from bot.store.ratings import COOP, Position
from bot.store.records import Game, Picks
from bot.store.tables import Tables, to_json

# These are the matches of the index `matches_picked`.
_PICKED = "picks != '[]' AND status != 'void'"
_ON_SERVER = f"matches INDEXED BY matches_picked WHERE server_id = ?1 AND {_PICKED}"
_RECENT = 2000  # The picks of so many of the latest matches are the known ones.
_SEAT, _PICK = "json_extract(pick.value, '$[0]')", "json_extract(pick.value, '$[1]')"
# This is the player whom the seat counts as.
_PLAYER = f"coalesce(json_extract(?3, '$.' || {_SEAT}), {_SEAT})"
# A series has the picks of each game, and `s` is a step that one of its games made.
_PICKS_OF_STEP = "coalesce(json_extract(m.games, '$[' || s.game || '].picks'), m.picks)"
decode_picks = msgspec.json.Decoder(Picks).decode
decode_games = msgspec.json.Decoder(tuple[Game, ...]).decode


class PickSums(NamedTuple):
    """One player's plays with one spelling of a pick. Co-operative ones aren't rated."""

    pick: str
    player: PlayerId
    plays: int
    wins: int
    rated: int
    scored: float
    expected: float
    variance: float  # This is the most that the score's variance can be.


class PickQueries(Tables):
    def has_picks(self, ladder: LadderId) -> bool:
        return self._row(f"SELECT 1 FROM {_ON_SERVER} AND ladder = ?2 LIMIT 1", ladder) is not None

    def recent_picks(self, ladder: LadderId | None) -> Iterator[tuple[PlayerId, str]]:
        """Yield who played as what, latest first, on one ladder or on any."""
        here = "AND ladder = ?2" if ladder else "AND ?2 IS NULL"
        sql = f"""SELECT picks, nullif(games, '[]') FROM {_ON_SERVER} {here}
                  ORDER BY number DESC LIMIT {_RECENT}"""
        for picks, games in self._run(sql, ladder).fetchall():
            if games is None:
                yield from decode_picks(picks)
                continue
            for game in reversed(decode_games(games)):
                yield from game.picks

    def pick_sums(
        self,
        ladder: LadderId,
        roots: Mapping[PlayerId, PlayerId],
        during: tuple[Position, Position],
        player: PlayerId | None,
    ) -> list[PickSums]:
        """Add up the counted matches' picks. `roots` has whom each merged player counts as."""
        wanted = f"""m.server_id = ?1 AND m.ladder = ?2 AND picks != '[]'
                     AND (m.at, m.seq) >= (?4, ?5) AND (m.at, m.seq) < (?6, ?7)
                     AND (?8 IS NULL OR {_PLAYER} = ?8)"""
        games = f"""SELECT server_id, ladder, at, seq, picks FROM {_ON_SERVER} AND games = '[]'
                    UNION ALL SELECT server_id, ladder, at, seq, picks FROM series_games"""
        rated = f"""({games}) m CROSS JOIN json_each(picks) pick CROSS JOIN steps s
                    WHERE (s.at, s.seq) = (m.at, m.seq)"""
        if player:  # One player has far fewer matches than the ladder.
            rated = f"""steps s CROSS JOIN matches m CROSS JOIN json_each({_PICKS_OF_STEP}) pick
                        WHERE s.player = ?8 AND m.number = s.match"""
        sql = f"""SELECT {_PICK}, s.player, count(*), sum(s.score = 1), count(*), sum(s.score),
                         sum(s.expected), sum(s.expected * (1 - s.expected))
                  FROM {rated} AND (s.server_id, s.ladder, s.player) = (?1, ?2, {_PLAYER})
                  AND {wanted} GROUP BY 1, 2
                  UNION ALL
                  SELECT {_PICK}, {_PLAYER}, count(*), sum(coop = 'won'), 0, 0.0, 0.0, 0.0
                  FROM matches m INDEXED BY matches_coop CROSS JOIN json_each(picks) pick
                  WHERE {COOP} AND {wanted} GROUP BY 1, 2"""
        rows = self._run(sql, ladder, to_json(roots), *during[0], *during[1], player)
        return list(map(PickSums._make, rows))

"""Finding the challenges and calls that still wait for people."""

from bot.store.records import Challenge
from bot.store.tables import Tables


class ChallengeQueries(Tables):
    def open_challenges(self) -> list[Challenge]:
        return self._select(Challenge, "AND state = 'open' ORDER BY id", index="challenges_open")

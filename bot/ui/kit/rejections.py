"""Keeping the requests that Discord refuses few. At 10,000 in ten minutes it bans the host."""

from collections import deque

WINDOW = 600  # seconds
BUDGET = 1000  # The whole process may make this many refused requests in that time.
# After a channel's first refusal, its second and so on, it waits this long for another try.
BACK_OFFS = (0, 60, 600, 3600, 6 * 3600)


class Budget:
    def __init__(self) -> None:
        self._refused_at: deque[int] = deque(maxlen=BUDGET)

    def spend(self, now: int) -> None:
        self._refused_at.append(now)

    @property
    def renews_at(self) -> int:
        """Return when a request that may be refused can next be made."""
        is_spent = len(self._refused_at) == self._refused_at.maxlen
        return self._refused_at[0] + WINDOW if is_spent else 0

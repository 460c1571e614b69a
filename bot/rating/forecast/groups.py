"""Who has met whom, directly or through others: a union-find."""

from collections.abc import Iterable

from bot.ids import PlayerId
from bot.rating.model import ANONYMOUS


class Groups:
    def __init__(self) -> None:
        self._parent: dict[PlayerId, PlayerId] = {}
        self._size: dict[PlayerId, int] = {}  # of each group, by its root

    def join(self, players: Iterable[PlayerId]) -> None:
        roots = {self._root(player) for player in players if player != ANONYMOUS}
        if not roots:
            return
        # Hanging the smaller groups under the largest keeps every path short.
        largest = max(roots, key=lambda root: self._size.get(root, 1))
        self._size[largest] = sum(self._size.pop(root, 1) for root in roots)
        self._parent.update(dict.fromkeys(roots, largest))

    def are_joined(self, players: Iterable[PlayerId]) -> bool:
        return len({self._root(player) for player in players if player in self._parent}) <= 1

    def _root(self, player: PlayerId) -> PlayerId:
        parent = self._parent.get(player, player)
        while parent != player:
            player = parent
            parent = self._parent.get(player, player)
        return player

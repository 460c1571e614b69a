"""Each ladder's forecaster, kept in memory and taught the log as it is needed."""

import math
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from bot.ids import LadderId, PlayerId
from bot.rating import systems
from bot.rating.forecast import Forecaster
from bot.rating.forecast.record import TrackRecord
from bot.rating.model import Game, Rules, canonical
from bot.services.core import ledger
from bot.services.core.context import Context
from bot.services.views import careers
from bot.store.ratings import FIRST
from bot.store.records import Ladder
from bot.values import replace

_WORK_AT_ONCE = 3000  # pairs of sides plus seats: about a tenth of a second
_PLAYERS_KEPT = 10_000  # about 14 MB


class Pupil:
    """A forecaster, how far into the log it has read, and how well it has done there."""

    def __init__(self, edition: int) -> None:
        self.edition, self.forecaster, self.next, self.lock = edition, Forecaster(), FIRST, Lock()
        self.record = TrackRecord()
        self.players: set[PlayerId] = set()

    @property
    def size(self) -> int:
        """Its memory, in players' worth."""
        return len(self.players) + 3

    def learn_some(self, ctx: Context, ladder: LadderId) -> bool:
        """Returns whether that was the rest of the log."""
        work, batch = 0, _WORK_AT_ONCE // 3  # a match is at least one pair and two seats
        games = ctx.snapshot.games(ladder, self.next, limit=batch)
        rules = ledger.rules_of(ctx, ladder)
        for game in games:
            if work >= _WORK_AT_ONCE:
                return False
            self._learn(ctx, ladder, rules, ledger.merged(game, ctx.roots))
            self.next = (game.at, game.seq + 1)
            seats = [player for side in game.sides for player in side.players]
            self.players.update(seats)
            work += math.comb(len(game.sides), 2) + len(seats)
        return len(games) < batch

    def _learn(self, ctx: Context, ladder: LadderId, rules: Rules, game: Game) -> None:
        game = replace(game, sides=canonical(game.sides))
        rated = systems.expected_scores(rules, careers.teams_going_in(ctx, ladder, game), game.at)
        self.record.add(game, self.forecaster.learn(game), rated)


class Forecasts:
    def __init__(self) -> None:
        self._pupils: OrderedDict[tuple[int, LadderId], Pupil] = OrderedDict()
        self._lock = Lock()  # use cases run on several threads

    @contextmanager
    def of(self, ctx: Context, ladder: Ladder) -> Iterator[Pupil | None]:
        """The ladder's pupil, or None while it has more to learn than a reply can wait for."""
        pupil = self._pupil((ctx.actor.server_id, ladder.id), ladder.edition)
        with pupil.lock:
            yield pupil if pupil.learn_some(ctx, ladder.id) else None

    def catch_up(self, ctx: Context, ladder_id: LadderId) -> bool:
        """Learn a little more. Returns whether there is nothing left."""
        ctx.take_time()
        if (ladder := ctx.get(Ladder, ladder_id)) is None:
            return True
        with self.of(ctx, ladder) as pupil:
            return pupil is not None

    def _pupil(self, key: tuple[int, LadderId], edition: int) -> Pupil:
        with self._lock:
            pupil = self._pupils.pop(key, None)
            if pupil is None or pupil.edition != edition:
                pupil = Pupil(edition)
                held = sum(other.size for other in self._pupils.values())
                while held > _PLAYERS_KEPT:
                    held -= self._pupils.popitem(last=False)[1].size
            self._pupils[key] = pupil
            return pupil

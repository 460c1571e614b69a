"""Forecasters, kept in memory and taught the log as it is needed.

The games of the overall ladder share one, which reads its log. Any other ladder has its own.
"""

import math
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from threading import Lock

from bot.ids import OVERALL, LadderId
from bot.rating import systems
from bot.rating.forecast import Forecaster
from bot.rating.forecast.record import TrackRecords
from bot.rating.model import MatchEntry, Rules, canonical
from bot.services.core import ledger, overall
from bot.services.core.context import Context
from bot.services.ladders import picks
from bot.services.views import careers
from bot.store.ratings import FIRST
from bot.store.records import Ladder, Match
from bot.values import replace

_WORK_AT_ONCE = 1200  # So many pairs of sides and seats are well within what a quick read may take.
_SIZE_KEPT = 20_000  # All learners together may have this size, which is about 35 MB.


class Learner:
    """A forecaster, how far into a ladder's log it has read, and how well it has done there."""

    def __init__(self, source: Ladder) -> None:
        self.forecaster = Forecaster()
        self.records = TrackRecords()
        self.lock = Lock()
        self._source = source.id
        self._next = FIRST
        # These are of the ladders that it has learned from.
        self._editions = {source.id: source.edition}

    @property
    def size(self) -> int:
        return self.forecaster.size + 3

    def is_outdated(self, ctx: Context) -> bool:
        editions = self._editions.copy()  # Another thread may be learning.
        return editions != {
            ladder.id: ladder.edition for ladder in ctx.snapshot.with_ids(Ladder, editions)
        }

    def learn_some(self, ctx: Context, *, only_to_finish: bool) -> bool:
        """Learn the next games of the log, and return whether they were the last."""
        # A match of the overall ladder is forecast twice: for its game, and in general.
        allowed = _WORK_AT_ONCE // 2 if self._source == OVERALL else _WORK_AT_ONCE
        work, batch = 0, allowed // 3  # A match is at least one pair and two seats.
        games = ctx.snapshot.games(self._source, self._next, limit=batch)
        if only_to_finish and len(games) == batch:
            return False
        matches = ctx.snapshot.matches([game.number for game in games])
        rules_of = cache(partial(ledger.rules_of, ctx))
        for game in games:
            if work >= allowed:
                return False
            match = matches[game.number].each_game()[game.game]
            self._learn(ctx, match, rules_of, ledger.merged(game, ctx.roots))
            self._next = (game.at, game.seq + 1)
            work += math.comb(len(game.sides), 2) + sum(len(side.players) for side in game.sides)
        return len(games) < batch

    def _learn(
        self,
        ctx: Context,
        match: Match,
        rules_of: Callable[[LadderId], Rules],
        game: MatchEntry,
    ) -> None:
        ladder, picked = match.ladder, picks.keys(ctx, match.ladder, dict(match.picks))
        if ladder not in self._editions:
            self._editions[ladder] = ctx.need(Ladder, ladder).edition
        game = replace(game, sides=canonical(game.sides))
        # Every query comes first: one that is cut short must leave the match wholly unlearned.
        rated = {
            where: systems.expected_scores(
                rules_of(where), careers.teams_going_in(ctx, where, game), game.at
            )
            for where in {ladder, self._source}
        }
        if self._source == OVERALL:
            teams = [side.players for side in game.sides]
            general = self.forecaster.expected(teams, game.at, OVERALL)
            self.records.add(OVERALL, game, general, rated[OVERALL])
        self.records.add(ladder, game, self.forecaster.learn(game, ladder, picked), rated[ladder])


class Forecasts:
    def __init__(self) -> None:
        self._learners: OrderedDict[tuple[int, LadderId], Learner] = OrderedDict()
        self._lock = Lock()  # Use cases run on several threads.

    @contextmanager
    def of(self, ctx: Context, ladder: Ladder) -> Iterator[Learner | None]:
        """Lend a ladder's learner, or None while it has more to learn than a reply can wait for."""
        learner = self._learner(ctx, ladder)
        with learner.lock:
            yield learner if learner.learn_some(ctx, only_to_finish=True) else None

    def catch_up(self, ctx: Context, ladder_id: LadderId) -> bool:
        """Learn a little more, and return whether there is nothing left."""
        ctx.move_to_long_lane()
        if (ladder := ctx.get(Ladder, ladder_id)) is None:
            return True
        learner = self._learner(ctx, ladder)
        with learner.lock:
            return learner.learn_some(ctx, only_to_finish=False)

    def _learner(self, ctx: Context, ladder: Ladder) -> Learner:
        source = (overall.find(ctx) if overall.includes(ladder) else None) or ladder
        key = (ctx.actor.server_id, source.id)
        known = self._learners.get(key)
        outdated = known if known and known.is_outdated(ctx) else None
        with self._lock:
            learner = self._learners.pop(key, None)
            if learner is None or learner is outdated:
                learner = Learner(source)
                held = sum(other.size for other in self._learners.values())
                while held > _SIZE_KEPT:
                    held -= self._learners.popitem(last=False)[1].size
            self._learners[key] = learner
            return learner

"""The ladder for each of a file's games."""

from collections.abc import Mapping
from functools import cache

from bot.errors import Refusal
from bot.ids import LadderId
from bot.services.core.context import Context
from bot.services.core.questions import ask
from bot.services.ladders import ladders
from bot.services.transfer.import_questions import REOPEN, SKIP_ARCHIVED, ReopenLadder
from bot.values import replace


class Homes:
    def __init__(
        self, ctx: Context, named: str | None, went_to: Mapping[str | None, LadderId]
    ) -> None:
        self._ctx, self._named, self._went_to = ctx, named, went_to
        self.opened: set[LadderId] = set()  # This import makes or reopens these ladders.
        self.archived: list[str] = []
        self.of = cache(self._find)

    def _find(self, game: str | None) -> LadderId | None:
        """Return None if the ladder is archived, and stays so."""
        ctx, name = self._ctx, self._named
        known = self._went_to.get(game)
        if known and not name:
            name = ladders.resolve(ctx, known).name
        name = name or game or ladders.default_name(ctx)
        if name is None:
            raise Refusal(
                "The file has rows that name no game, and this server has no default ladder. "
                "Give a `ladder` for the whole file, or name each row's game in a Game column."
            )
        ladder = ladders.named(ctx, name)
        if ladder and ladder.archived:
            self.archived.append(ladder.name)
            if ask(ctx, ReopenLadder([REOPEN, SKIP_ARCHIVED], ladder.name)) == SKIP_ARCHIVED:
                return None
        if ladder is None or ladder.archived:
            ladder = ctx.put(replace(ladder or ladders.add(ctx, name), archived=False))
            self.opened.add(ladder.id)
        return ladder.id

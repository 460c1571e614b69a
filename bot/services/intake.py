"""Turning a file's rows into matches, each only once."""

import hashlib
from collections import Counter
from functools import cache

from bot.formats.results import Entrant, Result, Skipped
from bot.rating.model import Side, Sides, canonical
from bot.services import ladders
from bot.services.context import Context
from bot.services.entrants import Entrants
from bot.store.records import Match
from bot.text import fold


class Intake:
    """Stages a file's rows as matches, leaving out those that the server has."""

    def __init__(
        self, ctx: Context, results: list[Result], ladder: str | None, match_members: bool
    ) -> None:
        self.ctx, self.entrants = ctx, Entrants(ctx, match_members)
        self.added: list[Match] = []
        self.skipped: list[Skipped] = []
        self.known = 0
        self.opened: set[int] = set()  # ladders that this import makes or reopens
        self._fold = cache(fold)
        self._named = self._open(ladder) if ladder else None
        self._homes: dict[str, int] = {}

        # Identical rows are rematches, so it is the number of each that counts.
        sources = [row for row in ctx.store.sources() if self._named in (None, row[1])]
        self._imported, self._went_to = Counter(row[0] for row in sources), dict(sources)
        self._digests = {id(result): self._digest(result) for result in results}
        for result in results if sources else ():
            # A game's new rows follow its old ones, even if that ladder was renamed.
            if home := self._went_to.get(self._digests[id(result)]):
                self._homes[self._fold(result.game or "")] = home
        # The server's own export has matches that no import of this file made.
        own = set(self._digests.values())
        self._same = Counter(
            (match.ladder, match.at, self._rooted(match.sides))
            for match in ctx.store.all(Match)
            if match.status == "counted" and match.source not in own
        )

    def add(self, at: int, result: Result) -> None:
        ctx, digest = self.ctx, self._digests[id(result)]
        if self._imported.get(digest):
            self._imported[digest] -= 1
            self.known += 1
            return
        sides = canonical([Side(it.place, self._players(it.entrants)) for it in result.sides])
        ladder = self._named or self._home(result.game or "")
        if self._same and self._same.get(key := (ladder, at, self._rooted(sides))):
            self._same[key] -= 1
            self.known += 1
        elif self.entrants.matched and self._repeats(sides):
            self.skipped.append(Skipped(result.line, "Two of its names are one player here."))
        else:
            match = Match(
                number=ctx.next_id(Match),
                ladder=ladder,
                at=at,
                seq=ctx.next_seq(),
                sides=sides,
                status="counted",
                reported_at=ctx.now,
                score=result.score,
                accepted_at=ctx.now,
                is_final=True,
                source=digest,
                source_ladder=ladder,
            )
            self.added.append(ctx.put(match))

    def _players(self, entrants: tuple[Entrant | None, ...]) -> tuple[int, ...]:
        ids = self.entrants.ids
        return tuple(
            [self.entrants.add(it) if it and it not in ids else ids[it] for it in entrants]
        )

    def _rooted(self, sides: Sides) -> Sides:
        return canonical([Side(s.place, tuple(map(self.entrants.root, s.players))) for s in sides])

    def _repeats(self, sides: Sides) -> bool:
        people = [self.entrants.root(p) for side in sides for p in side.players if p]
        return len(set(people)) < len(people)

    def _home(self, game: str) -> int:
        key = self._fold(game)
        if key not in self._homes:
            self._homes[key] = self._open(game or ladders.pick(self.ctx, None).name)
        return self._homes[key]

    def _open(self, name: str) -> int:
        ladder = ladders.named(self.ctx, name)
        if ladder is None or ladder.archived:
            ladder = (
                self.ctx.update(ladder, archived=False) if ladder else ladders.add(self.ctx, name)
            )
            self.opened.add(ladder.id)
        return ladder.id

    def _digest(self, result: Result) -> int:
        """A row as the file has it, whatever became of its players, its match or the time zone.

        Digests are stored, so this must not change.
        """
        places = sorted([side.place for side in result.sides])
        sides = [
            f"{places.index(side.place)}\t" + "\t".join(sorted(map(self._key, side.entrants)))
            for side in result.sides
        ]
        row = [
            self._fold(result.game or ""),
            str(result.played),
            result.score or "",
            *sorted(sides),
        ]
        return int.from_bytes(hashlib.blake2b("\n".join(row).encode(), digest_size=8).digest()) >> 1

    def _key(self, entrant: Entrant | None) -> str:
        if entrant is None:
            return ""
        return f"<@{entrant.discord_id}>" if entrant.discord_id else self._fold(entrant.name)

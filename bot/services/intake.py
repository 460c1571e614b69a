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

Team = tuple[Entrant | None, ...]


class Intake:
    """Stages a file's rows as matches, leaving out those that the server has."""

    def __init__(self, ctx: Context, ladder: str | None, match_members: bool) -> None:
        self._ctx, self.entrants = ctx, Entrants(ctx, match_members)
        self.added: list[Match] = []
        self.skipped: list[Skipped] = []
        self.known = 0
        self.opened: set[int] = set()  # ladders that this import makes or reopens
        self._named = self._open(ladder) if ladder else None
        self._homes: dict[str, int] = {}  # each game's ladder
        # A file has far fewer teams and games than rows.
        self._players, self._spelling = cache(self._seat), cache(_spelling)
        self._fold = cache(fold)

    def take(self, results: list[tuple[int, Result]]) -> None:
        digests = [self._digest(result) for _, result in results]
        sources = [row for row in self._ctx.store.sources() if self._named in (None, row[1])]
        # Identical rows are rematches, so it is the number of each that counts.
        imported, went_to = Counter(digest for digest, _ in sources), dict(sources)
        new = []
        for (at, result), digest in zip(results, digests, strict=True):
            if imported.get(digest):
                imported[digest] -= 1
                # A game's new rows follow its old ones, even if that ladder was renamed.
                self._homes[self._fold(result.game or "")] = went_to[digest]
            else:
                new.append((at, result, digest))

        # The server's own export holds matches that no import of this file made.
        in_file = set(digests)
        same = Counter(
            (match.ladder, match.at, self._rooted(match.sides))
            for match in (self._ctx.store.all(Match) if new else ())
            if match.status == "counted" and match.source not in in_file
        )
        for at, result, digest in new:
            sides = canonical([Side(it.place, self._players(it.entrants)) for it in result.sides])
            ladder = self._named or self._home(result.game or "")
            if same and same.get(key := (ladder, at, self._rooted(sides))):
                same[key] -= 1
            elif self.entrants.has_twins and self._repeats(sides):
                self.skipped.append(Skipped(result.line, "Two of its names are one player here."))
            else:
                self.added.append(self._stage(ladder, at, sides, result.score, digest))
        self.known = len(results) - len(self.added) - len(self.skipped)

    def _stage(self, ladder: int, at: int, sides: Sides, score: str | None, digest: int) -> Match:
        ctx = self._ctx
        match = Match(
            number=ctx.next_id(Match),
            ladder=ladder,
            at=at,
            seq=ctx.next_seq(),
            sides=sides,
            status="counted",
            reported_at=ctx.now,
            score=score,
            accepted_at=ctx.now,
            is_final=True,
            source=digest,
            source_ladder=ladder,
        )
        return ctx.put(match)

    def _seat(self, team: Team) -> tuple[int, ...]:
        ids = self.entrants.ids
        return tuple(self.entrants.add(it) if it and it not in ids else ids[it] for it in team)

    def _rooted(self, sides: Sides) -> Sides:
        return canonical([Side(s.place, tuple(map(self.entrants.root, s.players))) for s in sides])

    def _repeats(self, sides: Sides) -> bool:
        people = [self.entrants.root(p) for side in sides for p in side.players if p]
        return len(set(people)) < len(people)

    def _home(self, game: str) -> int:
        key = self._fold(game)
        if key not in self._homes:
            self._homes[key] = self._open(game or ladders.pick(self._ctx, None).name)
        return self._homes[key]

    def _open(self, name: str) -> int:
        ladder = ladders.named(self._ctx, name)
        if ladder is None or ladder.archived:
            ladder = self._ctx.update(ladder or ladders.add(self._ctx, name), archived=False)
            self.opened.add(ladder.id)
        return ladder.id

    def _digest(self, result: Result) -> int:
        """A row as the file has it, whatever became of its players, its match or the time zone.

        Digests are stored, so this must not change.
        """
        row = f"{self._fold(result.game or '')}\n{result.played}\n{result.score or ''}"
        previous = None
        for place, team in sorted([(s.place, self._spelling(s.entrants)) for s in result.sides]):
            row += f"\n{'=' if place == previous else '>'}{team}"
            previous = place
        return int.from_bytes(hashlib.blake2b(row.encode(), digest_size=8).digest()) >> 1


def _spelling(team: Team) -> str:
    people = (it for it in team if it)
    names = [f"<@{it.discord_id}>" if it.discord_id else fold(it.name) for it in people]
    return "\t".join(sorted(names)) + "\t" * team.count(None)

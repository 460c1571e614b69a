"""Turning a file's rows into matches, each only once."""

from collections import Counter, defaultdict
from functools import cache

from bot.formats.results import Result, Skipped
from bot.rating.model import UNDATED, Side, Sides, canonical
from bot.services import dates, ladders, repeats
from bot.services.context import Context
from bot.services.entrants import Entrants
from bot.services.repeats import Repeats, Team, Undated
from bot.store.records import Match
from bot.text import fold


class Intake:
    """Stages a file's rows as matches, leaving out those that the server has."""

    def __init__(self, ctx: Context, entrants: Entrants, ladder: str | None) -> None:
        self._ctx, self._entrants = ctx, entrants
        self.added: list[Match] = []
        self.skipped: list[Skipped] = []
        self.known = 0
        self.lookalikes = 0  # added, though that day has a match with the same result
        self.doubts: set[Undated] = set()
        self.opened: set[int] = set()  # ladders that this import makes or reopens
        self._named = self._open(ladder) if ladder else None
        self._homes: dict[str, int] = {}  # each game's ladder
        # A file has far fewer teams and games than rows.
        self._players, self._fold = cache(self._seat), cache(fold)

    def take(self, rows: list[tuple[int, Result]], is_export: bool, choice: Undated | None) -> None:
        digests = repeats.digests(rows)
        undated = [it for it, (at, _) in zip(digests, rows, strict=True) if at == UNDATED]
        earlier = Repeats(self._ctx, undated, self._named, choice)
        sources = list(map(earlier.claim, digests))
        for (_, result), source in zip(rows, sources, strict=True):
            if source:  # a game's new rows follow its old ones, even if that ladder was renamed
                self._homes[self._fold(result.game or "")] = source.ladder
        claimed = {source.match for source in sources if source}
        stored = [] if all(sources) else self._ctx.store.all(Match)
        others = Counter(
            self._likeness(match.ladder, match.at, match.sides, is_export)
            for match in stored
            # An export may be older than a void. Undoing an import does free its rows.
            if match.number not in claimed
            and (match.entry or (is_export and (match.reporter or match.source)))
        )

        order: defaultdict[int, list[int]] = defaultdict(list)
        for (at, result), digest, source in zip(rows, digests, sources, strict=True):
            if source:
                order[at].append(source.match)
                continue
            sides = canonical([Side(it.place, self._players(it.entrants)) for it in result.sides])
            ladder = self._named or self._home(result.game or "")
            if others and others.get(key := self._likeness(ladder, at, sides, is_export)):
                others[key] -= 1
                if is_export:  # of this very server: no import of this file made that match
                    continue
                self.lookalikes += at != UNDATED
            if self._entrants.has_twins and self._repeats(sides):
                self.skipped.append(Skipped(result.line, "two of its names are one player here"))
            else:
                self.added.append(self._stage(ladder, at, sides, result.score, digest))
                order[at].append(self.added[-1].number)
        self.known, self.doubts = len(rows) - len(self.added) - len(self.skipped), earlier.doubts
        if claimed and self.added:
            self._follow_the_file(order, {match.number: match for match in stored + self.added})

    def _follow_the_file(self, order: dict[int, list[int]], matches: dict[int, Match]) -> None:
        """Among rows of one time, put a new row where the file has it, and not last."""
        for at in {match.at for match in self.added}:
            group = [matches[number] for number in order[at] if matches[number].at == at]
            for match, seq in zip(group, sorted(it.seq for it in group), strict=True):
                if match.seq != seq:
                    self._ctx.update(match, seq=seq)

    def _likeness(self, ladder: int, at: int, sides: Sides, to_the_second: bool) -> object:
        people = [Side(it.place, tuple(map(self._entrants.root, it.players))) for it in sides]
        when = at if to_the_second else dates.day_text(at, self._ctx.zone)
        return ladder, when, canonical(people)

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
        ids = self._entrants.ids
        return tuple(self._entrants.add(it) if it and it not in ids else ids[it] for it in team)

    def _repeats(self, sides: Sides) -> bool:
        people = [self._entrants.root(p) for side in sides for p in side.players if p]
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

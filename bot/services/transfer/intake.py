"""Turning a file's new rows into matches, each in its place among the earlier ones."""

from collections.abc import Mapping
from functools import cache

from msgspec.structs import asdict

from bot.formats.results import Person, Skipped
from bot.ids import LadderId, PlayerId
from bot.rating.model import BEGINNING, Side, canonical, canonical_points
from bot.services.transfer.comparing.past import Past
from bot.services.transfer.comparing.sheets import KnownRow
from bot.services.transfer.homes import Homes
from bot.services.transfer.timelines import TimedResult
from bot.store.records import Match, Result
from bot.values import replace


class Intake:
    def __init__(self, past: Past, homes: Homes) -> None:
        self._past, self._ctx, self._entrants, self._homes = past, past.ctx, past.entrants, homes
        self.added: dict[int, Match] = {}  # They go by the row's index.
        self.skipped: list[Skipped] = []
        self._team = cache(self._seat)  # A file has far fewer teams than rows.

    def add(self, new_rows: list[int], placed: Mapping[int, KnownRow]) -> None:
        """Stage the new rows, so that they and the rows that have a place are in the file's order.

        A match that has to come later gets a new `seq`. Nothing else ever takes its old one, so
        an undo can always give that back.
        """
        past = self._past
        ceilings = _ceilings(new_rows, placed)
        moves = {}
        last, last_row_at = (BEGINNING, 0), None
        for index in sorted([*new_rows, *placed]):
            row, old = past.rows[index], placed.get(index)
            if old:
                position = old.at, old.seq
                if position < last and (old.at == last[0] or row.at == last_row_at):
                    position = moves[old.number] = last[0], self._ctx.next_seq()
            else:
                before_next = min(row.at, ceilings.get(index, row.at))
                match = self._add(index, max(before_next, last[0]))
                if match is None:
                    continue
                position = match.at, match.seq
            last, last_row_at = position, row.at

        past.load(moves)
        staged = {match.number: match for match in self._ctx.changed(Match)} if moves else {}
        for number, (at, seq) in moves.items():
            match = staged.get(number) or past.loaded[number]
            self._ctx.put(replace(match, at=at, seq=seq, day_only=match.day_only or at != match.at))

    def home(self, row: TimedResult) -> LadderId | None:
        ladder = self._homes.of(row.result.game)
        if ladder is None:
            self.skipped.append(Skipped(row.result.line, "Its ladder is archived."))
        return ladder

    def result(
        self, row: TimedResult, ladder: LadderId, like: Match | None = None
    ) -> Result | None:
        entrants, said = self._entrants, row.result
        sides = [Side(side.place, self._team(side.entrants)) for side in said.sides]
        # A merged player keeps the id that they had, so that the merge can be taken back.
        as_was = {entrants.root(player): player for player in like.players} if like else {}
        if as_was:
            sides = [
                Side(
                    side.place,
                    tuple(as_was.get(entrants.root(player), player) for player in side.players),
                )
                for side in sides
            ]
        if entrants.has_twins:
            people = [entrants.root(player) for side in sides for player in side.players if player]
            if len(set(people)) < len(people):
                self.skipped.append(Skipped(said.line, "Two of its names are one player here."))
                return None
        picks = {}
        for entrant, pick in said.picks:
            player = entrants.seat(entrant)
            pick = self._past.catalogue(ladder).adopt(entrants.without_forgotten(pick) or pick)
            picks[as_was.get(entrants.root(player), player)] = pick
        score = said.score and entrants.without_forgotten(said.score)
        points = canonical_points(sides, said.points)
        return Result(
            canonical(sides), score, points, said.coop, picks=tuple(sorted(picks.items()))
        )

    def _add(self, index: int, at: int) -> Match | None:
        ctx, row = self._ctx, self._past.rows[index]
        ladder = self.home(row)
        result = self.result(row, ladder) if ladder else None
        if not (ladder and result):
            return None
        match = Match(
            number=ctx.next_id(Match),
            ladder=ladder,
            at=at,
            seq=ctx.next_seq(),
            status="counted",
            reported_at=ctx.now,
            accepted_at=ctx.now,
            is_final=True,
            source=self._past.digests[index],
            source_ladder=ladder,
            day_only=row.is_day_only and at != row.at,
            **asdict(result),
        )
        self.added[index] = ctx.put(match)
        return match

    def _seat(self, team: tuple[Person | None, ...]) -> tuple[PlayerId, ...]:
        return tuple(map(self._entrants.seat, team))


def _ceilings(new_rows: list[int], placed: Mapping[int, KnownRow]) -> dict[int, int]:
    """Give each new row the time of the next match, if the file has one after it.

    That may be before the row's own, if it came in on its day or in another time zone.
    """
    ceilings, following = {}, None
    for index in sorted([*new_rows, *placed], reverse=True) if placed else ():
        if index in placed:
            following = placed[index].at
        elif following is not None:
            ceilings[index] = following
    return ceilings

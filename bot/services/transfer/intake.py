"""Turning a file's rows into new matches, and into changes to those that it made before."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cache, partial

from msgspec.structs import asdict

from bot.errors import Refusal
from bot.formats.results import Person, Skipped
from bot.ids import LadderId, MatchId, PlayerId
from bot.rating.model import DAY, Side, canonical, canonical_points
from bot.services.core.context import Context
from bot.services.ladders import days, ladders
from bot.services.ladders.picks import Catalogue
from bot.services.transfer.comparing.facts import Earlier, Facts, differ
from bot.services.transfer.comparing.pairs import MatchedRow
from bot.services.transfer.comparing.search import Repeats
from bot.services.transfer.entrants import Entrants
from bot.services.transfer.import_outcome import Choices
from bot.services.transfer.timelines import TimedResult
from bot.store.records import Match, Note, NoteAction, Picks, Result, Revision
from bot.text import fold
from bot.values import replace


class Homes:
    """The ladder for each of a file's games."""

    def __init__(self, ctx: Context, choices: Choices, known: dict[str, LadderId]) -> None:
        self._ctx, self._choices, self._known = ctx, choices, known
        self.opened: set[LadderId] = set()  # ladders that this import makes or reopens
        self.archived: list[str] = []
        self.of = cache(self._find)

    def _find(self, game: str | None) -> LadderId | None:
        """None if it is archived, and stays so."""
        ctx, name = self._ctx, self._choices.ladder
        if not name and (known := self._known.get(fold(game or ""))):
            name = ladders.pick(ctx, known).name
        name = name or game or ladders.default_name(ctx)
        if name is None:
            raise Refusal(
                "The file has rows that name no game, and this server has no default ladder. "
                "Give a `ladder` for the whole file, or name each row's game in a Game column."
            )
        ladder = ladders.named(ctx, name)
        if ladder and ladder.archived:
            self.archived.append(ladder.name)
            if self._choices.archived == "skip":
                return None
        if ladder is None or ladder.archived:
            ladder = ctx.put(replace(ladder or ladders.add(ctx, name), archived=False))
            self.opened.add(ladder.id)
        return ladder.id


class Intake:
    """Stages each row as a new match, as a change, or not at all."""

    def __init__(self, ctx: Context, entrants: Entrants, homes: Homes, choices: Choices) -> None:
        self._ctx, self._entrants, self._homes, self._choices = ctx, entrants, homes, choices
        self.added: list[Match] = []
        self.changed: list[MatchedRow] = []
        self.standing: list[MatchedRow] = []  # the row differs, and the match stays as it is
        self.filled: list[MatchId] = []  # with picks or scores, and otherwise as they were
        self.gone: list[Earlier] = []
        self.skipped: list[Skipped] = []
        self.known = 0
        self._catalogue = cache(partial(Catalogue, ctx))
        self._team = cache(self._seat)  # a file has far fewer teams than rows

    def take(self, rows: Sequence[TimedResult], digests: list[int], repeats: Repeats) -> None:
        placed: defaultdict[int, list[MatchId]] = defaultdict(list)  # by the row's time
        self.known = len(repeats.settled)
        for index, (row, digest) in enumerate(zip(rows, digests, strict=False)):
            if index in repeats.settled:
                continue
            if pair := repeats.pairs.get(index):
                match = self._revisit(row, pair, repeats)
            elif index in repeats.equal and self._choices.equal == "skip":
                continue
            else:
                match = self._add(row, digest)
            if match:
                placed[row.at].append(match.number)
        if repeats.pairs and (self.added or self.changed):
            self._follow_the_file(placed, repeats)
        self.gone = [
            it for it in repeats.gone if self._choices.changed == "force" or not it.is_corrected
        ]
        for old in self.gone if self._choices.gone == "void" else []:
            self._ctx.put(replace(old.match, status="void", is_final=True))

    def keep_for_undo(self, number: int, author: PlayerId | None, repeats: Repeats) -> None:
        """Note what each earlier match was before import `number` touched it."""
        ctx = self._ctx
        actions: dict[MatchId, NoteAction] = {
            it.old.match.number: "reimported" for it in self.changed
        }
        actions |= dict.fromkeys(self.filled, "filled")
        actions |= {old.match.number: "dropped" for old in self.gone}
        for was in (old.match for old in [*(it.old for it in repeats.pairs.values()), *self.gone]):
            if (was.number,) in ctx.staged.get(Match, ()):
                note = ctx.next_seq() if was.number in actions else None
                if note:
                    ctx.put(
                        Note(was.number, note, ctx.now, author, actions[was.number], was.version)
                    )
                ctx.put(Revision(number, was.number, was.source, was.seq, note))

    def _add(self, row: TimedResult, digest: int) -> Match | None:
        ctx = self._ctx
        ladder = self._home(row)
        result = self._result(row, ladder) if ladder else None
        if not (ladder and result):
            return None
        match = Match(
            number=ctx.next_id(Match),
            ladder=ladder,
            at=row.at,
            seq=ctx.next_seq(),
            status="counted",
            reported_at=ctx.now,
            accepted_at=ctx.now,
            is_final=True,
            source=digest,
            source_ladder=ladder,
            **asdict(result),
        )
        self.added.append(ctx.put(match))
        return match

    def _revisit(self, row: TimedResult, pair: MatchedRow, repeats: Repeats) -> Match | None:
        """Returns the match, unless it is no longer at the row's time."""
        old, line, match = pair.old, pair.line, pair.old.match
        is_exported, is_forced = repeats.is_export, self._choices.changed == "force"
        if match.source not in (None, line.digest) and not is_exported:
            match = self._ctx.put(replace(match, source=line.digest))

        said_before = [old.current] if is_exported else [old.current, old.facts]
        is_same_row = old.digest == line.digest and not row.result.identity
        is_outdated = is_exported and old.facts is not old.current
        is_known = is_same_row or not all(
            self._differences(row, line.facts, it) for it in said_before
        )
        if old.is_of_series:
            if is_known:
                self.known += 1
            else:
                self.standing.append(pair)
            return None
        if is_known:
            match = self._take_details(row, pair, match, is_exported or old.is_corrected)
        elif not is_forced and (is_outdated or self._stands(pair)):
            self.standing.append(pair)
        elif changed := self._change(row, pair, match):
            self.changed.append(pair)
            return changed
        return match if old.current.day == line.facts.day else None

    def _take_details(
        self, row: TimedResult, pair: MatchedRow, match: Match, is_ruled: bool
    ) -> Match:
        """Its picks, and any scores that it lacks. What a person has said of it stands."""
        taken, said = match, row.result
        if pair.line.facts.order == pair.old.current.order and (said.picks or said.points):
            result = self._result(row, match.ladder, match) or match.result
            taken = replace(match, points=match.points or result.points, picks=result.picks)
        if taken != match:
            notes = self._ctx.all(Note, match.number)
            edits = [note.previous for note in notes if note.action == "edited"]
            if any(it and it.picks for it in edits) or any(it.action == "picked" for it in notes):
                taken = replace(taken, picks=match.picks)
            if is_ruled:
                picks = tuple(sorted((dict(taken.picks) | dict(match.picks)).items()))
                taken = replace(match, picks=picks)
        if taken == match:
            self.known += 1
            return match
        if set(match.picks) <= set(taken.picks):
            self.filled.append(match.number)
        else:
            self.changed.append(pair)
        return self._ctx.put(taken)

    def _stands(self, pair: MatchedRow) -> bool:
        """A file replaces only what a file said, and puts no new name in place of the forgotten."""
        gone, people = pair.old.current.people - pair.line.facts.people, pair.line.facts.people
        names_forgotten = min(people) < 0 and any(map(self._entrants.is_forgotten, gone))
        return pair.old.is_corrected or pair.old.match.reporter is not None or names_forgotten

    def _differences(self, row: TimedResult, new: Facts, old: Facts) -> set[str]:
        found = set()
        if new.order != old.order:
            found.add("sides")
        if new.score and self._entrants.without_forgotten(new.score) != old.score:
            found.add("score")
        if new.points and old.points and new.points != old.points:
            found.add("points")
        if row.result.game and not row.result.identity and new.ladder != old.ladder:
            found.add("ladder")
        if row.result.identity and isinstance(row.played, datetime):
            # Format 1 didn't keep the zone in which such a time was read.
            if abs(new.day - old.day).total_seconds() > DAY:
                found.add("at")
        elif new.day != old.day or differ(new.minute, old.minute):
            found.add("at")
        return found

    def _change(self, row: TimedResult, pair: MatchedRow, match: Match) -> Match | None:
        differences = self._differences(row, pair.line.facts, pair.old.current)
        if "ladder" in differences:
            if (ladder := self._home(row)) is None:
                return None
            match = replace(match, ladder=ladder, source_ladder=match.source_ladder and ladder)
        if differences & {"sides", "score", "points"}:
            if (result := self._result(row, match.ladder, match)) is None:
                return None
            score = result.score if "score" in differences else match.score
            match = match.with_result(replace(result, score=score, timed=match.timed))
        if "at" in differences:
            match = replace(match, at=row.at, day_only=row.is_day_only)
        return self._ctx.put(match)

    def _follow_the_file(self, placed: dict[int, list[MatchId]], repeats: Repeats) -> None:
        """Among rows of one time, put a new row where the file has it, and not last."""
        ctx = self._ctx
        earlier = {pair.old.match.number: pair.old.match for pair in repeats.pairs.values()}
        matches = earlier | {match.number: match for match in ctx.changed(Match)}
        touched = {it.number for it in self.added} | {it.old.match.number for it in self.changed}
        for at, numbers in placed.items():
            if touched.isdisjoint(numbers):
                continue
            together = defaultdict(list)
            latest = at
            # A day's matches lie before its end if they came in on that day, or in another zone.
            for match in (matches[number] for number in reversed(numbers)):
                if match.number in earlier and earlier[match.number].at == match.at:
                    if days.given_day(match, ctx.zone):
                        latest = match.at
                elif latest < match.at:
                    match = ctx.put(replace(match.moved_to(latest), day_only=True))
                together[match.at].append(match)
            for group in together.values():
                days.put_in_order(ctx, reversed(group))

    def _home(self, row: TimedResult) -> LadderId | None:
        ladder = self._homes.of(row.result.game)
        if ladder is None:
            self.skipped.append(Skipped(row.result.line, "its ladder is archived"))
        return ladder

    def _result(
        self, row: TimedResult, ladder: LadderId, like: Match | None = None
    ) -> Result | None:
        entrants = self._entrants
        sides = [Side(side.place, self._team(side.entrants)) for side in row.result.sides]
        if like:  # a merged player keeps the id that they had, so the merge can be taken back
            as_was = {entrants.root(player): player for player in like.players}
            sides = [
                Side(side.place, tuple(as_was.get(entrants.root(p), p) for p in side.players))
                for side in sides
            ]
        if entrants.has_twins:
            people = [entrants.root(p) for side in sides for p in side.players if p]
            if len(set(people)) < len(people):
                reason = "two of its names are one player here"
                self.skipped.append(Skipped(row.result.line, reason))
                return None
        said = row.result
        score = said.score and entrants.without_forgotten(said.score)
        points = canonical_points(sides, said.points)
        picks = self._picks(row, ladder, sides, like) if said.picks or like else ()
        return Result(canonical(sides), score, points, said.coop, picks=picks)

    def _picks(
        self, row: TimedResult, ladder: LadderId, sides: list[Side], like: Match | None
    ) -> Picks:
        """An empty cell takes none away."""
        entrants, catalogue = self._entrants, self._catalogue(ladder)
        seats = {entrants.root(player): player for side in sides for player in side.players}
        picks = {
            player: pick
            for player, pick in (like.picks if like else ())
            if player in seats.values()
        }
        for entrant, said in row.result.picks:
            player, pick = (
                seats[entrants.root(entrants.seat(entrant))],
                entrants.without_forgotten(said) or said,
            )
            if not catalogue.are_one(pick, picks.get(player, "")):
                picks[player] = catalogue.adopt(pick)
        return tuple(sorted(picks.items()))

    def _seat(self, team: tuple[Person | None, ...]) -> tuple[PlayerId, ...]:
        return tuple(map(self._entrants.seat, team))

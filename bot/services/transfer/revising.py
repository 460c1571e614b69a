"""Changing the matches that a file's rows stand for, in a way that its undo can take back."""

from datetime import datetime

from bot.ids import MatchId, PlayerId
from bot.rating.model import DAY
from bot.services.transfer import import_questions as answers
from bot.services.transfer.comparing import by_id, details
from bot.services.transfer.comparing.facts import Facts, MatchedRow
from bot.services.transfer.comparing.past import Past
from bot.services.transfer.comparing.search import Repeats
from bot.services.transfer.comparing.sheets import KnownRow
from bot.services.transfer.intake import Intake
from bot.store.records import Match, Note, NoteAction, Revision
from bot.values import replace


class Reviser:
    def __init__(self, past: Past, repeats: Repeats, intake: Intake) -> None:
        self._past, self._ctx, self._repeats, self._intake = past, past.ctx, repeats, intake
        self.changed: list[MatchedRow] = []
        # For these, the row differs and the match stays as it is.
        self.standing: list[MatchedRow] = []
        # These gain picks or scores, and are otherwise as they were.
        self.filled: list[MatchId] = []
        self._actions: dict[MatchId, NoteAction] = {}

    def revise(self) -> dict[int, KnownRow]:
        """Stage all but the new rows. Return the rows whose matches keep a place among them."""
        past, repeats = self._past, self._repeats
        equal = repeats.succession.equal
        placed = {index: old for index, old in equal.items() if old.is_in_place}
        in_sheets = {index: old for index, old in equal.items() if index not in repeats.identified}
        taken = details.differing(past, in_sheets)
        for index, match in taken.items():
            old = past.describer.earlier(past.loaded[match.number], past.ctx.zone)
            self._take_details(MatchedRow(old, past.line(index)), match)
        for index, old_row in in_sheets.items():
            if old_row.is_own and old_row.digest != past.digests[index]:
                match = taken.get(index) or past.loaded[old_row.number]
                self._ctx.put(replace(match, source=past.digests[index]))

        for index, pair in repeats.identified.items():
            if self._revisit(pair):
                placed.pop(index, None)
        for match in repeats.voided:
            self._ctx.put(replace(match, status="void"))
            self._actions[match.number] = "dropped"
        return placed

    def keep_for_undo(self, number: int, author: PlayerId | None) -> None:
        """Note what each earlier match was before import `number` touched it."""
        ctx = self._ctx
        for match in ctx.changed(Match):
            if was := self._past.loaded.get(match.number):
                action = self._actions.get(match.number)
                if action is None and match.at != was.at:
                    action = "refreshed"
                note = ctx.next_seq() if action else None
                if note and action:
                    ctx.put(Note(was.number, note, ctx.now, author, action, was.version))
                ctx.put(Revision(number, was.number, was.source, was.seq, note))

    def _take_details(self, pair: MatchedRow, taken: Match) -> None:
        if taken == pair.old.match:
            return
        if details.is_only_filled(pair.old.match, self._ctx.put(taken)):
            self.filled.append(taken.number)
            self._actions[taken.number] = "filled"
        else:
            self.changed.append(pair)
            self._actions[taken.number] = "refreshed"

    def _revisit(self, pair: MatchedRow) -> bool:
        """Follow a row that has its match's id. Return whether that moves the match in time."""
        past, old, is_export = self._past, pair.old, self._repeats.is_export
        said = past.rows[pair.line.index].result
        differences = self._differences(pair, old.current)
        if not differences or not (is_export or self._differences(pair, old.facts)):
            take = details.filled_in if is_export else details.taken_by
            self._take_details(pair, take(past, old.match, said))
            return False
        is_forced = answers.says(self._ctx, answers.FILE_WINS, answers.OURS_WINS)
        if old.is_of_series or (self._keeps_our_version(pair) and not is_forced):
            self.standing.append(pair)
            return False

        row, match = past.rows[pair.line.index], old.match
        result = self._intake.result(row, match.ladder, match)
        if result is None:
            return False
        match = match.with_result(replace(result, timed=match.timed))
        if "at" in differences:
            match = replace(match, at=row.at, day_only=row.is_day_only)
        self._ctx.put(match)
        self.changed.append(pair)
        self._actions[match.number] = "reimported"
        return "at" in differences

    def _keeps_our_version(self, pair: MatchedRow) -> bool:
        """Return whether a match stays as it is, although its row differs.

        A file replaces only what a file said, and puts no new name in place of a forgotten one.
        """
        old, people = pair.old, pair.line.facts.people
        gone = old.current.people - people
        names_forgotten = min(people) < 0 and any(map(self._past.entrants.is_forgotten, gone))
        is_outdated = self._repeats.is_export and old.facts is not old.current
        return old.is_corrected or old.match.reporter is not None or names_forgotten or is_outdated

    def _differences(self, pair: MatchedRow, old: Facts) -> set[str]:
        index, new = pair.line.index, pair.line.facts
        found = set() if new.order == old.order else {"sides"}
        if self._repeats.is_export:
            if new.score and self._past.entrants.without_forgotten(new.score) != old.score:
                found.add("score")
            if new.points and old.points and new.points != old.points:
                found.add("points")
            if not by_id.is_at_time_of(self._past, index, old):
                found.add("at")
        else:
            # Format 1 didn't keep the zone in which a time of day was read.
            slack = DAY if isinstance(self._past.rows[index].played, datetime) else 0
            if abs(new.day - old.day).total_seconds() > slack:
                found.add("at")
        return found

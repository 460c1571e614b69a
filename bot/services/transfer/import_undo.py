"""Past imports, and taking one back with all that it did."""

from collections import defaultdict
from datetime import date

from msgspec import Struct

from bot.errors import NotFound, Outdated
from bot.ids import LadderId, MatchId
from bot.services.core import dates, overall
from bot.services.core.context import Context
from bot.services.ladders import days, ladders, managing
from bot.services.ladders.previews import Outcome, Proposal
from bot.services.people import roster
from bot.services.transfer.archives import archive
from bot.services.transfer.comparing import sheets
from bot.services.transfer.import_leftovers import leftovers, seeds_of
from bot.services.transfer.starting_ratings import rows_in
from bot.store.records import Event, Import, Ladder, Match, Note, Player, Revision, StandIn, Version
from bot.values import replace

_LISTED = 20


class PastImport(Struct, frozen=True):
    record: Import
    day: date | None
    author: str | None  # With None, it was the host.
    ladders: list[str]
    changed: int


def overview(ctx: Context) -> list[PastImport]:
    ctx.require_manager("You need the Manage Server permission to see the imports.")
    return [_listed(ctx, record) for record in ctx.all(Import)[::-1][:_LISTED]]


class Withdrawal(Struct, frozen=True):
    """What goes with a file of results."""

    matches: int
    starting_ratings: int
    restored: list[MatchId]  # These go back to what they were before it.
    kept: list[MatchId]  # These were changed again since.
    guests: list[str]
    ladders: list[str]
    also_in: list[str]  # These other files have some of its games.


class ImportUndone(Outcome, frozen=True):
    number: int
    file: str | None
    day: date | None
    ladders: list[str]
    withdrawal: Withdrawal | None  # With None, it was an archive, and everything goes.


class UndoImport(Proposal, frozen=True, tag="undo-import"):
    number: int | None = None  # With None, it is the latest.

    def stage(self, ctx: Context) -> ImportUndone:
        ctx.require_manager("You need the Manage Server permission to undo an import.")
        ctx.move_to_long_lane_if_large()
        record = self._record(ctx)
        listed = _listed(ctx, record)
        if record.is_archive:
            archive.remove(ctx, record)
            withdrawal = None
        else:
            withdrawal = _withdraw(ctx, record)
        return ImportUndone(record.id, record.name, listed.day, listed.ladders, withdrawal)

    def finish(self, ctx: Context) -> None:
        """Remove what `stage` has taken out of the ratings."""
        if ctx.wipes:
            return
        record = next(staged for staged in ctx.changed(Import) if staged.undone)
        guests, unused = leftovers(ctx, record)
        _remove_matches(ctx, record)
        for event in ctx.snapshot.all(Event):
            if event.seq in record.seeds or event.ladder in unused:
                ctx.delete(Event, event.seq)
        for guest in guests:
            ctx.delete(Player, guest.id)
        _remove_ladders(ctx, unused)
        # Numbers at the end are given out again, and must not pass for an archive's.
        last = ctx.snapshot.last_match_outside(record.first_match, record.last_match)
        for other in ctx.all(Import):
            if other.is_archive and other.last_match > last:
                ctx.put(replace(other, last_match=last))
        ctx.put(replace(record, new_ladders=(), linked=(), seeds=()))

    def _record(self, ctx: Context) -> Import:
        standing = [record for record in ctx.all(Import) if not record.undone]
        record = ctx.get(Import, self.number) if self.number else next(reversed(standing), None)
        if record is None:
            raise NotFound("There is no such import to undo. `/imports list` shows them.")
        if record.undone:
            raise Outdated(f"Import {record.id} is already undone.")
        return record


def _listed(ctx: Context, record: Import) -> PastImport:
    changed = [
        revision.match for revision in ctx.snapshot.all(Revision, record.id) if revision.note
    ]
    touched = set()
    if not record.undone:  # Its matches' numbers may have been given out again.
        touched = ctx.snapshot.ladders_of(record.first_match, record.last_match, changed)
        touched |= {event.ladder for event in seeds_of(ctx, record)}
    names = [ctx.need(Ladder, ladder).name for ladder in sorted(touched)]
    author = roster.name_for(ctx, record.author) if record.author else None
    return PastImport(record, dates.local_day(record.at, ctx.zone), author, names, len(changed))


def _withdraw(ctx: Context, record: Import) -> Withdrawal:
    made = ctx.snapshot.matches_between(record.first_match, record.last_match)
    for match in made:
        ctx.put(replace(match, status="void"))
    for seed in seeds_of(ctx, record):
        ctx.put(replace(seed, void=True))
    restored, kept = _take_back_changes(ctx, record)
    ctx.put(replace(record, undone=True))

    guests, unused = leftovers(ctx, record)
    for number in set(record.new_ladders) - unused - {ladders.server_default(ctx)}:
        latest = ctx.snapshot.last_match_outside(record.first_match, record.last_match, number)
        if 0 < latest < record.first_match:  # It was reopened, and not played on since.
            managing.mark_archived(ctx, ctx.need(Ladder, number))
    return Withdrawal(
        matches=len(made),
        starting_ratings=rows_in(seeds_of(ctx, record)),
        restored=restored,
        kept=kept,
        guests=[guest.name for guest in guests if not guest.merged_into],
        ladders=[ctx.need(Ladder, number).name for number in sorted(unused)],
        also_in=sheets.others_with(ctx, {match.number for match in made}, [record.id]),
    )


def _take_back_changes(ctx: Context, record: Import) -> tuple[list[MatchId], list[MatchId]]:
    """Return the matches that are restored, and those that a later change keeps as they are."""
    revisions = ctx.snapshot.all(Revision, record.id)
    matches = ctx.snapshot.matches([revision.match for revision in revisions])
    later = {
        revision.match: revision
        for revision in reversed(ctx.snapshot.all(Revision))
        if revision.number > record.id
    }
    changes = defaultdict(list)
    for note in ctx.snapshot.all(Note):
        if note.previous and note.match in matches:
            changes[note.match].append(note)
    brought_back = _rows_brought_later(ctx, record) if revisions else {}

    restored: list[MatchId] = []
    kept: list[MatchId] = []
    places = {}
    for revision in revisions:
        ctx.delete(Revision, *revision.key)
        match = matches[revision.match]
        since = [
            note for note in changes[match.number] if revision.note and note.seq >= revision.note
        ]
        if since and since[0].action == "dropped" and brought_back.get(match.source):
            # Its row is another match's now. Undoing that import, too, restores this one.
            ctx.put(replace(revision, number=brought_back[match.source].pop()))
            kept.append(match.number)
            continue
        if since:
            as_before = _before(ctx, match, *since[:2])
            (restored if as_before else kept).append(match.number)
            match = as_before or match
        if successor := later.get(match.number):
            ctx.put(replace(successor, source=revision.source, seq=revision.seq))
        else:
            match = replace(match, source=revision.source)
            places[match.number] = revision.seq
        matches[match.number] = ctx.put(match)
    _restore_order(ctx, record, {matches[number]: seq for number, seq in places.items()})
    return sorted(restored), sorted(kept)


def _before(ctx: Context, match: Match, own: Note, following: Note | None = None) -> Match | None:
    """Return a match as it was before an import's note, or None if a later change keeps it."""
    if own.action != "dropped" and following and following.action == "edited":
        return None
    ctx.delete(Note, *own.key)
    if own.action == "dropped":
        return replace(match, status="counted")
    if following and following.action != "dropped":
        # Undoing that later import, too, then leads back to before this one.
        ctx.put(replace(following, previous=own.previous))
        return None
    return _as_it_was(match, own.previous or match.version)


def _rows_brought_later(ctx: Context, record: Import) -> dict[int | None, list[int]]:
    """By each row's digest, list the later imports that made a match of it."""
    found = defaultdict(list)
    for other in ctx.all(Import):
        if other.id > record.id and not (other.undone or other.is_archive):
            for match in ctx.snapshot.imported(other.first_match, other.last_match):
                found[match.digest].append(other.id)
    return dict(found.items())


def _restore_order(ctx: Context, record: Import, places: dict[Match, int]) -> None:
    """Give the matches their places in the log again.

    Up to format 3 an import swapped places, and another may have taken one since. Then these
    matches at least get their old order.
    """
    moved = {match: seq for match, seq in places.items() if match.seq != seq and not match.games}
    holders = ctx.snapshot.numbers_with_seqs(moved.values()) if moved else set()
    if all(map(record.made, holders - {match.number for match in moved})):
        for match, seq in moved.items():
            ctx.put(replace(match, seq=seq))
        return
    together = defaultdict(list)
    for match in sorted(places, key=places.__getitem__):
        together[match.at].append(match)
    for group in together.values():
        days.put_in_order(ctx, group)


def _as_it_was(match: Match, was: Version) -> Match:
    return replace(
        match.with_result(was),
        source_ladder=was.ladder if match.source_ladder else None,
        day_only=match.day_only and was.at == match.at,
    )


def _remove_matches(ctx: Context, record: Import) -> None:
    for note in ctx.snapshot.all(Note):
        if record.made(note.match):
            ctx.delete(Note, *note.key)
    for revision in ctx.snapshot.all(Revision):
        if record.made(revision.match):
            ctx.delete(Revision, *revision.key)
    # Their numbers may be given out again.
    for other in ctx.all(Import):
        if any(map(record.made, other.kept)):
            ctx.put(
                replace(
                    other, kept=tuple(number for number in other.kept if not record.made(number))
                )
            )
    for stand_in in ctx.snapshot.all(StandIn):
        if stand_in.number == record.id or record.made(stand_in.match):
            ctx.delete(StandIn, *stand_in.key)
    for match in ctx.changed(Match):
        if record.made(match.number):
            ctx.delete(Match, match.number)


def _remove_ladders(ctx: Context, unused: set[LadderId]) -> None:
    for ladder in unused:
        ctx.delete(Ladder, ladder)
    for record in ctx.all(Import):
        if unused.intersection(record.new_ladders):
            ctx.put(
                replace(
                    record,
                    new_ladders=tuple(
                        ladder for ladder in record.new_ladders if ladder not in unused
                    ),
                )
            )
    overall.close_if_idle(ctx)
    if ctx.server.default_ladder in unused:
        ctx.put(replace(ctx.server, default_ladder=None))

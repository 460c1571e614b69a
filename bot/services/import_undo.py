"""Past imports, and taking one back with all that it did."""

from collections import defaultdict

from msgspec import Struct
from msgspec.structs import astuple, replace

from bot.errors import NotFound, Outdated
from bot.rating.log import Adjustment, JuniorMark, RuleChange
from bot.services import archive, dates, days, ladders, roster
from bot.services.context import Context
from bot.services.previews import Proposal, Summary
from bot.store.records import (
    RECORDS,
    Event,
    Import,
    Ladder,
    Match,
    Night,
    Note,
    Player,
    Revision,
)
from bot.text import count, listing, quoted

_LISTED = 20


class Listed(Struct, frozen=True):
    record: Import
    day: str
    author: str | None  # None: the host
    ladders: list[str]
    changed: int


def overview(ctx: Context) -> list[Listed]:
    ctx.require_manager("see the imports")
    return [_listed(ctx, record) for record in ctx.all(Import)[::-1][:_LISTED]]


class UndoImport(Proposal, frozen=True):
    number: int | None = None  # None: the latest

    def stage(self, ctx: Context) -> Summary:
        ctx.require_manager("undo an import")
        ctx.take_time()
        record = self._record(ctx)
        it = _listed(ctx, record)
        into = f" into {listing([quoted(name) for name in it.ladders], 6)}" if it.ladders else ""
        lines = [f"{quoted(record.name or 'A file')} was imported{into} on {it.day}."]
        if record.is_archive:
            archive.remove(ctx, record)
            lines.append("Its matches, players, ladders and settings all go.")
        else:
            lines += _withdraw(ctx, record)
        return Summary(f"Undo import {record.id}?", f"Import {record.id} was undone", lines)

    def finish(self, ctx: Context) -> None:
        """Remove what `stage` has taken out of the ratings."""
        if ctx.wipes:
            return
        record = next(it for it in ctx.changed(Import) if it.undone)
        guests, unused = _leftovers(ctx, record)
        for note in ctx.store.all(Note):
            if record.made(note.match):
                ctx.delete(Note, *note.key)
        for revision in ctx.store.all(Revision):
            if record.made(revision.match):
                ctx.delete(Revision, *revision.key)
        for match in ctx.changed(Match):
            if record.made(match.number):
                ctx.delete(Match, match.number)
        for event in ctx.store.all(Event):
            if event.seq in record.seeds or event.ladder in unused:
                ctx.delete(Event, event.seq)
        for guest in guests:
            ctx.delete(Player, guest.id)
        _remove_ladders(ctx, unused)
        # Numbers at the end are given out again, and must not pass for an archive's.
        last = ctx.store.last_match_outside(record.first_match, record.last_match)
        for other in ctx.all(Import):
            if other.is_archive and other.last_match > last:
                ctx.update(other, last_match=last)
        ctx.update(record, new_ladders=(), linked=(), seeds=())

    def _record(self, ctx: Context) -> Import:
        standing = [record for record in ctx.all(Import) if not record.undone]
        record = ctx.get(Import, self.number) if self.number else next(reversed(standing), None)
        if record is None:
            raise NotFound("There is no such import to undo. `/imports list` shows them.")
        if record.undone:
            raise Outdated(f"Import {record.id} is already undone.")
        return record


def _listed(ctx: Context, record: Import) -> Listed:
    changed = [it.match for it in ctx.store.all(Revision, record.id) if it.note]
    touched = set()
    if not record.undone:  # its matches' numbers may have been given out again
        touched = ctx.store.ladders_of(record.first_match, record.last_match, changed)
        touched |= {event.ladder for event in _seeds(ctx, record)}
    names = [ctx.need(Ladder, ladder).name for ladder in sorted(touched)]
    author = roster.people(ctx, [record.author])[record.author].name if record.author else None
    return Listed(record, dates.day_text(record.at, ctx.zone), author, names, len(changed))


def _seeds(ctx: Context, record: Import) -> list[Event]:
    return [event for seq in record.seeds if (event := ctx.store.get(Event, seq))]


def _withdraw(ctx: Context, record: Import) -> list[str]:
    made = ctx.store.matches_between(record.first_match, record.last_match)
    for match in made:
        ctx.update(match, status="void")
    for seed in _seeds(ctx, record):
        ctx.update(seed, void=True)
    restored, kept = _take_back_changes(ctx, record)
    ctx.update(record, undone=True)

    guests, unused = _leftovers(ctx, record)
    for number in set(record.new_ladders) - unused - {ctx.server.default_ladder}:
        latest = ctx.store.last_match_outside(record.first_match, record.last_match, number)
        if 0 < latest < record.first_match:  # it was reopened, and not played on since
            ladders.shelve(ctx, ctx.need(Ladder, number))
    removed = []
    if made:
        removed.append(f"its {count(len(made), 'match', 'matches')}")
    if record.seeds:
        removed.append(f"its {count(len(record.seeds), 'starting rating')}")
    lines = [f"Removed: {listing(removed)}."] if removed else []
    groups = {
        "Matches that go back to what they were": list(map(str, restored)),
        "Matches that were changed again since, and stay": list(map(str, kept)),
        "Guests who go with it": [guest.name for guest in guests],
        "Ladders that go with it": [ctx.need(Ladder, number).name for number in sorted(unused)],
    }
    lines += [f"{label}: {listing(items, 8)}." for label, items in groups.items() if items]
    return [*lines, "The file can then be imported afresh."]


def _take_back_changes(ctx: Context, record: Import) -> tuple[list[int], list[int]]:
    """Returns the matches that are restored, and those that a later change keeps as they are."""
    revisions = ctx.store.all(Revision, record.id)
    matches = ctx.store.matches([revision.match for revision in revisions])
    later = {it.match: it for it in reversed(ctx.store.all(Revision)) if it.number > record.id}
    changes = defaultdict(list)
    for note in ctx.store.all(Note):
        if note.previous and note.match in matches:
            changes[note.match].append(note)

    restored, kept, together = [], [], defaultdict(list)
    for revision in sorted(revisions, key=lambda it: it.seq):
        ctx.delete(Revision, *revision.key)
        match = matches[revision.match]
        since = [it for it in changes[match.number] if revision.note and it.seq >= revision.note]
        if since[1:]:
            kept.append(match.number)
            if since[1].action == "edited":
                continue
            # Undoing that later import, too, then leads back to before this one.
            ctx.update(since[1], previous=since[0].previous)
        elif since and (was := since[0].previous):
            restored.append(match.number)
            source_ladder = match.source_ladder and was.ladder
            match = replace(match, ladder=was.ladder, source_ladder=source_ladder)
            match = replace(match, at=was.at, sides=was.sides, score=was.score)
            match = replace(match, day_only=match.day_only and was.at == matches[match.number].at)
        if since:
            ctx.delete(Note, *since[0].key)
        if match.number in later:
            ctx.update(later[match.number], source=revision.source)
        else:
            match = replace(match, source=revision.source)
        together[match.at].append(ctx.put(match))
    for group in together.values():
        days.put_in_order(ctx, group)
    return sorted(restored), sorted(kept)


def _leftovers(ctx: Context, record: Import) -> tuple[list[Player], set[int]]:
    """The guests and the ladders that nothing but the withdrawn import has a use for."""
    staged = ctx.changed(Match)
    revised = [match.number for match in staged if not record.made(match.number)]
    seeds = _seeds(ctx, record)
    brought = {p for it in (*staged, *ctx.store.matches(revised).values()) for p in it.players}
    brought |= {it.change.player for it in seeds if isinstance(it.change, Adjustment)}
    brought |= {p for it in ctx.store.all(Note) if record.made(it.match) for p in _seated(it)}

    players, used = ctx.store.in_use_outside(record.first_match, record.last_match, revised)
    for match in staged:
        if not record.made(match.number):
            players.update(match.players)
            used.add(match.ladder)
    for note in ctx.all(Note):
        if note.previous and not record.made(note.match):
            players.update(_seated(note))
            used.add(note.previous.ladder)
    for event in set(ctx.store.all(Event)) - set(seeds):
        if isinstance(event.change, Adjustment | JuniorMark):
            players.add(event.change.player)
        if not isinstance(event.change, RuleChange) or ctx.need(Ladder, event.ladder).overrides:
            used.add(event.ladder)
    for night in ctx.all(Night):
        players.update(attendee.player for attendee in night.room.attendees)
        used.update(table.ladder for table in night.room.tables + night.room.unrecorded)
    for kind in set(RECORDS) - {Match, Event}:
        if "ladder" in kind.__struct_fields__:
            used.update(astuple(it)[kind.__struct_fields__.index("ladder")] for it in ctx.all(kind))
    players.update(ctx.store.merges().values())

    guests = [
        player
        for player in ctx.store.players(brought - players)
        if not (player.discord_id or player.forgotten or player.renamed)
        and (player.merged_into is None or player.id in record.linked)
    ]
    unused = set(record.new_ladders) - used
    others = [ladder for ladder in ctx.all(Ladder) if ladder.id not in unused]
    if others and all(ladder.archived for ladder in others):  # one has to be the default
        unused.discard(ctx.server.default_ladder or 0)
    return guests, unused


def _seated(note: Note) -> list[int]:
    return [p for side in note.previous.sides for p in side.players] if note.previous else []


def _remove_ladders(ctx: Context, unused: set[int]) -> None:
    for ladder in unused:
        ctx.delete(Ladder, ladder)
    for record in ctx.all(Import):
        if unused.intersection(record.new_ladders):
            ctx.update(record, new_ladders=tuple(n for n in record.new_ladders if n not in unused))
    if ctx.server.default_ladder in unused:
        heirs = (ladder.id for ladder in ctx.all(Ladder) if not ladder.archived)
        ctx.update(ctx.server, default_ladder=next(heirs, None))

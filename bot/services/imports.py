"""Importing a file of results, and undoing an import."""

from collections import Counter
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from bot.errors import NotFound, Outdated, Refusal
from bot.formats.options import ReadOptions
from bot.formats.reader import read_results
from bot.formats.results import Reading
from bot.rating import systems
from bot.rating.model import UNDATED
from bot.services import (
    archive,
    dates,
    drafts,
    files,
    import_limits,
    ladders,
    ledger,
    matches,
    previews,
    roster,
)
from bot.services.context import Context, Member
from bot.services.entrants import Entrants
from bot.services.intake import Intake
from bot.services.previews import Alternative, Preview, Proposal, Summary
from bot.services.repeats import Undated
from bot.store.records import Import, Ladder, Match, Note
from bot.text import count, listing, quoted, shorten

MAX_UPLOAD = 10 * 2**20
SKIPS_SHOWN = 5
_OPPOSITE: dict[Undated, Undated] = {"new": "known", "known": "new"}


class Choices(Struct, frozen=True):
    """What the importer says about a file's matches and people."""

    ladder: str | None = None
    match_members: bool = False
    undated: Undated | None = None
    members: tuple[Member, ...] = ()  # for the names of those whom the file only mentions


class ImportFile(Proposal, frozen=True):
    data: bytes
    options: ReadOptions
    choices: Choices
    usable_roles: frozenset[int] = frozenset()  # those that the importer could bind to a tier
    roles_in_doubt: bool = False  # the bot can't view every channel, to check them

    def stage(self, ctx: Context) -> Summary:
        ctx.require_manager("import results")
        ctx.take_time()
        if archive.is_archive(self.data):
            summary = archive.restore(ctx, self.data, self.usable_roles, self.roles_in_doubt)
        else:
            reading = read_results(self.data, self.options, limits=import_limits.of(ctx))
            summary = ImportReading(reading, self.choices).stage(ctx)
        import_limits.require_replayable(ctx)
        return summary


class ImportReading(Proposal, frozen=True):
    reading: Reading
    choices: Choices

    def stage(self, ctx: Context) -> Summary:
        timeline = files.timeline(self.reading, ctx.zone, ctx.now)
        entrants = Entrants(ctx, self.choices.match_members, self.choices.members)
        intake = Intake(ctx, entrants, self.choices.ladder)
        intake.take(timeline.results, self.reading.is_export, self.choices.undated)
        added, skipped = (
            intake.added,
            sorted(timeline.skipped + intake.skipped, key=attrgetter("line")),
        )
        details = [f"Line {row.line}: {row.reason}" for row in skipped]
        if not added:
            ctx.discard()
            lines = [f"Already here: {_matches(intake.known)}.", *_skips(details)]
            return Summary("", "Nothing new to import", lines, details=details)

        record = Import(
            id=ctx.next_id(Import),
            at=ctx.now,
            author=roster.author(ctx),
            first_match=added[0].number,
            last_match=added[-1].number,
            new_ladders=tuple(sorted(intake.opened)),
        )
        lines = [*self.reading.layout, *_contents(ctx, added), *entrants.lines()]
        if intake.known:
            lines.append(f"Already here, and not added again: {_matches(intake.known)}.")
        if intake.lookalikes:
            lines.append(
                f"⚠ Added, though a match here has the same day, players and result: "
                f"{_matches(intake.lookalikes)}."
            )
        if "new" in intake.doubts:
            lines.append("Some undated rows equal earlier ones, but this looks like another sheet.")
        alternatives: list[Alternative] = ["members"] if entrants.namesakes else []
        alternatives += [_OPPOSITE[doubt] for doubt in sorted(intake.doubts)]
        return Summary(
            question=f"Import {_matches(len(added))}?",
            done=f"Imported {_matches(len(added))}",
            lines=lines + _skips(details),
            subject=ctx.put(record).id,
            details=details,
            alternatives=alternatives,
            readings=self.reading.alternatives,
            adds_guests=bool(entrants.guests),
        )


class UndoImport(Proposal, frozen=True):
    number: int | None = None  # None: the latest

    def stage(self, ctx: Context) -> Summary:
        ctx.require_manager("undo an import")
        standing = [record for record in ctx.all(Import) if not record.undone]
        record = ctx.get(Import, self.number) if self.number else next(reversed(standing), None)
        if record is None:
            raise NotFound("There is no such import to undo. `/imports list` shows them.")
        if record.undone:
            raise Outdated(f"Import {record.id} is already undone.")
        made = ctx.store.matches_between(record.first_match, record.last_match)
        lines = [f"It added {_matches(len(made))} on {dates.day_text(record.at, ctx.zone)}."]
        if record.is_archive:
            archive.remove(ctx, record)
            lines.append("Its players, ladders and settings go too: the server is empty again.")
        else:
            _withdraw(ctx, record, made)
            lines.append("They become void, and the file can be imported afresh.")
        return Summary(f"Undo import {record.id}?", f"Import {record.id} was undone", lines)


class Listed(Struct, frozen=True):
    record: Import
    day: str
    author: str


def propose(ctx: Context, request: ImportFile, draft: int | None = None) -> Preview:
    preview = previews.rehearse(ctx, request)
    if preview.summary.subject is None:
        ctx.discard()
        return replace(preview, applied=True)  # nothing to apply
    return previews.hold(ctx, request, preview, draft)


def check_upload(ctx: Context, size: int) -> None:
    """What can be refused before the file is fetched."""
    ctx.require_manager("import results")
    if size > MAX_UPLOAD:
        raise Refusal(
            f"The file is over {MAX_UPLOAD // 2**20} MiB, the limit in Discord. The bot's host can "
            "read larger ones with `elobot import`."
        )


def reconsider(ctx: Context, draft: int, alternative: Alternative) -> Preview:
    request = drafts.load(ctx, draft, ImportFile)
    change = {"match_members": True} if alternative == "members" else {"undated": alternative}
    return propose(ctx, replace(request, choices=replace(request.choices, **change)), draft)


def overview(ctx: Context) -> list[Listed]:
    ctx.require_manager("see the imports")
    records = ctx.all(Import)[::-1][:25]
    people = roster.people(ctx, [record.author for record in records if record.author])
    return [
        Listed(it, dates.day_text(it.at, ctx.zone), people[it.author].name if it.author else "host")
        for it in records
    ]


def _withdraw(ctx: Context, record: Import, made: list[Match]) -> None:
    author = roster.author(ctx)
    for match in made:
        ctx.update(match, status="void", source=None, source_ladder=None)
        if match.status != "void":
            ctx.put(Note(match.number, ctx.next_seq(), ctx.now, author, "voided"))
    ctx.update(record, undone=True)
    counted = Counter(match.ladder for match in made if match.status == "counted")
    for ladder in set(record.new_ladders) - {ctx.server.default_ladder}:
        if ctx.store.count_games(ladder) == counted[ladder]:
            ladders.shelve(ctx, ctx.need(Ladder, ladder))


def _contents(ctx: Context, added: list[Match]) -> list[str]:
    lines = []
    for match in added[:3]:
        people = roster.people(ctx, match.players)
        day = dates.day_text(match.at, ctx.zone)
        lines.append(f"• {shorten(matches.in_words(match.sides, people), 150)} ({day})")
    dated = [match.at for match in added if match.at > UNDATED]
    if dated:
        first, last = (dates.day_text(at, ctx.zone) for at in (dated[0], dated[-1]))
        lines.append(f"Played from {first} to {last}.")
    if len(dated) < len(added):
        lines.append(f"Undated, and rated before all others: {_matches(len(added) - len(dated))}.")
    firsts = {match.ladder: match for match in reversed(added)}
    ladder_lines = []
    for ladder, total in Counter(match.ladder for match in added).most_common():
        first_rules = ledger.rules_of(ctx, ladder, ledger.position(firsts[ladder]))
        used = dict.fromkeys(map(systems.describe, (first_rules, ledger.rules_of(ctx, ladder))))
        new = "" if ctx.store.get(Ladder, ladder) else "new, "
        name = quoted(ctx.need(Ladder, ladder).name)
        ladder_lines.append(f"{name} ({new}{_matches(total)}; {', then '.join(used)})")
    return [*lines, f"Into {listing(ladder_lines, 6)}."]


def _skips(details: list[str]) -> list[str]:
    heading = f"Skipped: {count(len(details), 'row')}."
    return [heading, *details[:SKIPS_SHOWN]] if details else []


def _matches(number: int) -> str:
    return count(number, "match", "matches")

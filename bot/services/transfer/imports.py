"""Importing a file, as a proposal that may raise questions."""

from collections.abc import Mapping, Sequence
from itertools import chain

from msgspec import convert, field
from msgspec.structs import asdict

from bot.errors import Refusal
from bot.formats import reader
from bot.formats.advice import Ambiguous, Choice
from bot.formats.columns import Columns
from bot.formats.options import ReadOptions
from bot.formats.results import Reading
from bot.formats.tables.table import Unrecognised
from bot.ids import MatchId
from bot.services.core import drafts, questions
from bot.services.core.context import Answer, Context, Member
from bot.services.core.questions import Asked, Unanswered
from bot.services.ladders import ladders, previews
from bot.services.ladders.previews import Outcome, Preview, Proposal
from bot.services.people import roster
from bot.services.transfer import (
    fingerprints,
    import_limits,
    import_report,
    starting_ratings,
    timelines,
)
from bot.services.transfer import import_questions as answers
from bot.services.transfer.archives import archive
from bot.services.transfer.comparing import old_names, search
from bot.services.transfer.comparing.past import Past
from bot.services.transfer.comparing.search import Repeats
from bot.services.transfer.comparing.updating import FileMarks
from bot.services.transfer.entrants import Entrants
from bot.services.transfer.homes import Homes
from bot.services.transfer.import_outcome import ImportOutcome
from bot.services.transfer.intake import Intake
from bot.services.transfer.revising import Reviser
from bot.store.records import Draft, Import, Match, StandIn
from bot.text import MAX_NAME, clean, shorten
from bot.values import replace

MAX_UPLOAD = 10 * 2**20

_QUICK_BYTES = 20_000
_NO_HEADERS = 0  # This stands for their digest in a file that is no table.


class ImportFile(Proposal, frozen=True, tag="import"):
    data: bytes
    name: str = ""
    ladder: str | None = None  # This is for every match.
    options: ReadOptions = ReadOptions()
    columns: Columns = field(default_factory=Columns)  # These were chosen on the form.
    usable_roles: frozenset[int] = frozenset()  # The importer could bind these to a tier.
    roles_in_doubt: bool = False  # The server has channels that the bot can't check.
    members: tuple[Member, ...] = ()  # These give the names of those whom the file only mentions.
    namesakes: dict[str, tuple[Member, ...]] = field(default_factory=dict)

    def stage(self, ctx: Context) -> ImportOutcome:
        self.prepare(ctx)
        name = shorten(clean(self.name), MAX_NAME)
        if archive.is_archive(self.data):
            contents = archive.restore(ctx, self.data, self.usable_roles, self.roles_in_doubt)
            record = next(record for record in ctx.changed(Import) if record.is_archive)
            outcome = ImportOutcome(name, ctx.put(replace(record, name=name)).id, contents)
        else:
            outcome = _stage(ctx, self, self.read(ctx), name)
        if outcome.number is None:
            ctx.discard()
        import_limits.require_replayable(ctx)
        import_limits.free_memory(ctx, self.data)
        return replace(outcome, leaders=import_report.leaders(ctx))

    def overrules(self, outcome: Outcome) -> Sequence[Answer]:
        return outcome.overrules if isinstance(outcome, ImportOutcome) else ()

    def prepare(self, ctx: Context) -> None:
        ctx.require_manager("You need the Manage Server permission to import results.")
        ctx.move_to_long_lane_if_large()
        # A file that starts so is a workbook, which unpacks to more.
        if len(self.data) > _QUICK_BYTES or self.data.startswith(b"PK"):
            ctx.move_to_long_lane()
        import_limits.free_memory(ctx, self.data)

    def options_said(self) -> ReadOptions:
        """Return the options, with what the form and the answers have added."""
        options = self.columns.added_to(self.options) if self.columns.shape else self.options
        settings = asdict(options)
        for answer in self.answers:
            if answer.kind == answers.READING:
                for name, _, value in (setting.partition("=") for setting in answer.about):
                    settings[name] = value
        return convert(settings, ReadOptions)

    def read(self, ctx: Context) -> Reading:
        if answers.CHANGE_COLUMNS in self.answers:
            raise Unanswered(answers.WhichColumns([], None))
        options, limits = self.options_said(), import_limits.of(ctx)
        try:
            reading = reader.read_results(self.data, options, limits=limits, habits=habits(ctx))
        except Ambiguous as doubt:
            offered = [answers.reading(choice) for choice in doubt.choices]
            offered += [answers.CHANGE_COLUMNS] if reader.is_table(self.data) else []
            raise Unanswered(answers.HowToRead(offered, str(doubt))) from None
        except Unrecognised as refusal:
            if refusal.width < 2:
                raise
            raise Unanswered(answers.WhichColumns([], refusal.cause)) from None
        import_limits.free_memory(ctx, self.data)
        return reading


class ImportReading(ImportFile, frozen=True, kw_only=True, tag="import-reading"):
    """A file that the terminal has read already. It never waits in a draft."""

    reading: Reading

    def read(self, ctx: Context) -> Reading:
        return self.reading


def check_upload(ctx: Context, size: int) -> None:
    """Refuse what can be refused before the file is fetched."""
    ctx.require_manager("You need the Manage Server permission to import results.")
    if size > MAX_UPLOAD:
        raise Refusal(
            f"The file is over {MAX_UPLOAD // 2**20} MiB, the limit in Discord. The bot's host can "
            "read larger ones with `elobot import`."
        )


def habits(ctx: Context) -> dict[int, ReadOptions]:
    """Return how the latest table with each set of headers was read."""
    return {
        record.headers: convert(dict(record.options), ReadOptions)
        for record in ctx.all(Import)
        if record.headers and not record.undone
    }


def waiting(ctx: Context, draft: int) -> ImportFile:
    ctx.require_manager("You need the Manage Server permission to import results.")
    return drafts.load(ctx, draft, ImportFile)


def apply(ctx: Context, draft: int) -> Preview:
    waiting(ctx, draft)  # This refuses any other kind of proposal.
    return previews.apply(ctx, draft)


def resubmit(ctx: Context, request: ImportFile, draft: int) -> Preview | Asked:
    """Carry out a request in place of a draft."""
    result = questions.submit(ctx, replace(request, offered=()))
    if result.draft != draft:
        ctx.delete(Draft, draft)
    return result


def meet_members(
    ctx: Context, draft: int, members: Sequence[Member], namesakes: Mapping[str, tuple[Member, ...]]
) -> Preview | Asked:
    """Preview an import again, now that Discord has said who its new names may be."""
    request = waiting(ctx, draft)
    known = {**request.namesakes, **namesakes}
    request = replace(request, members=(*request.members, *members), namesakes=known)
    return resubmit(ctx, request, draft)


def _stage(ctx: Context, request: ImportFile, reading: Reading, name: str) -> ImportOutcome:
    table = reading.table
    file = fingerprints.of_file(request.data, request.options_said().sheet)
    marks = FileMarks(name, file, table.headers if table else _NO_HEADERS)
    timeline = timelines.timeline(reading, ctx.zone, ctx.now)
    links = answers.says(ctx, answers.LINK, answers.GUESTS)
    entrants = Entrants(ctx, links, request.members, request.namesakes)
    names = chain(old_names.named_in(timeline.rows), (seed.entrant for seed in reading.seeds))
    past = Past(ctx, entrants, timeline.rows, request.ladder)
    old_names.by_digests(past, names)
    has_past = timeline.rows and ctx.snapshot.last_id(Match)
    repeats = search.find(past, marks, reading.is_export) if has_past else Repeats()

    homes = Homes(ctx, request.ladder, past.went_to)
    intake = Intake(past, homes)
    reviser = Reviser(past, repeats, intake)
    placed = reviser.revise()
    adds_equal = answers.says(ctx, answers.ADD_EQUAL, answers.SKIP_EQUAL)
    left_out = {} if adds_equal else repeats.elsewhere
    new_rows = [index for index in repeats.free(past) if index not in left_out]
    if new_rows or repeats.succession.updated:
        intake.add(new_rows, placed)
    seeds = starting_ratings.enter(ctx, reading, entrants, homes)
    if ctx.server.default_ladder != ctx.stored_server.default_ladder:
        ladders.default_to_only_game(ctx)

    outcome = replace(
        import_report.outcome(name, reading, past, repeats, intake, reviser),
        seeded=starting_ratings.rows_in(seeds),
        known_seeds=len(reading.seeds) - starting_ratings.rows_in(seeds),
        destinations=import_report.destinations(ctx, list(intake.added.values()), seeds),
        skipped=sorted(timeline.skipped + intake.skipped, key=lambda row: row.line),
        archived=homes.archived,
    )
    overrules = import_report.overrules(ctx, outcome, repeats)
    for answer in map(answers.reading, reading.alternatives):
        overrules.append(replace(answer, name=entrants.hiding_the_forgotten(answer.name)))
    overrules += [answers.CHANGE_COLUMNS] if table or reading.seeds else []
    outcome = replace(outcome, overrules=overrules)

    succession = repeats.succession
    is_settling = succession.kept or succession.gone
    if not (ctx.changed(Match) or seeds or left_out or is_settling):
        return outcome
    author, last_match = roster.author(ctx), ctx.snapshot.last_id(Match)
    sheets = [sheet.number for sheet in succession.sheets]
    stood_for = [old.number for old in succession.gone if not old.is_own]
    kept = {*(match.number for match in repeats.kept), *repeats.earlier_kept, *stood_for}
    record = Import(
        id=ctx.next_id(Import),
        at=ctx.now,
        author=author,
        first_match=MatchId(last_match + 1),
        last_match=MatchId(last_match + len(intake.added)),
        new_ladders=tuple(sorted(homes.opened)),
        name=name,
        file=file,
        timezone=ctx.server.timezone,
        sheet=next(iter(sheets), None),
        joined=tuple(sheets[1:]),
        kept=tuple(sorted(kept)),
        apart=tuple(sheet.number for sheet in succession.apart),
        linked=tuple(entrants.linked),
        seeds=tuple(ctx.put(replace(seed, author=author)).seq for seed in seeds),
        headers=marks.headers,
        options=tuple(Choice("", table.habit).settings.items()) if table else (),
    )
    reviser.keep_for_undo(ctx.put(record).id, author)
    for index, pair in left_out.items():
        day = past.day(index).toordinal()
        ctx.put(StandIn(record.id, *pair.old.key, past.digests[index], day))
    return replace(outcome, number=record.id)

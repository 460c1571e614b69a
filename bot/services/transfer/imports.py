"""Importing a file: its preview, the answers to its questions, and applying it."""

import hashlib
from collections.abc import Mapping
from itertools import chain
from typing import Any

import msgspec
from msgspec import Struct

from bot.errors import Refusal
from bot.formats.advice import Ambiguous, Choice
from bot.formats.options import ReadOptions
from bot.formats.reader import read_results
from bot.formats.results import Reading
from bot.ids import MatchId
from bot.services.core import drafts, ledger
from bot.services.core.context import Context
from bot.services.ladders import ladders, podiums
from bot.services.ladders.podiums import PodiumChange
from bot.services.people import roster
from bot.services.transfer import digests, import_limits, import_report, starting_ratings, timelines
from bot.services.transfer.archives import archive
from bot.services.transfer.comparing import old_names, search
from bot.services.transfer.comparing.past import Past
from bot.services.transfer.comparing.search import Repeats
from bot.services.transfer.entrants import Entrants
from bot.services.transfer.import_outcome import Choices, ImportOutcome
from bot.services.transfer.import_report import Leaders
from bot.services.transfer.intake import Homes, Intake
from bot.store.records import Draft, Import, Match
from bot.text import MAX_NAME, clean, shorten
from bot.values import replace

MAX_UPLOAD = 10 * 2**20

_QUICK_BYTES = 20_000


class ImportFile(drafts.Content, frozen=True, tag="import-file"):
    data: bytes
    options: ReadOptions
    choices: Choices
    usable_roles: frozenset[int] = frozenset()  # those that the importer could bind to a tier
    roles_in_doubt: bool = False  # the server has channels that the bot can't check
    name: str = ""
    # So that showing how it was read needs no second reading:
    layout: tuple[str, ...] = ()
    readings: tuple[Choice, ...] = ()


class ImportPreview(Struct, frozen=True):
    outcome: ImportOutcome
    choices: Choices
    leaders: list[Leaders]
    podiums: list[PodiumChange]  # of closed seasons
    stamp: str
    draft: int = 0
    applied: bool = False
    was_stale: bool = False


class HowToRead(Struct, frozen=True):
    """About a file that can be read in several ways."""

    text: str
    readings: tuple[Choice, ...]
    draft: int


def check_upload(ctx: Context, size: int) -> None:
    """What can be refused before the file is fetched."""
    ctx.require_manager("import results")
    if size > MAX_UPLOAD:
        raise Refusal(
            f"The file is over {MAX_UPLOAD // 2**20} MiB, the limit in Discord. The bot's host can "
            "read larger ones with `elobot import`."
        )


def rehearse(ctx: Context, request: ImportFile, reading: Reading | None = None) -> ImportPreview:
    """Stage the import, and describe it. The terminal has read the file already."""
    ctx.require_manager("import results")
    ctx.take_time_if_large()
    if len(request.data) > _QUICK_BYTES or request.data.startswith(b"PK"):  # which unpacks to more
        ctx.take_time()
    import_limits.free_memory(ctx, request.data)
    name = shorten(clean(request.name), MAX_NAME)
    if archive.is_archive(request.data):
        contents = archive.restore(ctx, request.data, request.usable_roles, request.roles_in_doubt)
        record = next(it for it in ctx.changed(Import) if it.is_archive)
        outcome = ImportOutcome(name, ctx.put(replace(record, name=name)).id, archive=contents)
    else:
        outcome = _stage(ctx, request, reading or _read(ctx, request), name)
    if outcome.number is None:
        ctx.discard()
    import_limits.require_replayable(ctx)
    import_limits.free_memory(ctx, request.data)
    plan = ledger.plan(ctx)
    ratings = [[(p, standing.rating) for p, standing in sorted(it.table.items())] for it in plan]
    stamp = hashlib.sha256(msgspec.msgpack.encode([outcome, ratings])).hexdigest()
    medals = [change for replay in plan for change in podiums.changes(ctx, replay)]
    return ImportPreview(outcome, request.choices, import_report.leaders(ctx, plan), medals, stamp)


def enact(
    ctx: Context, request: ImportFile, stamp: str | None, reading: Reading | None = None
) -> ImportPreview:
    """Apply it, unless a question is open or it would no longer do what the preview showed."""
    preview = rehearse(ctx, request, reading)
    is_stale = stamp not in (None, preview.stamp)
    if is_stale or preview.outcome.question(request.choices) or not preview.outcome.number:
        ctx.discard()
        return replace(preview, was_stale=is_stale)
    return replace(preview, applied=True)


def propose(
    ctx: Context, request: ImportFile, draft: int | None = None
) -> ImportPreview | HowToRead:
    """The upload waits in a draft, for an answer or for Apply."""
    try:
        return _hold(ctx, request, rehearse(ctx, request), draft)
    except Ambiguous as question:
        request = replace(request, readings=tuple(question.choices))
        return HowToRead(str(question), request.readings, drafts.save(ctx, request, draft))


def waiting(ctx: Context, draft: int) -> ImportFile:
    ctx.require_manager("import results")
    return drafts.load(ctx, draft, ImportFile)


def reconsider(
    ctx: Context, draft: int, choices: Mapping[str, Any], reading: Choice | None = None
) -> ImportPreview | HowToRead:
    request = waiting(ctx, draft)
    options = reading.added_to(request.options) if reading else request.options
    request = replace(request, options=options, choices=replace(request.choices, **choices))
    return propose(ctx, request, draft)


def apply(ctx: Context, draft: int) -> ImportPreview:
    request = waiting(ctx, draft)
    preview = enact(ctx, request, drafts.stamp_of(ctx, draft))
    if not preview.applied:
        return _hold(ctx, request, preview, draft)
    ctx.delete(Draft, draft)
    return preview


def _hold(
    ctx: Context, request: ImportFile, preview: ImportPreview, draft: int | None
) -> ImportPreview:
    ctx.discard()
    outcome = preview.outcome
    request = replace(request, layout=tuple(outcome.layout), readings=outcome.readings)
    return replace(preview, draft=drafts.save(ctx, request, draft, preview.stamp))


def _read(ctx: Context, request: ImportFile) -> Reading:
    reading = read_results(request.data, request.options, limits=import_limits.of(ctx))
    import_limits.free_memory(ctx, request.data)
    return reading


def _stage(ctx: Context, request: ImportFile, reading: Reading, name: str) -> ImportOutcome:
    choices, file = request.choices, digests.of_file(request.data, request.options.sheet)
    timeline = timelines.timeline(reading, ctx.zone, ctx.now)
    rows = timeline.rows
    entrants = Entrants(ctx, choices.match_members, choices.members, choices.namesakes)
    last_match, repeats = ctx.snapshot.last_id(Match), Repeats()
    names = chain(old_names.named_in(rows), (seed.entrant for seed in reading.seeds))
    old_names.by_digests(ctx, entrants, names)
    past = Past(ctx, entrants, rows, choices.ladder)
    if rows and last_match:
        repeats = search.find(past, choices, file, name, reading.is_export)
    if repeats.must_ask:
        rows = []  # all else depends on the answer

    homes = Homes(ctx, choices, repeats.homes)
    intake = Intake(ctx, entrants, homes, choices)
    intake.take(rows, past.digests, repeats)
    seeds = starting_ratings.enter(ctx, reading, entrants, homes)
    if ctx.server.default_ladder != ctx.stored_server.default_ladder:
        ladders.default_to_only_game(ctx)

    outcome = import_report.outcome(ctx, name, timeline, intake, repeats, entrants)
    outcome.layout, outcome.readings = reading.layout, reading.alternatives
    outcome.seeded, outcome.known_seeds = len(seeds), len(reading.seeds) - len(seeds)
    outcome.destinations = import_report.destinations(ctx, intake.added, seeds)
    outcome.archived = homes.archived
    if (
        intake.added
        or intake.changed
        or intake.filled
        or seeds
        or (intake.gone and choices.gone == "void")
    ):
        author = roster.author(ctx)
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
            sheet=next(iter(repeats.sheets), None),
            kept=tuple(
                it.match.number for it in repeats.gone if choices.gone == "keep" or it.is_corrected
            ),
            apart=tuple(repeats.alike),
            linked=tuple(entrants.linked),
            seeds=tuple(ctx.put(replace(seed, author=author)).seq for seed in seeds),
        )
        outcome.number = ctx.put(record).id
        intake.keep_for_undo(record.id, author, repeats)
        for other in past.imports:  # a file that holds several sheets makes them one
            if other.first_of_sheet in repeats.sheets[1:]:
                ctx.put(replace(other, sheet=record.sheet))
    return outcome

"""The JSON archive: all that one server has, less its caches and what only waits."""

from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.errors import BadFile, Refusal
from bot.formats.reader import MAX_MATCHES
from bot.rating.log import RuleChange, SeasonStart
from bot.rating.model import ANONYMOUS, BEGINNING, MAX_PLAYERS, UNDATED, Rules, Sides, canonical
from bot.services import ladders, roster, settings
from bot.services.context import Context
from bot.services.previews import Summary
from bot.store import records as r
from bot.text import MAX_NAME, MAX_SCORE, clean, count, fold, listing

_FIRST_DAY = -30_700_000_000  # shortly before the year 1000


class Archive(Struct, frozen=True):
    format: Literal["elobot-archive"]
    version: int
    server: r.Server
    ladders: list[r.Ladder]
    channel_defaults: list[r.ChannelDefault]
    players: list[r.Player]
    blocks: list[r.Block]
    matches: list[r.Match]
    events: list[r.Event]
    notes: list[r.Note]
    imports: list[r.Import]
    tiers: list[r.Tier]
    grants: list[r.Grant]
    boards: list[r.Board]

    def tables(self) -> list[list[r.Record]]:
        return [value for value in msgspec.structs.astuple(self) if isinstance(value, list)]


class _Header(Struct):
    version: int


VERSION = 1


def is_archive(data: bytes) -> bool:
    return (
        data[:100].removeprefix(BOM_UTF8).lstrip().startswith(b"{") and b'"elobot-archive"' in data
    )


def dump(ctx: Context) -> bytes:
    ctx.require_manager("export the server's data")
    archive = Archive(
        format="elobot-archive",
        version=VERSION,
        server=replace(ctx.server, version=0, removed_at=None),
        ladders=[replace(ladder, edition=0) for ladder in ctx.all(r.Ladder)],
        channel_defaults=ctx.all(r.ChannelDefault),
        players=ctx.all(r.Player),
        blocks=ctx.all(r.Block),
        matches=[replace(match, night=None) for match in ctx.store.all(r.Match)],
        events=ctx.all(r.Event),
        notes=ctx.store.all(r.Note),
        imports=[record for record in ctx.all(r.Import) if not record.is_archive],
        tiers=ctx.all(r.Tier),
        grants=ctx.all(r.Grant),
        boards=ctx.all(r.Board),
    )
    return msgspec.json.encode(archive)


def restore(ctx: Context, data: bytes, usable_roles: Collection[int]) -> Summary:
    """Stage an archive as the data of a server that has no results."""
    archive = _read(data.removeprefix(BOM_UTF8))
    if ctx.store.last_id(r.Match) or any(
        ctx.store.ratings(ladder.id).summaries() for ladder in ctx.all(r.Ladder)
    ):
        raise Refusal(
            "An archive goes only into a server with no matches or ratings, and this one has some. "
            "To add its matches, import the matches CSV of the same export."
        )
    lines = [
        f"{count(len(archive.matches), 'match', 'matches')} and "
        f"{count(len(archive.players), 'player')}, with their seasons, tiers and corrections.",
        f"Ladders: {listing([ladder.name for ladder in archive.ladders]) or 'none'}.",
        "Its settings and ladders replace this server's.",
    ]
    if ctx.actor.member:
        # Only the host is trusted to name the bot's own messages and the roles that it gave.
        usable = {None, *usable_roles} - {archive.server.scorekeeper_role or 0}
        unbound = [tier for tier in archive.tiers if tier.role not in usable]
        tiers = [replace(tier, role=None) if tier in unbound else tier for tier in archive.tiers]
        archive = replace(archive, tiers=tiers, grants=[], boards=[])
        if unbound:
            names = listing([tier.name for tier in unbound])
            lines.append(f"Left without their roles, which you couldn't bind here: {names}.")

    _clear(ctx)
    ctx.put(archive.server)
    ctx.last_seq = archive.server.last_seq
    for table in archive.tables():
        for record in table:
            ctx.put(record)
    for ladder in archive.ladders:
        ctx.update(ladder, edition=ctx.rng.getrandbits(40))
    last_match = max((match.number for match in archive.matches), default=0)
    number = max((record.id for record in archive.imports), default=0) + 1
    ctx.put(r.Import(number, ctx.now, None, 1, last_match, is_archive=True))
    return Summary("Import this archive?", "Imported the archive", lines, subject=number)


def remove(ctx: Context, record: r.Import) -> None:
    if ctx.store.last_id(r.Match) > record.last_match:
        raise Refusal("Matches were added after this archive, and undoing it would lose them.")
    _clear(ctx)


def _clear(ctx: Context) -> None:
    kept = [*ctx.all(r.Block), *ctx.all(r.Grant)]
    ctx.start_afresh()
    for record in kept:
        ctx.put(record)


def _read(data: bytes) -> Archive:
    try:
        if msgspec.json.decode(data, type=_Header).version > VERSION:
            raise BadFile("This archive is from a newer release of elobot. Upgrade the bot first.")
        archive = msgspec.json.decode(data, type=Archive)
        for change in (event.change for event in archive.events):
            if isinstance(change, RuleChange):
                msgspec.convert({change.name: change.value}, Rules)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadFile(f"The archive is cut off or damaged: {clean(str(error))[:200]}.") from error
    for fault in _faults(archive):
        raise BadFile(f"The archive is damaged: {fault}.")
    return archive


def _faults(archive: Archive) -> Iterator[str]:
    """An archive is user input: find whatever the bot itself could never have written."""
    if (
        len(archive.matches) > MAX_MATCHES
        or len(archive.ladders) > ladders.MAX_LADDERS
        or len(archive.players) > roster.MAX_ROSTER
    ):
        yield "it has more matches, ladders or players than a server can"
    for table in archive.tables():
        if _repeats(record.key for record in table):
            yield f"two of its {table[0].table} have the same id"
    if _repeats(player.discord_id for player in archive.players if player.discord_id):
        yield "two players have the same Discord id"
    if _repeats(fold(ladder.name) for ladder in archive.ladders):
        yield "two ladders have the same name"
    seqs = [it.seq for table in (archive.matches, archive.events, archive.notes) for it in table]
    if _repeats(seqs) or max(seqs, default=0) > archive.server.last_seq:
        yield "its entries are out of sequence"
    if archive.server.timezone not in settings.zones():
        yield "its time zone is unknown"
    yield from _broken_references(archive)
    yield from _bad_values(archive)
    yield from _bad_lineups(archive)


def _broken_references(archive: Archive) -> Iterator[str]:
    versions = [note.previous for note in archive.notes if note.previous]
    placed = (archive.channel_defaults, archive.matches, archive.events, archive.tiers)
    used = {it.ladder for table in (*placed, archive.boards, versions) for it in table}
    used |= {match.source_ladder for match in archive.matches if match.source_ladder}
    used |= {ladder for record in archive.imports for ladder in record.new_ladders}
    if archive.ladders or archive.server.default_ladder:
        used.add(archive.server.default_ladder or 0)
    if used - {ladder.id for ladder in archive.ladders}:
        yield "it refers to a ladder that it doesn't hold"

    named = {
        it.author for table in (archive.events, archive.notes, archive.imports) for it in table
    }
    named |= {getattr(event.change, "player", None) for event in archive.events}
    named |= {player.merged_into for player in archive.players}
    named |= {p for match in archive.matches for p in (match.reporter, *match.disputers)}
    seated = {
        p for it in (archive.matches, versions) for m in it for s in m.sides for p in s.players
    }
    if (named | (seated - {ANONYMOUS})) - {player.id for player in archive.players} - {None}:
        yield "it refers to a player that it doesn't hold"
    if {note.match for note in archive.notes} - {match.number for match in archive.matches}:
        yield "it refers to a match that it doesn't hold"


def _bad_values(archive: Archive) -> Iterator[str]:
    changes = [event.change for event in archive.events]
    versions = [note.previous for note in archive.notes if note.previous]
    names = {it.name for table in (archive.players, archive.ladders, archive.tiers) for it in table}
    names |= {change.name for change in changes if isinstance(change, SeasonStart)}
    if any(not 0 < len(name) <= MAX_NAME or clean(name) != name for name in names):
        yield "a name is empty, too long or unprintable"
    scores = {it.score for table in (archive.matches, versions) for it in table if it.score}
    if any(len(score) > MAX_SCORE or clean(score) != score for score in scores):
        yield "a score is too long or unprintable"
    rules = {change.name for change in changes if isinstance(change, RuleChange)}
    rules |= {name for ladder in archive.ladders for name in ladder.overrides}
    if rules - set(ladders.RULE_NAMES):
        yield "it has an unknown rule"
    dated = (archive.matches, archive.events, archive.notes, archive.imports, versions)
    times = {it.at for table in dated for it in table} | {it.entered_at for it in archive.events}
    if min(times - {BEGINNING, UNDATED}, default=0) < _FIRST_DAY:
        yield "it has an impossible date"
    if any(record.is_archive for record in archive.imports):
        yield "it lists an archive among its imports"


def _bad_lineups(archive: Archive) -> Iterator[str]:
    merges = {player.id: player.merged_into for player in archive.players if player.merged_into}
    roots = {}
    for player in merges:
        chain = [player]
        while chain[-1] in merges:
            chain.append(merges[chain[-1]])
            if len(chain) > 1000:
                yield "its merges go round in a circle"
                return
        roots[player] = chain[-1]

    def is_sound(sides: Sides) -> bool:
        people = [roots.get(p, p) for side in sides for p in side.players if p != ANONYMOUS]
        return (
            len(sides) >= 2
            and all(side.players for side in sides)
            and sum(len(side.players) for side in sides) <= MAX_PLAYERS
            and len(set(people)) == len(people)
            and canonical(sides) == sides
        )

    for match in archive.matches:
        if not is_sound(match.sides):
            yield f"match {match.number} has an impossible lineup"


def _repeats(values: Iterable[object]) -> bool:
    return any(times > 1 for times in Counter(values).values())

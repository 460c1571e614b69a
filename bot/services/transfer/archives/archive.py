"""The JSON archive: all that one server has, less its caches and what only waits."""

from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Collection

import msgspec

from bot.errors import BadFile, Refusal
from bot.formats.archive import VERSION, Archive, Board, Header
from bot.formats.archive import Match as ArchivedMatch
from bot.formats.options import ReadOptions
from bot.ids import MatchId
from bot.rating.log import RuleChange
from bot.rating.model import Rules
from bot.services.core import cards
from bot.services.core.context import Context
from bot.services.ladders import days
from bot.services.recording import scores
from bot.services.transfer.archives import archive_checks, archived_tournaments
from bot.store import old_series
from bot.store import records as r
from bot.text import count, listing, quoted
from bot.values import replace

_PAGE = 4000  # matches

# The archive's lists, and the records that each holds. Fields are carried over by name.
SECTIONS: dict[str, type[r.Record]] = {
    "ladders": r.Ladder,
    "channel_defaults": r.ChannelDefault,
    "players": r.Player,
    "blocks": r.Block,
    "matches": r.Match,
    "old_numbers": r.OldNumber,
    "events": r.Event,
    "notes": r.Note,
    "imports": r.Import,
    "revisions": r.Revision,
    "stand_ins": r.StandIn,
    "pick_names": r.PickName,
    "tiers": r.Tier,
    "schedules": r.Schedule,
    "grants": r.Grant,
    "tournaments": r.Tournament,
    "pairings": r.Pairing,
    "fixtures": r.Fixture,  # Only those of tournaments are archived.
}
# What an archive leaves out, and why: whole kinds of record, then fields.
EXEMPT: dict[type[r.Record], str] = {
    r.Timer: "It is work that this bot has yet to do in this server's channels.",
    r.Card: "It points to a message that only this bot can edit. Live boards are listed.",
    r.Post: "It is something that this bot has yet to say.",
    r.Announcement: "It is the text of a message that only this bot can edit.",
    r.Night: "It lives in one channel's panel for an evening. Its games are matches.",
    r.Booking: "It is an index of the fixtures.",
    r.Challenge: "It waits for taps on one message, a day or so at most.",
    r.Ping: "It counts for a day against a limit.",
    r.Draft: "It waits a day for a tap on one message.",
    r.WebLink: "It is a secret, which a file must not pass on.",
    r.Trace: "It lasts a week, and must not follow a forgotten member into a file.",
}
EXEMPT_FIELDS: dict[type[r.Record], dict[str, str]] = {
    r.Server: {
        "version": "It counts this database's commits.",
        "era": "It tells this database's buttons from earlier ones.",
        "removed_at": "It says when this bot left the server.",
    },
    r.Ladder: {"edition": "It outdates a cache, and is drawn anew."},
    r.Tier: {"vouched": "Whoever imports has to vouch for the role themselves."},
    r.Fixture: {
        "state": "It follows from its matches.",
        "taps": "They wait on one message.",
        "tapper": "It goes with the taps.",
        "merged_from": "It is its tournament's.",
        "agreed": "A tournament's game goes by who joined the tournament.",
        "swapped_by": "Nobody is swapped in a tournament's game.",
        "called_off_by": "Nobody calls a tournament's game off.",
        "ended_at": "It matters for a day.",
        "night": "A tournament's game is part of no night.",
        "is_left_behind": "Only a night's game can be.",
    },
    r.Match: {
        "night": "Nights aren't archived.",
        "channel": "It only says where to tell the reporter of an expiry.",
    },
}


def is_archive(data: bytes) -> bool:
    is_json_object = data[:100].removeprefix(BOM_UTF8).lstrip().startswith(b"{")
    return is_json_object and b'"elobot-archive"' in data


def dump(ctx: Context) -> bytes:
    ctx.require_manager("You need the Manage Server permission to export the server's data.")
    sections: dict[str, object] = {
        name: ctx.snapshot.all(kind) for name, kind in SECTIONS.items() if kind is not r.Match
    }
    sections["matches"] = _archived_matches(ctx)
    boards = [Board(card.channel, card.subject, card.message) for card in ctx.store.boards()]
    header = {
        "boards": boards,
        "format": "elobot-archive",
        "version": VERSION,
        "server": ctx.server,
    }
    archive = msgspec.convert(header | sections, Archive, from_attributes=True)
    archive = archived_tournaments.without_other_fixtures(archive)
    files = [record for record in archive.imports if not record.is_archive]
    return msgspec.json.encode(replace(archive, imports=files))


def _archived_matches(ctx: Context) -> list[ArchivedMatch]:
    """Convert the matches a page at a time, so that a long log is held only once."""
    converted, last = [], MatchId(0)
    while page := ctx.snapshot.matches_after(last, limit=_PAGE):
        converted += msgspec.convert(page, list[ArchivedMatch], from_attributes=True)
        last = page[-1].number
    return converted


def restore(
    ctx: Context, data: bytes, usable_roles: Collection[int], roles_in_doubt: bool
) -> list[str]:
    """Stage an archive as the data of a server that has no results, and say what it holds."""
    archive = _read(data.removeprefix(BOM_UTF8))
    has_ratings = any(ctx.snapshot.ratings(ladder.id).summaries() for ladder in ctx.all(r.Ladder))
    if ctx.snapshot.last_id(r.Match) or has_ratings:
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
        archive = replace(archive, grants=[], boards=[])

    _clear(ctx)
    _stage(ctx, archive)
    _join_old_series(ctx, archive)
    archived_tournaments.settle_in(ctx)
    days.catch_up_later(ctx, ctx.changed(r.Match))
    if ctx.actor.member:
        lines += _guard_roles(ctx, usable_roles, roles_in_doubt)
    last_match = ctx.store.last_id(r.Match)
    number = max((record.id for record in archive.imports), default=0) + 1
    ctx.put(r.Import(number, ctx.now, None, MatchId(1), MatchId(last_match), is_archive=True))
    return lines


def remove(ctx: Context, record: r.Import) -> None:
    if ctx.snapshot.last_id(r.Match) > record.last_match:
        raise Refusal("Matches were added after this archive, and undoing it would lose them.")
    _clear(ctx)


def _guard_roles(ctx: Context, usable_roles: Collection[int], in_doubt: bool) -> list[str]:
    """Keep only the tiers' roles that the importer could bind by hand, and say what that means."""
    usable = set(usable_roles) - {ctx.server.scorekeeper_role}
    if in_doubt and not ctx.actor.manages_roles:
        usable = set()
    unbound, unchecked = [], []
    for tier in ctx.changed(r.Tier):
        if tier.role and tier.role not in usable:
            unbound.append(ctx.put(replace(tier, role=None)).name)
        elif tier.role and in_doubt:
            unchecked.append(ctx.put(replace(tier, vouched=True)).name)
    lines = []
    if unbound:
        lines.append(f"Left without their roles, which you couldn't bind here: {listing(unbound)}.")
    if unchecked:
        lines.append(
            f"I can't fully check the roles of {listing(unchecked)}. A rating will earn whatever "
            "access or powers they have in channels that I can't view."
        )
    return lines


def _stage(ctx: Context, archive: Archive) -> None:
    ctx.put(msgspec.convert(archive.server, r.Server, from_attributes=True))
    ctx.last_seq = archive.server.last_seq
    for name, kind in SECTIONS.items():
        parts = getattr(archive, name)
        keys = {ctx.put(msgspec.convert(part, kind, from_attributes=True)).key for part in parts}
        if len(keys) < len(parts):
            raise BadFile(f"The archive is damaged: two of its {name} have the same id.")
    for board in archive.boards:
        ctx.put(r.Card(board.message, board.channel, r.BOARD, board.ladder, 0, "", stale=True))
    for ladder in ctx.changed(r.Ladder):
        ctx.put(replace(ladder, edition=ctx.rng.getrandbits(40)))
    # An older archive says on each ladder which score wins. That is now stored on a match.
    best_by_ladder = {ladder.id: ladder.best for ladder in archive.ladders if ladder.best}
    agreeing = {}
    for match in ctx.changed(r.Match) if best_by_ladder else []:
        if match.status == "counted" and scores.shown(match) == best_by_ladder.get(
            match.ladder, ""
        ):
            agreeing[match.ladder] = match
    for ladder_id, match in agreeing.items():
        ctx.put(replace(match, best=best_by_ladder[ladder_id]))


def _join_old_series(ctx: Context, archive: Archive) -> None:
    """Make one match of each series that an archive of version 2 or 3 has as several."""
    if archive.version > 3:
        return
    # Version 2 marked only the series that were typed at once.
    longer = {fixture.id for fixture in archive.fixtures if fixture.best_of > 1}
    games_by_series: defaultdict[tuple[str, int], list[r.Match]] = defaultdict(list)
    for part in archive.matches:
        if part.fixture and part.fixture in longer:
            games_by_series["fixture", part.fixture].append(ctx.need(r.Match, part.number))
        elif part.series:
            games_by_series["series", part.series].append(ctx.need(r.Match, part.number))
    notes_by_match = defaultdict(list)
    for note in ctx.changed(r.Note):
        notes_by_match[note.match].append(note)

    for games in games_by_series.values():
        notes = [note for game in games for note in notes_by_match[game.number]]
        for joined in old_series.join(games, notes):
            for number in (joined.match.number, *(old.number for old in joined.old_numbers)):
                ctx.delete(r.Match, number)
                for note in notes_by_match[number]:
                    ctx.delete(r.Note, *note.key)
            for record in (joined.match, *joined.notes, *joined.old_numbers):
                ctx.put(record)


def _clear(ctx: Context) -> None:
    kept = [*ctx.all(r.Block), *ctx.all(r.Grant), *ctx.all(r.WebLink)]
    kept += [cards.showing(card, cards.GONE) for card in ctx.all(r.Card) if card.kind != r.WELCOME]
    ctx.start_afresh()
    for record in kept:
        ctx.put(record)


def _read(data: bytes) -> Archive:
    try:
        if msgspec.json.decode(data, type=Header).version > VERSION:
            raise BadFile("This archive is from a newer release of elobot. Upgrade the bot first.")
        archive = msgspec.json.decode(data, type=Archive)
        for record in archive.imports:
            msgspec.convert(dict(record.options), ReadOptions)
        for change in (event.change for event in archive.events):
            if isinstance(change, RuleChange):
                msgspec.convert({change.name: change.value}, Rules)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadFile(f"The archive is cut off or damaged: {quoted(str(error), 200)}.") from error
    for fault in archive_checks.faults(archive):
        raise BadFile(f"The archive is damaged. {fault}")
    return archive

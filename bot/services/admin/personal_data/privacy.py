"""A member's own data: getting a copy, and being forgotten."""

import msgspec

from bot.errors import NotFound
from bot.services.admin.personal_data import personal_accounts, personal_results
from bot.services.core import timers
from bot.services.core.context import Context
from bot.services.people import announcements, personal
from bot.services.people.personal import Impersonal, Kept, Personal, Sections
from bot.services.play import personal_challenges, personal_nights
from bot.services.play.tournaments.personal import TOURNAMENTS
from bot.services.transfer import exports, personal_imports
from bot.store import records as r

FLUSH = "flush-journal"  # This timer gets a forgotten name out of the write-ahead log.

# Every kind of record, in the order of the export.
HANDLING: dict[type[r.Record], Personal | Impersonal] = {
    r.Player: personal_accounts.PLAYERS,
    r.Block: personal_accounts.BLOCKS,
    r.Trace: personal_accounts.TRACES,
    r.Grant: personal_accounts.GRANTS,
    r.Match: personal_results.MATCHES,
    r.Note: personal_results.NOTES,
    r.PickName: personal_results.PICK_NAMES,
    r.Event: personal_results.EVENTS,
    r.Import: personal_imports.IMPORTS,
    r.Announcement: announcements.ANNOUNCEMENTS,
    r.Night: personal_nights.NIGHTS,
    r.Fixture: personal_nights.FIXTURES,
    r.Tournament: TOURNAMENTS,
    r.Pairing: Impersonal("Two seeds of a tournament. Who they are is in that."),
    r.Booking: Impersonal("An index of the fixtures, which says nothing more."),
    r.Challenge: personal_challenges.CHALLENGES,
    r.Ping: personal_challenges.PINGS,
    r.Draft: personal_accounts.DRAFTS,
    r.Server: Impersonal("The server's settings."),
    r.Ladder: Impersonal("A game's name and rules."),
    r.ChannelDefault: Impersonal("A channel and a ladder."),
    r.StandIn: Impersonal("Numbers, a day and a digest."),
    r.Revision: Impersonal("Numbers and a digest. The result that was replaced is in a note."),
    r.OldNumber: Impersonal("Two numbers of one match."),
    r.Tier: Impersonal("A band of ratings. Who holds its role is in the grants."),
    r.Card: Impersonal("Where a card is posted, a digest of it, and the numbers of its players."),
    r.Post: Impersonal("A card that is yet to be sent, and the numbers of those whom it pings."),
    r.Schedule: Impersonal("A channel, a ladder and a day."),
    r.WebLink: Impersonal("A random key."),
    r.Timer: Impersonal("A time and the id of another record."),
}


def export(ctx: Context, limit: int) -> dict[str, bytes]:
    """Return all that this server holds about the member, as a JSON file."""
    subject = personal.subject(ctx)
    data: Sections = {"discord_id": str(ctx.member.id)}
    for handling in HANDLING.values():
        if isinstance(handling, Personal):
            data |= handling.export(ctx, subject)
    document = msgspec.json.format(msgspec.json.encode(data))
    return exports.fitted(ctx, {"my-data.json": document}, limit)


def require_known(ctx: Context) -> None:
    if not ctx.store.member(ctx.member.id):
        raise NotFound("This server holds no player under your account: nothing to forget.")


def forget(ctx: Context) -> None:
    """Take the member's identity off their player, and their names out of free text."""
    require_known(ctx)
    subject = personal.subject(ctx)
    for kind in reversed(r.RECORDS):  # What refers to a player goes before the player.
        handling = HANDLING[kind]
        if isinstance(handling, Personal) and not isinstance(handling.forget, Kept):
            handling.forget(ctx, subject)
    flush_later(ctx)


def flush_later(ctx: Context) -> None:
    timers.set_soon(ctx, FLUSH)

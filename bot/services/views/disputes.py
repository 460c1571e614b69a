"""A dispute of a match or a series, from its notice to its settlement."""

from msgspec import Struct

from bot.errors import NotFound
from bot.ids import DiscordId, MatchId
from bot.services.core import cards
from bot.services.core.cards import Topic
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.recording import posted
from bot.services.recording.series import first_of
from bot.services.views import matches, series
from bot.services.views.matches import NoteView
from bot.services.views.series import SeriesView
from bot.store.records import Note


class DisputeView(Struct, frozen=True):
    view: SeriesView
    raised: NoteView
    is_open: bool
    outcome: NoteView | None


class Settlement(Struct, frozen=True):
    notice: Topic
    channel: int
    parties: list[DiscordId]  # less whoever settled it


def latest_notice(ctx: Context, seen: SeriesView) -> Topic:
    raised = [note for note in _notes(ctx, seen) if note.action == "disputed"]
    return Topic(posted.DISPUTE, seen.games[0].match.number, raised[-1].seq)


def view(ctx: Context, number: MatchId, seq: int) -> DisputeView:
    """The dispute that was raised by the note with this `seq`."""
    seen = series.of_report(ctx, number)
    since = [note for note in _notes(ctx, seen) if note.seq >= seq]
    if not since:
        raise NotFound(f"Match {number} has no such dispute.")
    raised, *later = since
    is_open, outcome = raised.author in seen.lead.match.disputers, None
    for note in later:
        is_theirs = note.author == raised.author
        if note.action == "disputed" and is_theirs:
            is_open = False  # the new dispute has a notice of its own
            break
        if note.action in matches.RULINGS or (note.action == "retracted" and is_theirs):
            outcome = note
    told = matches.note_view(ctx, outcome) if outcome else None
    return DisputeView(seen, matches.note_view(ctx, raised), is_open, told)


def settlement(ctx: Context, number: MatchId) -> Settlement | None:
    """Whom to tell that a report is no longer disputed, and where."""
    seen = series.of_report(ctx, number)
    match, notes = seen.lead.match, _notes(ctx, seen)
    disputers = [note.author for note in notes if note.action == "disputed"]
    if match.status == "disputed" or not disputers:
        return None
    notice = latest_notice(ctx, seen)
    messages = cards.of(ctx, notice.kind, notice.subject) or cards.of(
        ctx, posted.MATCH, first_of(match)
    )
    channel = messages[0].channel if messages else match.channel
    involved = {match.reporter, *disputers} - {notes[-1].author}
    people = roster.people(ctx, [player for player in involved if player])
    parties = sorted({player.discord_id for player in people.values() if player.discord_id})
    if not (channel and parties):
        return None
    return Settlement(notice, channel, parties)


def _notes(ctx: Context, seen: SeriesView) -> list[Note]:
    notes = [note for game in seen.games for note in ctx.all(Note, game.match.number)]
    return sorted(notes, key=lambda note: note.seq)

"""A dispute, from its notice to its settlement."""

from msgspec import Struct

from bot.errors import NotFound
from bot.ids import DiscordId, MatchId
from bot.services.core import cards
from bot.services.core.cards import Topic
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.reporting import posted
from bot.services.views import matches
from bot.services.views.matches import MatchView, NoteView
from bot.store.records import Note


class DisputeView(Struct, frozen=True):
    view: MatchView
    raised: NoteView
    is_open: bool
    outcome: NoteView | None


class Settlement(Struct, frozen=True):
    notice: Topic
    channel: int
    parties: list[DiscordId]  # less whoever settled it


def latest_notice(ctx: Context, number: MatchId) -> Topic:
    return Topic(posted.DISPUTE, number, _raised(ctx, number)[-1].seq)


def view(ctx: Context, number: MatchId, seq: int) -> DisputeView:
    """The dispute that was raised by the note with this `seq`."""
    seen, raised = matches.view(ctx, number), ctx.get(Note, number, seq)
    if raised is None:
        raise NotFound(f"Match {number} has no such dispute.")
    is_open, outcome = raised.author in seen.match.disputers, None
    for note in ctx.all(Note, number):
        is_theirs = note.author == raised.author
        if note.seq <= seq:
            continue
        if note.action == "disputed" and is_theirs:
            is_open = False  # the new dispute has a notice of its own
            break
        if note.action in matches.RULINGS or (note.action == "retracted" and is_theirs):
            outcome = note
    told = matches.note_view(ctx, outcome) if outcome else None
    return DisputeView(seen, matches.note_view(ctx, raised), is_open, told)


def settlement(ctx: Context, number: MatchId) -> Settlement | None:
    """Whom to tell that a match is no longer disputed, and where."""
    seen, raised = matches.view(ctx, number), _raised(ctx, number)
    if seen.state == "disputed" or not raised:
        return None
    messages = cards.of(ctx, posted.DISPUTE, number) or cards.of(ctx, posted.MATCH, number)
    channel = messages[0].channel if messages else seen.match.channel
    settler = ctx.all(Note, number)[-1].author
    involved = [seen.match.reporter, *(note.author for note in raised)]
    people = roster.people(ctx, [player for player in involved if player and player != settler])
    parties = sorted({player.discord_id for player in people.values() if player.discord_id})
    if not (channel and parties):
        return None
    return Settlement(latest_notice(ctx, number), channel, parties)


def _raised(ctx: Context, number: MatchId) -> list[Note]:
    return [note for note in ctx.all(Note, number) if note.action == "disputed"]

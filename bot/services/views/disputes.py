"""A dispute of a match or a series, from its notice to its settlement."""

from msgspec import Struct

from bot.errors import NotFound
from bot.ids import MatchId
from bot.services.core.context import Context
from bot.services.views import matches
from bot.services.views.matches import MatchView, NoteView
from bot.store.records import Note


class DisputeView(Struct, frozen=True):
    view: MatchView
    raised: NoteView
    is_open: bool
    outcome: NoteView | None


def view(ctx: Context, number: MatchId, seq: int) -> DisputeView:
    """Return the dispute that was raised by the note with this `seq`."""
    seen = matches.view(ctx, number)
    since = [note for note in ctx.all(Note, seen.match.number) if note.seq >= seq]
    if not since:
        raise NotFound(f"Match {number} has no such dispute.")
    raised, *later = since
    is_open = raised.author in seen.match.disputers
    outcome = None
    for note in later:
        is_theirs = note.author == raised.author
        if note.action == "disputed" and is_theirs:
            is_open = False  # The new dispute has a notice of its own.
            break
        if note.action in matches.RULINGS or (note.action == "retracted" and is_theirs):
            outcome = note
    outcome_view = matches.note_view(ctx, outcome) if outcome else None
    return DisputeView(seen, matches.note_view(ctx, raised), is_open, outcome_view)

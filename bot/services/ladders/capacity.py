"""How large a server may grow by imports and seasons from Discord.

Exports and some corrections hold a server's whole log, and every server shares the bot's memory.
Reports and corrections are never refused, since they add little.
"""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.services.core.context import Context
from bot.store.records import Match

MAX_MATCHES = 125_000
MAX_SEATS = 500_000  # There is one for each player in each match, whether or not it is rated.
MAX_RATINGS = 1_000_000  # There is one for each player in each game and each season of a ladder.


def require_room(ctx: Context, matches: Sequence[Match] = (), ratings: int = 0) -> None:
    """Refuse to add these matches and so many ratings, unless it is the host who asks."""
    if ctx.actor.member is None:
        return
    seats = sum(len(match.players) for match in matches)
    if matches and ctx.snapshot.count_matches(up_to=MAX_MATCHES) + len(matches) > MAX_MATCHES:
        refusal = f"That would take this server past its limit of {MAX_MATCHES:,} matches."
    elif seats and ctx.snapshot.count_seats() + seats > MAX_SEATS:
        refusal = (
            f"That would take this server past its limit of {MAX_SEATS:,} results of single "
            "players."
        )
    elif ratings and ctx.snapshot.count_steps(up_to=MAX_RATINGS) + ratings > MAX_RATINGS:
        refusal = (
            f"That would take this server past its limit of {MAX_RATINGS:,} stored ratings: one "
            "for each player in each game and each season, and again for All games."
        )
    else:
        return
    raise Refusal(f"{refusal} Games can still be reported and corrected.")

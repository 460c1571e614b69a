"""Keeping an import from Discord within the memory that every server shares."""

import gc
from collections import defaultdict

from bot.errors import BadFile
from bot.formats.limits import LOCAL, UPLOAD, Limits
from bot.ids import OVERALL, LadderId, PlayerId
from bot.rating.log import Adjustment, JuniorMark, RuleChange, SeasonStart
from bot.rating.model import BEGINNING
from bot.services.core import overall
from bot.services.core.context import Context
from bot.services.ladders import capacity
from bot.store.records import Event, Ladder, Match, Player

MAX_RULE_CHANGES = 2_000  # Every report reads them all.
# Up to these, an import leaves a few megabytes behind, and a collection would be most of its time.
_SMALL_FILE = 50_000  # bytes
_SMALL_LOG = 5_000  # matches


def of(ctx: Context) -> Limits:
    return UPLOAD if ctx.actor.member else LOCAL


def free_memory(ctx: Context, upload: bytes) -> None:
    """Collect garbage between an import's stages, since their caches form cycles."""
    is_large = len(upload) > _SMALL_FILE or ctx.snapshot.last_id(Match) > _SMALL_LOG
    if is_large and of(ctx) is UPLOAD:
        gc.collect()


def require_comparable(ctx: Context, row_seats: int, earlier_seats: int) -> None:
    """Refuse to load more earlier matches than fit beside the file's rows.

    The weights come from tests/benchmarks/memory.py. Even the longest file leaves some room.
    """
    room = max((UPLOAD.seats - row_seats) // 4, UPLOAD.seats // 40)
    if of(ctx) is UPLOAD and earlier_seats > room:
        raise BadFile(
            "The file has too many earlier matches to be compared with, so that none is added "
            f"twice. {UPLOAD.way_out}"
        )


def require_replayable(ctx: Context) -> None:
    """Refuse what is staged before it is replayed, which takes far more memory than its file."""
    limits = of(ctx)
    if limits is LOCAL:
        return
    if ctx.wipes:  # This is an archive, whose players no reader has counted.
        limits.require(len(ctx.changed(Player)), limits.people, "players")
    logs: defaultdict[LadderId, list[Match | Event]] = defaultdict(list)
    events = ctx.changed(Event)
    entries: list[Match | Event] = [*ctx.changed(Match), *events]
    for entry in entries:
        logs[entry.ladder].append(entry)
    overall.open_if_due(ctx)
    if overall.find(ctx) and ctx.changed(Match):
        logs[OVERALL] += ctx.changed(Match)
    rule_changes = sum(isinstance(event.change, RuleChange | JuniorMark) for event in events)
    limits.require(rule_changes, MAX_RULE_CHANGES, "rule changes")
    steps = [_steps(ctx, ladder, log) for ladder, log in logs.items()]
    last_stored = ctx.snapshot.last_id(Match)
    added = [match for match in ctx.changed(Match) if match.number > last_stored]
    capacity.require_room(ctx, added, sum(new for _, new in steps))
    if sum(stored + new for stored, new in steps) > limits.seats:
        raise BadFile(
            f"This import would work out more than {limits.seats:,} ratings: one for each player "
            f"in each match and each season, from its first day on, and again for All games. "
            f"{limits.way_out}"
        )


def _steps(ctx: Context, ladder: LadderId, staged: list[Match | Event]) -> tuple[int, int]:
    """Count the stored ratings that a ladder's replay gives again, and at most how many new."""
    start = min(entry.at for entry in staged)
    ratings = ctx.snapshot.ratings(ladder)
    last_stored = ctx.snapshot.last_id(Match)
    stored, steps = ratings.count_steps_since(start), 0
    # A new All games is replayed from the server's first game.
    if ladder == OVERALL and not ctx.snapshot.get(Ladder, OVERALL):
        for game in ctx.snapshot.up_to_two_played_ladders([]):
            steps += ctx.snapshot.ratings(game).count_steps_since(BEGINNING)
    seasons = len(ctx.snapshot.events(ladder, "season", since=start))
    players: set[PlayerId] = set()
    for entry in staged:
        if isinstance(entry, Match):
            players.update(entry.players)
            if entry.number > last_stored:
                steps += len(entry.players) * (len(entry.games) or 1)
        elif isinstance(entry.change, SeasonStart):
            seasons += 1
        elif isinstance(entry.change, Adjustment):
            steps += 1
    return stored, steps + seasons * len(players)

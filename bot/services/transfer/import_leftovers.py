"""The guests and ladders that nothing has a use for, once an import is withdrawn."""

from bot.ids import LadderId, PlayerId
from bot.rating.log import RuleChange
from bot.services.core.context import Context
from bot.store.records import (
    RECORDS,
    Event,
    Import,
    Ladder,
    Match,
    Note,
    Player,
    Record,
)


def seeds_of(ctx: Context, record: Import) -> list[Event]:
    events = [ctx.snapshot.get(Event, seq) for seq in record.seeds]
    return [event for event in events if event]


def leftovers(ctx: Context, record: Import) -> tuple[list[Player], set[LadderId]]:
    """Return the guests and ladders that only this import used.

    Its matches must already be staged as void, and those that it changed as they were.
    """
    revised = [match for match in ctx.changed(Match) if not record.made(match.number)]
    players, ladders = _in_use(ctx, record, revised)
    guests = [
        player
        for player in ctx.snapshot.players(_players_of_import(ctx, record, revised) - players)
        if not (player.discord_id or player.forgotten or player.renamed)
        and (player.merged_into is None or player.id in record.linked)
    ]
    unused = set(record.new_ladders) - ladders
    others = [ladder for ladder in ctx.all(Ladder) if ladder.is_game and ladder.id not in unused]
    # No other ladder could take over as the default.
    if others and all(ladder.archived for ladder in others):
        unused -= {ctx.server.default_ladder}
    return guests, unused


def _players_of_import(ctx: Context, record: Import, revised: list[Match]) -> set[PlayerId]:
    """Return everyone whom the import seated or gave a rating."""
    own: list[Record] = [match for match in ctx.changed(Match) if record.made(match.number)]
    own += ctx.snapshot.matches([match.number for match in revised]).values()
    own += [note for note in ctx.snapshot.all(Note) if record.made(note.match)]
    own += seeds_of(ctx, record)
    return {player for entry in own for player in entry.player_ids()}


def _in_use(
    ctx: Context, record: Import, revised: list[Match]
) -> tuple[set[PlayerId], set[LadderId]]:
    """Return the players and the ladders that any other record refers to."""
    numbers = [match.number for match in revised]
    players, ladders = ctx.snapshot.in_use_outside(record.first_match, record.last_match, numbers)
    others: list[Record] = [*revised, *ctx.snapshot.all(Player)]
    others += [note for note in ctx.all(Note) if not record.made(note.match)]
    events = set(ctx.snapshot.all(Event)).difference(seeds_of(ctx, record))
    others += [event for event in events if not _is_inherited(ctx, event)]
    others += [
        ladder
        for ladder in ctx.all(Ladder)
        if ladder.id in ladders or ladder.id not in record.new_ladders
    ]
    for kind in set(RECORDS) - {Match, Player, Note, Event, Ladder}:
        others += ctx.all(kind)
    for other in others:
        players |= other.player_ids()
        ladders |= other.ladder_ids()
    return players, ladders


def _is_inherited(ctx: Context, event: Event) -> bool:
    """Return whether an event only gave a ladder the server's rules, which is no sign of use."""
    return isinstance(event.change, RuleChange) and not ctx.need(Ladder, event.ladder).overrides

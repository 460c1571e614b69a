"""The guests and ladders that nothing has a use for, once an import is withdrawn."""

from bot.rating.log import Adjustment, JuniorMark, RuleChange
from bot.services.core.context import Context
from bot.store.records import RECORDS, Event, Import, Ladder, Match, Night, Note, Player, Version


def seeds_of(ctx: Context, record: Import) -> list[Event]:
    return [event for seq in record.seeds if (event := ctx.snapshot.get(Event, seq))]


def leftovers(ctx: Context, record: Import) -> tuple[list[Player], set[int]]:
    """The import's matches are staged as void, and those that it changed as they were."""
    revised = [match for match in ctx.changed(Match) if not record.made(match.number)]
    players, ladders = _in_use(ctx, record, revised)
    guests = [
        player
        for player in ctx.snapshot.players(_brought(ctx, record, revised) - players)
        if not (player.discord_id or player.forgotten or player.renamed)
        and (player.merged_into is None or player.id in record.linked)
    ]
    unused = set(record.new_ladders) - ladders
    others = [ladder for ladder in ctx.all(Ladder) if ladder.id not in unused]
    if others and all(ladder.archived for ladder in others):  # one has to be the default
        unused.discard(ctx.server.default_ladder or 0)
    return guests, unused


def _brought(ctx: Context, record: Import, revised: list[Match]) -> set[int]:
    """All whom the import seated or gave a rating."""
    games: list[Match | Version] = [it for it in ctx.changed(Match) if record.made(it.number)]
    games += ctx.snapshot.matches([match.number for match in revised]).values()
    games += [it.previous for it in ctx.snapshot.all(Note) if it.previous and record.made(it.match)]
    changes = [seed.change for seed in seeds_of(ctx, record)]
    return _seated(games) | {it.player for it in changes if isinstance(it, Adjustment)}


def _in_use(ctx: Context, record: Import, revised: list[Match]) -> tuple[set[int], set[int]]:
    """The players and the ladders that any other record refers to."""
    numbers = [match.number for match in revised]
    players, ladders = ctx.snapshot.in_use_outside(record.first_match, record.last_match, numbers)
    games: list[Match | Version] = list(revised)
    games += [it.previous for it in ctx.all(Note) if it.previous and not record.made(it.match)]
    players |= _seated(games) | set(ctx.snapshot.merges().values())
    ladders |= {game.ladder for game in games}

    for event in set(ctx.snapshot.all(Event)).difference(seeds_of(ctx, record)):
        if isinstance(event.change, Adjustment | JuniorMark):
            players.add(event.change.player)
        # Every ladder gets the server's rules, which is no sign of use.
        if not isinstance(event.change, RuleChange) or ctx.need(Ladder, event.ladder).overrides:
            ladders.add(event.ladder)
    for night in ctx.all(Night):
        players.update(attendee.player for attendee in night.room.attendees)
        ladders.update(table.ladder for table in night.room.tables + night.room.unrecorded)
    for kind in set(RECORDS) - {Match, Event}:
        if "ladder" in kind.__struct_fields__:
            ladders.update(it.ladder for it in ctx.all(kind))  # type: ignore[attr-defined]
    return players, ladders


def _seated(games: list[Match | Version]) -> set[int]:
    return {player for game in games for side in game.sides for player in side.players}

"""A roster's ratings, as adjustments ahead of all matches."""

from collections import defaultdict

from bot.formats.results import Reading
from bot.ids import LadderId, PlayerId
from bot.rating.log import Adjustment
from bot.rating.model import BEGINNING
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.transfer.entrants import Entrants
from bot.services.transfer.homes import Homes
from bot.store.records import Event, Import


def enter(ctx: Context, reading: Reading, entrants: Entrants, homes: Homes) -> list[Event]:
    """Stage those that are new. What a scorekeeper has since set, or taken back, stands."""
    imported = {seq for record in ctx.all(Import) for seq in record.seeds}
    given: defaultdict[tuple[LadderId, PlayerId], list[Adjustment]] = defaultdict(list)
    for event in ctx.snapshot.all(Event) if reading.seeds else []:
        if event.at == BEGINNING and isinstance(event.change, Adjustment):
            ratings = given[event.ladder, entrants.root(event.change.player)]
            if event.seq in imported and event.change.rating is not None:
                ratings.clear()  # a roster may go back to what it once said
            ratings.append(event.change)
    entered = []
    for seed in reading.seeds:
        if ladder := homes.of(seed.game):
            player = entrants.seat(seed.entrant)
            # In the bot's own standings, it is what their games here have made of them.
            standing = ctx.snapshot.ratings(ladder).current([entrants.root(player)])
            if reading.is_export and any(it.games for it in standing.values()):
                continue
            known = given[ladder, entrants.root(player)]
            is_known = any(it.rating == seed.rating for it in known)
            if not is_known or seed.games not in (None, *(it.games for it in known)):
                change = Adjustment(player, None if is_known else seed.rating, seed.games)
                home = ladders.keep(ctx, ladders.pick(ctx, ladder))
                entered.append(ladders.enter(ctx, home, BEGINNING, change, author=None))
    return entered

"""A roster's ratings and juniors, as events ahead of all matches."""

from collections import defaultdict

from bot.formats.results import Reading
from bot.ids import LadderId, PlayerId
from bot.rating.log import Adjustment, JuniorMark
from bot.rating.model import BEGINNING
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.transfer.entrants import Entrants
from bot.services.transfer.homes import Homes
from bot.store.records import Event, Import

_Listed = tuple[LadderId, PlayerId]


def enter(ctx: Context, reading: Reading, entrants: Entrants, homes: Homes) -> list[Event]:
    """Stage the ratings and juniors that are new. What a scorekeeper has since set stands."""
    if not reading.seeds:
        return []
    ratings_given, juniors = _given_before(ctx, entrants)
    entered = []
    for seed in reading.seeds:
        ladder = homes.of(seed.game)
        if not ladder:
            continue
        player = entrants.seat(seed.entrant)
        key = (ladder, entrants.root(player))
        # In the bot's own standings, a rating is what their games here have made of them.
        standings = ctx.snapshot.ratings(ladder).current([entrants.root(player)])
        if reading.is_export and any(standing.games for standing in standings.values()):
            continue
        changes: list[Adjustment | JuniorMark] = []
        is_known = any(given.rating == seed.rating for given in ratings_given[key])
        has_new_games = seed.games not in (None, *(given.games for given in ratings_given[key]))
        if not is_known or has_new_games:
            changes.append(Adjustment(player, None if is_known else seed.rating, seed.games))
        if seed.is_junior is not None and seed.is_junior != juniors.get(key, False):
            changes.append(JuniorMark(player, seed.is_junior))
        for change in changes:
            home = ladders.resolve_stored(ctx, ladder)
            entered.append(ladders.enter(ctx, home, BEGINNING, change, author=None))
    return entered


def rows_in(events: list[Event]) -> int:
    """Count the roster's rows behind these events. A junior's row makes two."""
    return len({(event.ladder, *event.player_ids()) for event in events})


def _given_before(
    ctx: Context, entrants: Entrants
) -> tuple[defaultdict[_Listed, list[Adjustment]], dict[_Listed, bool]]:
    """Return the ratings that each player was given to start from, and who began as a junior."""
    imported = {seq for record in ctx.all(Import) for seq in record.seeds}
    ratings: defaultdict[_Listed, list[Adjustment]] = defaultdict(list)
    juniors = {}
    for event in ctx.snapshot.all(Event):
        if event.at != BEGINNING:
            continue
        if isinstance(event.change, JuniorMark):
            juniors[event.ladder, entrants.root(event.change.player)] = event.change.is_junior
        elif isinstance(event.change, Adjustment):
            own = ratings[event.ladder, entrants.root(event.change.player)]
            if event.seq in imported and event.change.rating is not None:
                own.clear()  # A roster may go back to what it once said.
            own.append(event.change)
    return ratings, juniors

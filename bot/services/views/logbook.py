"""Many counted matches at once, with the steps that they made."""

from datetime import date

from msgspec import Struct

from bot.ids import OVERALL, LadderId, MatchId
from bot.rating.model import Rules
from bot.services.core import dates, ledger, overall
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.views import matches
from bot.services.views.matches import NamedSides, SeatView, SideView
from bot.store.records import Ladder, Match
from bot.store.results import Results


class Entry(Struct, frozen=True):
    """What `matches.explain` gives, less the ranks and the story of its report."""

    match: Match
    ladder: Ladder
    day: date | None
    result: NamedSides
    sides: list[SideView]
    rules: Rules


def last_number(ctx: Context) -> int:
    return ctx.store.last_id(Match)


def between(ctx: Context, first: MatchId, last: MatchId) -> list[Entry]:
    found = ctx.store.matches_between(first, last)
    return _entries(ctx, [match for match in found if match.status == "counted"])


def latest(ctx: Context, ladder: LadderId, limit: int) -> list[Entry]:
    """For the overall ladder, those of every game."""
    stored = Results(ctx.snapshot.connection, ctx.snapshot.server_id)
    numbers = stored.latest(None if ladder == OVERALL else ladder, limit)
    found = ctx.store.matches(numbers)
    return _entries(ctx, [found[number] for number in numbers])


def _entries(ctx: Context, found: list[Match]) -> list[Entry]:
    people = roster.people(ctx, {player for match in found for player in match.players})
    games = {it.id: it for it in ctx.store.with_ids(Ladder, {match.ladder for match in found})}
    whole = ctx.snapshot.ratings(OVERALL) if overall.find(ctx) else None
    zone = ctx.zone

    def entry(match: Match) -> Entry:
        players, where = {people[p].id for p in match.players}, ledger.position(match)
        steps = ctx.snapshot.ratings(match.ladder).at(players, where)
        overall_steps = whole.at(players, where) if whole else {}
        changes = {player: step.rating - step.before for player, step in overall_steps.items()}
        sides = []
        for side in match.sides:
            seated = [people[player] for player in side.players]
            seats = [
                SeatView(it, steps.get(it.id), overall_change=changes.get(it.id)) for it in seated
            ]
            sides.append(SideView(side.place, seats))
        day, result = dates.local_day(match.at, zone), matches.result_of(match, people)
        rules = ledger.rules_of(ctx, match.ladder, where)
        return Entry(match, games[match.ladder], day, result, sides, rules)

    return list(map(entry, found))

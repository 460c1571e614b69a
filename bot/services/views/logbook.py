"""Many counted matches at once, with the steps that they made."""

from datetime import date
from itertools import product

from msgspec import Struct

from bot.ids import OVERALL, LadderId, MatchId
from bot.rating.model import Rules
from bot.rating.overall import first_rules
from bot.services.core import dates, ledger
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.views import matches, named_results
from bot.services.views.matches import SeatView, SideView
from bot.services.views.named_results import NamedSides
from bot.store.records import Ladder, Match, Player
from bot.store.results import Results
from bot.values import replace


class LoggedMatch(Struct, frozen=True):
    """A match as `matches.explain` gives it, less the ranks and the story of its report."""

    match: Match
    ladder: Ladder
    day: date | None
    result: NamedSides
    sides: list[SideView]  # In a series, each seat's step is the sum of its games'.
    rules: Rules
    games: "list[LoggedMatch]" = []  # Each game of a series, as if it were a match of its own.


class BriefResult(Struct, frozen=True):
    match: Match
    day: date | None
    result: NamedSides


def last_number(ctx: Context) -> int:
    return ctx.store.last_id(Match)


def between(ctx: Context, first: MatchId, last: MatchId) -> list[LoggedMatch]:
    found = ctx.store.matches_between(first, last)
    return _entries(ctx, [match for match in found if match.status == "counted"])


def latest(ctx: Context, ladder: LadderId, limit: int) -> list[LoggedMatch]:
    """Return a ladder's latest matches. For All games, they are those of every game."""
    numbers = _results(ctx).latest(None if ladder == OVERALL else ladder, limit)
    found = ctx.store.matches(numbers)
    return _entries(ctx, [found[number] for number in numbers])


def count(ctx: Context, ladder: LadderId) -> int:
    return _results(ctx).count(ladder)


def in_brief(ctx: Context, ladder: LadderId, limit: int, offset: int) -> list[BriefResult]:
    """List some of a game's results, the latest first, without the ratings that they moved."""
    numbers = _results(ctx).latest(ladder, limit, offset)
    found, zone = ctx.store.matches(numbers), ctx.zone
    people = roster.people(ctx, {player for match in found.values() for player in match.players})
    listed = []
    for match in map(found.__getitem__, numbers):
        sides = named_results.named_with_games(ctx, match, people)
        if match.coop:
            sides = (replace(sides[0], coop=match.coop),)
        listed.append(BriefResult(match, dates.local_day(match.at, zone), sides))
    return listed


def _entries(ctx: Context, found: list[Match]) -> list[LoggedMatch]:
    people = roster.people(ctx, {player for match in found for player in match.players})
    homes = ctx.store.with_ids(Ladder, {match.ladder for match in found})
    ladders = {ladder.id: ladder for ladder in homes}
    stored, zone = _results(ctx), ctx.zone
    keys = []
    for match in found:
        for game, player in product(match.each_game(), match.players):
            key = (people[player].id, game.at, game.seq)
            keys += [(match.ladder, *key), (OVERALL, *key)]
    steps, ruled = stored.steps(keys), stored.with_rule_changes(ladders)

    def seat(match: Match, player: Player) -> SeatView:
        step = steps.get((match.ladder, player.id, match.at, match.seq))
        overall_step = steps.get((OVERALL, player.id, match.at, match.seq))
        return SeatView(
            player,
            step,
            overall_change=overall_step.rating - overall_step.before if overall_step else None,
        )

    def entry(match: Match) -> LoggedMatch:
        each_game = match.each_game()
        sides = []
        for side in match.sides:
            seats = [[seat(game, people[player]) for game in each_game] for player in side.players]
            sides.append(SideView(side.place, list(map(matches.added_up, seats))))
        rules = first_rules(match.ladder)
        if match.ladder in ruled:
            rules = ledger.rules_of(ctx, match.ladder, ledger.position(match))
        day, result = dates.local_day(match.at, zone), named_results.result_of(ctx, match, people)
        series = list(map(entry, each_game)) if match.games else []
        return LoggedMatch(match, ladders[match.ladder], day, result, sides, rules, series)

    return list(map(entry, found))


def _results(ctx: Context) -> Results:
    return Results(ctx.snapshot.connection, ctx.snapshot.server_id)

"""How fast those who are no scorekeepers may report."""

from collections import Counter
from itertools import combinations, product

from bot.errors import Refusal
from bot.ids import PlayerId
from bot.rating.model import DAY, Sides
from bot.services.core.context import Context
from bot.services.people import roster, traces
from bot.store.records import Match

RATE_LIMIT = 60  # One member may make so many reports within the window.
RATE_WINDOW = 600  # seconds
GAMES_A_DAY = 15  # On a Community server, two opponents' further games wait for a scorekeeper.


def require_within_rate(ctx: Context, reporter: PlayerId) -> None:
    if ctx.is_scorekeeper:
        return
    reports = {
        match.number: match.reported_at
        for player in [reporter, *traces.former_players(ctx, ctx.member.id)]
        for match in ctx.store.reported_by(player, ctx.now - RATE_WINDOW + 1)
    }
    times = sorted(reports.values())
    if len(times) >= RATE_LIMIT:
        minutes = -(-(times[-RATE_LIMIT] + RATE_WINDOW - ctx.now) // 60)
        raise Refusal(
            f"That's {RATE_LIMIT} reports in {RATE_WINDOW // 60} minutes, which is the limit. "
            f"Try again in {minutes} min, or ask a manager to `/import` a file."
        )


def needs_scorekeeper(ctx: Context, match: Match) -> bool:
    """Return whether two of a match's opponents have, with it, played too many games in a day.

    Adding other players doesn't hide that.
    """
    if ctx.is_scorekeeper or not ctx.actor.in_community:
        return False
    person_of = _people_by_any_id(ctx, match.sides)
    opponents = _opponents(match.sides, person_of)
    games = Counter(dict.fromkeys(opponents, len(match.played)))
    for other in ctx.store.reported_with(person_of, ctx.now - DAY + 1):
        if other.status != "void" and other.number != match.number:
            for pair in _opponents(other.sides, person_of) & opponents:
                games[pair] += len(other.played)
        if max(games.values(), default=0) > GAMES_A_DAY:
            break
    return max(games.values(), default=0) > GAMES_A_DAY


def _people_by_any_id(ctx: Context, sides: Sides) -> dict[PlayerId, PlayerId]:
    """Map these players' ids to their roots, with merged ids and those from before forgetting."""
    person_of = {}
    for person in roster.stored(
        ctx, [player for side in sides for player in side.players]
    ).values():
        former = traces.former_players(ctx, person.discord_id) if person.discord_id else []
        for player in [*roster.aliases(ctx, person.id), *former]:
            person_of[player] = person.id
    return person_of


def _opponents(sides: Sides, person_of: dict[PlayerId, PlayerId]) -> set[frozenset[PlayerId]]:
    teams = []
    for side in sides:
        teams.append([person_of[player] for player in side.players if player in person_of])
    pairs: set[frozenset[PlayerId]] = set()
    for team, other_team in combinations(teams, 2):
        pairs.update(map(frozenset, product(team, other_team)))
    return pairs

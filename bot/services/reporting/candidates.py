"""Finding the arranged games that a typed report may be the result of."""

from collections.abc import Set
from typing import Literal

from msgspec import Struct

from bot.ids import LadderId, PlayerId
from bot.rating.model import DAY
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.people import rooted, roster
from bot.services.play import challenges, fixtures, kinds
from bot.services.reporting.reported import Reported
from bot.store.records import Challenge, Fixture

# These are the reasons why a report can't be a game's result. The series has fewer games than the
# report, its tournament has forfeited or dropped it, or it has a result that isn't settled yet.
Obstacle = Literal["too-short", "closed", "unsettled"]


class Candidate(Struct, frozen=True):
    game: Fixture | Challenge
    caption: str
    ladder: LadderId
    ending: str | None = None  # A word for how it ended with no result, unless it is open.
    has_same_players: bool = True
    # A game that others are still playing, or a series of other teams, only tells the ladder.
    takes_result: bool = True
    obstacle: Obstacle | None = None

    @property
    def is_of_tournament(self) -> bool:
        return isinstance(self.game, Fixture) and self.game.kind == "tournament"


def of(ctx: Context, report: Reported) -> list[Candidate]:
    """List the games, calls and own tables of a report's players, oldest first.

    They are those that are open, or that ended with no result in the last day. A result that is
    in question counts as none.
    """
    players = rooted.players_in(ctx, report.sides)
    ids = {alias for player in players for alias in roster.aliases(ctx, player)}
    since = ctx.now - fixtures.LATE_RESULT

    found = []
    for fixture in [
        *ctx.store.open_fixtures_of(ids),
        *ctx.store.fixtures_ended_since(since),
        *_in_question(ctx, since),
    ]:
        found.append(_of_fixture(ctx, fixture, report))
    for gathering in [*ctx.store.open_challenges(), *ctx.store.challenges_ended_since(since)]:
        found.append(_of_gathering(ctx, gathering, report))

    possible = []
    for candidate in filter(None, found):
        # The players' "last night" may be today in the server's time zone, so allow one day.
        is_too_new = candidate.game.made_at > report.details.at + DAY
        is_playable = not ladders.resolve(ctx, candidate.ladder).archived
        if report.details.ladder in (None, candidate.ladder) and is_playable and not is_too_new:
            possible.append(candidate)
    return sorted(possible, key=lambda candidate: candidate.game.made_at)


def _in_question(ctx: Context, since: int) -> list[Fixture]:
    """List the games whose recent result is disputed, or is someone else's and unconfirmed."""
    numbers = set()
    for match in ctx.store.waiting_matches():
        is_doubted = match.status == "disputed" or match.reporter != roster.author(ctx)
        if match.fixture and match.reported_at > since and is_doubted:
            numbers.add(match.fixture)
    return [game for game in ctx.store.with_ids(Fixture, numbers) if game.state == "reported"]


def _of_fixture(ctx: Context, fixture: Fixture, report: Reported) -> Candidate | None:
    players = rooted.players_in(ctx, report.sides)
    seated = rooted.team(ctx, fixture.players)
    teams = [side.players for side in report.sides]
    has_same_teams = rooted.teams(ctx, fixture.sides) == rooted.teams(ctx, teams)
    came_from_a_call = fixture.kind in ("call", "challenge") and len(seated) > 2
    if fixture.kind == "tournament":
        fits = has_same_teams
    elif fixture.kind == "own-table" or came_from_a_call:
        fits = _overlap(players, seated)
    else:
        fits = players == seated and len(teams) > 1
    if not fits:
        return None

    obstacle = _too_short(fixture, report)
    if fixture.state == "reported":
        obstacle = "unsettled"
    elif fixture.state == "off" and fixture.kind == "tournament":
        obstacle = "closed"
    return Candidate(
        fixture,
        kinds.caption(ctx, fixture),
        fixture.ladder,
        _ending_of_fixture(fixture),
        has_same_players=players == seated,
        takes_result=has_same_teams if fixture.best_of > 1 else _ends_it(players, seated),
        obstacle=obstacle,
    )


def _ending_of_fixture(fixture: Fixture) -> str | None:
    if fixture.state != "off":
        return None
    if fixture.called_off_by:
        return "called off"
    return "no result" if fixture.called_off else "lapsed"


def _of_gathering(ctx: Context, gathering: Challenge, report: Reported) -> Candidate | None:
    players = rooted.players_in(ctx, report.sides)
    present = rooted.team(ctx, filter(None, [*gathering.joined, gathering.awaited]))
    ever_present = present | rooted.team(ctx, gathering.ever_joined)
    if gathering.team_size == 1:
        fits = players == present and len(report.sides) == 2
    elif gathering.night:  # One person may open a table for friends who never press Sit here.
        fits = _overlap(players, ever_present)
    else:  # Someone who waits alone in a call may well be playing something else meanwhile.
        fits = len(players & ever_present) >= 2
    if not fits:
        return None

    lacks_players = gathering.team_size > 1  # A call for teams is dealt as soon as it is full.
    has_its_shape = len(players) > 1 and (gathering.best_of == 1 or len(report.sides) == 2)
    return Candidate(
        gathering,
        kinds.name_of(challenges.kind_of(gathering), gathering.slot),
        ladders.resolve(ctx, gathering.ladder).id,
        _ending_of_gathering(ctx, gathering),
        has_same_players=players == present and not lacks_players,
        takes_result=has_its_shape and _ends_it(players, present),
        obstacle=_too_short(gathering, report),
    )


def _ending_of_gathering(ctx: Context, gathering: Challenge) -> str | None:
    if challenges.is_waiting(ctx, gathering):
        return None
    if gathering.state in ("lapsed", "open"):  # Its timer may not have gone off yet.
        return "lapsed"
    return "declined" if gathering.state == "declined" else "closed"


def _ends_it(players: Set[PlayerId], present: Set[PlayerId]) -> bool:
    """Return whether a result is that of the people at a game. Two others may be playing on."""
    return _overlap(players, present) and len(present - players) < 2


def _overlap(players: Set[PlayerId], others: Set[PlayerId]) -> bool:
    """Return whether two groups share two people. One is enough if either group has only one."""
    return len(players & others) >= min(2, len(players), len(others))


def _too_short(game: Fixture | Challenge, report: Reported) -> Obstacle | None:
    """Rule out a series with fewer games than the report. A single game can become a series."""
    return "too-short" if report.game_count > game.best_of > 1 else None

"""Finding the arranged games that a typed report may be the result of."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from bot.ids import LadderId, PlayerId
from bot.pairing.dealing import FREE_FOR_ALL
from bot.rating.model import DAY, Side
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.people import roster
from bot.services.play import challenges, fixtures, kinds
from bot.store.records import Challenge, Fixture

# Why a report can't be a game's result: the series has fewer games, or its tournament has
# forfeited or dropped it, which only a scorekeeper can overrule.
Obstacle = Literal["too-short", "closed"]
_ENDINGS = {"declined": "declined", "lapsed": "lapsed", "open": "lapsed"}


class Reported(Struct, frozen=True):
    """What a report says that bears on which game it was."""

    sides: Sequence[Side]
    at: int
    ladder: LadderId | None = None  # The one that it names.
    games: int = 1


class Candidate(Struct, frozen=True):
    game: Fixture | Challenge
    caption: str
    ladder: LadderId
    ending: str | None = None  # A word for how it ended with no result, unless it is open.
    has_same_players: bool = True
    takes_result: bool = True  # If not, other people are playing it, and it only tells the ladder.
    obstacle: Obstacle | None = None

    @property
    def is_of_tournament(self) -> bool:
        return isinstance(self.game, Fixture) and self.game.kind == "tournament"


def of(ctx: Context, report: Reported) -> list[Candidate]:
    """List the games, calls and own tables of a report's players, oldest first.

    They are those that are open, or that ended with no result in the last day.
    """
    players = kinds.players_in(ctx, report.sides)
    ids = {alias for player in players for alias in roster.aliases(ctx, player)}
    since = ctx.now - fixtures.LATE_RESULT

    found = []
    for fixture in [*ctx.store.open_fixtures_of(ids), *ctx.store.fixtures_ended_since(since)]:
        found.append(_of_fixture(ctx, fixture, report))
    for gathering in [*ctx.store.open_challenges(), *ctx.store.challenges_ended_since(since)]:
        found.append(_of_gathering(ctx, gathering, report))

    possible = []
    for candidate in filter(None, found):
        # The players' "last night" may be today in the server's time zone, so allow one day.
        is_too_new = candidate.game.made_at > report.at + DAY
        if report.ladder in (None, candidate.ladder) and not is_too_new:
            possible.append(candidate)
    return sorted(possible, key=lambda candidate: candidate.game.made_at)


def _of_fixture(ctx: Context, fixture: Fixture, report: Reported) -> Candidate | None:
    players, seated = kinds.players_in(ctx, report.sides), _people(ctx, fixture.players)
    has_same_teams = kinds.teams(ctx, fixture.sides) == kinds.teams(
        ctx, [side.players for side in report.sides]
    )
    was_open_to_all = fixture.kind in ("call", "challenge") and len(seated) > 2
    if fixture.kind == "tournament":
        fits = has_same_teams
    elif fixture.kind == "own-table" or was_open_to_all:
        fits = _overlap(players, seated)
    else:
        fits = players == seated and len(report.sides) > 1
    if not fits:
        return None

    ending = None
    obstacle = _too_short(fixture, report)
    if fixture.state == "off":
        ending = "called off" if fixture.called_off else "lapsed"
        if fixture.kind == "tournament":
            obstacle = "closed"
    return Candidate(
        fixture,
        kinds.caption(ctx, fixture),
        fixture.ladder,
        ending,
        has_same_players=players == seated,
        takes_result=fixture.best_of == 1 or has_same_teams,
        obstacle=obstacle,
    )


def _of_gathering(ctx: Context, gathering: Challenge, report: Reported) -> Candidate | None:
    players, awaited = kinds.players_in(ctx, report.sides), filter(None, [gathering.awaited])
    present = _people(ctx, [*gathering.joined, *awaited])
    ever_present = present | _people(ctx, gathering.ever_joined)
    if gathering.team_size == 1:
        fits = players == present and len(report.sides) == 2
    elif gathering.night:
        fits = _overlap(players, ever_present)
    else:
        fits = len(players & ever_present) >= 2
    if not fits:
        return None

    ending = None
    if not challenges.is_waiting(ctx, gathering):
        ending = _ENDINGS.get(gathering.state, "closed")
    is_complete = gathering.team_size in (1, FREE_FOR_ALL)  # A team call is dealt once it is full.
    has_its_shape = len(players) > 1 and (gathering.best_of == 1 or len(report.sides) == 2)
    return Candidate(
        gathering,
        kinds.name_of(challenges.kind_of(gathering), gathering.slot),
        ladders.pick(ctx, gathering.ladder).id,
        ending,
        has_same_players=players == present and is_complete,
        takes_result=has_its_shape and _overlap(players, present),
        obstacle=_too_short(gathering, report),
    )


def _overlap(players: set[PlayerId], others: set[PlayerId]) -> bool:
    """Return whether two groups share two people. One is enough if either group has only one."""
    return len(players & others) >= min(2, len(players), len(others))


def _too_short(game: Fixture | Challenge, report: Reported) -> Obstacle | None:
    """A single game can be made into a series, but a series can't be made longer."""
    return "too-short" if report.games > game.best_of > 1 else None


def _people(ctx: Context, players: Iterable[PlayerId]) -> set[PlayerId]:
    return {ctx.root(player) for player in players}

"""A match's result with its players' names and without ratings, as lists and cards show it."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import zip_longest

from msgspec import Struct

from bot.ids import PlayerId
from bot.rating import series
from bot.rating.model import Coop, Sides, WinDrawLoss
from bot.services.core import dates
from bot.services.core.context import Context
from bot.services.ladders import picks
from bot.services.people import roster
from bot.services.recording import states
from bot.store.records import Ladder, Match, Player, Version
from bot.text import MAX_SCORE, day_text, points_text, shorten, spell_scores
from bot.values import replace


class NamedSide(Struct, frozen=True, gc=False):
    place: int
    names: tuple[str, ...]
    points: str | None = None
    coop: Coop | None = None  # A co-operative play has only this side.
    picks: tuple[str | None, ...] = ()  # This is empty, or has a pick or None for each name.
    games: tuple[WinDrawLoss, ...] = ()  # Its games, in a series.
    is_under_way: bool = False  # The series isn't decided, so the first side only leads.

    @property
    def with_picks(self) -> list[str]:
        pairs = zip_longest(self.names, self.picks)
        return [f"{name} as {pick}" if pick else name for name, pick in pairs]


NamedSides = tuple[NamedSide, ...]  # The best side comes first.


class Synopsis(Struct, frozen=True):
    """A match, or an earlier version of one, without its ratings."""

    result: NamedSides
    score: str | None
    day: date | None
    ladder: str
    picks: str = ""  # These are for a `result` that has none, as in the preview of an import.


def named(sides: Sides, people: Mapping[PlayerId, Player]) -> NamedSides:
    """Return only the places and names. `result_of` gives a match's whole result."""
    return tuple(
        NamedSide(side.place, tuple(people[player].name for player in side.players))
        for side in sides
    )


def named_series(
    team: series.Players,
    opponents: series.Players,
    games: Sequence[WinDrawLoss],
    people: Mapping[PlayerId, Player],
    is_under_way: bool,
) -> NamedSides:
    """Name the sides of a series, from the first team's games. Whoever is ahead comes first."""
    outcome = series.total(games)
    their_games = [series.OPPOSITE[game] for game in games]
    sides = []
    for place, players, own in zip(
        series.PLACES[outcome], (team, opponents), (games, their_games), strict=True
    ):
        names = tuple(people[player].name for player in players)
        sides.append(NamedSide(place, names, games=tuple(own), is_under_way=is_under_way))
    return tuple(sorted(sides, key=lambda side: side.place))


def named_with_games(
    ctx: Context, match: Match | Version, people: Mapping[PlayerId, Player]
) -> NamedSides:
    """Name the sides of a match, with their games if it is a series."""
    if not match.games:
        return named(match.sides, people)
    team, opponents = (side.players for side in match.sides)
    games = [series.outcome_for(team, game.sides) for game in match.games]
    is_under_way = False
    if isinstance(match, Match) and states.state(ctx, match) not in ("void", "expired"):
        is_under_way = states.is_under_way(ctx, match)
    return named_series(team, opponents, games, people, is_under_way=is_under_way)


def result_of(
    ctx: Context, match: Match | Version, people: Mapping[PlayerId, Player]
) -> NamedSides:
    """Return the named sides, with any scores and picks, and the end of a co-operative play."""
    picked, found = picks.shown(ctx, match), []
    for side, named_side, points in zip_longest(
        match.sides, named_with_games(ctx, match, people), points_of(match)
    ):
        own = tuple(map(picked.get, side.players)) if picked.keys() & side.players else ()
        found.append(replace(named_side, points=points, coop=match.coop, picks=own))
    return tuple(found)


def points_of(match: Match | Version) -> list[str]:
    return [points_text(points, match.timed) for points in match.points]


def score_note(match: Match | Version) -> str | None:
    """Return the score as text, unless that only spells out the sides' own, as an import's does."""
    if match.games:
        parts = []
        if any(game.score for game in match.games):
            parts.append(", ".join(game.score or "–" for game in match.games))
        if match.score:
            parts.append(match.score)
        return shorten(" · ".join(parts), 2 * MAX_SCORE) or None
    is_echo = match.score == spell_scores(match.points, [side.place for side in match.sides])
    return None if is_echo else match.score


def synopsis(ctx: Context, match: Match | Version) -> Synopsis:
    people = roster.people(ctx, [player for side in match.sides for player in side.players])
    day, ladder = dates.local_day(match.at, ctx.zone), ctx.need(Ladder, match.ladder)
    return Synopsis(result_of(ctx, match, people), score_note(match), day, ladder.name)


def as_lineup(ctx: Context, match: Match | Version, people: Mapping[PlayerId, Player]) -> str:
    """Return the whole result, as `/match edit` takes it."""
    return _as_typed(result_of(ctx, match, people))


def cite(match: Synopsis, width: int) -> str:
    """Write a match on one line. Refusals quote it, so this can't live in `bot.wording`."""
    result = shorten(_as_typed(match.result), width)
    return " · ".join(filter(None, [result, match.score, day_text(match.day), match.ladder]))


def _as_typed(sides: NamedSides) -> str:
    text = ""
    for index, side in enumerate(sides):
        if index:
            text += " = " if side.place == sides[index - 1].place else " > "
        text += " + ".join(side.with_picks)
        if side.coop:
            text += f" {side.coop}" + (f" with {side.points}" if side.points else "")
        elif side.points is not None:
            text += f" {side.points}"
    if games := sides[0].games:
        letters = "".join(game[0].upper() for game in games)
        text += f", {games.count('win')}–{games.count('loss')} ({letters})"
    return text

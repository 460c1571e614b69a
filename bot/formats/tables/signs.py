"""Patterns in a table's matches that real play hardly ever makes, but a misreading does."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from bot.formats import ranking
from bot.formats.advice import Ambiguous, Choice
from bot.formats.collector import Collector
from bot.formats.dates import day_of
from bot.formats.options import ReadOptions
from bot.formats.results import FileResult
from bot.text import points_text

AS_READ = Choice("It is right as read", ReadOptions(rows="as-read"))
_PAIRED = Choice("Count each pair once", ReadOptions(rows="paired"))

TREND = 5  # matches; fewer may all go one way by chance
_ENOUGH = 3  # different matches; fewer make a pattern by chance
_ENOUGH_IF_DENSE = 8  # as where two people play on and on, or results recur many times
_PROBED = 50
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


class _Match(NamedTuple):
    """What two listings of one match have in common."""

    day: date | None
    game: str | None
    sides: frozenset[tuple[int, frozenset[int]]]  # places, and people by identity
    score: tuple[str, ...] = ()


def check_signs(collector: Collector, options: ReadOptions, has_opponents: bool) -> None:
    """Ask about a pattern, or act on the answer. Player and Opponent explain a mirrored table."""
    results = collector.results
    rows = options.rows
    if rows == "paired":
        collector.results = _first_listings(results, needs_mirror=False)
        collector.layout.append("A match that is listed twice counts once.")
    if rows or (has_opponents and _pair_mirrors(collector)):
        return
    _ask_about_shared_wins(collector, options)
    matches = Counter(_probe(results))
    people = {person for match in matches for _, team in match.sides for person in team}
    is_dense = len(people) < 3 or max(matches.values(), default=0) > 4
    enough = _ENOUGH_IF_DENSE if is_dense else _ENOUGH
    doubled = sum(times % 2 == 0 for times in matches.values())
    if doubled >= enough and doubled >= 0.9 * len(matches):
        question = "The matches seem to be listed twice each. Is each pair one match?"
        raise Ambiguous(question, [_PAIRED, AS_READ])
    if _cancel_out(matches, enough):
        raise Ambiguous(
            "As this is read, every player is at exactly 50%, as if the columns didn't say who "
            "won. If that is wrong, name the sides and the column of results or scores.",
            [AS_READ],
        )


def _ask_about_shared_wins(collector: Collector, options: ReadOptions) -> None:
    """Ask if most players tie for first in most games.

    That happens where a number stands for the absent, or the wrong end wins.
    """
    contests = [result for result in collector.results if not result.coop]
    shared = [
        result
        for result in contests
        if 2 * sum(side.place == 1 for side in result.sides) > len(result.sides)
    ]
    are_mere_draws = len(shared) < TREND and all(len(result.sides) == 2 for result in shared)
    is_usual = len(shared) >= 2 and 2 * len(shared) > len(contests)
    if not is_usual or are_mere_draws:
        return
    choices = []
    winning = {
        points
        for result in shared
        for side, points in zip(result.sides, result.points, strict=False)
        if side.place == 1
    }
    if len(winning) == 1 and collector.columns.shape == "scores":
        number = points_text(min(winning))
        choices.append(Choice(f"{number} means absent", ReadOptions(absent=number)))
    if winning and ranking.turned_round(options.best) in collector.alternatives:
        choices.append(ranking.turned_round(options.best))
    raise Ambiguous(
        "As this is read, most players share first place in most games. Is that right?",
        [*choices, AS_READ],
    )


def keep_their_order(results: Sequence[FileResult]) -> bool:
    """Return whether, time after time, each side has the same one behind it, as round a table."""
    neighbours: list[tuple[object, object]] = []
    for result in results[:_PROBED]:
        if len(result.sides) > 2:
            order = [side.entrants for side in sorted(result.sides, key=attrgetter("place"))]
            neighbours += pairwise([*order, order[0]])
    sides = len(dict(neighbours))
    return 0 < sides == len(set(neighbours)) and len(neighbours) >= TREND * sides


def _with_days(results: Sequence[FileResult]) -> Iterator[tuple[date | None, FileResult]]:
    day = None
    for result in results:
        day = day_of(result.played) or day
        yield day, result


def _match(day: date | None, result: FileResult) -> _Match:
    sides = frozenset((side.place, frozenset(map(id, side.entrants))) for side in result.sides)
    numbers = sorted(_NUMBER.findall(result.score or ""))
    # A lone number is one side's own, and differs between the two listings.
    return _Match(day, result.game, sides, tuple(numbers) if len(numbers) > 1 else ())


def _probe(results: Sequence[FileResult]) -> list[_Match]:
    """Return the first matches, and any others of the same day and people, wherever listed."""
    wanted = {(day, _hash_people(result)) for day, result in _with_days(results[:_PROBED])}
    days = {day for day, _ in wanted}
    return [
        _match(day, result)
        for day, result in _with_days(results)
        if day in days and (day, _hash_people(result)) in wanted
    ]


def _hash_people(result: FileResult) -> int:
    return hash(frozenset(id(entrant) for side in result.sides for entrant in side.entrants))


def _first_listings(results: Sequence[FileResult], needs_mirror: bool) -> list[FileResult]:
    """Return the first listing of each pair. A mirror starts with the other side."""
    waiting: Counter[tuple[_Match, object]] = Counter()
    kept = []
    for day, result in _with_days(results):
        match = _match(day, result)
        first = last = None
        if needs_mirror:
            first, last = frozenset(result.sides[0].entrants), frozenset(result.sides[-1].entrants)
        if waiting[match, first]:
            waiting[match, first] -= 1
        else:
            waiting[match, last] += 1
            kept.append(result)
    return kept


def _pair_mirrors(collector: Collector) -> bool:
    """Count each match once if all are listed from both sides. Ask if most are."""
    results = collector.results
    kept = _first_listings(results, needs_mirror=True)
    pairs = len(results) - len(kept)
    lone = len(kept) - pairs
    if pairs and not lone:
        collector.results = kept
        every_row = Choice("Every row is a match", AS_READ.options)
        collector.note("Each match is listed from both sides, and counts once.", every_row)
        return True
    if pairs > lone:
        question = "Most matches seem to be listed from both sides. Is each pair one match?"
        raise Ambiguous(question, [_PAIRED, AS_READ])
    return False


def _cancel_out(matches: Counter[_Match], enough: int) -> bool:
    """Return whether each match is a draw, or has its opposite on the same day."""
    balance: Counter[tuple[object, ...]] = Counter()
    meetings = set()
    for (day, game, sides, _), times in matches.items():
        meeting = (day, game, frozenset(team for _, team in sides))
        meetings.add(meeting)
        total = sum(place for place, _ in sides)
        for place, team in sides:
            balance[meeting, team] += times * (total - place * len(sides))
    return len(meetings) >= enough and not any(balance.values())

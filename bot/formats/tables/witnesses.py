"""Checking the columns that say who won against each other."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from bot.formats import ranking
from bot.formats.advice import Ambiguous, Choice
from bot.formats.collector import Collector
from bot.formats.options import ReadOptions
from bot.formats.results import FileResult
from bot.formats.tables.table import Table
from bot.text import listing, shorten
from bot.values import replace

TOLERATED = 0.25  # of the matches: forfeits, tie-breaks and slips of the pen


class Witness(NamedTuple):
    """Columns that could decide every match by themselves."""

    columns: Sequence[int]
    options: ReadOptions  # These options make the columns decide.
    is_score: bool = False  # With scores, the highest or the lowest may win.
    may_lead_with_winner: bool = False  # as 21-15 does, whichever side is named first

    def alone(self, given: ReadOptions) -> ReadOptions:
        """Return the user's options, with only this witness left to decide."""
        options = replace(given, place=None, result=None, winners=None, losers=None)
        options = replace(options, rows=given.rows or "as-read", zeros=given.zeros or "score")
        if self.is_score:
            options = replace(options, best="highest")
        else:
            options = replace(options, scores="none")
        return Choice("", self.options).added_to(options)


class _Account(NamedTuple):
    """The matches as one witness has them, by line."""

    witness: Witness
    title: str
    results: dict[int, FileResult]

    @property
    def choice(self) -> Choice:
        return Choice(f"Go by {shorten(self.title, 60)}", self.witness.options)


def cross_check(
    table: Table,
    witnesses: Sequence[Witness],
    read_by: Callable[[Witness], list[FileResult]],
    collector: Collector,
) -> ReadOptions:
    """Go by the first witness if another bears it out, or by others that agree, or else ask."""
    if len(witnesses) < 2:
        return table.options
    accounts = []
    for witness in witnesses:
        by_line = {result.line: result for result in read_by(witness)}
        accounts.append(_Account(witness, table.title(*witness.columns), by_line))
    first, *rest = accounts
    others = [other for other in rest if _can_check(other, first)]
    chosen = first
    is_named = first.choice.settings.keys() & table.mapped.keys()
    against = [other for other in others if not _agree(first, other)]
    # Scores that fit one column upwards and another downwards bear out neither.
    backing = [other for other in others if not any(_agree(other, rival) for rival in against)]
    if against and not backing and not is_named:
        chosen = _outvoting(first, against)
    for other in [first, *others]:
        if other is not chosen and _disputed_lines(chosen, other):
            collector.note(
                f"{_describe_dispute(chosen, other)}, and {chosen.title} is followed.", other.choice
            )
        if other.witness.is_score and not (chosen.witness.is_score or table.options.best):
            _check_direction(chosen, other, collector)
    return table.options if chosen is first else chosen.choice.added_to(table.options)


def _can_check(other: _Account, first: _Account) -> bool:
    if other.results.keys().isdisjoint(first.results):
        return False
    first_sides = (result.sides[0] for result in other.results.values())
    return not other.witness.may_lead_with_winner or any(side.place > 1 for side in first_sides)


def _outvoting(first: _Account, others: Sequence[_Account]) -> _Account:
    for one, other in combinations(others, 2):
        if _agree(one, other):
            return one
    choices = [account.choice for account in (first, *others)]
    raise Ambiguous(f"{_describe_dispute(first, others[0])}. Which is right?", choices)


def _describe_dispute(one: _Account, other: _Account) -> str:
    lines = _disputed_lines(one, other)
    numbers = listing([str(line) for line in lines], 5)
    if len(lines) > 1:
        return f"{one.title} disagrees with {other.title} about the result on lines {numbers}"
    return f"{one.title} disagrees with {other.title} about the result on line {numbers}"


def _check_direction(chosen: _Account, scores: _Account, collector: Collector) -> None:
    """Say so, or ask, if the winners mostly have the lowest scores.

    Scores stand in where no winner is given, and by default the highest wins.
    """
    if len(_reversed_matches(chosen, scores, 1)) <= len(_reversed_matches(chosen, scores, -1)):
        return
    if scores.witness.may_lead_with_winner and scores.results.keys() - chosen.results:
        question = f"Some rows have scores but nothing in {chosen.title}. Which score wins there?"
        raise Ambiguous(question, [ranking.LOWEST, ranking.HIGHEST])
    collector.note(f"The winners mostly have the lowest scores in {scores.title}.")


def _agree(one: _Account, other: _Account) -> bool:
    shared = one.results.keys() & other.results.keys()
    return bool(shared) and len(_disputed_lines(one, other)) <= TOLERATED * len(shared)


def _disputed_lines(one: _Account, other: _Account) -> list[int]:
    """List the lines that two witnesses differ on. Each game's scores may run either way."""
    upward = _reversed_matches(one, other, 1)
    if not (one.witness.is_score or other.witness.is_score):
        return [result.line for result in upward]
    downward = _reversed_matches(one, other, -1)
    lead = Counter(result.game for result in upward)
    lead.subtract(result.game for result in downward)
    lines = [result.line for result in upward if lead[result.game] <= 0]
    return sorted(lines + [result.line for result in downward if lead[result.game] > 0])


def _reversed_matches(one: _Account, other: _Account, direction: int) -> list[FileResult]:
    """List the matches in which over a fifth of the pairs of sides are the other way round."""
    found = []
    for line, ours in one.results.items():
        if line in other.results:
            theirs = {side.entrants: side.place for side in other.results[line].sides}
            places = [
                (side.place, theirs[side.entrants])
                for side in ours.sides
                if side.entrants in theirs
            ]
            orders = [direction * (a - c) * (b - d) for (a, b), (c, d) in combinations(places, 2)]
            if 4 * sum(order < 0 for order in orders) > sum(order > 0 for order in orders):
                found.append(ours)
    return found

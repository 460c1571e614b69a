"""Which columns make up each side, in a table with a row per match."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.formats.cells import score_pair
from bot.formats.tables.headings import LOSER, OPPONENT, ORDINAL_DOUBT, WINNER, Kind
from bot.formats.tables.table import Table
from bot.text import fold

_NAMING = (Kind.PLAYER, Kind.TEAM, Kind.DISCORD, Kind.ID)
_DECIDING = (Kind.PLACE, Kind.SCORE, Kind.RESULT)  # such as Place 1, Home goals, P1 wins
_SET = re.compile(
    r"(?:(?:set|game|frame|satz|s|g)[ _#]*\d|\d(?:st|nd|rd|th)[ _](?:set|game))(?:[ _]?score)?",
    re.IGNORECASE,
)


class SideColumns(NamedTuple):
    label: str | None
    names: Sequence[int]
    discord_ids: Sequence[int] = ()  # one for each name, or none


def ranked_sides(table: Table) -> list[SideColumns]:
    """List the sides whose headers give their places, best first: winner and loser, or 1st, 2nd."""
    if "order" in table.mapped:
        order = table.mapped["order"]
        if len(order) < 2:
            return []
        return [SideColumns(str(place), [column]) for place, column in enumerate(order, 1)]
    if table.mapped.keys() & {"side_a", "side_b", "players"}:
        return []
    winners, losers = _side(table, WINNER, "winners"), _side(table, LOSER, "losers")
    places = {heading.side for heading in table.headings.values() if heading.kind is Kind.FINISHER}
    finishers = [
        SideColumns(place, table.having(Kind.FINISHER, side=place))
        for place in sorted(filter(None, places), key=_label_order)
    ]
    if "2" in places and not table.mapped.keys() & {"winners", "losers"}:
        if "1" in places and winners.names:
            return []  # first and second to move, beside who won
        sides = finishers if "1" in places else [winners, *finishers]
        sides += [losers] if losers.names else []
    else:
        sides = [winners, losers]
    return sides if all(side.names for side in sides) else []


def contesting_sides(table: Table) -> list[SideColumns]:
    """List the sides that a score or result decides between, led by the one that it speaks for."""
    listed = table.mapped.get("players", ())
    if len(listed) > 1:
        return [SideColumns(str(n), [column]) for n, column in enumerate(listed, 1)]
    recognised = _recognised_sides(table)
    if table.mapped.keys().isdisjoint({"side_a", "side_b"}):
        return recognised
    sides = []
    for label in "ab":
        columns = table.mapped.get(f"side_{label}")
        if columns:
            sides.append(SideColumns(table.heading(columns[0]).side or label, columns))
        else:
            others = _lone_sides(table)
            if len(others) == 1:
                sides += others
    if len(sides) != 2:
        return []
    if OPPONENT in (sides[0].label, sides[1].label):  # a plain Score or Result is the other's
        return [side._replace(label=table.heading(side.names[0]).side) for side in sides]
    return sides


def score_columns(
    table: Table, sides: Sequence[SideColumns], kinds: Sequence[Kind] = _DECIDING
) -> list[int]:
    """Return a score column for each side, or one for the whole score, or none."""
    if "scores" in table.mapped:
        return table.mapped["scores"]
    for kind in kinds:
        for labels in ([side.label for side in sides], ["1", "2"], ["a", "b"]):
            own = [_clear_choice(table, _scoring(table, kind, label)) for label in labels]
            columns = [column for column in own if column is not None]
            is_complete = len(set(columns)) == len(labels) == len(sides)
            if is_complete and (kind is Kind.SCORE or all(map(table.is_numeric, columns))):
                return columns
    shared = table.having(Kind.SCORE)
    is_repeated = len({fold(table.headers[column]) for column in shared}) == 1
    if is_repeated and len(shared) == len(sides) and not table.mostly(shared[0], score_pair):
        return sorted(shared)
    whole_score = _clear_choice(table, shared)
    return [] if whole_score is None else [whole_score]


def set_columns(table: Table) -> list[int]:
    """List Set 1, Set 2 and so on, each with a score such as 6-4, and then any decider."""
    columns = [column for column in table.headings if _SET.fullmatch(table.headers[column])]
    if not any(table.mostly(column, score_pair) for column in columns):
        return []
    after = columns[-1] + 1
    if after in table.headings and table.mostly(after, score_pair):
        sets = [
            score_pair(" ".join(row[column] for column in columns))
            for row in table.sample
            if row[after]
        ]
        if all(pair and pair[0] == pair[1] for pair in sets):
            columns.append(after)
    return columns


def _scoring(table: Table, kind: Kind, label: str | None) -> list[int]:
    """List a side's columns of one kind.

    Of Score and VP, the player's is the one that the opponent has too.
    """
    columns = table.having(kind, side=label)
    if label is not None:
        return columns
    theirs = " ".join(fold(table.headers[column]) for column in table.having(kind, side=OPPONENT))
    in_common = [column for column in columns if fold(table.headers[column]) in theirs]
    return in_common or columns


def _clear_choice(table: Table, columns: Sequence[int]) -> int | None:
    """Return the first column, unless the next is as likely: they may be the sets of a match."""
    doubts = [table.heading(column).doubt for column in columns]
    return columns[0] if columns and doubts.count(doubts[0]) == 1 else None


def _recognised_sides(table: Table) -> list[SideColumns]:
    sides = _lone_sides(table)
    if len(sides) == 1 and sides[0].label == OPPONENT:
        sides.insert(0, _side(table, None))
    elif len(sides) == 1 and sides[0].label == "challenger":
        sides.append(_side(table, None))  # the defender
    families = []
    for label_kind in ("word", "number", "letter"):
        family = [side for side in sides if _label_kind(side.label) == label_kind]
        if len(family) > 1 and all(side.names for side in family):
            families.append(family)
    # Players count before the teams that they picked, and those before bare ids.
    family = min(
        families,
        key=lambda family: _NAMING.index(table.heading(family[0].names[0]).kind),
        default=[],
    )
    labels = [side.label or "" for side in family]
    if labels == ["black", "white"]:
        return family[::-1]
    if family and _label_kind(labels[0]) != "word":
        # Player 1, Player 2, Player 1, Player 2 doesn't say who is with whom.
        seats = [table.headers[column] for side in family for column in side.names]
        is_clear = len(set(seats)) == len(seats) or "player" not in seats[0].lower()
        return sorted(family, key=lambda side: _label_order(side.label or "")) if is_clear else []
    return family


def _lone_sides(table: Table) -> list[SideColumns]:
    labels = dict.fromkeys(
        heading.side for heading in table.headings.values() if heading.kind in _NAMING
    )
    sides = [_side(table, label) for label in labels if label not in (None, WINNER, LOSER)]
    return [side for side in sides if side.names]


def _side(table: Table, label: str | None, option: str = "") -> SideColumns:
    if option in table.mapped:
        return SideColumns(label, table.mapped[option])
    unrelated = _tallies(table) | _starters(table)
    candidates = []
    for kind in _NAMING:
        columns = [column for column in table.having(kind, side=label) if column not in unrelated]
        candidates.append(_one_per_seat(table, columns))
    names = next(filter(None, candidates), [])
    ids = candidates[_NAMING.index(Kind.DISCORD)]
    return SideColumns(label, names, ids if len(ids) == len(names) else ())


def _one_per_seat(table: Table, columns: Sequence[int]) -> list[int]:
    """Drop `winner` beside `winner_name`, but not beside `winner 2`."""
    least_doubt: dict[tuple[str, ...], int] = {}
    kept = []
    for column in columns:
        heading = table.heading(column)
        if least_doubt.setdefault(heading.seat, heading.doubt) == heading.doubt:
            kept.append(column)
    return sorted(kept)


def _tallies(table: Table) -> set[int]:
    """Find the columns that look like sides but count something.

    Beside columns of names, Home 1 or Red with only numbers under it is such a count.
    """
    filled = [
        column
        for column, heading in table.headings.items()
        if heading.kind in (Kind.PLAYER, Kind.TEAM) and table.values(column)
    ]
    numeric = set(filter(table.is_numeric, filled))
    return numeric if len(filled) - len(numeric) > 1 else set()


def _starters(table: Table) -> set[int]:
    """Find the columns that only say who began, as First Player does without a Second Player."""
    ordinals = {
        column: heading.side
        for column, heading in table.headings.items()
        if heading.kind in (Kind.PLAYER, Kind.TEAM) and heading.doubt >= ORDINAL_DOUBT
    }
    return set(ordinals) if set(ordinals.values()) == {"1"} else set()


def _label_kind(label: str | None) -> str:
    if label and label.isdecimal():
        return "number"
    return "letter" if label and len(label) == 1 else "word"


def _label_order(label: str) -> tuple[int, str]:
    return len(label), label

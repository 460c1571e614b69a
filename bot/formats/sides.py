"""Which columns make up each side, in a table with a row per match."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.formats.cells import is_number, score_pair, verdict
from bot.formats.headings import LOSER, OPPONENT, WINNER, Kind
from bot.formats.table import Table

_NAMING = (Kind.PLAYER, Kind.TEAM, Kind.DISCORD, Kind.ID)


class SideColumns(NamedTuple):
    label: str | None
    names: Sequence[int]
    discord_ids: Sequence[int] = ()  # one for each name, or none


def ranked_sides(table: Table) -> list[SideColumns]:
    """Sides whose headers give their places, best first: winner and loser, or 1st, 2nd, 3rd."""
    if table.mapped.keys() & {"side_a", "side_b", "players"}:
        return []
    winners, losers = _side(table, WINNER, "winners"), _side(table, LOSER, "losers")
    places = {each.side for each in table.headings.values() if each.kind is Kind.FINISHER}
    finishers = [
        SideColumns(place, table.having(Kind.FINISHER, side=place))
        for place in sorted(filter(None, places), key=_in_order)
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
    """Sides that a score or result decides between, the one that it speaks for first."""
    if len(listed := table.mapped.get("players", ())) > 1:
        return [SideColumns(str(n), [column]) for n, column in enumerate(listed, 1)]
    recognised = _recognised_sides(table)
    if table.mapped.keys().isdisjoint({"side_a", "side_b"}):
        return recognised
    sides = []
    for label in "ab":
        if columns := table.mapped.get(f"side_{label}"):
            sides.append(SideColumns(table.heading(columns[0]).side or label, columns))
        elif len(others := _lone_sides(table)) == 1:
            sides += others
    return sides if len(sides) == 2 else []


def score_columns(table: Table, sides: Sequence[SideColumns]) -> list[int]:
    """A score column for each side, or one for the whole score, or none."""
    if "scores" in table.mapped:
        return table.mapped["scores"]
    for labels in ([side.label for side in sides], ["1", "2"], ["a", "b"]):
        own = [table.having(Kind.SCORE, side=label) for label in labels]
        if len(own) == len(sides) and all(own):
            return [columns[0] for columns in own]
    shared = table.having(Kind.SCORE)
    return sorted(shared) if len(shared) == len(sides) else shared[:1]


def _recognised_sides(table: Table) -> list[SideColumns]:
    sides = _lone_sides(table)
    if OPPONENT in (side.label for side in sides) and len(sides) == 1:
        sides.insert(0, _side(table, None))
    families = [
        [side for side in sides if _family(side.label) == family]
        for family in ("word", "number", "letter")
    ]
    # Players count before the teams that they picked, and those before bare ids.
    family = min(
        (family for family in families if len(family) > 1 and all(side.names for side in family)),
        key=lambda family: _NAMING.index(table.heading(family[0].names[0]).kind),
        default=[],
    )
    labels = [side.label or "" for side in family]
    if labels == ["black", "white"]:
        return family[::-1]
    if family and _family(labels[0]) != "word":
        # Player 1, Player 2, Player 1, Player 2 doesn't say who is with whom.
        seats = [table.headers[column] for side in family for column in side.names]
        is_clear = len(set(seats)) == len(seats) or "player" not in seats[0].lower()
        return sorted(family, key=lambda side: _in_order(side.label or "")) if is_clear else []
    return family


def _lone_sides(table: Table) -> list[SideColumns]:
    labels = dict.fromkeys(each.side for each in table.headings.values() if each.kind in _NAMING)
    return [_side(table, label) for label in labels if label not in (None, WINNER, LOSER)]


def _side(table: Table, label: str | None, option: str = "") -> SideColumns:
    if option in table.mapped:
        return SideColumns(label, table.mapped[option])
    candidates = [_one_per_seat(table, table.having(kind, side=label)) for kind in _NAMING]
    names = next(filter(None, candidates), [])
    # Beside columns of names, one of numbers or yes and no is something else about the side.
    worded = [column for column in names if not table.mostly(column, _is_no_name)]
    if any(map(table.values, worded)):
        names = worded
    ids = candidates[_NAMING.index(Kind.DISCORD)]
    return SideColumns(label, names, ids if len(ids) == len(names) else ())


def _one_per_seat(table: Table, columns: Sequence[int]) -> list[int]:
    """Drop `winner` beside `winner_name`, but not beside `winner 2`."""
    least_doubt: dict[tuple[str, ...], int] = {}
    headings = [(column, table.heading(column)) for column in columns]
    return sorted(
        column
        for column, heading in headings
        if least_doubt.setdefault(heading.seat, heading.doubt) == heading.doubt
    )


def _is_no_name(cell: str) -> bool:
    return is_number(cell) or verdict(cell) is not None or score_pair(cell) is not None


def _family(label: str | None) -> str:
    if label and label.isdecimal():
        return "number"
    return "letter" if label and len(label) == 1 else "word"


def _in_order(label: str) -> tuple[int, str]:
    return len(label), label

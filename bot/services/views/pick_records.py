"""How each of a ladder's picks has done, against what its players' ratings expected."""

import math
from collections import defaultdict
from typing import Literal

from msgspec import Struct

from bot.ids import LadderId, PlayerId
from bot.services.core import ledger
from bot.services.core.context import Context
from bot.services.ladders.picks import Catalogue
from bot.store.picks import PickSums
from bot.store.ratings import FIRST, Position
from bot.text import pick_key

_FEWEST = 10  # Any verdict takes so many rated plays.
_ENOUGH = 30  # It takes so many to say that a pick makes no clear difference.
_STANDARD_ERRORS = 2

Verdict = Literal["strong", "weak", "even", "too-few", "unrated"]


class PickRecord(Struct, frozen=True):
    name: str
    plays: int
    wins: int
    scored: float  # This and `expected` are means over its rated plays.
    expected: float
    verdict: Verdict
    edge: float  # The standard errors by which it beat what was expected.


def of(
    ctx: Context,
    ladder: LadderId,
    player: PlayerId | None = None,
    during: tuple[Position, Position] = (FIRST, ledger.LAST),
) -> list[PickRecord]:
    """List the picks, the best first. A visitor sees none that only hidden players have played."""
    if not ctx.snapshot.has_picks(ladder):
        return []
    catalogue = Catalogue(ctx, ladder)
    grouped = defaultdict(list)
    names = {}
    for sums in ctx.snapshot.pick_sums(ladder, ctx.roots, during, player):
        key = pick_key(catalogue.own_name(sums.pick))
        grouped[key].append(sums)
        names[key] = catalogue.name(sums.pick) if player else catalogue.public_name(sums.pick)
    hidden = {person.id for person in ctx.store.hidden()} if ctx.actor.is_public else set()
    shown = [key for key, rows in grouped.items() if any(row.player not in hidden for row in rows)]
    records = [_record(names[key], grouped[key]) for key in shown]
    return sorted(records, key=_best_first)


def best(records: list[PickRecord]) -> PickRecord | None:
    """Return the pick that has done best, if there are several and it has beaten expectations."""
    return records[0] if len(records) > 1 and records[0].edge > 0 else None


def _best_first(record: PickRecord) -> tuple[int, float, int, str]:
    """Return a pick's place in the list.

    A verdict goes before a lucky start. Co-operative picks come last, by their wins.
    """
    group = {"strong": 0, "weak": 2, "unrated": 3}.get(record.verdict, 1)
    return group, -record.edge, -record.wins, record.name


def _record(name: str, rows: list[PickSums]) -> PickRecord:
    plays, wins, rated, scored, expected, variance = map(sum, list(zip(*rows, strict=True))[2:])
    edge = (scored - expected) / math.sqrt(variance) if variance else 0.0
    verdict: Verdict
    if rated >= _FEWEST and abs(edge) > _STANDARD_ERRORS:
        verdict = "strong" if edge > 0 else "weak"
    elif rated >= _ENOUGH:
        verdict = "even"
    else:
        verdict = "too-few" if rated else "unrated"
    means = scored / (rated or 1), expected / (rated or 1)
    return PickRecord(name, plays, wins, *means, verdict, edge)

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

_FEWEST = 10  # rated plays, for any verdict
_ENOUGH = 30  # for saying that a pick makes no clear difference
_STANDARD_ERRORS = 2

Verdict = Literal["strong", "weak", "even", "too-few", "unrated"]


class PickRecord(Struct, frozen=True):
    name: str
    plays: int
    wins: int
    scored: float  # these two are means over its rated plays
    expected: float
    verdict: Verdict


def of(
    ctx: Context,
    ladder: LadderId,
    player: PlayerId | None = None,
    during: tuple[Position, Position] = (FIRST, ledger.LAST),
) -> list[PickRecord]:
    """The most played first. A visitor sees no pick that only hidden players have played."""
    if not ctx.store.has_picks(ladder):
        return []
    catalogue, grouped, names = Catalogue(ctx, ladder), defaultdict(list), {}
    for sums in ctx.snapshot.pick_sums(ladder, ctx.roots, during, player):
        key = pick_key(catalogue.own_name(sums.pick))
        grouped[key].append(sums)
        names[key] = catalogue.name(sums.pick) if player else catalogue.public_name(sums.pick)
    hidden = {it.id for it in ctx.store.hidden()} if ctx.actor.is_public else set()
    shown = [key for key, rows in grouped.items() if any(it.player not in hidden for it in rows)]
    records = [_record(names[key], grouped[key]) for key in shown]
    return sorted(records, key=lambda record: (-record.plays, record.name))


def _record(name: str, rows: list[PickSums]) -> PickRecord:
    plays, wins, rated, scored, expected, variance = map(sum, list(zip(*rows, strict=True))[2:])
    verdict: Verdict = "even" if rated >= _ENOUGH else "too-few" if rated else "unrated"
    if rated >= _FEWEST and abs(scored - expected) > _STANDARD_ERRORS * math.sqrt(variance):
        verdict = "strong" if scored > expected else "weak"
    return PickRecord(name, plays, wins, scored / (rated or 1), expected / (rated or 1), verdict)

"""Tables that list each match twice, once from each side."""

import re
from collections import Counter
from collections.abc import Hashable

from bot.formats.collector import Collector
from bot.formats.dates import day_of
from bot.text import count

_DIGITS = re.compile(r"\d+")


def pair_mirrors(collector: Collector) -> None:
    """Keep the first row of each pair, provided that no row is left without its mirror."""
    awaited: Counter[Hashable] = Counter()
    kept, day = [], None
    for result in collector.results:
        day = day_of(result.played) or day
        occasion = (day, result.game, *sorted(_DIGITS.findall(result.score or "")))
        ours, theirs = ((side.place, frozenset(side.entrants)) for side in result.sides)
        if awaited[occasion, ours, theirs]:
            awaited[occasion, ours, theirs] -= 1
        else:
            awaited[occasion, theirs, ours] += 1
            kept.append(result)
    pairs, lone = len(collector.results) - len(kept), awaited.total()
    if pairs and not lone:
        collector.results = kept
        collector.layout.append("Each match is listed from both sides, and counts once.")
    elif pairs > lone:
        collector.layout.append(
            f"Most matches seem to be listed from both sides, except on {count(lone, 'row')}, "
            "so every row counts as a match. List all of them twice, or all once."
        )

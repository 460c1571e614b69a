"""Telling which rows of a file were imported before."""

import hashlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Literal

from bot.formats.results import Entrant, Result
from bot.rating.model import UNDATED
from bot.services.context import Context
from bot.store.queries import Source
from bot.store.records import Import
from bot.text import fold

Team = tuple[Entrant | None, ...]
Undated = Literal["new", "known"]  # what undated rows are, where they equal earlier ones

_RUN = 6  # so many rows alike and in order are no coincidence


def digests(results: Sequence[tuple[int, Result]]) -> list[int]:
    """Each row as the file has it, whatever became of its players, its match or the time zone.

    Digests are stored, so what goes into one must not change.
    """
    spelling, game = cache(_spelling), cache(fold)
    found = []
    for _, result in results:
        played = result.played
        if isinstance(played, datetime):
            played = played.replace(second=0, microsecond=0)  # a spreadsheet drops the seconds
        row, previous = f"{game(result.game or '')}\n{played}\n{result.score or ''}", None
        for place, team in sorted([(it.place, spelling(it.entrants)) for it in result.sides]):
            row += f"\n{'=' if place == previous else '>'}{team}"
            previous = place
        digest = hashlib.blake2b((result.identity or row).encode(), digest_size=8).digest()
        found.append(int.from_bytes(digest) >> 1)
    return found


class Repeats:
    """Pairs rows with the matches that they made before. Identical rows pair one by one."""

    def __init__(
        self, ctx: Context, undated: list[int], ladder: int | None, choice: Undated | None
    ) -> None:
        self._unclaimed: defaultdict[int, list[Source]] = defaultdict(list)
        self.doubts: set[Undated] = set()  # what some undated rows were taken to be
        starts = [record.first_match for record in ctx.all(Import) if not record.is_archive]
        sheets: defaultdict[int, list[Source]] = defaultdict(list)
        in_file = set(undated)
        for source in ctx.store.sources():
            if ladder in (None, source.ladder):
                is_undated = source.at == UNDATED or source.digest in in_file
                sheets[bisect_right(starts, source.match) if is_undated else -1].append(source)
        # "Pat beat Sam", with no date, says nothing by itself: the sheet around it has to match.
        for number, sources in sorted(sheets.items()):
            earlier = [source.digest for source in sources]
            verdict: Undated = "known"
            if number >= 0 and not in_file.isdisjoint(earlier):
                verdict = choice or ("known" if _is_same_sheet(earlier, undated) else "new")
                self.doubts.add(verdict)
            for source in sources if verdict == "known" else ():
                self._unclaimed[source.digest].append(source)
        for sources in self._unclaimed.values():
            sources.reverse()

    def claim(self, digest: int) -> Source | None:
        sources = self._unclaimed.get(digest)
        return sources.pop() if sources else None


def _is_same_sheet(earlier: list[int], rows: list[int]) -> bool:
    """Whether the rows are the earlier ones with more among them, or with a few changed."""
    remaining = iter(rows)
    if all(digest in remaining for digest in earlier):
        return True
    old, new = (
        {hash(tuple(it[n : n + _RUN])) for n in range(len(it) - _RUN + 1)} for it in (earlier, rows)
    )
    return 2 * len(old & new) > min(len(old), len(new))


def _spelling(team: Team) -> str:
    people = (it for it in team if it)
    names = [f"<@{it.discord_id}>" if it.discord_id else fold(it.name) for it in people]
    return "\t".join(sorted(names)) + "\t" * team.count(None)

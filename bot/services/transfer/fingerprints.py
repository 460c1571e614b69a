"""One-way digests by which rows and files are known again.

They are stored, so what goes into one must not change.
"""

import hashlib
from collections.abc import Iterable
from datetime import datetime
from functools import cache

from bot.formats.results import Person
from bot.services.transfer.timelines import TimedResult
from bot.text import fold, spell_scores


def of_rows(rows: Iterable[TimedResult]) -> list[int]:
    """Return a digest of each row as the file has it, whatever became of its players or match."""
    spelling, game = cache(_spelling), cache(fold)
    found = []
    for _, played, result in rows:
        if isinstance(played, datetime):
            played = played.replace(second=0, microsecond=0)  # A spreadsheet drops the seconds.
        # Only an export has points and no text, and none that format 1 wrote.
        score = result.score or ""
        if result.points and not score:
            score = spell_scores(result.points, [side.place for side in result.sides])
        row, previous = f"{game(result.game or '')}\n{played}\n{score}{result.coop or ''}", None
        for place, team in sorted([(side.place, spelling(side.entrants)) for side in result.sides]):
            row += f"\n{'=' if place == previous else '>'}{team}"
            previous = place
        found.append(_digest((result.identity or row).encode()))
    return found


def of_file(data: bytes, sheet: str | None) -> int:
    return _digest(data + fold(sheet or "").encode())


def _digest(data: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(data, digest_size=8).digest()) >> 1


def _spelling(team: tuple[Person | None, ...]) -> str:
    people = (person for person in team if person)
    names = [
        f"<@{person.discord_id}>" if person.discord_id else fold(person.name) for person in people
    ]
    return "\t".join(sorted(names)) + "\t" * team.count(None)

"""A brake on crash loops. Discord resets the token of a bot that connects 1,000 times a day."""

from pathlib import Path

_QUICK_STARTS = 5  # This many starts never wait.
_GAP = 120  # seconds for each shard, which allows 720 connections a day


def record(database: Path, now: float, shards: int) -> float:
    """Note a start, and return how many seconds the bot has to wait before it connects."""
    file = database.with_name(f"{database.name}.starts")
    gap = _GAP * shards
    lines = file.read_text("ascii", "replace").split() if file.exists() else []
    earlier = [min(int(line), now) for line in lines if line.isdecimal()][-_QUICK_STARTS:]
    is_looping = len(earlier) == _QUICK_STARTS and now - earlier[0] < 2 * _QUICK_STARTS * gap
    wait = max(0, earlier[-1] + gap - now) if is_looping else 0
    file.write_text("".join(f"{start:.0f}\n" for start in [*earlier, now + wait]), "ascii")
    return wait

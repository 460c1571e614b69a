"""Readings in words: `>` is "beat", `=` a tie, `+` teammates and `?` an anonymous seat."""

from itertools import groupby
from pathlib import Path
from typing import Any

import pytest

from bot.errors import BadFile
from bot.formats.advice import Ambiguous, NeedsOptions
from bot.formats.limits import LOCAL, Limits
from bot.formats.options import ReadOptions
from bot.formats.reader import in_played_order, read_results
from bot.formats.results import FileResult, Reading

FILES = Path(__file__).parent / "files"


def read(content: str | bytes, limits: Limits = LOCAL, **options: Any) -> Reading:
    data = content.encode() if isinstance(content, str) else content
    return read_results(data, ReadOptions(**options), limits=limits)


def in_words(result: FileResult) -> str:
    ordered = sorted(result.sides, key=lambda side: side.place)
    return " > ".join(
        " = ".join("+".join(each.name if each else "?" for each in side.entrants) for side in tied)
        for _, tied in groupby(ordered, key=lambda side: side.place)
    )


def told(content: str | bytes, **options: Any) -> str:
    """The matches in the order in which they are rated."""
    ordered = in_played_order(read(content, **options).results)
    return "; ".join(in_words(result) for _, result in ordered)


def skips(content: str | bytes, **options: Any) -> dict[int, str]:
    return {skipped.line: skipped.reason for skipped in read(content, **options).skipped}


def refusal(content: str | bytes, **options: Any) -> str:
    with pytest.raises(BadFile) as caught:
        read(content, **options)
    return str(caught.value)


def advice(content: str | bytes, **options: Any) -> list[dict[str, str]]:
    """The options that a refusal suggests."""
    with pytest.raises(NeedsOptions) as caught:
        read(content, **options)
    return [choice.settings for choice in caught.value.choices]


def answers(content: str | bytes, **options: Any) -> dict[str, str]:
    """The matches that each answer to a file's question gives, by its label."""
    with pytest.raises(Ambiguous) as caught:
        read(content, **options)
    return {each.label: told(content, **options | each.settings) for each in caught.value.choices}

"""A proposal's outcome in words. Any module of this package can word one, with `@register`."""

import pkgutil
from collections.abc import Sequence
from functools import cache, singledispatch
from importlib import import_module

from msgspec import Struct

from bot.services.ladders.previews import Outcome


class Summary(Struct, frozen=True):
    question: str
    done: str
    lines: Sequence[str] = ()
    hints: Sequence[str] = ()  # with `commands`, and no user's text
    announce: bool = False  # tell the channel once it is applied
    lists_moves: bool = True  # Without this, the card only counts the ladders whose ratings move.


@singledispatch
def _summarise(outcome: Outcome) -> Summary:
    raise LookupError(f"Nothing in bot.wording is registered for {type(outcome).__name__}.")


register = _summarise.register


def of(outcome: Outcome) -> Summary:
    _load()
    return _summarise(outcome)


def worded() -> set[type]:
    """The kinds of outcome that have words."""
    _load()
    return set(_summarise.registry)


@cache
def _load() -> None:
    for module in pkgutil.walk_packages(import_module("bot.wording").__path__, "bot.wording."):
        import_module(module.name)

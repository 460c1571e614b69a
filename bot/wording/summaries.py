"""A proposal's outcome in words. Any module of this package can word one, with `@register`."""

import pkgutil
from collections.abc import Sequence
from functools import cache, singledispatch
from importlib import import_module

from msgspec import Struct

from bot.services.ladders.previews import Outcome


class Summary(Struct, frozen=True):
    """The words of a preview. Its title is `question` before Apply, and `done` after."""

    question: str
    done: str
    lines: Sequence[str] = ()
    hints: Sequence[str] = ()  # Hints may have `commands`, and have no user's text.
    announce: bool = False  # With this, the channel is told once the change is applied.
    lists_moves: bool = True  # Without this, the card only counts the ladders whose ratings move.


@singledispatch
def _summarise(outcome: Outcome) -> Summary:
    raise LookupError(f"Nothing in bot.wording is registered for {type(outcome).__name__}.")


register = _summarise.register


def of(outcome: Outcome) -> Summary:
    _load_all_wording()
    return _summarise(outcome)


def worded() -> set[type]:
    """Return the kinds of outcome that have words."""
    _load_all_wording()
    return set(_summarise.registry)


@cache
def _load_all_wording() -> None:
    """Import every module of this package, so that each registers its outcomes."""
    for module in pkgutil.walk_packages(import_module("bot.wording").__path__, "bot.wording."):
        import_module(module.name)

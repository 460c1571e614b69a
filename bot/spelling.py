"""Finding the names that someone may have meant, in bounded time."""

from collections.abc import Iterable
from itertools import islice

from bot.text import MAX_NAME

MOST_COMPARED = 500
_CLOSE_ENOUGH = 0.65


def nearest(wanted: str, known: Iterable[str], limit: int = 3) -> list[str]:
    """Return the known names that are close to one, best first, then those that add a word.

    The names must be folded. Only the first 500 are compared.
    """
    scores = {name: likeness(wanted, name) for name in islice(known, MOST_COMPARED)}
    close = [name for name, score in scores.items() if score >= _CLOSE_ENOUGH]
    close.sort(key=lambda name: -scores[name])
    longer = [name for name in scores if name.startswith(wanted + " ") and name not in close]
    return [*close, *longer][:limit]


def likeness(first: str, second: str) -> float:
    """Return the share of letters that two names have in common and in order, from 0 to 1.

    This is the bit-parallel longest common subsequence (Hyyrö, 2004): one step a letter, where
    difflib's work can grow with the cube of the length.
    """
    first, second = first[:MAX_NAME], second[:MAX_NAME]
    places: dict[str, int] = {}
    for index, letter in enumerate(first):
        places[letter] = places.get(letter, 0) | 1 << index
    unmatched = every_place = (1 << len(first)) - 1
    for letter in second:
        matched = unmatched & places.get(letter, 0)
        unmatched = (unmatched + matched | unmatched - matched) & every_place
    in_common = len(first) - unmatched.bit_count()
    return 2 * in_common / (len(first) + len(second) or 1)

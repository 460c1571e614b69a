"""Names and numbers as people write and read them."""

import math
import os
import re
import shlex
import unicodedata
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

MAX_NAME = 64
MAX_SCORE = 100

# Control codes, lone surrogates, invisible spaces and direction overrides. Joiners stay: emoji
# and several scripts need them.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)


def clean(text: str) -> str:
    """One printable line with single spaces."""
    visible = _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "", text)
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def fold(name: str) -> str:
    """The form in which two spellings of a name compare equal."""
    return unicodedata.normalize("NFKC", clean(name)).casefold().replace("’", "'")


def pick_key(pick: str) -> str:
    """Picks ignore spacing as well."""
    return fold(pick).replace(" ", "")


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def shorten_middle(text: str, limit: int) -> str:
    """For a label whose end tells it from others."""
    tail = limit // 2
    return text if len(text) <= limit else f"{text[: limit - tail - 1]}…{text[-tail:]}"


def quoted(text: str, limit: int = 80) -> str:
    """A user's words, fit to stand inside a message."""
    return "“" + shorten(clean(text), limit).replace("`", "ʼ") + "”"


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(items: Sequence[str], limit: int = 10, last: str = "and") -> str:
    """`a, b and c`, or `a, b and 7 more`."""
    if len(items) > limit:
        items = [*items[:limit], f"{len(items) - limit:,} more"]
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def ordinal(number: int) -> str:
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


@lru_cache(1024)  # a long history names few days many times
def day_text(day: date | None) -> str:
    return f"{day.day} {day:%b %Y}" if day else "undated"


def whole(rating: float) -> int:
    """A rating as shown. Halves go up, where `round` would go to the even number."""
    return math.floor(rating + 0.5)


def signed(change: float, decimals: int = 1) -> str:
    size = f"{abs(change):.{decimals}f}"
    return ("±" if float(size) == 0 else "+" if change > 0 else "−") + size


def points_text(points: float, is_time: bool = False) -> str:
    """A side's score, with no more digits than it has, or its seconds as `1:59.3`."""
    if not is_time:
        return f"{points + 0.0:.15g}"  # adding zero drops the sign of -0
    minutes, seconds = divmod(points, 60)
    start = f"{minutes:.0f}" if minutes < 60 else f"{minutes // 60:.0f}:{minutes % 60:02.0f}"
    return f"{start}:{seconds:09.6f}".rstrip("0").removesuffix(".")


def percent(share: float) -> str:
    return f"{share:.1%}"


def shell_line(*words: object) -> str:
    """To be pasted into a terminal. Double quotes serve cmd.exe and Unix shells alike."""

    def word(text: str) -> str:
        if re.fullmatch(r"[\w./:-]+", text):
            return text
        if os.name != "nt" and re.search(r'["$`!\\]', text):
            return shlex.quote(text)
        return '"{}"'.format(text.replace('"', '""'))

    return " ".join(word(str(text)) for text in words)

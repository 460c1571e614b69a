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
    """Return the text as one printable line with single spaces."""
    visible = _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "", text)
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def fold(name: str) -> str:
    """Return the form in which two spellings of a name compare equal."""
    return unicodedata.normalize("NFKC", clean(name)).casefold().replace("’", "'")


def pick_key(pick: str) -> str:
    """Return the form in which two spellings of a pick compare equal, whatever their spacing."""
    return fold(pick).replace(" ", "")


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def shorten_middle(text: str, limit: int) -> str:
    """Shorten a label in its middle, since its end may be what tells it from others."""
    tail = limit // 2
    return text if len(text) <= limit else f"{text[: limit - tail - 1]}…{text[-tail:]}"


def quoted(text: str, limit: int = 80) -> str:
    """Return a user's words, fit to stand inside a message."""
    return "“" + shorten(clean(text), limit).replace("`", "ʼ") + "”"


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(items: Sequence[str], limit: int = 10, last: str = "and") -> str:
    """Join items as `a, b and c`, or as `a, b and 7 more`."""
    if len(items) > limit:
        items = [*items[:limit], f"{len(items) - limit:,} more"]
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def ordinal(number: int) -> str:
    if 10 < number % 100 < 14:
        return f"{number}th"
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


@lru_cache(1024)  # A long history names few days many times.
def day_text(day: date | None) -> str:
    return f"{day.day} {day:%b %Y}" if day else "undated"


def whole(rating: float) -> int:
    """Round a rating for display. Halves go up, where `round` would go to the even number."""
    return math.floor(rating + 0.5)


def signed(change: float, decimals: int = 1) -> str:
    size = f"{abs(change):.{decimals}f}"
    if float(size) == 0:
        return f"±{size}"
    return f"+{size}" if change > 0 else f"−{size}"


def points_text(points: float, is_time: bool = False) -> str:
    """Write a score with no more digits than it has, or a time in seconds as `1:59.3`."""
    if not is_time:
        return f"{points + 0.0:.15g}"  # Adding zero drops the sign of -0.
    minutes, seconds = divmod(points, 60)
    start = f"{minutes:.0f}" if minutes < 60 else f"{minutes // 60:.0f}:{minutes % 60:02.0f}"
    return f"{start}:{seconds:09.6f}".rstrip("0").removesuffix(".")


def percent(share: float) -> str:
    return f"{share:.1%}"


def shell_line(*words: object) -> str:
    """Write a command for a terminal. Double quotes serve cmd.exe and Unix shells alike."""

    def word(text: str) -> str:
        if re.fullmatch(r"[\w./:-]+", text):
            return text
        if os.name != "nt" and re.search(r'["$`!\\]', text):
            return shlex.quote(text)
        return '"{}"'.format(text.replace('"', '""'))

    return " ".join(word(str(text)) for text in words)


def spell_scores(scores: Sequence[float], places: Sequence[int]) -> str:
    """Write the sides' scores as text, best side first."""
    if not scores:
        return ""
    spelled = [points_text(score) for _, score in sorted(zip(places, scores, strict=False))]
    return (", " if min(scores) < 0 else "-").join(spelled)

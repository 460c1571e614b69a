"""Names in a picture. The font has few scripts, and is set from left to right."""

import re
import unicodedata

from bot.text import clean

# This matches Latin, Greek, Cyrillic, Armenian, Georgian and common punctuation, as far as the
# font has them.
_IN_FONT = re.compile(
    "[ -~¡-ɏΆ-ΊΌΎ-ΡΣ-ώЀ-ӿԱ-Ֆա-ևა-ჼḀ-ỹ‐-…]",
)


def drawable(name: str) -> str:
    """Return a name without its emoji and ornaments, or "" if one of its letters can't be drawn."""
    kept = []
    for character in unicodedata.normalize("NFKC", name):
        if _IN_FONT.match(character):
            kept.append(character)
        elif character.isalnum():
            return ""
    return clean("".join(kept))

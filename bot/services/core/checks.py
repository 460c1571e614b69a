"""Refusing numbers and names that are out of bounds."""

from bot.errors import Refusal
from bot.text import MAX_NAME, clean, quoted


def require_within(refusal: str, value: float, low: float, high: float) -> None:
    """Refuse a value out of bounds, with a sentence that names `{low}`, `{high}` and `{value}`."""
    if not low <= value <= high:
        numbers = {"low": f"{low:.12g}", "high": f"{high:.12g}", "value": f"{value:.12g}"}
        raise Refusal(refusal.format(**numbers))


def valid_name(text: str) -> str:
    name = clean(text)
    if not name:
        raise Refusal("A name can't be empty.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A name has at most {MAX_NAME} characters: {quoted(name)}.")
    return name

"""Refusing numbers and names that are out of bounds."""

from bot.errors import Refusal
from bot.text import MAX_NAME, clean, quoted


def require_within(what: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:g} to {high:g}, and {value:g} isn't.")


def valid_name(text: str, what: str) -> str:
    name = clean(text)
    if not name:
        raise Refusal(f"A {what}'s name can't be empty.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A {what}'s name has at most {MAX_NAME} characters: {quoted(name)}.")
    return name

"""How a match moved its players' ratings, in words."""

from collections.abc import Sequence
from statistics import fmean

from bot.rating import systems
from bot.rating.model import Rules, Standing
from bot.services.views.matches import SideView
from bot.text import percent, whole

UNRATED_SEAT = "An anonymous seat plays at the start rating, and isn't rated."


def going_in(side: SideView, rules: Rules) -> tuple[str, str] | None:
    """Return a side's rating before a match, and its expected and actual score.

    They read like `rated 1500` and `Expected 50.0%, scored 100.0%`. A side with nobody rated gives
    None.
    """
    step = next((seat.step for seat in side.seats if seat.step), None)
    if step is None:
        return None
    rating = fmean([seat.step.before if seat.step else rules.start for seat in side.seats])
    expectation = f"Expected {percent(step.expected)}, scored {percent(step.score)}"
    if len(side.seats) > 1:
        return f"mean rating {whole(rating)}", expectation
    return f"rated {whole(rating)}", expectation


def working(sides: Sequence[SideView], side: SideView, step: Standing, rules: Rules) -> str:
    smallest = min(len(other.seats) for other in sides)
    return systems.of(rules).working(step, len(side.seats), smallest)


def method(sides: Sequence[SideView], rules: Rules) -> list[str]:
    lines = systems.of(rules).method([len(side.seats) for side in sides])
    if len(sides) > 2:
        lines.append("Scored and expected are means over the other sides.")
    return lines

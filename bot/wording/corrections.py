"""A scorekeeper's corrections in words."""

from bot.services.admin.corrections import Edited, ReportsVoided, Restored, Voided, whose
from bot.services.views.matches import cite
from bot.text import count, listing
from bot.wording.summaries import Summary, register

_WIDTH = 700  # of a result


@register
def _voided(it: Voided) -> Summary:
    return _of_match(it.number, "Void", "voided", [cite(it.match, _WIDTH)])


@register
def _restored(it: Restored) -> Summary:
    return _of_match(it.number, "Restore", "restored", [cite(it.match, _WIDTH)])


@register
def _edited(it: Edited) -> Summary:
    lines = [f"Was: {cite(it.was, _WIDTH)}", f"Now: {cite(it.now, _WIDTH)}"]
    if it.drops_scores:
        lines.append(
            "This removes each side's score, which would no longer fit. To keep them, give "
            "“best”, or a result such as “Ada 71, Cy 65”."
        )
    if it.best:
        lines.append(f"From now on, the {it.best} score wins on {it.now.ladder}.")
    if it.starts_counting:
        lines.append("This makes it count.")
    if it.stays_void:
        lines.append("It stays void until restored.")
    if it.becomes_final:
        lines.append("The edit is final: its players can no longer undo or dispute it.")
    return _of_match(it.number, "Edit", "edited", lines)


@register
def _reports_voided(it: ReportsVoided) -> Summary:
    what = f"{count(len(it.numbers), 'report')} {whose(it.reporter, it.player)}"
    numbers = listing([str(number) for number in it.numbers], 30)
    lines = [f"Reported from {it.first} to {it.last}: {numbers}."]
    return Summary(f"Void {what}?", f"Voided {what}", lines, announce=True)


def _of_match(number: int, verb: str, past: str, lines: list[str]) -> Summary:
    return Summary(f"{verb} match {number}?", f"Match {number} was {past}", lines, announce=True)

"""Corrections to matches in words."""

from bot.services.admin.corrections import Edited, ReportsVoided, Settled
from bot.services.views.matches import cite
from bot.text import count, listing
from bot.wording.summaries import Summary, register

_WIDTH = 700  # of a result


@register
def _settled(it: Settled) -> Summary:
    verb, past = ("Restore", "restored") if it.counts else ("Void", "voided")
    lines = [cite(it.match, _WIDTH)]
    if it.no_longer_for:
        lines.append(f"It is a friendly, since {it.no_longer_for} was played again.")
    return _of_match(it, verb, past, lines)


@register
def _edited(it: Edited) -> Summary:
    lines = [f"Was: {cite(it.was, _WIDTH)}", f"Now: {cite(it.now, _WIDTH)}"]
    if it.was == it.now:
        lines = [cite(it.now, _WIDTH)]
    before, after = it.counts_for
    if before != after:
        lines.append(f"It counts for {after}." if after else f"It is a friendly, and not {before}.")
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
    return _of_match(it, "Edit", "edited", lines)


@register
def _reports_voided(it: ReportsVoided) -> Summary:
    if it.reporter and it.player:
        question = "Void {reports} by {reporter} with {player}?"
        done = "Voided {reports} by {reporter} with {player}"
    elif it.reporter:
        question, done = "Void {reports} by {reporter}?", "Voided {reports} by {reporter}"
    else:
        question, done = "Void {reports} with {player}?", "Voided {reports} with {player}"
    reports = count(len(it.numbers), "report")
    values = {"reports": reports, "reporter": it.reporter, "player": it.player}
    numbers = listing([str(number) for number in it.numbers], 30)
    lines = [f"Reported from {it.first} to {it.last}: {numbers}."]
    return Summary(question.format(**values), done.format(**values), lines, announce=True)


def _of_match(correction: Settled | Edited, verb: str, past: str, lines: list[str]) -> Summary:
    number, hints = correction.number, []
    if correction.can_be_disputed:
        hints.append(
            f"This is the organiser's ruling. Its players can dispute it for 48 hours, from "
            f"`/match show id:{number}`."
        )
    question, done = f"{verb} match {number}?", f"Match {number} was {past}"
    return Summary(question, done, lines, hints, announce=True)

"""Corrections to matches in words."""

from bot.services.admin.corrections import Edited, ReportsVoided, Settled
from bot.services.views.named_results import cite
from bot.text import count, listing
from bot.wording.summaries import Summary, register

_WIDTH = 700  # A result is cut to this many characters.


@register
def _settled(change: Settled) -> Summary:
    number = change.number
    lines = [cite(change.match, _WIDTH)]
    if change.no_longer_for:
        lines.append(f"It is a friendly, since {change.no_longer_for} was played again.")
    if change.counts:
        question, done = f"Restore match {number}?", f"Match {number} was restored"
    else:
        question, done = f"Void match {number}?", f"Match {number} was voided"
    return Summary(question, done, lines, _dispute_hints(change), announce=True)


@register
def _edited(change: Edited) -> Summary:
    lines = [f"Was: {cite(change.was, _WIDTH)}", f"Now: {cite(change.now, _WIDTH)}"]
    if change.was == change.now:
        lines = [cite(change.now, _WIDTH)]
    before, after = change.counts_for
    if before != after:
        lines.append(f"It counts for {after}." if after else f"It is a friendly, and not {before}.")
    if change.drops_scores:
        lines.append(
            "This removes each side's score, which would no longer fit. To keep them, give "
            "“best”, or a result such as “Ada 71, Cy 65”."
        )
    if change.best:
        lines.append(f"From now on, the {change.best} score wins on {change.now.ladder}.")
    if change.starts_counting:
        lines.append("This makes it count.")
    if change.stays_void:
        lines.append("It stays void until restored.")
    if change.becomes_final:
        lines.append("The edit is final: its players can no longer undo or dispute it.")
    question, done = f"Edit match {change.number}?", f"Match {change.number} was edited"
    return Summary(question, done, lines, _dispute_hints(change), announce=True)


@register
def _reports_voided(change: ReportsVoided) -> Summary:
    if change.reporter and change.player:
        question = "Void {reports} by {reporter} with {player}?"
        done = "Voided {reports} by {reporter} with {player}"
    elif change.reporter:
        question, done = "Void {reports} by {reporter}?", "Voided {reports} by {reporter}"
    else:
        question, done = "Void {reports} with {player}?", "Voided {reports} with {player}"
    reports = count(len(change.numbers), "report")
    values = {"reports": reports, "reporter": change.reporter, "player": change.player}
    numbers = listing([str(number) for number in change.numbers], 30)
    lines = [f"Reported from {change.first} to {change.last}: {numbers}."]
    return Summary(question.format(**values), done.format(**values), lines, announce=True)


def _dispute_hints(correction: Settled | Edited) -> list[str]:
    if not correction.can_be_disputed:
        return []
    return [
        "This is the organiser's ruling. Its players can dispute it for 48 hours, from "
        f"`/match show id:{correction.number}`."
    ]

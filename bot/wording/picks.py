"""Picks in words."""

from bot.services.admin.pick_names import PickRenamed
from bot.services.views import pick_records
from bot.services.views.pick_records import PickRecord, Verdict
from bot.text import count, quoted
from bot.wording.summaries import Summary, register

KEY = "score, and in brackets the expected"
VERDICTS: dict[Verdict, str] = {
    "strong": "Better than expected",
    "weak": "Worse than expected",
    "even": "No clear edge",
    "too-few": "Too few plays to tell",
    "unrated": "Co-operative",
}


def record(pick: PickRecord) -> str:
    wins = f"won {pick.wins:,} of {pick.plays:,}"
    if pick.verdict == "unrated":
        return wins
    return f"{wins} · {pick.scored:.0%} ({pick.expected:.0%})"


def answer(records: list[PickRecord]) -> str | None:
    """Return the sentence that says which pick wins, if any does."""
    pick = pick_records.best(records)
    if pick is None:
        return None
    if pick.verdict == "strong":
        return (
            f"{pick.name} does best: it won {pick.wins:,} of {pick.plays:,}, "
            "which is more than its players' ratings expected."
        )
    return (
        f"{pick.name} does best: it won {pick.wins:,} of {pick.plays:,}, though that may be luck."
    )


@register
def _renamed(change: PickRenamed) -> Summary:
    old, name = quoted(change.old), quoted(change.name)
    lines = [f"On {change.ladder}, {count(change.plays, 'play')} will show as {name}."]
    if not change.joins:
        return Summary(f"Rename {old} to {name}?", f"{old} is now {name}", lines)
    lines = [
        f"On {change.ladder}, {count(change.plays, 'play')} join the {change.joins:,} of {name}.",
        f"To part them again, rename {old} to {old}.",
    ]
    return Summary(f"Join {old} to {name}?", f"{old} is now {name}", lines)

"""Taking back an import, in words."""

from bot.services.transfer.import_undo import ImportUndone, Withdrawal
from bot.text import count, day_text, listing, quoted
from bot.wording import imports
from bot.wording.summaries import Summary, register


@register
def _import_undone(undone: ImportUndone) -> Summary:
    file = quoted(undone.file or "A file")
    if undone.ladders:
        ladders = listing([quoted(name) for name in undone.ladders], 6)
        lines = [f"{file} was imported into {ladders} on {day_text(undone.day)}."]
    else:
        lines = [f"{file} was imported on {day_text(undone.day)}."]
    if undone.withdrawal:
        lines += _withdrawal(undone.withdrawal)
    else:
        lines.append("Its matches, ratings, players, ladders and settings all go.")
    return Summary(f"Undo import {undone.number}?", f"Import {undone.number} was undone", lines)


def _withdrawal(withdrawal: Withdrawal) -> list[str]:
    removed = []
    if withdrawal.matches:
        removed.append(f"its {count(withdrawal.matches, 'match', 'matches')}")
    if withdrawal.starting_ratings:
        removed.append(f"its {count(withdrawal.starting_ratings, 'starting rating')}")
    groups = {
        "Removed": removed,
        "Matches that go back to what they were": list(map(str, withdrawal.restored)),
        "Matches that were changed again since, and stay": list(map(str, withdrawal.kept)),
        "Guests who go with it": withdrawal.guests,
        "Ladders that go with it": withdrawal.ladders,
    }
    lines = [f"{label}: {listing(items, 8)}." for label, items in groups.items() if items]
    return [*lines, *imports.also_in(withdrawal.also_in), "The file can then be imported afresh."]

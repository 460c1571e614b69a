"""Taking back an import, in words."""

from bot.services.transfer.import_undo import ImportUndone, Withdrawal
from bot.text import count, day_text, listing, quoted
from bot.wording import imports
from bot.wording.summaries import Summary, register


@register
def _import_undone(it: ImportUndone) -> Summary:
    into = f" into {listing([quoted(name) for name in it.ladders], 6)}" if it.ladders else ""
    lines = [f"{quoted(it.file or 'A file')} was imported{into} on {day_text(it.day)}."]
    if it.withdrawal:
        lines += _withdrawal(it.withdrawal)
    else:
        lines.append("Its matches, ratings, players, ladders and settings all go.")
    return Summary(f"Undo import {it.number}?", f"Import {it.number} was undone", lines)


def _withdrawal(it: Withdrawal) -> list[str]:
    removed = []
    if it.matches:
        removed.append(f"its {count(it.matches, 'match', 'matches')}")
    if it.starting_ratings:
        removed.append(f"its {count(it.starting_ratings, 'starting rating')}")
    groups = {
        "Removed": removed,
        "Matches that go back to what they were": list(map(str, it.restored)),
        "Matches that were changed again since, and stay": list(map(str, it.kept)),
        "Guests who go with it": it.guests,
        "Ladders that go with it": it.ladders,
    }
    lines = [f"{label}: {listing(items, 8)}." for label, items in groups.items() if items]
    return [*lines, *imports.also_in(it.also_in), "The file can then be imported afresh."]

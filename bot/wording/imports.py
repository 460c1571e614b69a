"""An import's outcome in plain sentences, which Discord and the terminal share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from bot.ids import MatchId
from bot.rating import systems
from bot.services.transfer.import_outcome import Difference, Example, ImportOutcome
from bot.services.views.named_results import Synopsis
from bot.text import count, day_text, fold, listing, quoted, shorten
from bot.wording import results
from bot.wording.summaries import Summary, register

T = TypeVar("T")

_NOTHING = "Nothing new to import"


class Section(NamedTuple):
    heading: str
    items: Sequence[str] = ()


class _Deed(NamedTuple):
    """One thing that an import does, as its preview asks it and as its receipt tells it."""

    proposed: str
    done: str


@register
def summary(outcome: ImportOutcome) -> Summary:
    if outcome.archive:
        return Summary("Import this archive?", "Imported the archive", outcome.archive)
    deeds = _deeds(outcome)
    if not deeds:
        lines = _lines(outcome)
        if outcome.number:
            lines.append("Apply it, and I'll remember that, so that no later import adds them.")
        return Summary(_NOTHING, _NOTHING, lines)
    question = listing([deed.proposed for deed in deeds]).capitalize()
    done = listing([deed.done for deed in deeds]).capitalize()
    return Summary(f"{question}?", done, _lines(outcome))


def _deeds(outcome: ImportOutcome) -> list[_Deed]:
    deeds = []
    if outcome.added:
        added = matches(outcome.added)
        deeds.append(_Deed(f"import {added}", f"imported {added}"))
    if outcome.changed:
        changed = matches(len(outcome.changed))
        deeds.append(_Deed(f"change {changed}", f"changed {changed}"))
    if outcome.filled:
        filled = matches(outcome.filled)
        proposed = f"fill in the picks or scores of {filled}"
        deeds.append(_Deed(proposed, f"filled in the picks or scores of {filled}"))
    if outcome.voided:
        voided = matches(len(outcome.voided))
        deeds.append(_Deed(f"void {voided}", f"voided {voided}"))
    if outcome.seeded:
        ratings = count(outcome.seeded, "starting rating")
        deeds.append(_Deed(proposed=f"set {ratings}", done=f"set {ratings}"))
    if outcome.is_reordered and not deeds:
        reordered = "put the matches in the file's order"
        deeds.append(_Deed(proposed=reordered, done=reordered))
    return deeds


def _lines(outcome: ImportOutcome) -> list[str]:
    lines = []
    homes = []
    for destination in outcome.destinations:
        facts = ["new"] if destination.is_new else []
        if destination.matches and len(outcome.destinations) > 1:
            facts.append(matches(destination.matches))
        rules = ", then ".join(dict.fromkeys(map(systems.describe, destination.rules)))
        homes.append(f"{quoted(destination.ladder)} ({'; '.join([*facts, rules])})")
    if homes:
        lines.append(f"Into {listing(homes, 3)}.")
    if outcome.updates:
        lines.append(
            f"It updates {listing([quoted(name or 'a file') for name in outcome.updates])}."
        )
    if outcome.is_reordered:
        lines.append("Rows have changed places, and their matches are rated in the new order.")
    if outcome.days:
        first, last = map(day_text, outcome.days)
        lines.append(f"Played on {first}." if first == last else f"Played from {first} to {last}.")
    if outcome.undated:
        lines.append(f"Undated, and rated before all others: {matches(outcome.undated)}.")
    if outcome.known:
        lines.append(f"Already here: {matches(outcome.known)}.")
    if outcome.known_seeds:
        lines.append(f"Left as they are: {count(outcome.known_seeds, 'starting rating')}.")
    return lines


def example(shown: Example | None) -> list[str]:
    if shown is None:
        return []
    row = shorten(" | ".join(shown.cells), 200)
    return [f"Line {shown.line}: {row}".removesuffix(": "), f"→ {game(shown.game)}"]


def attention(outcome: ImportOutcome) -> list[Section]:
    """List what the importer should check."""
    sections = _listed("New in the file", outcome.new_rows, _new_row)
    sections += _listed("Gone from the file, and voided", outcome.voided, numbered)
    sections += _listed("Gone from the file, and kept", outcome.kept, numbered)
    if outcome.keeps_reports:
        sections.append(Section("A reported game stays. If it is wrong, use /match edit or void."))
    if outcome.overruled:
        numbers = listing([f"match {number}" for number in outcome.overruled], 8)
        advice = "A new row doesn't take that over, so check the new rows of those days."
        sections.append(Section(f"A scorekeeper had corrected or voided {numbers}. {advice}"))
    sections += map(Section, also_in(outcome.also_in))
    if outcome.archived:
        names = listing([quoted(name) for name in outcome.archived], 5)
        if outcome.reopens:
            sections.append(Section(f"Archived, and reopened: {names}."))
        else:
            sections.append(Section(f"Archived, and left out: {names}."))
    sections += _listed("Changed in the file", outcome.changed, _change)
    sections += _listed("Different in the file, but kept as here", outcome.standing, _kept)
    if outcome.adds_equal:
        sections += _listed("Added, though the same game is here", outcome.equal, _equal)
    else:
        sections += _listed("Left out, as the same game is here", outcome.equal, _equal)
    sections += _listed("Skipped", outcome.skipped, lambda row: f"Line {row.line}: {row.reason}")
    sections += _listed("Perhaps one game, for /ladder merge", outcome.alike_games, " / ".join)
    pairs = outcome.people.lookalikes
    return sections + _listed("Perhaps one person, for /player merge", pairs, " / ".join)


def also_in(files: Sequence[str]) -> list[str]:
    if not files:
        return []
    names = listing([quoted(name) for name in files], 3)
    return [
        f"Some of the games that go are also in {names}. Importing that again brings them back."
    ]


def people(outcome: ImportOutcome) -> list[str]:
    found = outcome.people
    namesakes = [name if name == own else f"{name} as {own}" for name, own in found.namesakes]
    groups = {
        "Linked to members" if found.are_linked else "Named like members": namesakes,
        "New members, by their Discord id": found.members,
        "New guests": found.guests,
        "Known players": found.known,
    }
    lines = []
    for label, names in groups.items():
        # A link gives someone a history, so each one is shown.
        limit = 40 if names is namesakes else 6
        if names:
            lines.append(f"{label} ({len(names):,}): {listing(names, limit)}.")
    return lines


def matches(number: int) -> str:
    return count(number, "match", "matches")


def game(played: Synopsis) -> str:
    score = f", {shorten(played.score, 40)}" if played.score else ""
    picks = f", as {shorten(played.picks, 100)}" if played.picks else ""
    return f"{shorten(results.headline(played.result), 150)}{score}{picks} ({day_text(played.day)})"


def numbered(match: tuple[MatchId, Synopsis]) -> str:
    number, played = match
    return f"Match {number}: {game(played)}"


def _new_row(row: tuple[int, Synopsis]) -> str:
    line, played = row
    return f"Line {line}: {game(played)}"


def _listed(label: str, items: Sequence[T], word: Callable[[T], str]) -> list[Section]:
    """Return a section that lists the items, or no section if there are none."""
    return [Section(f"{label} ({len(items):,}):", list(map(word, items)))] if items else []


def _versions(difference: Difference) -> tuple[str, str]:
    """Describe the match and the row, each with the details in which the other differs."""
    here, in_file = difference.here, difference.in_file
    recorded, written = results.headline(here.result), results.headline(in_file.result)
    was, now = [shorten(recorded, 100)], []
    if written != recorded:
        now.append(shorten(written, 100))
    details = [(day_text(here.day), day_text(in_file.day)), (here.ladder, in_file.ladder)]
    details.append((here.score or "no score", in_file.score or "no score"))
    if fold(in_file.picks) != fold(here.picks):
        details.append((_picks(here), _picks(in_file)))
    for old, new in details:
        if old != new:
            was.append(old)
            now.append(new)
    return ", ".join(was), ", ".join(now) or "other points"


def _picks(played: Synopsis) -> str:
    return shorten(f"as {played.picks}", 80) if played.picks else "no picks"


def _change(difference: Difference) -> str:
    was, now = _versions(difference)
    return f"Match {difference.match}: {was} → {now}"


def _kept(difference: Difference) -> str:
    was, now = _versions(difference)
    return f"Match {_number(difference)}: {was}. Line {difference.line} has {now}"


def _equal(difference: Difference) -> str:
    return f"Line {difference.line} is match {_number(difference)}: {game(difference.here)}"


def _number(difference: Difference) -> str:
    return f"{difference.match} (void)" if difference.is_void else str(difference.match)

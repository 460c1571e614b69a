"""An import's outcome in plain sentences, which Discord and the terminal share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from bot.rating import systems
from bot.services.transfer.import_outcome import Choices, Difference, Doubt, ImportOutcome
from bot.services.views.matches import Synopsis
from bot.text import count, day_text, fold, listing, quoted, shorten
from bot.wording import results

T = TypeVar("T")


class Section(NamedTuple):
    heading: str
    items: Sequence[str] = ()


class Overrule(NamedTuple):
    """Another way to take the file: a field of `Choices`, and its value."""

    label: str
    choice: str
    value: str | int


# A button holds its place in this list, so new ones go last.
OVERRULES = (
    LINK := Overrule("Match names to members", "match_members", True),
    GUESTS := Overrule("Keep them as guests", "match_members", False),
    NEW_GAMES := Overrule("Add as new games", "changed", "new"),
    FORCE := Overrule("Take the file's version", "changed", "force"),
    REPLACE := Overrule("Keep our version", "changed", "replace"),
    VOID := Overrule("Void them", "gone", "void"),
    KEEP := Overrule("Keep them", "gone", "keep"),
    ADD_EQUAL := Overrule("Add the equal rows too", "equal", "add"),
    SKIP_EQUAL := Overrule("Leave the equal rows out", "equal", "skip"),
    REOPEN := Overrule("Reopen it", "archived", "reopen"),
    SKIP_ARCHIVED := Overrule("Leave its rows out", "archived", "skip"),
    REST_NEW := Overrule("Add the rest as new games", "changed", "new"),
)
_QUESTIONS: dict[Doubt, tuple[str, list[Overrule]]] = {
    "changed": ("An update, or new games?", []),
    "gone": ("Void the matches whose rows are gone?", [VOID, KEEP]),
    "archived": ("Reopen the ladder?", [REOPEN, SKIP_ARCHIVED]),
}


def title(outcome: ImportOutcome, choices: Choices, applied: bool = False) -> str:
    if question := outcome.question(choices):
        return _QUESTIONS[question][0]
    if outcome.number is None:
        return "Nothing new to import"
    if outcome.archive:
        return "Imported the archive" if applied else "Import this archive?"
    parts = []
    if outcome.added:
        parts.append(f"{'imported' if applied else 'import'} {matches(outcome.added)}")
    if outcome.changed:
        parts.append(f"{'changed' if applied else 'change'} {matches(len(outcome.changed))}")
    if outcome.filled:
        verb = "filled" if applied else "fill"
        parts.append(f"{verb} in the picks or scores of {matches(outcome.filled)}")
    if outcome.gone and choices.gone == "void":
        parts.append(f"{'voided' if applied else 'void'} {matches(len(outcome.gone))}")
    if outcome.seeded:
        parts.append(f"set {count(outcome.seeded, 'starting rating')}")
    return listing(parts).capitalize() + ("" if applied else "?")


def overrules(outcome: ImportOutcome, choices: Choices) -> list[Overrule]:
    """The answers to the open question, or else whatever else the importer could say."""
    updates = _updates(outcome)
    if outcome.must_ask:
        return [*updates, REST_NEW if outcome.updates else NEW_GAMES]
    if question := outcome.question(choices):
        return _QUESTIONS[question][1]
    offered = []
    if outcome.people.namesakes:
        offered.append(GUESTS if choices.match_members else LINK)
    offered += [NEW_GAMES] if outcome.could_be_new else updates
    if outcome.standing or choices.changed == "force":
        offered.append(REPLACE if choices.changed == "force" else FORCE)
    if outcome.gone:
        offered.append(KEEP if choices.gone == "void" else VOID)
    if outcome.equal:
        offered.append(ADD_EQUAL if choices.equal == "skip" else SKIP_EQUAL)
    if outcome.archived:
        offered.append(REOPEN if choices.archived == "skip" else SKIP_ARCHIVED)
    return offered


def _updates(outcome: ImportOutcome) -> list[Overrule]:
    return [Overrule(f"Update {_sheet(outcome, it)}", "update", it) for it in outcome.sheets]


def _sheet(outcome: ImportOutcome, number: int) -> str:
    name, names = outcome.sheets[number][0], [name for name, _ in outcome.sheets.values()]
    if not name:
        return f"import {number}"
    return f'"{shorten(name, 50)}"' + (f" (import {number})" if names.count(name) > 1 else "")


def summary(outcome: ImportOutcome) -> list[str]:
    lines = list(outcome.archive or [])
    homes = []
    for it in outcome.destinations:
        facts = ["new"] if it.is_new else []
        if it.matches and len(outcome.destinations) > 1:
            facts.append(matches(it.matches))
        rules = ", then ".join(dict.fromkeys(map(systems.describe, it.rules)))
        homes.append(f"{quoted(it.ladder)} ({'; '.join([*facts, rules])})")
    if homes:
        lines.append(f"Into {listing(homes, 3)}.")
    if outcome.updates:
        lines.append(f"It updates {listing(list(map(quoted, outcome.updates)))}.")
    if outcome.days:
        first, last = map(day_text, outcome.days)
        lines.append(f"Played on {first}." if first == last else f"Played from {first} to {last}.")
    lines += [f"• {_game(game)}" for game in outcome.examples]
    if outcome.undated:
        lines.append(f"Undated, and rated before all others: {matches(outcome.undated)}.")
    if outcome.known:
        lines.append(f"Already here: {matches(outcome.known)}.")
    if outcome.known_seeds:
        lines.append(f"Left as they are: {count(outcome.known_seeds, 'starting rating')}.")
    return lines


def attention(outcome: ImportOutcome, choices: Choices) -> list[Section]:
    """What the importer should check, the open question first."""
    sections = []
    question = outcome.question(choices)
    if question == "changed":
        likenesses = [
            f"{_sheet(outcome, n)} has {count(rows, 'equal row') if rows else 'similar games'}."
            for n, (_, rows) in outcome.sheets.items()
        ]
        sheet = "another sheet too" if outcome.updates else "a sheet"
        advice = f"If it is a later version of {sheet}, update that. A preview follows."
        return [Section(advice, likenesses)]
    fate = {None: "", "void": ", and voided", "keep": ", and kept"}[choices.gone]
    sections += _listed(
        f"Gone from the file{fate}", outcome.gone, lambda it: f"Match {it[0]}: {_game(it[1])}"
    )
    if outcome.archived:
        names = listing([quoted(name) for name in outcome.archived], 5)
        fate = {None: "", "reopen": ", and reopened", "skip": ", and left out"}[choices.archived]
        sections.append(Section(f"Archived{fate}: {names}."))
    equal = "Left out, as" if choices.equal == "skip" else "Added, though"
    sections += _listed("Changed in the file", outcome.changed, _change)
    sections += _listed("Different in the file, but kept as here", outcome.standing, _kept)
    sections += _listed(f"{equal} the same game is here", outcome.equal, _equal)
    sections += _listed("Skipped", outcome.skipped, lambda row: f"Line {row.line}: {row.reason}")
    pairs = outcome.people.lookalikes
    return sections + _listed("Perhaps one person, for /player merge", pairs, " / ".join)


def people(outcome: ImportOutcome, choices: Choices) -> list[str]:
    found = outcome.people
    namesakes = [name if name == own else f"{name} as {own}" for name, own in found.namesakes]
    groups = {
        "Linked to members" if choices.match_members else "Named like members": namesakes,
        "New members, by their Discord id": found.members,
        "New guests": found.guests,
        "Known players": found.known,
    }
    # A link gives someone a history, so each one is shown.
    return [
        f"{label} ({len(names):,}): {listing(names, 40 if names is namesakes else 6)}."
        for label, names in groups.items()
        if names
    ]


def matches(number: int) -> str:
    return count(number, "match", "matches")


def _listed(label: str, items: Sequence[T], word: Callable[[T], str]) -> list[Section]:
    return [Section(f"{label} ({len(items):,}):", list(map(word, items)))] if items else []


def _game(game: Synopsis) -> str:
    picks = f", as {shorten(game.picks, 100)}" if game.picks else ""
    return f"{shorten(results.headline(game.result), 150)}{picks} ({day_text(game.day)})"


def _versions(difference: Difference) -> tuple[str, str]:
    """The match and the row, each with what the other says differently."""
    here, in_file = difference.here, difference.in_file
    recorded, written = results.headline(here.result), results.headline(in_file.result)
    was, now = [shorten(recorded, 100)], []
    if written != recorded:
        now.append(shorten(written, 100))
    details = [(day_text(here.day), day_text(in_file.day)), (here.ladder, in_file.ladder)]
    if in_file.score:
        details.append((here.score or "no score", in_file.score))
    if in_file.picks and fold(in_file.picks) != fold(here.picks):
        details.append((shorten(f"as {here.picks or '?'}", 80), shorten(f"as {in_file.picks}", 80)))
    for old, new in details:
        if old != new:
            was.append(old)
            now.append(new)
    return ", ".join(was), ", ".join(now) or "another time of day"


def _change(difference: Difference) -> str:
    was, now = _versions(difference)
    return f"Match {difference.match}: {was} → {now}"


def _kept(difference: Difference) -> str:
    was, now = _versions(difference)
    return f"Match {_number(difference)}: {was}. Line {difference.line} has {now}"


def _equal(difference: Difference) -> str:
    return f"Line {difference.line} is match {_number(difference)}: {_game(difference.here)}"


def _number(difference: Difference) -> str:
    return f"{difference.match} (void)" if difference.is_void else str(difference.match)

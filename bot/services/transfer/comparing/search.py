"""The rules by which a row is known, in the order in which they are tried.

1. A play with an id is the match that had that id.
2. A row of the server's own export is the match of which it shows a version.
3. A file that only adds rows to an earlier sheet continues it. One that has anything else in
   common with a sheet is compared with it, if the importer says that it is an update.
4. A row that equals a game from elsewhere is named, and left out.
"""

from collections import Counter

from msgspec import Struct, field

from bot.errors import NotFound
from bot.ids import LadderId
from bot.services.transfer.comparing import elsewhere, old_names, sheets
from bot.services.transfer.comparing.facts import Earlier
from bot.services.transfer.comparing.pairs import Claims, Pair
from bot.services.transfer.comparing.past import Past, Source
from bot.services.transfer.comparing.sheets import Diff
from bot.services.transfer.import_outcome import Choices
from bot.text import fold

_OFFERED = 3


class Repeats(Struct):
    """Rows go by their index, and sheets by their first import. Any row that isn't here is new."""

    settled: dict[int, Source] = field(default_factory=dict)  # just as they were imported
    pairs: dict[int, Pair] = field(default_factory=dict)
    equal: dict[int, Pair] = field(default_factory=dict)
    is_export: bool = False  # of this server
    homes: dict[str, LadderId] = field(default_factory=dict)  # where a game's rows went before
    sheets: list[int] = field(default_factory=list)  # that the file continues
    updated: int | None = None
    on_offer: dict[int, int] = field(default_factory=dict)  # to update, with the rows in common
    must_ask: bool = False
    gone: list[Earlier] = field(default_factory=list)


def find(past: Past, choices: Choices, file: int, is_export: bool) -> Repeats:
    found, claims, everything = Repeats(), Claims(), list(range(len(past.rows)))
    has_ids = any(row.result.identity for row in past.rows)
    old_names.by_known_rows(past, only_forgotten=has_ids)
    if has_ids or is_export:
        elsewhere.claim_by_digest(past, claims, everything, set())
    if is_export:
        elsewhere.claim_exported(past, claims)
        found.is_export = bool(claims.pairs)
    if not (has_ids or claims.pairs):
        _in_sheets(past, choices, file, found, claims)
    if found.must_ask:
        return found
    found.pairs = old_names.in_changed_rows(past, claims.pairs)

    went_to = {index: source.ladder for index, source in found.settled.items()}
    went_to |= {
        n: it.old.facts.ladder
        for n, it in found.pairs.items()
        if it.old.facts.ladder
        and (it.old.facts.ladder == it.line.facts.ladder or not past.rows[n].result.game)
    }
    found.homes |= {fold(past.rows[index].result.game or ""): it for index, it in went_to.items()}
    free = [
        index for index in everything if index not in found.settled and index not in found.pairs
    ]
    taken = {*claims.taken, *(source.number for source in found.settled.values())}
    found.equal = elsewhere.equal_games(past, free, taken).pairs
    # An unchanged row is looked at only where a new one may have to go before it.
    times = {past.rows[index].at for index in [*free, *found.pairs]}
    beside = [index for index in found.settled if past.rows[index].at in times]
    for index, old in zip(
        beside, past.earlier([found.settled.pop(it) for it in beside]), strict=True
    ):
        found.pairs[index] = Pair(old, past.line(index))
    return found


def _in_sheets(past: Past, choices: Choices, file: int, found: Repeats, claims: Claims) -> None:
    answer = choices.changed
    if past.rows[0].played is None and choices.undated and not answer:
        answer = "new" if choices.undated == "new" else "replace"
    shared = Counter(source.record.first_of_sheet for source in past.shared)
    same_file = {record.first_of_sheet for record in past.imports if record.file == file}
    edited = [it for it in past.imports if any(map(it.made, past.history.originals))]
    known = sheets.whole(past, {*shared, *(record.first_of_sheet for record in edited)})
    free, partly = list(range(len(past.rows))), []
    for number in sorted(known, key=lambda n: (n not in same_file, -shared[n], -n)):
        diff, is_undated = Diff(past, known[number], free), not past.rows[0].played
        # An older file of a sheet that has grown since has nothing to add. Format 1 kept no file.
        is_older = not diff.new_rows and (number in same_file or not known[number][0].record.file)
        if (
            (diff.only_adds or is_older)
            and number != choices.update
            and not (is_undated and answer == "new")
        ):
            found.settled |= diff.same
            found.sheets.append(number)
            free = diff.new_rows
        elif diff.same and (not found.sheets or 2 * len(diff.same) >= len(diff.sheet)):
            partly.append(number)
    if not found.sheets:
        partly = list(dict.fromkeys([*partly, *sheets.resembled(past, same_file)]))
    offered = partly[:_OFFERED]
    if not (partly or found.sheets):  # a sheet of which nothing at all is left can still be named
        offered = sorted({source.record.first_of_sheet for source in past.sources()})[-1:]
    found.on_offer = {number: min(shared[number], len(past.rows)) for number in offered}

    update = choices.update or (partly[0] if partly and answer in ("replace", "force") else None)
    if update is None:
        is_answered = answer == "new" or (found.sheets and same_file)
        found.must_ask = bool(partly) and not is_answered
        return
    if not (sheet := known.get(update) or sheets.whole(past, {update}).get(update)):
        raise NotFound(f"Import {update} didn't begin a sheet that this file could update.")
    diff = Diff(past, sheet, free)
    found.settled |= diff.same
    found.gone, found.updated = diff.pair_the_rest(claims), update
    found.sheets.insert(0, update)
    found.homes[""] = sheet[-1].ladder

"""The rules by which a row is known, in the order in which they are tried.

1. A play with an id is the match that had that id.
2. A row of the server's own export is the match of which it shows a version.
3. A file that only adds rows to an earlier sheet continues it. One that has anything else in
   common with a sheet is compared with it, if the importer says that it is an update.
4. A row that equals a game from elsewhere is named, and left out.
"""

from msgspec import Struct, field

from bot.errors import NotFound
from bot.ids import LadderId
from bot.services.transfer.comparing import elsewhere, likeness, old_names, sheets
from bot.services.transfer.comparing.facts import Earlier
from bot.services.transfer.comparing.pairs import Claims, MatchedRow
from bot.services.transfer.comparing.past import Past, Source
from bot.services.transfer.comparing.sheets import Diff
from bot.services.transfer.import_outcome import Choices
from bot.text import fold

_OFFERED = 3


class Repeats(Struct):
    """Rows go by their index, and sheets by their first import. Any row that isn't here is new."""

    settled: dict[int, Source] = field(default_factory=dict)  # just as they were imported
    pairs: dict[int, MatchedRow] = field(default_factory=dict)
    equal: dict[int, MatchedRow] = field(default_factory=dict)
    is_export: bool = False  # of this server
    homes: dict[str, LadderId] = field(default_factory=dict)  # where a game's rows went before
    sheets: list[int] = field(default_factory=list)  # that the file continues
    updated: list[int] = field(default_factory=list)
    alike: list[int] = field(default_factory=list)  # and neither continued nor updated
    on_offer: dict[int, int] = field(default_factory=dict)  # to update, with the rows in common
    must_ask: bool = False
    gone: list[Earlier] = field(default_factory=list)


def find(past: Past, choices: Choices, file: int, name: str, is_export: bool) -> Repeats:
    found, claims, everything = Repeats(), Claims(), list(range(len(past.rows)))
    has_ids = any(row.result.identity for row in past.rows)
    old_names.by_known_rows(past, only_forgotten=has_ids)
    if has_ids or is_export:
        elsewhere.claim_by_digest(past, claims, everything, set())
    if is_export:
        elsewhere.claim_exported(past, claims)
        found.is_export = bool(claims.pairs)
    if not (has_ids or claims.pairs):
        found = _in_sheets(past, choices, file, name, claims)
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
    taken = {*claims.taken, *(source.key for source in found.settled.values())}
    found.equal = elsewhere.equal_games(past, free, taken).pairs
    # An unchanged row is looked at only where a new one may have to go before it, or it says more.
    times = {past.rows[index].at for index in [*free, *found.pairs]}
    beside = [
        index
        for index in found.settled
        if past.rows[index].at in times or past.says_more(index, found.settled[index])
    ]
    for index, old in zip(
        beside, past.earlier([found.settled.pop(it) for it in beside]), strict=True
    ):
        found.pairs[index] = MatchedRow(old, past.line(index))
    return found


def _in_sheets(past: Past, choices: Choices, file: int, name: str, claims: Claims) -> Repeats:
    answer = choices.changed
    if past.rows[0].played is None and choices.undated and not answer:
        answer = "new" if choices.undated == "new" else "replace"
    sheet_of = {record.id: record.first_of_sheet for record in past.imports}
    chosen = list(dict.fromkeys(sheet_of.get(number, number) for number in choices.update))
    same_file = {record.first_of_sheet for record in past.imports if record.file == file}
    found, diffs = _sort_out(past, chosen, same_file)
    if answer == "new" and not (chosen or found.alike or past.rows[0].played):
        return Repeats(alike=found.sheets, on_offer=dict.fromkeys(found.sheets, 0))
    while found.alike and answer in ("replace", "force") and not choices.update:
        chosen.append(found.alike[0])
        found, diffs = _sort_out(past, chosen, same_file)
    is_answered = answer or (found.sheets and same_file and not chosen)
    found.updated, found.must_ask = chosen, bool(found.alike) and not is_answered

    # Where rows were only taken off the end, or nothing at all is left, a sheet can still be named.
    shorter = [n for n, diff in diffs.items() if any(it.is_expected for it in diff.left)]
    offered = found.alike[:_OFFERED] or [number for number in shorter if number not in chosen]
    if not (offered or found.sheets):
        records = {source.record.id: source.record for source in past.sources()}.values()
        latest = sorted(records, key=lambda it: (it.name == name, it.id))[-1:]
        offered = [record.first_of_sheet for record in latest]
    found.on_offer = {n: min(past.rows_in_common[n], len(past.rows)) for n in offered}
    for diff in (diffs[number] for number in chosen):
        diff.new_rows = [index for index in diff.new_rows if index not in found.settled]
        found.gone += diff.pair_the_rest(claims)
        found.homes.setdefault("", diff.sheet[-1].ladder)
    return found


def _sort_out(
    past: Past, chosen: list[int], same_file: set[int]
) -> tuple[Repeats, dict[int, Diff]]:
    """The sheets that the file continues or updates, and those that it is only like."""
    shared = past.rows_in_common
    edited = [it.first_of_sheet for it in past.imports if any(map(it.made, past.history.originals))]
    known = sheets.whole(past, {*chosen, *shared, *same_file, *edited})
    if unknown := [number for number in chosen if number not in known]:
        raise NotFound(f"Import {unknown[0]} has no sheet that this file could update.")
    diffs: dict[int, Diff] = {}
    found, free, apart = Repeats(), list(range(len(past.rows))), set[int]()
    for number in sorted(
        known, key=lambda n: (n not in chosen, n not in same_file, -shared[n], -n)
    ):
        diff = Diff(past, known[number], free)
        # An older file of a sheet that has grown since has nothing to add. Format 1 kept no file.
        is_older = not diff.new_rows and (number in same_file or not known[number][0].record.file)
        is_within = bool(diff.same) and (is_older or diff.only_adds)
        # Beside its own sheet, any file has some rows of an undated one, or all of a short one.
        is_telling = diff.is_dated or not diffs
        if number in chosen or (is_within and is_telling and (diff.is_dated or not found.alike)):
            diffs[number], free = diff, diff.new_rows
            found.settled |= diff.same
            apart.update(n for it in past.imports if it.first_of_sheet == number for n in it.apart)
        elif is_within or (
            is_telling and number not in apart and (diff.same or number in same_file)
        ):
            found.alike.append(number)
    if not diffs:
        found.alike = list(dict.fromkeys([*found.alike, *likeness.resembled(past)]))
    found.sheets = list(diffs)
    return found, diffs

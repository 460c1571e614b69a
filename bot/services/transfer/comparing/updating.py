"""Which earlier sheets a file continues or updates, as far as its importer says so.

A sheet is a series of imports, each of which continued or updated the one before. A file continues
a sheet if it only adds rows. About any other sheet the importer is asked if it has one of the
file's rows, overlaps its dates on a ladder, or for an undated file has its name or headers. Once
they have called two sheets apart, they aren't asked again.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from datetime import date

from msgspec import Struct, field

from bot.errors import NotFound
from bot.ids import LadderId
from bot.services.core.context import Answer
from bot.services.core.questions import Unanswered, ask, given
from bot.services.transfer import fingerprints
from bot.services.transfer import import_questions as answers
from bot.services.transfer.comparing import details, sheets
from bot.services.transfer.comparing.equality import Comparison
from bot.services.transfer.comparing.facts import NO_DAY, GameKey
from bot.services.transfer.comparing.past import Past
from bot.services.transfer.comparing.sheets import KnownRow, Sheet
from bot.services.transfer.comparing.synopses import Synopses
from bot.store.records import Ladder, Match
from bot.text import shorten
from bot.values import replace

_OFFERED = 3

_Spans = dict[LadderId | None, tuple[date, date]]  # Each ladder has its first and last day.


class FileMarks(Struct, frozen=True):
    """What a file is known by, apart from its rows."""

    name: str
    digest: int
    headers: int


class Succession(Struct):
    """How a file follows on from earlier sheets, as far as that has been worked out."""

    free: list[int] = field(default_factory=list)  # These rows equal none so far.
    taken: set[GameKey] = field(default_factory=set)
    equal: dict[int, KnownRow] = field(default_factory=dict)  # They go by the row's index.
    sheets: list[Sheet] = field(default_factory=list)  # The file continues or updates these.
    updated: list[Sheet] = field(default_factory=list)
    # The file overlaps these, and doesn't update them.
    apart: list[Sheet] = field(default_factory=list)
    gone: list[KnownRow] = field(default_factory=list)
    kept: list[KnownRow] = field(default_factory=list)
    # These are gone, though they were corrected or voided.
    overruled: list[KnownRow] = field(default_factory=list)
    has_rolled: bool = False
    is_reordered: bool = False
    overrules: list[Answer] = field(default_factory=list)

    def untaken(self, sheet: Sheet) -> list[KnownRow]:
        return [old for old in sheet.rows if old.key not in self.taken]

    def take(self, sheet: Sheet, comparison: Comparison) -> None:
        self.sheets.append(sheet)
        self.equal |= comparison.equal
        self.taken.update(old.key for old in comparison.equal.values())
        self.free = comparison.new_rows


def settle(
    past: Past, earlier: list[Sheet], free: list[int], taken: Collection[GameKey], marks: FileMarks
) -> Succession:
    """Compare the rows that are still free with each earlier sheet, the likeliest first."""
    found = Succession(free, set(taken))
    if not free:
        return found
    chosen, is_undated = _chosen(past, earlier), past.day(free[-1]) == NO_DAY
    last_word = given(past.ctx, answers.UPDATE, answers.NEW_GAMES.kind, answers.REST_NEW.kind)
    in_file = {past.digests[index] for index in free}
    shared = Counter(
        sheet.number for sheet in earlier for old in sheet.rows if old.digest in in_file
    )
    likeliest = sorted(
        earlier,
        key=lambda sheet: (sheet not in chosen, not _has_file(sheet, marks), -shared[sheet.number]),
    )
    for sheet in likeliest:
        # Without dates, a sheet's rows may come again by chance, so the importer has the last word.
        is_doubtful = is_undated and (found.sheets or last_word == answers.NEW_GAMES)
        if sheet in chosen:
            _update(past, found, sheet)
        elif shared[sheet.number] and not is_doubtful:
            _continue(past, found, sheet, marks)

    alike = _alike(past, found, likeliest, marks)
    while alike and given(past.ctx, answers.UPDATE_ALL.kind):
        _update(past, found, alike[0])
        alike = _alike(past, found, likeliest, marks)
    if alike and last_word not in (answers.NEW_GAMES, answers.REST_NEW):
        _ask_to_update(past, found, alike[:_OFFERED], earlier, shared)
    found.apart = alike

    if found.sheets:
        own = [old for old in found.sheets[0].rows if old.is_own] or found.sheets[0].rows
        past.went_to[None] = own[-1].ladder
    if found.updated or (found.sheets and is_undated):
        found.overrules.append(answers.NEW_GAMES)
    elif not found.sheets and earlier:
        namesake = max(earlier, key=lambda sheet: name_of(sheet) == marks.name)
        found.overrules += [_offer(sheet, earlier) for sheet in alike[:_OFFERED] or [namesake]]
    return found


def ask_to_void(past: Past, matches: Sequence[Match], *, goes_by_id: bool) -> bool:
    answer = given(past.ctx, answers.VOID.kind, answers.KEEP.kind)
    if answer is None:
        listed = Synopses(past.ctx, past.entrants, past.rows).numbered(matches)
        answer = ask(past.ctx, answers.VoidOrKeep([answers.KEEP, answers.VOID], listed, goes_by_id))
    return answer == answers.VOID


def name_of(sheet: Sheet) -> str:
    return sheet.imports[-1].name


def _chosen(past: Past, earlier: list[Sheet]) -> list[Sheet]:
    """List the sheets that the importer has said that the file updates."""
    numbers = sheets.sheet_numbers(past.imports)
    by_number = {sheet.number: sheet for sheet in earlier}
    chosen: list[Sheet] = []
    for answer in past.ctx.answers:
        if answer == answers.NEW_GAMES:
            chosen.clear()
        elif answer.kind == answers.UPDATE:
            if numbers.get(answer.id) not in by_number:
                raise NotFound(f"Import {answer.id} has no sheet that this file could update.")
            chosen.append(by_number[numbers[answer.id]])
    return chosen


def _continue(past: Past, found: Succession, sheet: Sheet, marks: FileMarks) -> None:
    """Take a sheet's rows, if the file only adds to it."""
    comparison = Comparison(past, found.untaken(sheet), found.free)
    if comparison.only_adds():
        found.take(sheet, comparison)
        return
    # A file that an earlier release imported adds nothing, though its sheet has grown since.
    is_old_file = any(
        record.headers is None and record.file in (None, marks.digest) for record in sheet.imports
    )
    is_within = comparison.equal and not comparison.new_rows
    if is_old_file and is_within and not details.are_overwritten(past, comparison.equal):
        found.take(sheet, comparison)
        found.overrules.append(_offer(sheet, [sheet]))


def _update(past: Past, found: Succession, sheet: Sheet) -> None:
    """Take a sheet's equal rows, and note those that are gone."""
    olds = found.untaken(sheet)
    comparison = Comparison(past, olds, found.free)
    rolled_off = comparison.rolled_off()
    own = [old.number for old in rolled_off if old.is_own]
    if own:
        found.has_rolled = True
        if not ask_to_void(past, past.load(own), goes_by_id=False):
            found.kept += rolled_off
            outside = {old.key for old in rolled_off}
            inside = [old for old in olds if old.key not in outside]
            comparison = Comparison(past, inside, found.free)
    found.take(sheet, comparison)
    found.gone += comparison.gone()
    new_days = set(map(past.day, comparison.new_rows))
    found.overruled += [
        old
        for old in comparison.left
        if old.day in new_days and (old.number in past.history.originals or not old.counts)
    ]
    found.is_reordered |= comparison.is_reordered()
    found.updated.append(sheet)


def _alike(past: Past, found: Succession, earlier: list[Sheet], marks: FileMarks) -> list[Sheet]:
    """List the other sheets that the rows still free may be a version of."""
    free = found.free
    if not free:
        return []
    numbers = sheets.sheet_numbers(past.imports)
    own = {sheet.number for sheet in found.sheets}
    told_apart = set(own)
    for record in past.imports:
        pair = {numbers[record.id]}, {numbers.get(number, number) for number in record.apart}
        for one, other in (pair, pair[::-1]):
            told_apart |= other if one & own else set()

    spans, in_file = _spans_of_file(past, free), {past.digests[index] for index in free}
    is_undated, has_games = past.day(free[-1]) == NO_DAY, past.rows[free[-1]].result.game
    alike = []
    for sheet in earlier:
        if sheet.number in told_apart or not found.untaken(sheet):
            continue
        is_its_kind = any(
            record.name == marks.name or record.headers == marks.headers for record in sheet.imports
        )
        if is_undated:
            is_alike = is_its_kind and not (found.sheets and sheet.is_dated)
        else:
            is_alike = _overlaps(sheet, spans, on_any_ladder=is_its_kind and not has_games)
            is_alike = is_alike or (not found.sheets and _is_relabelled(past, sheet, marks))
        has_equal_rows = any(old.digest in in_file for old in sheet.rows)
        if is_alike or has_equal_rows or (_has_file(sheet, marks) and not found.sheets):
            alike.append(sheet)
    return alike


def _is_relabelled(past: Past, sheet: Sheet, marks: FileMarks) -> bool:
    """Return whether the file has a sheet's name, and its rows but for their dates or game."""
    if name_of(sheet) != marks.name or len(sheet.rows) > len(past.rows):
        return False
    games = {ladder.id: ladder.name for ladder in past.ctx.all(Ladder)}
    redated, renamed = [], []
    for old, row in zip(sheet.rows, past.rows, strict=False):
        redated.append(row._replace(played=old.day if old.day > NO_DAY else None))
        renamed.append(row._replace(result=replace(row.result, game=games[old.ladder])))
    return [old.digest for old in sheet.rows] in map(fingerprints.of_rows, (redated, renamed))


def _ask_to_update(
    past: Past,
    found: Succession,
    alike: list[Sheet],
    earlier: list[Sheet],
    shared: Counter[int],
) -> None:
    offered, spans = [_offer(sheet, earlier) for sheet in alike], _spans_of_file(past, found.free)
    described = [
        answers.SheetAlike(
            answer.name, min(shared[sheet.number], len(past.rows)), _overlaps(sheet, spans, True)
        )
        for sheet, answer in zip(alike, offered, strict=True)
    ]
    otherwise = answers.REST_NEW if found.updated else answers.NEW_GAMES
    raise Unanswered(answers.UpdateOrNew([*offered, otherwise], described, bool(found.updated)))


def _offer(sheet: Sheet, among: Iterable[Sheet]) -> Answer:
    name = name_of(sheet)
    label = f'"{shorten(name, 50)}"' if name else f"import {sheet.number}"
    if name and sum(name_of(other) == name for other in among) > 1:
        label += f" (import {sheet.number})"
    return answers.update(sheet.number, label)


def _has_file(sheet: Sheet, marks: FileMarks) -> bool:
    return any(record.file == marks.digest for record in sheet.imports)


def _spans_of_file(past: Past, free: list[int]) -> _Spans:
    return _spans((past.home(past.rows[index].result.game), past.day(index)) for index in free)


def _spans(days: Iterable[tuple[LadderId | None, date]]) -> _Spans:
    spans: _Spans = {}
    for ladder, day in set(days):
        if day > NO_DAY:
            first, last = spans.get(ladder, (day, day))
            spans[ladder] = min(first, day), max(last, day)
    return spans


def _overlaps(sheet: Sheet, spans: _Spans, on_any_ladder: bool) -> bool:
    own = _spans((old.ladder, old.day) for old in sheet.rows)
    return any(
        first <= own_last and own_first <= last
        for ladder, (first, last) in spans.items()
        for own_ladder, (own_first, own_last) in own.items()
        if on_any_ladder or ladder == own_ladder
    )

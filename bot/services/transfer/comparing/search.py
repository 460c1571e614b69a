"""The rules by which a row is known, in the order in which they are tried.

1. A BG Stats play, or a row of the server's own export, is the match that has its id.
2. A file that only adds rows to an earlier sheet continues it. If it overlaps a sheet in any other
   way, the importer says whether it is an update. Each row is then equal to an earlier one, or new.
3. A new row that equals a game from elsewhere is left out, and stored as standing for that game.
"""

from msgspec import Struct, field

from bot.ids import MatchId
from bot.services.core.questions import ask, given
from bot.services.transfer import import_questions as answers
from bot.services.transfer.comparing import by_id, elsewhere, old_names, sheets, updating
from bot.services.transfer.comparing.facts import GameKey, MatchedRow
from bot.services.transfer.comparing.past import Past
from bot.services.transfer.comparing.sheets import KnownRow, Sheet
from bot.services.transfer.comparing.synopses import Synopses
from bot.services.transfer.comparing.updating import FileMarks, Succession
from bot.store.records import Match


class Repeats(Struct):
    """The rows of a file that are already here, by their indexes. Any other row is new."""

    succession: Succession = field(default_factory=Succession)
    # These were known by their ids.
    identified: dict[int, MatchedRow] = field(default_factory=dict)
    is_export: bool = False  # The file is an export of this server.
    # These were newly found to equal a game from elsewhere.
    elsewhere: dict[int, MatchedRow] = field(default_factory=dict)
    voided: list[Match] = field(default_factory=list)
    kept: list[Match] = field(default_factory=list)
    could_keep: bool = False
    earlier_kept: list[MatchId] = field(default_factory=list)  # These plays are still missing.

    @property
    def taken(self) -> set[GameKey]:
        olds = [pair.old for pair in (*self.identified.values(), *self.elsewhere.values())]
        return {old.key for old in olds} | {old.key for old in self.succession.equal.values()}

    def free(self, past: Past) -> list[int]:
        known = self.identified.keys() | self.succession.equal.keys()
        return [index for index in range(len(past.rows)) if index not in known]


def find(past: Past, marks: FileMarks, is_export: bool) -> Repeats:
    has_ids = any(row.result.identity for row in past.rows)
    rows = sheets.known_rows(past)
    old_names.by_known_rows(past, rows, only_forgotten=has_ids)
    earlier = sheets.in_reach(past, rows)
    _find_homes(past, earlier)

    found, missing = Repeats(), list[Match]()
    if has_ids:
        missing = _by_play(past, found, earlier, marks)
    else:
        if is_export:
            found.identified = by_id.exported(past, earlier)
            found.is_export = bool(found.identified)
        found.succession = updating.settle(past, earlier, found.free(past), found.taken, marks)
    _from_elsewhere(past, found)
    if found.is_export:
        gone = {old.key for old in found.succession.gone}
        missing = by_id.missing_from_export(past, found.identified, found.taken | gone)
    _void_or_keep(past, found, missing)
    return found


def _find_homes(past: Past, earlier: list[Sheet]) -> None:
    """Note the ladder that each game's rows went to before, since it may have been renamed."""
    games = {digest: row.result.game for digest, row in zip(past.digests, past.rows, strict=True)}
    for sheet in reversed(earlier):
        for old in sheet.rows:
            if old.is_own and (game := games.get(old.digest)):
                past.went_to[game] = old.ladder


def _by_play(past: Past, found: Repeats, earlier: list[Sheet], marks: FileMarks) -> list[Match]:
    """Pair the plays by their ids, and list those that are missing."""
    plays = by_id.plays(past, earlier)
    own = {index: old for index, old in plays.items() if old.is_own}
    matches = past.load([old.number for old in own.values()])
    old_names.in_plays(past, dict(zip(own, matches, strict=True)))
    for (index, old), match in zip(own.items(), matches, strict=True):
        said_before = past.describer.earlier(match, past.zone_of(old.record))
        found.identified[index] = MatchedRow(said_before, past.line(index))
    found.succession.equal = plays

    imports = {old.record.id for old in plays.values()}
    missing = []
    for sheet in earlier:
        shares_plays = any(record.id in imports for record in sheet.imports)
        if shares_plays or sheet.imports[-1].name == marks.name:
            found.succession.sheets.append(sheet)
            for match in by_id.missing_plays(past, sheet, found.taken):
                if match.number in sheet.imports[-1].kept:
                    found.earlier_kept.append(match.number)
                else:
                    missing.append(match)
    return missing


def _from_elsewhere(past: Past, found: Repeats) -> None:
    ctx, succession = past.ctx, found.succession
    adds_equal = answers.says(ctx, answers.ADD_EQUAL, answers.SKIP_EQUAL)
    if adds_equal:
        for index, old in list(succession.equal.items()):
            if not old.is_own:
                succession.gone.append(succession.equal.pop(index))
    own = {old.number for sheet in succession.sheets for old in sheet.rows if old.is_own}
    found.elsewhere, a_day_off = elsewhere.equal_games(past, found.free(past), found.taken, own)
    if adds_equal:
        return
    for asked, (index, pair) in enumerate(a_day_off.items(), 1):
        if _is_that_report(past, pair, len(a_day_off) - asked):
            found.elsewhere[index] = pair


def _is_that_report(past: Past, pair: MatchedRow, others: int) -> bool:
    ctx, index = past.ctx, pair.line.index
    same, different = answers.for_row(index)
    for_all = [answers.ALL_SAME, answers.ALL_DIFFERENT]
    answer = next((said for said in ctx.answers if said in (same, different)), None)
    answer = answer or given(ctx, *(choice.kind for choice in for_all))
    if answer is None:
        seen = Synopses(ctx, past.entrants, past.rows).difference(pair)
        offered = [same, different, *(for_all if others else ())]
        question = answers.IsItThatReport(
            offered, seen.line, seen.in_file, seen.match, seen.here, others
        )
        answer = ask(ctx, question)
    return answer in (same, answers.ALL_SAME)


def _void_or_keep(past: Past, found: Repeats, missing: list[Match]) -> None:
    """Decide which matches go with their rows. One that its row didn't make is never voided."""
    succession = found.succession
    found.voided = past.load([old.number for old in succession.gone if old.is_own])
    found.kept = past.load(_numbers(succession.kept))
    taken = found.taken
    stood_for = [old for old in succession.gone if not old.is_own and old.key not in taken]
    if not answers.says(past.ctx, answers.ADD_EQUAL, answers.SKIP_EQUAL):
        found.kept += past.load(_numbers(stood_for))
    found.could_keep = succession.has_rolled or bool(missing)
    if missing:
        is_voided = updating.ask_to_void(past, missing, goes_by_id=True)
        (found.voided if is_voided else found.kept).extend(missing)


def _numbers(rows: list[KnownRow]) -> list[MatchId]:
    return list(dict.fromkeys(row.number for row in rows))

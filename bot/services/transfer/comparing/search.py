"""Trying the rules in turn on a file's rows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec import Struct, field

from bot.ids import LadderId, MatchId
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.transfer.comparing import old_names, own_export
from bot.services.transfer.comparing.facts import NO_DAY, Comparer, Earlier, Facts, Likeness, Line
from bot.services.transfer.comparing.pairs import Claims, Days, Pair, by_day, same_rows
from bot.services.transfer.comparing.past import Past
from bot.services.transfer.comparing.scope import Scope
from bot.services.transfer.comparing.sheets import Comparison, Sheets
from bot.services.transfer.entrants import Entrants
from bot.services.transfer.import_outcome import Choices, Doubt, Undated
from bot.services.transfer.timelines import Row
from bot.store.records import Match
from bot.text import fold

K = TypeVar("K")


class Repeats(Struct):
    """Rows go by their index. One that is not `settled`, in `pairs` or `equal` is new."""

    settled: set[int] = field(default_factory=set)  # on a day that is just as it was imported
    pairs: dict[int, Pair] = field(default_factory=dict)
    equal: dict[int, Pair] = field(default_factory=dict)
    exported: set[int] = field(default_factory=set)  # rows of this server's own export
    outdated: set[int] = field(default_factory=set)  # those of them from before a change
    homes: dict[str, LadderId] = field(default_factory=dict)  # where a game's rows went before
    sheet: int | None = None  # the first import of the sheet that this file continues
    missing: list[MatchId] = field(default_factory=list)  # its matches whose rows have gone
    undated_as: set[Undated] = field(default_factory=set)
    doubts: set[Doubt] = field(default_factory=set)


def find(
    ctx: Context,
    entrants: Entrants,
    rows: Sequence[Row],
    digests: list[int],
    choices: Choices,
    file: int,
    is_export: bool,
) -> Repeats:
    """`digests` are the rows', and `file` is the whole file's."""
    scope = Scope(ctx, rows, digests)
    named = ladders.named(ctx, choices.ladder) if choices.ladder else None
    could_all_be_new = (choices.ladder and not named) or choices.undated == "new"
    # A play's digest is that of its id, so it says nothing of its result.
    if not (is_export or could_all_be_new or any(row.result.identity for row in rows)):
        scope.settle(entrants.known, named.id if named else None)
    past = Past(ctx, rows, digests, scope, is_export)
    return _Search(ctx, entrants, rows, digests, scope, past, file).run(choices, is_export)


class _Search:
    def __init__(
        self,
        ctx: Context,
        entrants: Entrants,
        rows: Sequence[Row],
        digests: list[int],
        scope: Scope,
        past: Past,
        file: int,
    ) -> None:
        self._ctx, self._entrants, self._scope, self._past = ctx, entrants, scope, past
        self._rows, self._digests = rows, digests
        self._same_file = {it.first_of_sheet for it in scope.imports.all if it.file == file}
        self._has_ids = any(row.result.identity for row in rows)
        self._comparer = Comparer(ctx, entrants, past.history)
        self._sheets = Sheets(self._comparer)
        self._found = Repeats(set(scope.settled), sheet=min(scope.proven, default=None))
        if 0 in scope.settled and rows[0].played is None:
            self._found.undated_as.add("known")

    def run(self, choices: Choices, is_export: bool) -> Repeats:
        if is_export:
            self._rows = self._past.without_made_up_times(self._rows)
        self._recognise_old_names()
        if is_export:
            self._recognise_in_export()
        named = ladders.named(self._ctx, choices.ladder) if choices.ladder else None
        if choices.ladder:  # naming another ladder imports the file there too
            self._past.keep_to(named.id if named else None)
        lines = self._lines(named.id if named else None)
        claims, sheets = Claims(lines), self._past.sheets(self._comparer, lines)
        imported = [old for sheet in sheets.values() for old in sheet]

        lasting = [line for line in lines if is_export or self._rows[line.index].result.identity]
        claims.accept(same_rows(imported, lasting))
        if is_export:
            self._found.outdated = own_export.claim(self._versions(), claims, self._sheets)
            self._found.exported = set(claims.pairs)
        self._follow(list(claims.pairs.values()))
        if not self._has_ids:  # a play with an id is never another one, changed
            self._claim_in_sheets(sheets, claims, choices)
        self._find_equal(claims, imported)
        self._found.pairs = self._with_the_forgotten(claims.pairs)
        self._found.equal = self._with_the_forgotten(self._found.equal)
        old_names.respelled(self._entrants, self._rows, self._found.pairs.values())
        return self._found

    def _recognise_old_names(self) -> None:
        rows, past = dict(zip(self._digests, self._rows, strict=True)), self._past
        games = [
            (row.result.sides, (past.history.original(match) or match).sides)
            for match in past.matches
            if (row := rows.get(past.sources.get(match.number, -1)))
        ]
        old_names.by_seats(self._entrants, games, only_forgotten=self._has_ids)

    def _recognise_in_export(self) -> None:
        entrants, is_forgotten = self._entrants, self._entrants.is_forgotten
        if any(is_forgotten(player) for match in self._past.matches for player in match.players):
            found = own_export.likely_seats(self._versions(), self._lines(None), is_forgotten)
            games = ((self._rows[line.index].result.sides, facts.sides) for line, facts in found)
            old_names.by_seats(entrants, games, only_forgotten=True)
            self._comparer = Comparer(self._ctx, entrants, self._past.history)  # it had strangers
            self._sheets = Sheets(self._comparer)

    def _with_the_forgotten(self, pairs: dict[int, Pair]) -> dict[int, Pair]:
        """The forgotten are also known by their seats in rows that no import saw in this form."""
        loose = [pair for pair in pairs.values() if pair.likeness < Likeness.SAME]
        games = [(self._rows[it.line.index].result.sides, it.old.facts.sides) for it in loose]
        old_names.by_seats(self._entrants, games, only_forgotten=True)
        anew = Comparer(self._ctx, self._entrants, self._past.history)
        for pair in loose:
            index, digest, ladder = pair.line.index, pair.line.digest, pair.line.facts.ladder
            pairs[index] = pair._replace(line=anew.line(index, self._rows[index], digest, ladder))
        return pairs

    def _lines(self, named: LadderId | None) -> list[Line]:
        """Each on the ladder that its game's rows went to, or else on the one of that name."""
        ctx, past = self._ctx, self._past
        went_to = {past.sources.get(match.number): match.source_ladder for match in past.matches}
        games = [row.result.game for row in self._rows]
        likely = _most_common(zip(games, map(went_to.get, self._digests), strict=True))
        for game in set(games) - likely.keys():
            name = game or ladders.default_name(ctx)
            if name and (ladder := ladders.named(ctx, name)):
                likely[game] = ladder.id
        lines = []
        for index in self._scope.open_rows:
            home = named or likely.get(games[index])
            lines.append(self._comparer.line(index, self._rows[index], self._digests[index], home))
        return lines

    def _versions(self) -> own_export.Versions:
        comparer, zone = self._comparer, self._ctx.zone
        versions = []
        for match in filter(_is_in_use, self._past.matches):
            old = comparer.earlier(match, None, zone)
            before = self._past.history.versions.get(match.number, ())
            versions.append((old, old.current))
            versions += [(old, comparer.facts(match, it, zone)) for it in before]
        return versions

    def _claim_in_sheets(
        self, sheets: dict[int, list[Earlier]], claims: Claims, choices: Choices
    ) -> None:
        """The likeliest sheet has the first pick."""
        in_file, known = set(self._digests), self._same_file | self._scope.proven
        shared = {n: sum(old.digest in in_file for old in sheet) for n, sheet in sheets.items()}
        for number in sorted(sheets, key=lambda n: (n not in known, -shared[n], n)):
            if claims.days and (olds := claims.free(sheets[number])):
                comparison = self._compare(number, olds, claims.days)
                equal_undated = same_rows(olds, claims.days.get(NO_DAY, []))
                if pairs := self._decide(comparison, equal_undated, choices):
                    claims.accept(pairs)
                    self._follow(pairs)
                    self._found.sheet = self._found.sheet or number
                # Where the file may be that sheet, a gone row may be one of its new ones, changed.
                if pairs or (comparison.verdict == "unsure" and choices.changed is None):
                    self._found.missing += [it.match.number for it in comparison.missing]

    def _compare(self, sheet: int, olds: list[Earlier], days: Days) -> Comparison:
        if sheet in self._scope.proven:
            return self._sheets.compare_rest(olds, days, sheet not in self._scope.excerpts)
        if sheet in self._scope.excerpts:
            return self._sheets.compare_excerpt(olds, days)
        return self._sheets.compare(olds, days, sheet in self._same_file)

    def _decide(self, found: Comparison, equal_undated: list[Pair], choices: Choices) -> list[Pair]:
        """The pairs that stand, once the importer has had their say."""
        unchanged = [pair for pair in found.pairs if pair.is_unchanged]
        is_unsure = found.verdict == "unsure" and len(unchanged) < len(found.pairs)
        if choices.changed == "new":
            pairs = unchanged if found.verdict == "same" else []
        else:
            pairs = found.pairs if found.verdict == "same" or is_unsure else []
        if equal_undated:
            if choices.undated == "new":
                pairs = [pair for pair in pairs if pair.line.facts.day != NO_DAY]
            elif choices.undated == "known" and not pairs:
                pairs = equal_undated
            elif found.verdict == "unsure" and not is_unsure:
                self._found.doubts.add("undated")
            is_known = any(pair.line.facts.day == NO_DAY for pair in pairs)
            self._found.undated_as.add("known" if is_known else "new")
        if is_unsure and pairs:
            self._found.doubts.add("changed")
        return pairs

    def _follow(self, pairs: list[Pair]) -> None:
        """A game's new rows follow its old ones, even if that ladder was renamed."""
        if len(pairs) > 1:  # one row alone may be chance
            sure = [it for it in pairs if it.line.facts.ladder == it.old.facts.ladder]
            games = [fold(self._rows[it.line.index].result.game or "") for it in sure]
            went_to = [it.old.facts.ladder for it in sure]
            self._found.homes = _most_common(zip(games, went_to, strict=True)) | self._found.homes

    def _find_equal(self, claims: Claims, imported: list[Earlier]) -> None:
        """Rows that another sheet has too, or that someone reported on the same day."""
        lines = [line for line in claims.free_lines if line.facts.day != NO_DAY]
        equal = {pair.line.index: pair for pair in same_rows(claims.free(imported), lines)}
        reports = [it for it in self._past.matches if _is_standing_report(it)]
        olds = claims.free(self._comparer.earlier(it, None, self._ctx.zone) for it in reports)
        olds.sort(key=lambda old: old.match.status == "void")
        for as_reported in (False, True):  # the sheet may not have followed a scorekeeper's edit
            taken = {pair.old.match.number for pair in equal.values()}
            waiting = defaultdict(list)
            for old in reversed(olds):
                if old.match.number not in taken:
                    waiting[self._by_names(old.facts if as_reported else old.current)].append(old)
            for line in lines if waiting else []:
                if line.index not in equal and (found := waiting.get(self._by_names(line.facts))):
                    equal[line.index] = Pair(found.pop(), line, Likeness.SAME)
        self._found.equal = equal | self._equal_but_for_the_forgotten(olds, lines, equal)

    def _equal_but_for_the_forgotten(
        self, reports: list[Earlier], lines: list[Line], equal: dict[int, Pair]
    ) -> dict[int, Pair]:
        """Rows with an unknown name where that day's report has a forgotten player."""
        taken = {pair.old.match.number for pair in equal.values()}
        is_forgotten = self._entrants.is_forgotten
        olds = [it for it in reports if any(map(is_forgotten, it.current.people))]
        olds = [it for it in olds if it.match.number not in taken]
        unknown = [it for it in lines if it.index not in equal and min(it.facts.people) < 0]
        pairs = self._sheets.by_day(olds, by_day(unknown))
        return {it.line.index: it for it in pairs if it.likeness == Likeness.RESPELLED}

    def _by_names(self, facts: Facts) -> object:
        """A sheet's Ben may be a guest whom nobody has linked to the member yet."""
        places = []
        for teams in facts.order:
            places.append(frozenset(frozenset(map(self._entrants.name, it)) for it in teams))
        return facts.ladder, facts.day, tuple(places)


def _is_standing_report(match: Match) -> bool:
    """A scorekeeper's void is a word on the game. An undo only takes back a slip."""
    return match.reporter is not None and (match.status != "void" or match.is_final)


def _is_in_use(match: Match) -> bool:
    """Format 1 kept the matches of an undone import, void and without their sources."""
    return bool(match.status == "counted" or match.reporter or match.source)


def _most_common(votes: Iterable[tuple[K, LadderId | None]]) -> dict[K, LadderId]:
    found: dict[K, LadderId] = {}
    for (key, ladder), _ in Counter(votes).most_common():
        if ladder:
            found.setdefault(key, ladder)
    return found

"""Files in which each game has an id: BG Stats' plays, and the server's own export."""

import re
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from bot.ids import MatchId
from bot.services.transfer.comparing import old_names
from bot.services.transfer.comparing.facts import Earlier, Facts, GameKey, MatchedRow
from bot.services.transfer.comparing.past import Past
from bot.services.transfer.comparing.sheets import KnownRow, Sheet
from bot.store.records import Match, OldNumber
from bot.values import replace

_NUMBER = re.compile(r"([0-9]{1,15})(?:\.0| game [0-9]+)?")


def plays(past: Past, sheets: list[Sheet]) -> dict[int, KnownRow]:
    waiting = defaultdict(list)
    for sheet in sheets:
        for old in reversed(sheet.rows):
            waiting[old.digest].append(old)
    found = {}
    for index, digest in enumerate(past.digests):
        if waiting.get(digest):
            found[index] = waiting[digest].pop()
    return found


def missing_plays(past: Past, sheet: Sheet, taken: Collection[GameKey]) -> list[Match]:
    """List the plays of an earlier file that this one lacks, from its first to its last."""
    first, last = past.line(0).facts, past.line(len(past.rows) - 1).facts
    olds = [
        old
        for old in sheet.rows
        if old.counts and old.is_own and old.key not in taken and first.day <= old.day <= last.day
    ]
    found = []
    for old, match in zip(olds, past.load([old.number for old in olds]), strict=True):
        facts = past.describer.earlier(match, past.zone_of(old.record)).facts
        if not (facts.is_before(first) or last.is_before(facts)):
            found.append(match)
    return found


def exported(past: Past, sheets: list[Sheet]) -> dict[int, MatchedRow]:
    """Pair each row with the match of its number, if any version of that has the row's time.

    The time is part of the id, since another server has the same numbers.
    """
    # Rows that came from another server's export are that sheet's, whatever their numbers.
    imported = {old.digest: old.number for sheet in sheets for old in sheet.rows if old.is_own}
    numbers = {
        index: number
        for index, number in _numbers(past).items()
        if past.digests[index] not in imported
    }
    matches = [
        match
        for match in past.load(set(numbers.values()))
        if past.is_in_reach(match.source_ladder or match.ladder)
        # Format 1 kept the matches of an undone import, void and without their sources.
        and (match.status == "counted" or match.reporter or match.source)
    ]
    old_names.by_equal_games(past, past.versions(matches), numbers)
    versions = defaultdict(list)
    for old in past.versions(matches):
        versions[old.match.number].append(old)

    pairs: dict[int, MatchedRow] = {}
    taken: set[GameKey] = set()
    edited = []
    for index, number in numbers.items():
        line = past.line(index)
        at_its_time = [old for old in versions[number] if is_at_time_of(past, index, old.facts)]
        equal = [
            old
            for old in at_its_time
            if old.key not in taken and old.facts.order == line.facts.order
        ]
        if equal:
            old = max(equal, key=lambda old: old.facts.score == line.facts.score)
            pairs[index] = MatchedRow(old, line)
            taken.add(old.key)
        elif at_its_time:
            edited.append((line, at_its_time))

    # A day alone proves little, where most of that day's results differ.
    is_ours = len(pairs) >= len(edited)
    spoken_for = {imported[digest] for digest in past.digests if digest in imported}
    for line, olds in edited:
        free = [old for old in olds if old.key not in taken and old.match.number not in spoken_for]
        if free and (is_ours or free[0].facts.minute is not None):
            pairs[line.index] = MatchedRow(free[0], line)
            taken.add(free[0].key)
    # Its ladder may have been renamed or merged since, so the file's name for it says nothing.
    return {
        index: MatchedRow(old, replace(line, facts=replace(line.facts, ladder=old.facts.ladder)))
        for index, (old, line) in pairs.items()
    }


def missing_from_export(
    past: Past, pairs: dict[int, MatchedRow], taken: Collection[GameKey]
) -> list[Match]:
    """List the matches that count, are between the file's first and last, and aren't newer."""
    shown = [pair.old.match for pair in pairs.values() if _is_where_it_was(pair.old)]
    if not shown:
        return []
    positions = [(match.at, match.seq) for match in shown]
    newest = max(match.number for match in shown)
    numbers = set(past.ctx.snapshot.counted_between(min(positions), max(positions), newest))
    missing = past.load(sorted(numbers - {number for number, _ in taken}))
    return [match for match in missing if past.is_in_reach(match.source_ladder or match.ladder)]


def is_at_time_of(past: Past, index: int, facts: Facts) -> bool:
    """Return whether a row has a match's time.

    An export gives one even to a match with only a day.
    """
    played = past.rows[index].played
    if facts.minute is None and isinstance(played, datetime):
        return played.date() == facts.day
    said = past.line(index).facts
    return said.day == facts.day and said.minute in (None, facts.minute)


def _is_where_it_was(old: Earlier) -> bool:
    return (old.facts.day, old.facts.minute) == (old.current.day, old.current.minute)


def _numbers(past: Past) -> dict[int, MatchId]:
    joined = {old.number: old.match for old in past.ctx.snapshot.all(OldNumber)}
    numbers = {}
    for index, row in enumerate(past.rows):
        if found := _NUMBER.fullmatch(row.result.label or ""):
            number = MatchId(int(found[1]))
            numbers[index] = joined.get(number, number)
    return numbers

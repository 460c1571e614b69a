"""New rows whose games are already here, from a report or from another sheet."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from datetime import timedelta

from bot.ids import MatchId
from bot.rating.model import DAY
from bot.services.core import ledger
from bot.services.transfer.comparing import details, old_names
from bot.services.transfer.comparing.facts import Earlier, Facts, FileRow, GameKey, MatchedRow
from bot.services.transfer.comparing.past import Past
from bot.store.records import Match

_SLACK = 2  # So many days allow for the day before or after, and for another time zone.


def equal_games(
    past: Past, free: Sequence[int], taken: Collection[GameKey], own: Collection[MatchId]
) -> tuple[dict[int, MatchedRow], dict[int, MatchedRow]]:
    """Return the rows that equal a game of their day, and those that equal a report a day off.

    `own` has the matches that the file's own sheets made.
    """
    dated = [index for index in free if past.rows[index].played]
    matches = _near(past, dated, own)
    reports = [match for match in matches if match.reporter]
    old_names.by_equal_games(past, past.versions(reports), dated)
    waiting = defaultdict(list)
    for old in past.versions(matches):
        waiting[old.facts.day, _by_names(past, old.facts)].append(old)
    lines = list(map(past.line, dated)) if waiting else []
    claimed = set(taken)

    def claim(line: FileRow, shift: int) -> MatchedRow | None:
        day = line.facts.day + timedelta(shift)
        for old in waiting.get((day, _by_names(past, line.facts)), []):
            is_equal = old.match.reporter or not (shift or _differs(past, line, old))
            if is_equal and old.key not in claimed:
                claimed.add(old.key)
                return MatchedRow(old, line)
        return None

    on_the_day = {}
    for line in lines:
        pair = claim(line, 0)
        if pair:
            on_the_day[line.index] = pair
    a_day_off = {}
    for line in lines:
        if line.index in on_the_day:
            continue
        pair = claim(line, 1) or claim(line, -1)
        if pair:
            a_day_off[line.index] = pair
    return on_the_day, a_day_off


def _near(past: Past, indexes: Sequence[int], own: Collection[MatchId]) -> list[Match]:
    """List the matches that are, or once were, within reach of those rows' days."""
    times = {past.rows[index].at // DAY for index in indexes}
    days = {day + shift for day in times for shift in range(-_SLACK, _SLACK + 1)}
    ladders = {past.home(past.rows[index].result.game) for index in indexes} - {None}
    numbers = past.ctx.snapshot.numbers_on(days, ladders)
    history = past.history
    numbers += [
        number
        for number in history.changes
        if any(version.at // DAY in days for version in history.versions(number))
    ]
    wanted = {number for number in numbers if number not in own and number not in history.dropped}
    # A scorekeeper's void is a word on the game. An undo only takes back a slip.
    matches = [
        match
        for match in past.load(wanted)
        if match.status != "void" or (match.was_ruled_on and (match.reporter or match.source))
    ]
    return sorted(matches, key=lambda match: (match.status == "void", ledger.position(match)))


def _by_names(past: Past, facts: Facts) -> Hashable:
    """Return a game by its players' names, since a sheet's Ben may be an unlinked guest."""
    places = (
        frozenset(frozenset(map(past.entrants.name, team)) for team in teams)
        for teams in facts.order
    )
    return (facts.ladder, *places)


def _differs(past: Past, line: FileRow, old: Earlier) -> bool:
    """Return whether another sheet's game has another time, score or pick, and so is another."""
    minutes = {line.facts.minute, old.facts.minute} - {None}
    if len(minutes) > 1:
        return True
    said = past.rows[line.index].result
    taken = details.taken_by(past, old.match, said)
    has_other_score = said.score and old.match.score not in (None, taken.score)
    had = dict(old.match.picks)
    return bool(has_other_score) or any(had.get(who, pick) != pick for who, pick in taken.picks)

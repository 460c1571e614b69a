"""The sheets that a file may be a version of, though it has none of their rows."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from datetime import date

from bot.services.transfer.comparing.facts import NO_DAY, Facts
from bot.services.transfer.comparing.past import Past, Source

_SAMPLED, _SAMPLED_IN_ALL = 500, 4000  # matches of one sheet, and of all
_WEEK = 7
_NO_CHANCE = 10_000  # to one


def resembled(past: Past) -> list[int]:
    """Going by a sample of each, and first of those that share a day with the file."""
    samples: defaultdict[int, list[Source]] = defaultdict(list)
    for source in past.sources():
        sample = samples[source.record.first_of_sheet]
        if len(sample) < _SAMPLED * (2 if past.day_of(source.at) in past.days else 1):
            sample.append(source)
    apart = {n: all(past.day_of(it.at) not in past.days for it in samples[n]) for n in samples}
    top = sorted(range(len(past.rows)), key=lambda n: past.rows[n].result.line)[: 4 * _SAMPLED]
    rows, found, looked_at = [past.line(index).facts for index in top if samples], [], 0
    for number in sorted(samples, key=lambda n: (apart[n], -n)):
        if looked_at < _SAMPLED_IN_ALL:
            looked_at += len(samples[number])
            olds = [it.facts for it in past.earlier(sorted(samples[number]), are_few=True)]
            games = {old.ladder for old in olds}
            own = [it for it in rows if it.ladder in games or not past.rows[0].result.game]
            if _meet_on_a_day(past, olds) or _begin_alike(olds, rows) or _day_has_moved(olds, own):
                found.append(number)
    return found


def _meet_on_a_day(past: Past, olds: list[Facts]) -> bool:
    """Whether someone played the same game on the same day in both. One row has only its day."""
    played = {(it.day, who, game) for it in olds for who in it.people for game in (it.ladder, "")}
    for day in {old.day for old in olds}:
        for index in past.days.get(day, [])[:_SAMPLED]:
            facts = past.line(index).facts
            game = facts.ladder if past.rows[index].result.game else ""
            is_only_row = len(olds) == 1 and day != NO_DAY and game in ("", olds[0].ladder)
            if is_only_row or any((day, person, game) in played for person in facts.people):
                return True
    return False


def _begin_alike(olds: list[Facts], rows: list[Facts]) -> bool:
    """Whether the file opens with the whole sheet, which other dates may have sorted otherwise."""
    if len(olds) == 1:
        return olds[0].people == rows[0].people
    old, new = list(map(_result, olds)), list(map(_result, rows[: len(olds)]))
    return old == new or (len(set(old)) > 2 and Counter(old) == Counter(new))


def _day_has_moved(olds: list[Facts], rows: list[Facts]) -> bool:
    """A few players' results come back all the time. So it must be near, or exact and long."""
    players = len({person for old in olds for person in old.people})
    possible = players * (players - 1) * (100 if olds[0].points else 1)  # results, at least
    days = _by_day(rows)
    for day, old in _by_day(olds).items():
        is_telling, slips = possible ** min(len(old), 20) >= _NO_CHANCE, len(old) > 2
        for other, new in days.items():
            is_near = abs((other - day).days) < _WEEK and len(new) <= 2 * len(old)
            if is_near and (Counter(old) - Counter(new)).total() <= slips:
                return True
            if is_telling and new[: len(old)] == old:
                return True
    return False


def _by_day(games: list[Facts]) -> dict[date, list[Hashable]]:
    found = defaultdict(list)
    for game in games:
        found[game.day].append(_result(game))
    return found


def _result(game: Facts) -> Hashable:
    return game.order, game.score

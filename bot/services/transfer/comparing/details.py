"""The scores and picks that a match takes from its row."""

from collections.abc import Mapping

from bot.formats.results import FileResult
from bot.rating.model import Side, canonical, canonical_points
from bot.services.transfer.comparing.past import Past
from bot.services.transfer.comparing.sheets import KnownRow
from bot.store.records import Match, Picks
from bot.values import replace

_SCRUBBED = "…"  # This stands where a forgotten name stood.


def differing(past: Past, equal: Mapping[int, KnownRow]) -> dict[int, Match]:
    """By each row's index, return the matches that would change, as they would become."""
    doubtful = {
        index: old
        for index, old in equal.items()
        if old.is_own and _may_differ(past, past.rows[index].result, old)
    }
    past.load([old.number for old in doubtful.values()])
    found = {}
    for index, old in doubtful.items():
        match = past.loaded[old.number]
        is_written_alike = old.digest == past.digests[index]
        taken = taken_by(past, match, past.rows[index].result, is_written_alike)
        if taken != match:
            found[index] = taken
    return found


def are_overwritten(past: Past, equal: Mapping[int, KnownRow]) -> bool:
    changed = differing(past, equal).values()
    return not all(is_only_filled(past.loaded[match.number], match) for match in changed)


def is_only_filled(before: Match, after: Match) -> bool:
    keeps_scores = before.score in (None, after.score) and before.points in ((), after.points)
    return keeps_scores and set(before.picks) <= set(after.picks)


def taken_by(past: Past, match: Match, said: FileResult, is_written_alike: bool = False) -> Match:
    """Return a match with its row's scores and picks, except where a person has changed those."""
    if match.games:
        return match
    entrants, corrected = past.entrants, past.history.corrected_in(match)
    if corrected.isdisjoint({"sides", "score", "points"}):
        if not (is_written_alike and _SCRUBBED in (match.score or "")):
            match = replace(match, score=entrants.without_forgotten(said.score))
        seats = {entrants.root(player): player for player in match.players}
        sides = [
            Side(
                side.place,
                tuple(seats.get(person, person) for person in map(entrants.person, side.entrants)),
            )
            for side in said.sides
        ]
        if canonical(sides) == match.sides:
            match = replace(match, points=canonical_points(sides, said.points))
    return match if "picks" in corrected else replace(match, picks=_picks(past, match, said))


def filled_in(past: Past, match: Match, said: FileResult) -> Match:
    """Return a match with only what it lacked."""
    taken = taken_by(past, match, said)
    picks = tuple(sorted((dict(taken.picks) | dict(match.picks)).items()))
    return replace(match, picks=picks)


def _picks(past: Past, match: Match, said: FileResult) -> Picks:
    entrants, catalogue = past.entrants, past.catalogue(match.ladder)
    seats = {entrants.root(player): player for player in match.players}
    had, picks = dict(match.picks), {}
    for entrant, pick in said.picks:
        if player := seats.get(entrants.person(entrant)):
            old = had.get(player, "")
            if catalogue.are_one(pick, old) or (_SCRUBBED in old and entrants.has_forgotten):
                picks[player] = old
            else:
                picks[player] = catalogue.adopt(entrants.without_forgotten(pick) or pick)
    return tuple(sorted(picks.items()))


def _may_differ(past: Past, said: FileResult, old: KnownRow) -> bool:
    if said.score != old.score or len(said.picks) != len(old.picks):
        return True
    if (said.points or old.points) and sorted(said.points) != sorted(old.points):
        return True
    if not said.picks:
        return False
    entrants, are_one = past.entrants, past.catalogue(old.ladder).are_one
    had = {entrants.root(player): pick for player, pick in old.picks}
    return not all(are_one(pick, had.get(entrants.person(who), "")) for who, pick in said.picks)

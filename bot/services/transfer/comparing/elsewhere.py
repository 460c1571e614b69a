"""Rows whose games came by another way than a sheet: the server's own export, and reports."""

from collections.abc import Hashable
from datetime import datetime

from bot.services.ladders import days
from bot.services.transfer.comparing import old_names, pairs
from bot.services.transfer.comparing.facts import Facts, GameKey
from bot.services.transfer.comparing.pairs import Claims
from bot.services.transfer.comparing.past import Past
from bot.store.records import Match
from bot.values import replace


def claim_exported(past: Past, claims: Claims) -> None:
    """An export can be older than any change, so every version of a match counts."""
    free = [index for index in range(len(past.rows)) if index not in claims.pairs]
    # Format 1 kept the matches of an undone import, void and without their sources.
    matches = past.near(free, reports_only=False)
    matches = [it for it in matches if it.status == "counted" or it.reporter or it.source]
    _drop_made_up_times(past, matches, free)
    old_names.by_equal_games(past, past.versions(matches), free)
    olds, lines = past.versions(matches), list(map(past.line, free))
    claims.pair_by(lambda it: [(it.day, it.minute, it.order, it.ladder)], olds, lines)
    claims.pair_by(
        lambda it: [(it.day, it.minute, it.order)],
        olds,
        lines,
        lambda it: [(it.day, minute, it.order) for minute in (it.minute, None)],
    )
    for index, (old, line) in claims.pairs.items():
        if old.digest is None:  # its ladder may have been renamed
            on_its_ladder = replace(line.facts, ladder=old.facts.ladder)
            claims.pairs[index] = pairs.MatchedRow(old, replace(line, facts=on_its_ladder))
    # What is left was edited, or has a renamed player, if this is the export's server at all.
    counted = [old for old in olds if old.match.status == "counted"]
    claims.pair_by(
        lambda it: [(it.day, it.minute, person) for person in it.people if it.minute is not None],
        counted,
        lines,
    )
    if 2 * len(claims.pairs) >= len(past.rows):
        for keys in (pairs.same_players, pairs.one_in_common):
            claims.pair_by(keys, counted, lines)


def equal_games(past: Past, free: list[int], taken: set[GameKey]) -> Claims:
    """Of dated rows, those that another sheet has too, or that someone reported on the same day."""
    free, equal = [index for index in free if past.rows[index].played], Claims()
    # A scorekeeper's void is a word on the game. An undo only takes back a slip.
    reports = [
        it for it in past.near(free, reports_only=True) if it.status != "void" or it.is_final
    ]
    reports.sort(key=lambda match: match.status == "void")
    old_names.by_equal_games(past, past.versions(reports), free)
    claim_by_digest(past, equal, free, taken, heeds_picks=True)

    def by_names(facts: Facts) -> list[Hashable]:
        """A sheet's Ben may be a guest whom nobody has linked to the member yet."""
        places = (
            frozenset(frozenset(map(past.entrants.name, it)) for it in teams)
            for teams in facts.order
        )
        return [(facts.ladder, facts.day, *places)]

    if olds := [old for old in past.versions(reports) if old.key not in taken]:
        equal.pair_by(by_names, olds, list(map(past.line, free)))
    return equal


def claim_by_digest(
    past: Past, claims: Claims, free: list[int], taken: set[GameKey], heeds_picks: bool = False
) -> None:
    """With the matches of any sheet. Identical rows pair one by one."""
    waiting: dict[int, list[int]] = {}
    for index in reversed(free):
        waiting.setdefault(past.digests[index], []).append(index)
    found = {
        waiting[it.digest].pop(): it
        for it in past.shared
        if waiting.get(it.digest) and it.key not in taken
        if not (heeds_picks and past.has_other_picks(waiting[it.digest][-1], it))
    }
    for index, old in zip(found, past.earlier(list(found.values())), strict=True):
        claims.accept(old, past.line(index))


def _drop_made_up_times(past: Past, matches: list[Match], free: list[int]) -> None:
    """An export gives a time even to a match that has only a day, in the zone of its day."""
    minutes = {
        game.at // 60
        for match in matches
        for game in past.every_game_of(match)
        if days.given_day(match, past.ctx.zone, game) is None
    }
    past.rows = list(past.rows)
    for index in free:
        row = past.rows[index]
        if isinstance(row.played, datetime) and row.at // 60 not in minutes:
            past.rows[index] = row._replace(played=row.played.date())

"""Joining the series of formats 2 and 3, which stored each game as a match of its own.

The upgrade of a database and the import of an older archive both use this. Each game keeps its
place in the log, so no rating moves. Games that no longer belong together stay apart.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby, pairwise

from msgspec import Struct
from msgspec.structs import asdict

from bot.ids import MatchId
from bot.rating import series
from bot.store.records import Match, Note, OldNumber, Result, Version, result_from_games
from bot.store.snapshot import Snapshot
from bot.values import replace


class Joined(Struct, frozen=True):
    match: Match
    notes: list[Note]  # They take the place of all its games' notes.
    old_numbers: list[OldNumber]


def join(games: Iterable[Match], notes: Iterable[Note]) -> list[Joined]:
    """Join those games of one old series that have the same sides, ladder and state."""
    alike: defaultdict[Hashable, list[Match]] = defaultdict(list)
    for game in sorted(games, key=lambda game: (game.at, game.seq)):
        if len(game.sides) == 2 and game.source is None:
            alike[_what_must_agree(game)].append(game)
    story = sorted(notes, key=lambda note: note.seq)
    return [
        _joined(group, story) for group in alike.values() if 1 < len(group) <= series.MOST_GAMES
    ]


def join_stored(connection: sqlite3.Connection) -> None:
    """Finish an upgrade to format 4, whose script lists the old series in a table for this."""
    if not connection.execute("SELECT 1 FROM sqlite_schema WHERE name = 'old_series'").fetchone():
        return
    listed = connection.execute("SELECT server_id, series, number FROM old_series ORDER BY 1, 2")
    for (server, _), rows in groupby(listed.fetchall(), key=lambda row: row[:2]):
        stored, numbers = Snapshot(connection, server), [number for _, _, number in rows]
        notes = [note for number in numbers for note in stored.all(Note, number)]
        for joined in join(stored.with_ids(Match, numbers), notes):
            _store(stored, joined, notes)
    for statement in _FOLLOW_OLD_NUMBERS:
        connection.execute(statement)


_FOLLOW_OLD_NUMBERS = [
    """UPDATE steps SET "match" = series_games.number, game = series_games.game FROM series_games
       WHERE (steps.server_id, steps.seq) = (series_games.server_id, series_games.seq)""",
    *(
        f"""UPDATE {table} SET subject = "match" FROM old_numbers
            WHERE ({table}.server_id, subject) = (old_numbers.server_id, number) AND kind IN
                ('match', 'match-explanation', 'dispute', 'confirm-reminder', 'match-undone')"""
        for table in ("cards", "posts")
    ),
    """DELETE FROM timers WHERE kind = 'report-expiry'
       AND (server_id, subject) IN (SELECT server_id, number FROM old_numbers)""",
    """UPDATE timers SET due = reported_at + 172800 FROM matches WHERE kind = 'report-expiry'
       AND (timers.server_id, subject) = (matches.server_id, number) AND games != '[]'""",
    "DROP TABLE old_series",
]


def _store(stored: Snapshot, joined: Joined, old_notes: list[Note]) -> None:
    numbers = {joined.match.number, *(old.number for old in joined.old_numbers)}
    for note in old_notes:
        if note.match in numbers:
            stored.delete(Note, note.key)
    for old in joined.old_numbers:
        stored.delete(Match, [old.number])
    stored.put(Match, [joined.match])
    stored.put(Note, joined.notes)
    stored.put(OldNumber, joined.old_numbers)


def _what_must_agree(game: Match) -> Hashable:
    """Return a value that is equal for the games of a series that can be one match."""
    teams = frozenset(side.players for side in game.sides)
    was_given_a_day = game.day_only or game.at != game.reported_at
    was_never_accepted = game.status in ("pending", "disputed") and not game.accepted_at
    was_undone = game.status == "void" and not game.is_final
    return (
        (game.status, game.ladder, game.merged_from, game.fixture, teams),
        game.at if was_given_a_day else None,
        game.reporter if was_never_accepted else None,  # Each player's waits for the other.
        game.interaction if was_undone else None,  # A slip that was undone is no part of the next.
    )


def _joined(games: list[Match], story: list[Note]) -> Joined:
    number, last = min(game.number for game in games), games[-1]
    match = replace(
        last.with_result(_result(games)),
        number=number,
        disputers=tuple(dict.fromkeys(player for game in games for player in game.disputers)),
        is_final=any(game.is_final for game in games),
        needs_scorekeeper=any(game.needs_scorekeeper for game in games),
        stands_unopposed=all(game.stands_unopposed for game in games),
    )
    old_numbers = [OldNumber(game.number, number) for game in games if game.number != number]
    return Joined(match, _notes(games, story, number), old_numbers)


def _result(matches: Sequence[Match]) -> Result:
    games = [match.played[0] for match in matches]
    for index, (match, following) in enumerate(pairwise(matches)):
        if match.interaction != following.interaction:
            games[index] = replace(games[index], report=match.report)
    best = next((match.best for match in reversed(matches) if match.best), None)
    was_typed_at_once = len({(match.reported_at, match.interaction) for match in matches}) == 1
    if not was_typed_at_once or any(game.score for game in games[1:]):
        return result_from_games(games, best=best)

    # Nobody stored whether the order was given. It was if totals would have led to another.
    score, games[0] = games[0].score, replace(games[0], score=None)
    outcomes = [series.outcome_for(games[0].sides[0].players, game.sides) for game in games]
    wins, losses = outcomes.count("win"), outcomes.count("loss")
    mirrored = [series.OPPOSITE[outcome] for outcome in series.spread(losses, wins)]
    was_mended = len({match.is_final for match in matches}) > 1
    may_be_made_up = not was_mended and outcomes in (list(series.spread(wins, losses)), mirrored)
    return result_from_games(games, score, best=best, is_order_made_up=may_be_made_up)


def _notes(games: list[Match], story: list[Note], number: MatchId) -> list[Note]:
    """Keep one note of each thing that was done, with the whole series as it was before that.

    It goes back in time from the latest note, and undoes each edit on its way.
    """
    as_they_were = {game.number: game for game in games}
    own = [note for note in reversed(story) if note.match in as_they_were]
    kept = []
    for _, one_deed in groupby(own, key=lambda note: (note.at, note.author, note.action)):
        latest, *others = one_deed
        for note in (latest, *others):
            if note.previous:
                as_they_were[note.match] = as_they_were[note.match].with_result(note.previous)
        previous = latest.previous and _version(list(as_they_were.values()), latest.previous)
        kept.append(replace(latest, match=number, previous=previous))
    return kept[::-1]


def _version(games: list[Match], of_one_game: Version) -> Version:
    """Return the games as one version, or just the edited one's if they weren't a series then."""
    meetings = {(game.ladder, frozenset(side.players for side in game.sides)) for game in games}
    if len(meetings) > 1 or len(games[0].sides) != 2:
        return of_one_game
    return Version(**asdict(_result(games)), ladder=games[0].ladder, at=games[-1].at)

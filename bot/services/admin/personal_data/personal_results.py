"""What matches, their notes and a ladder's other entries say about a member."""

from collections.abc import Mapping

from bot.ids import LadderId, MatchId, PlayerId
from bot.rating.model import UNDATED
from bot.services.admin.personal_data.scrubbing import Scrubber
from bot.services.core.context import Context
from bot.services.people import personal, roster
from bot.services.people.personal import BY_PLAYER_ID, Personal, Sections, Subject
from bot.services.views import named_results
from bot.store.records import Event, Ladder, Match, Note, PickName, Player, Version
from bot.values import replace


def _export_matches(ctx: Context, subject: Subject) -> Sections:
    ids, ladders = subject.ids, _ladder_names(ctx)
    involved = _played_or_reported(ctx, ids)
    people = roster.people(ctx, {player for match in involved.values() for player in match.players})
    ratings = [
        {
            "ladder": name,
            "time": personal.time(ctx, step.at),
            "match": step.match or None,
            "to": step.rating,
        }
        for ladder, name in ladders.items()
        for root in set(map(ctx.root, ids))
        for step in ctx.snapshot.ratings(ladder).timeline(root)
    ]
    results = [
        {
            "match": match.number,
            "ladder": ladders[match.ladder],
            "time": personal.time(ctx, match.at),
            "result": named_results.as_lineup(ctx, match, people),
            "score": match.score,
            "games": _games(ctx, match, people),
            "status": match.status,
            "reported_by_you": match.reporter in ids,
        }
        for _, match in sorted(involved.items())
    ]
    return {"ratings": ratings, "matches": results}


def _games(
    ctx: Context, match: Match | Version, people: Mapping[PlayerId, Player]
) -> list[dict[str, str | None]]:
    """Describe each game of a series. A single game has none."""
    games = match.each_game() if match.games else []
    return [
        {"result": named_results.as_lineup(ctx, game, people), "score": game.score}
        for game in games
    ]


def _export_notes(ctx: Context, subject: Subject) -> Sections:
    ids = subject.ids
    actions, versions = [], []
    for note in ctx.all(Note):
        heading = {"match": note.match, "time": personal.time(ctx, note.at)}
        if note.author in ids:
            actions.append(heading | {"action": note.action})
        old = note.previous
        if old and ids & note.player_ids():
            people = roster.people(ctx, note.player_ids())
            result, games = named_results.as_lineup(ctx, old, people), _games(ctx, old, people)
            versions.append(heading | {"result": result, "score": old.score, "games": games})
    return {"actions": actions, "replaced_results": versions}


def _export_events(ctx: Context, subject: Subject) -> Sections:
    ids, ladders = subject.ids, _ladder_names(ctx)
    entries = [
        {
            "ladder": ladders[event.ladder],
            "time": personal.time(ctx, event.entered_at),
            "change": event.change,
        }
        for event in ctx.all(Event)
        if event.author in ids or ids & event.player_ids()
    ]
    return {"entries": entries}


def _forget_in_matches(ctx: Context, subject: Subject) -> None:
    theirs, scrubber = _matches_with_a_part(ctx, subject.ids), Scrubber(ctx, subject)
    others = [
        match for text in scrubber.search_terms for match in ctx.store.matches_with_text(text)
    ]
    for match in [*ctx.store.matches(theirs).values(), *others]:
        result = scrubber.result(match.result, match.number in theirs)
        if result != match.result:
            ctx.put(match.with_result(result))


def _forget_in_notes(ctx: Context, subject: Subject) -> None:
    theirs, scrubber = _matches_with_a_part(ctx, subject.ids), Scrubber(ctx, subject)
    for note in ctx.all(Note):
        if note.previous is None:
            continue
        scrubbed = scrubber.result(note.previous, note.match in theirs)
        if scrubbed != note.previous:
            ctx.put(replace(note, previous=scrubbed))


def _forget_in_pick_names(ctx: Context, subject: Subject) -> None:
    scrubber = Scrubber(ctx, subject)
    for rename in ctx.all(PickName):
        scrubbed = scrubber.rename(rename)
        if scrubbed != rename:
            ctx.delete(PickName, *rename.key)
            ctx.put(scrubbed)


def _export_pick_names(ctx: Context, subject: Subject) -> Sections:
    scrubber = Scrubber(ctx, subject)
    renames = [rename for rename in ctx.all(PickName) if scrubber.rename(rename) != rename]
    return {"renamed_picks": [{"from": rename.old, "to": rename.name} for rename in renames]}


def _matches_with_a_part(ctx: Context, ids: set[PlayerId]) -> set[MatchId]:
    """Return the matches that these players are or were in, or that they reported or changed."""
    noted = {note.match for note in ctx.all(Note) if note.author in ids or ids & note.player_ids()}
    return noted | set(_played_or_reported(ctx, ids))


def _played_or_reported(ctx: Context, ids: set[PlayerId]) -> dict[MatchId, Match]:
    found = ctx.store.matches_of(ids)
    for player in ids:
        found += ctx.store.reported_by(player, UNDATED)
    return {match.number: match for match in found}


def _ladder_names(ctx: Context) -> dict[LadderId, str]:
    return {ladder.id: ladder.name for ladder in ctx.all(Ladder)}


MATCHES = Personal(_export_matches, _forget_in_matches)
NOTES = Personal(_export_notes, _forget_in_notes)
EVENTS = Personal(_export_events, BY_PLAYER_ID)
PICK_NAMES = Personal(_export_pick_names, _forget_in_pick_names)

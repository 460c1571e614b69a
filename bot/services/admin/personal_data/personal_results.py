"""What matches, their notes and a ladder's other entries say about a member."""

from collections.abc import Mapping

from bot.ids import LadderId, MatchId, PlayerId
from bot.rating.model import UNDATED
from bot.services.admin.personal_data.scrubbing import Scrubber
from bot.services.core.context import Context
from bot.services.people import personal, roster
from bot.services.people.personal import BY_PLAYER_ID, Personal, Sections, Subject
from bot.services.views import matches
from bot.store.records import Event, Ladder, Match, Note, PickName, Player, Version
from bot.values import replace


def _export_matches(ctx: Context, subject: Subject) -> Sections:
    ids, ladders = subject.ids, _ladder_names(ctx)
    involved = _played_or_reported(ctx, ids)
    people = roster.people(ctx, {p for match in involved.values() for p in match.players})
    ratings = [
        {
            "ladder": name,
            "time": personal.time(ctx, it.at),
            "match": it.match or None,
            "to": it.rating,
        }
        for ladder, name in ladders.items()
        for root in set(map(ctx.root, ids))
        for it in ctx.snapshot.ratings(ladder).timeline(root)
    ]
    results = [
        {
            "match": match.number,
            "ladder": ladders[match.ladder],
            "time": personal.time(ctx, match.at),
            "result": matches.as_lineup(ctx, match, people),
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
    return [{"result": matches.as_lineup(ctx, game, people), "score": game.score} for game in games]


def _export_notes(ctx: Context, subject: Subject) -> Sections:
    ids = subject.ids
    actions, versions = [], []
    for note in ctx.all(Note):
        heading = {"match": note.match, "time": personal.time(ctx, note.at)}
        if note.author in ids:
            actions.append(heading | {"action": note.action})
        if (old := note.previous) and ids & note.player_ids():
            people = roster.people(ctx, note.player_ids())
            result, games = matches.as_lineup(ctx, old, people), _games(ctx, old, people)
            versions.append(heading | {"result": result, "score": old.score, "games": games})
    return {"actions": actions, "replaced_results": versions}


def _export_events(ctx: Context, subject: Subject) -> Sections:
    ids, ladders = subject.ids, _ladder_names(ctx)
    entries = [
        {
            "ladder": ladders[it.ladder],
            "time": personal.time(ctx, it.entered_at),
            "change": it.change,
        }
        for it in ctx.all(Event)
        if it.author in ids or ids & it.player_ids()
    ]
    return {"entries": entries}


def _forget_in_matches(ctx: Context, subject: Subject) -> None:
    theirs, scrubber = _matches_with_a_part(ctx, subject.ids), Scrubber(ctx, subject)
    others = [
        match for text in scrubber.search_terms for match in ctx.store.matches_with_text(text)
    ]
    for match in [*ctx.store.matches(theirs).values(), *others]:
        if (result := scrubber.result(match.result, match.number in theirs)) != match.result:
            ctx.put(match.with_result(result))


def _forget_in_notes(ctx: Context, subject: Subject) -> None:
    theirs, scrubber = _matches_with_a_part(ctx, subject.ids), Scrubber(ctx, subject)
    for note in ctx.all(Note):
        if (old := note.previous) and (new := scrubber.result(old, note.match in theirs)) != old:
            ctx.put(replace(note, previous=new))


def _forget_in_pick_names(ctx: Context, subject: Subject) -> None:
    scrubber = Scrubber(ctx, subject)
    for rename in ctx.all(PickName):
        if (scrubbed := scrubber.rename(rename)) != rename:
            ctx.delete(PickName, *rename.key)
            ctx.put(scrubbed)


def _export_pick_names(ctx: Context, subject: Subject) -> Sections:
    scrubber = Scrubber(ctx, subject)
    renames = [it for it in ctx.all(PickName) if scrubber.rename(it) != it]
    return {"renamed_picks": [{"from": it.old, "to": it.name} for it in renames]}


def _matches_with_a_part(ctx: Context, ids: set[PlayerId]) -> set[MatchId]:
    """Those that the players are or were in, reported or changed."""
    noted = {it.match for it in ctx.all(Note) if it.author in ids or ids & it.player_ids()}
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

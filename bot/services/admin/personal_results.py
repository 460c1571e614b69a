"""What matches, their notes and a ladder's other entries say about a member."""

import re
from collections.abc import Callable

from bot.ids import LadderId, MatchId, PlayerId
from bot.rating.model import UNDATED
from bot.services.core.context import Context
from bot.services.people import personal, roster
from bot.services.people.personal import BY_PLAYER_ID, Personal, Sections, Subject
from bot.services.views import matches
from bot.store.records import Event, Ladder, Match, Note
from bot.text import MAX_SCORE, shorten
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
            "result": matches.as_lineup(match, people),
            "score": match.score,
            "status": match.status,
            "reported_by_you": match.reporter in ids,
        }
        for _, match in sorted(involved.items())
    ]
    return {"ratings": ratings, "matches": results}


def _export_notes(ctx: Context, subject: Subject) -> Sections:
    ids = subject.ids
    actions, versions = [], []
    for note in ctx.all(Note):
        heading = {"match": note.match, "time": personal.time(ctx, note.at)}
        if note.author in ids:
            actions.append(heading | {"action": note.action})
        if (old := note.previous) and ids & note.player_ids():
            result = matches.as_lineup(old, roster.people(ctx, note.player_ids()))
            versions.append(heading | {"result": result, "score": old.score})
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
    theirs = _matches_with_a_part(ctx, subject.ids)
    scrubbed = _scrubber(subject, theirs)
    mentioning = ctx.store.matches_with_score(str(subject.member.id))
    for match in [*ctx.store.matches(theirs).values(), *mentioning]:
        if (score := scrubbed(match.number, match.score)) != match.score:
            ctx.put(replace(match, score=score))


def _forget_in_notes(ctx: Context, subject: Subject) -> None:
    scrubbed = _scrubber(subject, _matches_with_a_part(ctx, subject.ids))
    for note in ctx.all(Note):
        if (old := note.previous) and (score := scrubbed(note.match, old.score)) != old.score:
            ctx.put(replace(note, previous=replace(old, score=score)))


def _scrubber(
    subject: Subject, theirs: set[MatchId]
) -> Callable[[MatchId, str | None], str | None]:
    """Their id goes everywhere. A name outside their own matches may mean someone else."""
    mention = rf"<@!?{subject.member.id}>|{subject.member.id}"
    named = rf"{mention}|(?<!\w)(?:{'|'.join(map(re.escape, subject.spellings))})(?!\w)"

    def scrubbed(match: MatchId, score: str | None) -> str | None:
        pattern = named if match in theirs else mention
        return score and shorten(re.sub(pattern, "…", score, flags=re.IGNORECASE), MAX_SCORE)

    return scrubbed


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

"""A member's own data: getting a copy, and being forgotten."""

import re

import msgspec

from bot.errors import NotFound
from bot.rating.log import Adjustment, JuniorMark
from bot.rating.model import UNDATED
from bot.services import dates, exports, matches, roster
from bot.services.context import Context
from bot.store.records import Block, Draft, Event, Grant, Ladder, Match, Note, Player
from bot.text import MAX_SCORE, fold, shorten


def export(ctx: Context, limit: int) -> dict[str, bytes]:
    """All that this server holds about the member, as JSON."""
    own = _own_players(ctx)
    ids = {player.id for player in own}
    roots = set(map(ctx.root, ids))
    ladders = {ladder.id: ladder.name for ladder in ctx.all(Ladder)}
    involved = {match.number: match for match in ctx.store.matches_of(ids)}
    involved |= {m.number: m for p in ids for m in ctx.store.reported_by(p, UNDATED)}
    people = roster.people(ctx, {p for match in involved.values() for p in match.players})

    def when(at: int) -> str | None:
        return dates.local(at, ctx.zone).isoformat() if at > UNDATED else None

    data = {
        "discord_id": str(ctx.member.id),
        "names": [player.name for player in own],
        "hidden": any(player.hidden for player in own),
        "blocked": ctx.get(Block, ctx.member.id) is not None,
        "roles": [str(g.role) for g in ctx.all(Grant, ctx.member.id) if g.state == "given"],
        "ratings": [
            {"ladder": name, "time": when(step.at), "match": step.match or None, "to": step.rating}
            for ladder, name in ladders.items()
            for root in roots
            for step in ctx.store.ratings(ladder).timeline(root)
        ],
        "matches": [
            {
                "match": match.number,
                "ladder": ladders[match.ladder],
                "time": when(match.at),
                "result": matches.as_lineup(match.sides, people),
                "score": match.score,
                "status": match.status,
                "reported_by_you": match.reporter in ids,
            }
            for _, match in sorted(involved.items())
        ],
        "actions": [
            {"match": note.match, "time": when(note.at), "action": note.action}
            for note in ctx.all(Note)
            if note.author in ids
        ],
        "entries": [
            {"ladder": ladders[e.ladder], "time": when(e.entered_at), "change": e.change}
            for e in ctx.all(Event)
            if e.author in ids
            or (isinstance(e.change, Adjustment | JuniorMark) and e.change.player in ids)
        ],
    }
    document = msgspec.json.format(msgspec.json.encode(data))
    return exports.fitted(ctx, {"my-data.json": document}, limit)


def require_known(ctx: Context) -> None:
    if not _own_players(ctx):
        raise NotFound("This server holds no player under your account: nothing to forget.")


def forget(ctx: Context) -> None:
    """Take the member's identity off their player, and their names out of free text."""
    require_known(ctx)
    own = _own_players(ctx)
    names = {ctx.member.name, str(ctx.member.id)}
    names |= {name for player in own for name in (player.name, player.first_name) if name}
    for player in own:
        name = f"Former player {player.id}"
        anonymous = Player(player.id, name, fold(name), merged_into=player.merged_into)
        ctx.update(anonymous, hidden=True, forgotten=True)

    spellings = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![^\W\d_])(?:{spellings})(?![^\W\d_])", re.IGNORECASE)

    def scrubbed(score: str | None) -> str | None:
        return score and shorten(pattern.sub("…", score), MAX_SCORE)

    for match in ctx.all(Match):
        if scrubbed(match.score) != match.score:
            ctx.update(match, score=scrubbed(match.score))
    for note in ctx.all(Note):
        if (old := note.previous) and scrubbed(old.score) != old.score:
            ctx.update(note, previous=msgspec.structs.replace(old, score=scrubbed(old.score)))
    # Anyone's unfinished form or uploaded file may name them.
    for draft, _ in ctx.store.draft_sizes():
        ctx.delete(Draft, draft)
    # A role that the bot gave stays on record for the few seconds until it is taken back.
    for grant in ctx.all(Grant, ctx.member.id):
        if grant.state in ("theirs", "absent"):
            ctx.delete(Grant, *grant.key)


def _own_players(ctx: Context) -> list[Player]:
    """The member's player, and the guests who are the same person."""
    player = ctx.store.member(ctx.member.id)
    if player is None:
        return []
    same = ctx.store.players(roster.aliases(ctx, ctx.root(player.id)) - {player.id})
    return [player, *(other for other in same if other.discord_id is None)]

"""A member's own data: getting a copy, and being forgotten."""

import re
from functools import partial

import msgspec

from bot.errors import NotFound
from bot.ids import MatchId, PlayerId
from bot.rating.log import Adjustment, JuniorMark
from bot.rating.model import UNDATED
from bot.services.admin.draft_search import DraftSearch
from bot.services.core import dates, timers
from bot.services.core.context import Context
from bot.services.people import roster, traces
from bot.services.transfer import exports
from bot.services.views import matches
from bot.store.records import Block, Draft, Event, Grant, Import, Ladder, Note, Player
from bot.text import MAX_SCORE, fold, shorten
from bot.values import replace

FLUSH = "flush-journal"  # the timer that gets a forgotten name out of the write-ahead log


def export(ctx: Context, limit: int) -> dict[str, bytes]:
    """All that this server holds about the member, as JSON."""
    own = _own_players(ctx)
    ids = {player.id for player in own}
    roots = set(map(ctx.root, ids))
    ladders = {ladder.id: ladder.name for ladder in ctx.all(Ladder)}
    involved = {match.number: match for match in ctx.store.matches_of(ids)}
    involved |= {m.number: m for p in ids for m in ctx.store.reported_by(p, UNDATED)}
    people = roster.people(ctx, {p for match in involved.values() for p in match.players})

    when = partial(dates.iso_text, zone=ctx.zone)
    data = {
        "discord_id": str(ctx.member.id),
        "names": [player.name for player in own],
        "hidden": any(player.hidden for player in own),
        "blocked": ctx.get(Block, ctx.member.id) is not None,
        "traces": [
            {"former_player": trace.player, "until": when(trace.expires_at)}
            for trace in traces.of(ctx, ctx.member.id)
        ],
        "roles": [str(g.role) for g in ctx.all(Grant, ctx.member.id) if g.state == "given"],
        "ratings": [
            {"ladder": name, "time": when(step.at), "match": step.match or None, "to": step.rating}
            for ladder, name in ladders.items()
            for root in roots
            for step in ctx.snapshot.ratings(ladder).timeline(root)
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
        "imports": [
            {"time": when(it.at), "file": it.name} for it in ctx.all(Import) if it.author in ids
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
    names = {name for player in own for name in (player.name, player.first_name) if name}
    # A name without letters would match the scores themselves.
    words = [name for name in {ctx.member.name, *names} if any(map(str.isalpha, name))]
    spellings = sorted([*words, str(ctx.member.id)], key=len, reverse=True)
    _scrub_scores(ctx, {player.id for player in own}, spellings)
    _scrub_file_names(ctx, spellings)
    _drop_drafts(ctx, spellings)
    traces.leave(ctx, own[0])
    _anonymise(ctx, own)
    flush_later(ctx)
    # A role that the bot gave stays on record for the few seconds until it is taken back.
    for grant in ctx.all(Grant, ctx.member.id):
        if not grant.is_ours:
            ctx.delete(Grant, *grant.key)


def flush_later(ctx: Context) -> None:
    timers.set_soon(ctx, FLUSH)


def _anonymise(ctx: Context, own: list[Player]) -> None:
    root = ctx.root(own[0].id)
    accounts = [it for it in ctx.store.players(roster.aliases(ctx, root)) if it.discord_id]
    heir = next((it for it in accounts if it not in own), None) if root == own[0].id else None
    for player in own:
        name = f"Former player {player.id}"
        # Another member who was merged into them didn't ask for this, and stays on the boards.
        into = heir.id if heir and player.id == root else player.merged_into
        ctx.put(Player(player.id, name, fold(name), merged_into=into, hidden=True, forgotten=True))
    if heir:
        ctx.put(replace(heir, merged_into=None))


def _scrub_scores(ctx: Context, ids: set[PlayerId], spellings: list[str]) -> None:
    """Their id goes everywhere. A name outside their own matches may mean someone else."""
    notes = ctx.all(Note)
    theirs = _matches_with_a_part(ctx, ids, notes)
    mention = rf"<@!?{ctx.member.id}>|{ctx.member.id}"
    named = rf"{mention}|(?<!\w)(?:{'|'.join(map(re.escape, spellings))})(?!\w)"

    def scrubbed(match: MatchId, score: str | None) -> str | None:
        pattern = named if match in theirs else mention
        return score and shorten(re.sub(pattern, "…", score, flags=re.IGNORECASE), MAX_SCORE)

    mentioning = ctx.store.matches_with_score(str(ctx.member.id))
    for match in [*ctx.store.matches(theirs).values(), *mentioning]:
        if (score := scrubbed(match.number, match.score)) != match.score:
            ctx.put(replace(match, score=score))
    for note in notes:
        if (old := note.previous) and (score := scrubbed(note.match, old.score)) != old.score:
            ctx.put(replace(note, previous=replace(old, score=score)))


def _matches_with_a_part(ctx: Context, ids: set[PlayerId], notes: list[Note]) -> set[MatchId]:
    """Those that the players are or were in, reported or changed."""
    theirs = {match.number for match in ctx.store.matches_of(ids)}
    theirs |= {match.number for player in ids for match in ctx.store.reported_by(player, UNDATED)}
    for note in notes:
        seated = (
            {p for side in note.previous.sides for p in side.players} if note.previous else set()
        )
        if ids & {note.author, *seated}:
            theirs.add(note.match)
    return theirs


def _scrub_file_names(ctx: Context, spellings: list[str]) -> None:
    """In a file's name, words are often joined by `_`, by `-` or by nothing."""
    names = (r"[\W_]*".join(map(re.escape, it.split())) for it in spellings)
    pattern = re.compile(rf"(?<![^\W\d_])(?:{'|'.join(names)})s?(?![^\W\d_])", re.IGNORECASE)
    for record in ctx.all(Import):
        if pattern.search(record.name):
            ctx.put(replace(record, name=pattern.sub("…", record.name)))


def _drop_drafts(ctx: Context, spellings: list[str]) -> None:
    search = DraftSearch(ctx, spellings)
    for draft in ctx.all(Draft):
        if search.finds(draft):
            ctx.delete(Draft, draft.id)


def _own_players(ctx: Context) -> list[Player]:
    """The member's player, and the guests who are the same person."""
    player = ctx.store.member(ctx.member.id)
    if player is None:
        return []
    same = ctx.store.players(roster.aliases(ctx, ctx.root(player.id)) - {player.id})
    return [player, *(other for other in same if other.discord_id is None)]

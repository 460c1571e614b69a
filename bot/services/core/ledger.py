"""Keeping the cached ratings equal to the log.

Whatever a use case stages, `plan` finds the earliest place where each ladder's log differs and
replays from there, on a read connection. A new report is the case with one entry to replay.
"""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import reduce
from itertools import chain
from operator import attrgetter

from msgspec import Struct

from bot.ids import OVERALL, LadderId, MatchId, PlayerId
from bot.rating import log
from bot.rating.log import Adjustment, Entry, EventEntry, JuniorMark, SeasonStart
from bot.rating.model import ANONYMOUS, MatchEntry, Rules, Side, Standing
from bot.rating.overall import first_rules
from bot.services.core import overall, timers
from bot.services.core.context import Context
from bot.store.ratings import FIRST, Position, Replay
from bot.store.records import RECORDS, Event, Game, Ladder, Match, Picks, Player, Server, Tier
from bot.store.snapshot import Snapshot
from bot.store.steps import Spool
from bot.values import replace

REFRESH = "refresh"  # This timer has live boards and tier roles follow the ratings.
_QUICK_STEPS = 4000  # A replay of more steps, with its commit, is long work.
_PAGE = 4000  # games
LAST: Position = (2**62, 0)
_in_log_order = attrgetter("at", "seq")  # This is `position`, and several times quicker.


def position(entry: Entry | Match | Game | Event) -> Position:
    return entry.at, entry.seq


class Conflict(Exception):
    """Another process changed the server between the plan and its commit."""


def plan(ctx: Context) -> list[Replay]:
    """Work out the ratings that the staged changes give."""
    if ctx.plan is None:
        overall.open_if_due(ctx)
        spool, tails = Spool(ctx.snapshot.connection), _changed_tails(ctx)
        replays = [_replay(ctx, ladder, tail, spool) for ladder, tail in tails.items()]
        if any(ladder.id == OVERALL for ladder in ctx.deleted(Ladder)):
            replays = [replay for replay in replays if replay.ladder != OVERALL]
            players = ctx.snapshot.ratings(OVERALL).cached_players()
            replays.append(Replay(OVERALL, FIRST, players, spool.keep([]), {}))
        ctx.plan = replays
    return ctx.plan


def standings(
    ctx: Context, ladder: LadderId, players: Collection[PlayerId]
) -> dict[PlayerId, Standing]:
    """Return the players' current standings, with all that is staged. Newcomers have none."""
    found = ctx.snapshot.ratings(ladder).current(players)
    for replay in plan(ctx):
        if replay.ladder == ladder:
            found = {player: found[player] for player in found if player not in replay.players}
            found |= {player: replay.table[player] for player in players if player in replay.table}
    return found


def conclude(ctx: Context) -> None:
    """Finish a use case before its commit: plan the ratings, and have boards and roles follow."""
    plan(ctx)
    watched = any(kind in ctx.staged for kind in (Server, Ladder, Player, Match, Event, Tier))
    if watched and (Tier in ctx.staged or ctx.snapshot.has_boards_or_roles()):
        request_refresh(ctx)


def commit(ctx: Context, tables: Snapshot) -> None:
    """Write the staged records and their plan. `tables` is on the writer's connection."""
    if not ctx.staged:
        return
    if tables.version() != ctx.stored_server.version:
        raise Conflict
    if ctx.wipes:
        tables.wipe()
    write_staged(ctx, tables)
    for replay in plan(ctx):
        tables.ratings(replay.ladder).rewrite(replay)


def write_staged(ctx: Context, tables: Snapshot) -> None:
    """Write the staged records, in an order that satisfies their foreign keys."""
    if not ctx.staged:
        return
    ctx.put(replace(ctx.server, version=ctx.stored_server.version + 1, last_seq=ctx.last_seq))
    kinds = [kind for kind in RECORDS if kind in ctx.staged]
    for kind in kinds:
        tables.put(kind, ctx.changed(kind))
    for kind in reversed(kinds):
        for key, record in ctx.staged[kind].items():
            if record is None:
                tables.delete(kind, key)


def request_refresh(ctx: Context) -> None:
    timers.set_soon(ctx, REFRESH)


def rules_of(ctx: Context, ladder: LadderId, before: Position = LAST) -> Rules:
    """Return the rules in force at a place in the log, by default its end."""
    events = _event_entries(ctx, ladder, FIRST, "rule", "junior")
    if not events and ladder != OVERALL and ctx.get(Ladder, ladder) is None:
        return ctx.server.rules  # The first ladder will start with these.
    changes = (event.change for event in events if position(event) < before)
    return reduce(log.amend, changes, first_rules(ladder))


def from_scratch(ctx: Context, ladder: LadderId) -> Replay:
    """Replay a whole ladder, trusting no cache."""
    everything = _Tail(FIRST, {}, ctx.snapshot.ratings(ladder).cached_players())
    return _replay(ctx, ladder, everything, Spool(ctx.snapshot.connection))


def merged(game: MatchEntry, roots: Mapping[PlayerId, PlayerId]) -> MatchEntry:
    """Return a game with each merged player replaced by their root."""
    if not any(player in roots for side in game.sides for player in side.players):
        return game
    sides = []
    for side in game.sides:
        players = tuple([roots.get(player, player) for player in side.players])
        sides.append(Side(side.place, players))
    return replace(game, sides=tuple(sides))


class _Tail(Struct):
    """How a ladder's log differs from the stored one."""

    start: Position
    games: dict[MatchId, list[MatchEntry]]  # All the entries that each changed match has now.
    players: set[PlayerId]  # These players may have lost an entry.


_Tails = dict[LadderId, _Tail]


def _changed_tails(ctx: Context) -> _Tails:
    """Find where each ladder's log first differs from the stored one.

    A ladder whose past changes, and doesn't merely grow, gets a new edition.
    """
    tails: _Tails = {}
    rewritten = _add_match_changes(ctx, tails)
    if overall.find(ctx):
        rewritten |= _add_overall_changes(ctx, tails, rewritten)
    _add_event_changes(ctx, tails)
    for ladder, tail in tails.items():
        if tail.start < (ctx.snapshot.latest_position(ladder) or FIRST):
            rewritten.add(ladder)
    rewritten |= _add_merge_changes(ctx, tails)

    for record in ctx.store.with_ids(Ladder, rewritten) if rewritten else []:
        ctx.put(replace(record, edition=ctx.rng.getrandbits(40)))
    return tails


def _tail_from(tails: _Tails, ladder: LadderId, start: Position) -> _Tail:
    """Return a ladder's tail, made to begin no later than `start`."""
    tail = tails.get(ladder) or tails.setdefault(ladder, _Tail(start, {}, set()))
    if start < tail.start:
        tail.start = start
    return tail


def _add_match_changes(ctx: Context, tails: _Tails) -> set[LadderId]:
    """Extend the tails over the changed matches.

    Return the ladders on which a counted match changes or goes.
    """
    # To the log, what is deleted is void.
    matches = ctx.changed(Match) + [replace(match, status="void") for match in ctx.deleted(Match)]
    rewritten = set()
    for old, match in _beside_the_stored(ctx, matches):
        entries, kept = match.entries, 0
        if old and old.is_rated:
            kept = _games_in_common(old, match)
            if _picks(old)[:kept] != _picks(match)[:kept]:  # The forecast has learned from them.
                rewritten.add(old.ladder)
            if lost := old.entries[kept:]:
                tail = _tail_from(tails, old.ladder, position(lost[0]))
                tail.games[old.number] = entries if old.ladder == match.ladder else []
                tail.players.update(map(ctx.root, old.players))
                rewritten.add(old.ladder)
        if len(entries) > kept:
            _tail_from(tails, match.ladder, position(entries[kept])).games[match.number] = entries
    return rewritten


def _beside_the_stored(ctx: Context, matches: list[Match]) -> Iterator[tuple[Match | None, Match]]:
    """Pair each match with its stored version, of which only a page is held at a time."""
    last_stored = ctx.snapshot.last_id(Match) if matches else 0
    for start in range(0, len(matches), _PAGE):
        page = matches[start : start + _PAGE]
        stored = ctx.snapshot.matches(
            [match.number for match in page if match.number <= last_stored]
        )
        yield from ((stored.get(match.number), match) for match in page)


def _games_in_common(old: Match, new: Match) -> int:
    """Count the first entries that two versions of a match share, as when a series has grown."""
    shared = 0
    for old_entry, new_entry in zip(old.entries, new.entries, strict=False):
        if old_entry != new_entry or old.ladder != new.ladder:
            break
        shared += 1
    return shared


def _picks(match: Match) -> list[Picks]:
    return [game.picks for game in match.played]


def _add_overall_changes(ctx: Context, tails: _Tails, rewritten: set[LadderId]) -> set[LadderId]:
    """Pass the games' changes on to All games. Return its id if its past changes."""
    if not ctx.snapshot.get(Ladder, OVERALL):
        _tail_from(tails, OVERALL, FIRST)
    touched = {*tails, *(ladder.id for ladder in ctx.changed(Ladder))} - {OVERALL}
    was_out = {ladder.id for ladder in ctx.snapshot.with_ids(Ladder, touched) if ladder.left_out}
    is_out = {ladder.id for ladder in ctx.store.with_ids(Ladder, touched) if ladder.left_out}

    for ladder in was_out ^ is_out:
        tail = _tail_from(tails, OVERALL, FIRST)
        tail.players.update(ctx.snapshot.ratings(ladder).summaries())
        for game in ctx.snapshot.games(ladder):
            entries = tail.games.setdefault(game.number, [])
            if ladder not in is_out:
                entries.append(game)

    reaching = tails.keys() - {OVERALL} - (was_out & is_out)
    for ladder in reaching:
        tail = _tail_from(tails, OVERALL, tails[ladder].start)
        tail.players |= tails[ladder].players
        tail.games |= {number: [] for number in tails[ladder].games}
    # This comes last, because a match may move between two ladders.
    for ladder in reaching - is_out:
        tails[OVERALL].games |= {
            number: games for number, games in tails[ladder].games.items() if games
        }
    return {OVERALL} if was_out != is_out or rewritten & reaching else set()


def _add_event_changes(ctx: Context, tails: _Tails) -> None:
    deleted = [replace(event, void=True) for event in ctx.deleted(Event)]
    for event in ctx.changed(Event) + deleted:
        tail = _tail_from(tails, event.ladder, position(event))
        if event.void:
            tail.players.update(ctx.snapshot.ratings(event.ladder).summaries())


def _add_merge_changes(ctx: Context, tails: _Tails) -> set[LadderId]:
    """Replay from the start each ladder that a merge or its undo touches, and return those."""
    regrouped = _regrouped_players(ctx)
    if not regrouped:
        return set()
    rewritten = set()
    for ladder in ctx.all(Ladder):
        if present := ctx.snapshot.ratings(ladder.id).current(regrouped):
            _tail_from(tails, ladder.id, FIRST).players.update(present)
            rewritten.add(ladder.id)
    return rewritten


def _regrouped_players(ctx: Context) -> set[PlayerId]:
    """Return everyone who is, or was, on either end of a merge that is made or taken back."""
    players = ctx.changed(Player)
    merges = ctx.snapshot.merges() if players else {}
    regrouped = set()
    for player in players:
        if player.merged_into != merges.get(player.id):
            regrouped.add(ctx.root(player.id))
            link: PlayerId | None = player.id
            while link:
                regrouped.add(link)
                link = merges.get(link)
    return regrouped


def _replay(ctx: Context, ladder: LadderId, tail: _Tail, spool: Spool) -> Replay:
    """Replay a tail a page at a time. Each player's standing is looked up when they first play."""
    ratings = ctx.snapshot.ratings(ladder)
    events = _event_entries(ctx, ladder, tail.start, "rule", "junior", "adjustment", "season")
    seasons = sum(isinstance(event.change, SeasonStart) for event in events)
    players = set(tail.players)
    for event in events:
        if isinstance(event.change, Adjustment):
            players.add(event.change.player)
    players.update(ratings.summaries() if seasons else ())
    players.discard(ANONYMOUS)
    table = ratings.before(players, tail.start)

    games = (game for entries in tail.games.values() for game in entries)
    staged: list[Entry] = [game for game in games if position(game) >= tail.start]
    growth = len(staged)

    def pages() -> Iterator[list[Entry]]:
        nonlocal growth
        waiting = deque(sorted(chain(staged, events), key=position))
        for stored, end in _stored_pages(ctx, ladder, tail.start):
            page: list[Entry] = [game for game in stored if game.number not in tail.games]
            growth -= len(stored) - len(page)
            while waiting and position(waiting[0]) <= end:
                page.append(waiting.popleft())
            page.sort(key=_in_log_order)
            if ctx.roots:
                page = [
                    merged(entry, ctx.roots) if isinstance(entry, MatchEntry) else entry
                    for entry in page
                ]
            seated: list[PlayerId] = []
            for entry in page:
                if isinstance(entry, MatchEntry):
                    for side in entry.sides:
                        seated += side.players
            newly_seated = set(seated) - players - {ANONYMOUS}
            players.update(newly_seated)
            if len(seated) + seasons * len(players) > _QUICK_STEPS:
                ctx.move_to_long_lane()
            table.update(ratings.before(newly_seated, tail.start))
            yield page

    rules = rules_of(ctx, ladder, tail.start)
    steps = log.steps(chain.from_iterable(pages()), rules, table)
    if ctx.is_preview and not seasons:  # A closed season's podium is found from the steps.
        deque(steps, maxlen=0)
    kept = spool.keep(steps)
    return Replay(ladder, tail.start, players, kept, table, growth)


def _stored_pages(
    ctx: Context, ladder: LadderId, start: Position
) -> Iterator[tuple[list[MatchEntry], Position]]:
    """Yield the stored games from a place on, each page with the place where it ends."""
    while len(page := ctx.snapshot.games(ladder, start, limit=_PAGE)) == _PAGE:
        ctx.move_to_long_lane()
        at, seq = position(page[-1])
        yield page, (at, seq)
        start = at, seq + 1
    yield page, LAST


def _event_entries(
    ctx: Context, ladder: LadderId, start: Position, *kinds: str
) -> list[EventEntry]:
    records = ctx.store.events(ladder, *kinds, since=start[0])
    entries: Iterable[EventEntry] = filter(None, (record.entry for record in records))
    in_tail = [_for_root(ctx, entry) for entry in entries if position(entry) >= start]
    return sorted(in_tail, key=position)


def _for_root(ctx: Context, event: EventEntry) -> EventEntry:
    if isinstance(event.change, Adjustment | JuniorMark):
        return replace(event, change=replace(event.change, player=ctx.root(event.change.player)))
    return event

"""Storing what a tournament's state calls for: pairings, fixtures, announcements and its end.

It runs after every change that reaches one, whatever that was, and a second run does nothing.
"""

from collections import Counter

from bot.ids import PlayerId
from bot.pairing.meetings import Seed
from bot.services.core import cards, timers
from bot.services.core.cards import Topic
from bot.services.core.changes import Changes
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.play import fixtures
from bot.services.play.tournaments import announcing, directory, entries, reminders, rounds
from bot.services.play.tournaments.state import Encounter, Proceedings
from bot.services.recording import states
from bot.store.records import Circumstance, Entrant, Fixture, Pairing, Tournament
from bot.values import replace


def follow(ctx: Context, changes: Changes) -> None:
    for number in reached(ctx, changes):
        advance(ctx, number)


def reached(ctx: Context, changes: Changes) -> list[int]:
    """Return the tournaments that what is staged may bear on."""
    found = {tournament.id for tournament in ctx.changed(Tournament)}
    found |= {pairing.tournament for pairing in ctx.changed(Pairing)}
    versions = [match for change in changes.matches for match in (change.before, change.after)]
    filled = {match.fixture for match in versions if match and match.fixture}
    if filled:
        arranged = ctx.store.with_ids(Fixture, filled)
        found |= {fixture.owner for fixture in arranged if fixture.kind == "tournament"}
    people = {change.before.id for change in changes.players if change.before}
    if people:
        for tournament in ctx.store.open_tournaments():
            if people & tournament.player_ids():
                found.add(tournament.id)
    return sorted(found)


def advance(ctx: Context, number: int) -> None:
    tournament = ctx.need(Tournament, number)
    cards.mark_stale(ctx, directory.PANEL, [number])
    if tournament.started_at is None:
        _drop_double_entries(ctx, tournament)
        gone = _forgotten(ctx, tournament) if tournament.is_open else set()
        if gone:
            entries.strike(ctx, ctx.need(Tournament, number), gone)
        return
    state = Proceedings(ctx, tournament)
    steps = (
        _withdraw_forgotten,
        _withdraw_doubles,
        _store_pairings_and_walkovers,
        _note_circumstances,
        rounds.end_if_run_out,
    )
    # Each step returns whether it changed anything, after which all are tried again.
    while not tournament.is_stopped and any(step(ctx, state) for step in steps):
        state = Proceedings(ctx, ctx.need(Tournament, number))
    if _arrange(ctx, state):
        state = Proceedings(ctx, state.tournament)
    if state.is_round_due:
        timers.set_for(ctx, directory.PAIR, number, ctx.now)
    _watch_for_expiry(ctx, state)
    _conclude(ctx, state)
    announcing.call_for(ctx, state)
    reminders.follow(ctx, state)


def advance_if_there(ctx: Context, number: int) -> None:
    if ctx.get(Tournament, number):
        advance(ctx, number)


def set_withdrawn(ctx: Context, tournament: Tournament, seed: Seed, is_out: bool) -> Tournament:
    entrant = replace(tournament.entrant(seed), is_withdrawn=is_out)
    return ctx.put(directory.with_entrant(tournament, seed, entrant))


def _drop_double_entries(ctx: Context, tournament: Tournament) -> None:
    """Drop a second entry that a merge has given someone. They keep their place in a team."""
    seen: set[PlayerId] = set()
    kept: dict[int, list[Entrant]] = {}
    teams_first = sorted(enumerate(tournament.entrants), key=lambda pair: -len(pair[1].players))
    for index, entrant in teams_first:
        people = {ctx.root(player): player for player in entrant.players}
        new = [player for root, player in people.items() if root not in seen]
        is_whole = len(new) == len(entrant.players)
        kept[index] = [entrant] if is_whole else [Entrant((player,)) for player in new]
        seen.update(people)
    entrants = tuple(entrant for index in sorted(kept) for entrant in kept[index])
    if entrants != tournament.entrants:
        ctx.put(replace(tournament, entrants=entrants))


def _forgotten(ctx: Context, tournament: Tournament) -> set[PlayerId]:
    entered = [player for entrant in tournament.entrants for player in entrant.players]
    return {player for player, person in roster.stored(ctx, entered).items() if person.forgotten}


def _withdraw_forgotten(ctx: Context, state: Proceedings) -> bool:
    """Withdraw an entrant who was forgotten, or others would wait for them."""
    gone = set() if state.is_complete else _forgotten(ctx, state.tournament)
    for seed, entrant in enumerate(state.tournament.entrants, 1):
        if gone.intersection(entrant.players) and not entrant.is_withdrawn:
            set_withdrawn(ctx, state.tournament, seed, True)
            return True
    return False


def _withdraw_doubles(ctx: Context, state: Proceedings) -> bool:
    """Withdraw the entry that has played less, where a merge has left someone in twice."""
    tournament = state.tournament
    out = state.bracket.out if state.bracket else {}
    if not ctx.roots:
        return False
    played = Counter(seed for game in state.games if game.status == "played" for seed in game.seeds)
    seen: set[PlayerId] = set()
    for seed, entrant in sorted(
        enumerate(tournament.entrants, 1), key=lambda pair: -played[pair[0]]
    ):
        if entrant.is_withdrawn or seed in out:
            continue
        people = set(map(ctx.root, entrant.players))
        if people & seen or len(people) < len(entrant.players):
            set_withdrawn(ctx, tournament, seed, True)
            return True
        seen |= people
    return False


def _store_pairings_and_walkovers(ctx: Context, state: Proceedings) -> bool:
    """Store a bracket's new pairings, and the forfeits of those who have withdrawn."""
    tournament, changed = state.tournament, list(state.unpaired)
    for game in state.undecided:
        gone = tuple(seed for seed in game.seeds if tournament.entrant(seed).is_withdrawn)
        if gone and game.status == "open":
            changed.append(replace(game.pairing, forfeited=gone, is_walkover=True))
    for pairing in changed:
        ctx.put(pairing)
    return bool(changed)


def _note_circumstances(ctx: Context, state: Proceedings) -> bool:
    """Store which of a bracket's games are set aside, and which decides it before the final."""
    if state.bracket is None:
        return False
    in_bracket = {game.pairing.key for game in state.games}
    has_changed = False
    for game in state.stored:
        circumstance: Circumstance | None = None
        if game.pairing.key not in in_bracket:
            circumstance = "set-aside"
        elif game is state.decider:
            circumstance = "decider"
        if circumstance == game.pairing.circumstance:
            continue
        pairing = replace(game.pairing, circumstance=circumstance)
        if circumstance == "decider" and game.status == "open":
            pairing = replace(pairing, is_announced=False)  # Its players are told again.
        ctx.put(pairing)
        has_changed = True
    return has_changed


def _arrange(ctx: Context, state: Proceedings) -> bool:
    """Leave a fixture open for each game that is to be played, and for no other."""
    due = {game.pairing for game in state.undecided if not state.tournament.is_stopped}
    has_made = False
    for game in state.stored:
        is_due = game.pairing in due
        if game.fixture is None:
            if is_due or _may_be_played_late(ctx, state, game):
                fixture = _make_fixture(ctx, state, game)
                has_made = True
                if not is_due:
                    fixtures.cancel(ctx, fixture)
        elif not game.progress.is_decided and game.fixture.state != ("open" if is_due else "off"):
            fixtures.review(ctx, replace(game.fixture, called_off=not is_due))
    return has_made


def _may_be_played_late(ctx: Context, state: Proceedings, game: Encounter) -> bool:
    """Return whether a game is a forfeit that needs a fixture, in case it is played after all.

    It gets none if a merge has put one person on both sides.
    """
    players = [
        player for seed in game.seeds if seed for player in state.tournament.entrant(seed).players
    ]
    return game.status == "forfeit" and len(set(map(ctx.root, players))) == len(players)


def _make_fixture(ctx: Context, state: Proceedings, game: Encounter) -> Fixture:
    tournament, pairing = state.tournament, game.pairing
    fixture = fixtures.make(
        ctx,
        "tournament",
        tournament.id,
        tournament.merged_from or tournament.ladder,
        tuple(tournament.entrant(seed).players for seed in game.seeds),
        tournament.channel,
        slot=pairing.slot,
        best_of=tournament.best_of,
    )
    ctx.put(replace(pairing, fixture=fixture.id))
    return fixture


def _watch_for_expiry(ctx: Context, state: Proceedings) -> None:
    """Set a timer for the next report to expire, since that happens without any write."""
    matches = [match for game in state.stored for match in game.progress.matches]
    expiring = [match for match in matches if not match.stands_unopposed]
    pending = [match.reported_at for match in expiring if match.status == "pending"]
    if pending:
        timers.set_for(
            ctx, directory.EXPIRE, state.tournament.id, min(pending) + states.SETTLING_TIME
        )


def _conclude(ctx: Context, state: Proceedings) -> None:
    """Finish a tournament whose games are all decided, or reopen one in which they aren't."""
    before = after = state.tournament
    if before.state == "running" and state.is_complete:
        after = replace(before, state="finished", ended_at=ctx.now)
    elif before.state == "finished" and not state.is_complete:
        after = replace(before, state="running", ended_at=None)
    winners = tuple(player for seed in state.winners for player in before.entrant(seed).players)
    after = replace(after, winners=winners)
    if after != before:
        ctx.put(after)
    podium, stored = Topic(directory.PODIUM, before.id), ctx.snapshot.get(Tournament, before.id)
    cards.mark_stale(ctx, podium.kind, [before.id])
    if after.state not in ("finished", "ended"):
        cards.withdraw(ctx, lambda post: cards.topic_of(post) == podium)
    elif stored and stored.is_open:
        # Those whose earlier game has turned out to be the last would still expect a final.
        seeds = state.decider.seeds if state.decider else ()
        pinged = directory.members(ctx, after, seeds)
        cards.post(ctx, podium, after.channel, pinged, replaces=True)

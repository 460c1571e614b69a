"""People gathering for a game: in a challenge, an open call, or a night's own table.

Each gathers players until there are enough, and then becomes a fixture.
"""

from collections.abc import Iterable, Sequence

from bot.errors import NotAllowed, NotFound, Outdated, Refusal
from bot.ids import PlayerId
from bot.pairing.dealing import FREE_FOR_ALL, MAX_AT_FREE_TABLE, Lineup, seated
from bot.pairing.teams import fairest_split, fairest_with_captains
from bot.rating.model import DAY, Side
from bot.services.core import cards, ledger, timers
from bot.services.core.cards import Topic
from bot.services.core.changes import Changes
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.people import roster
from bot.services.play import attendance, busy, fixtures, night_games, nights, pings
from bot.services.play.seating import Seating
from bot.services.views.standings import Leaderboard
from bot.store.records import (
    Block,
    Challenge,
    ChallengeState,
    Fixture,
    FixtureKind,
    Night,
)
from bot.text import quoted
from bot.values import replace

CARD = "challenge"
LAPSE = "challenge-lapse"  # This timer closes a challenge that nobody took up.
TIME_TO_ACCEPT = DAY
TIME_TO_FILL = 2 * 3600
TIME_AT_A_TABLE = 12 * 3600
FEWEST_FOR_TEAMS = 4
KEPT_FOR = 7 * DAY  # It runs from the challenge's deadline.

_CLOSED: dict[ChallengeState, str] = {
    "dealt": "That game already has its players.",
    "declined": "That challenge was declined.",
    "withdrawn": "That was called off.",
    "lapsed": "That has lapsed.",
    "overtaken": "Whoever was waiting has another game now.",
}


def kind_of(challenge: Challenge) -> FixtureKind:
    if challenge.night:
        return "own-table"
    return "challenge" if challenge.awaited or challenge.rival else "call"


def topic(challenge: Challenge) -> Topic:
    return fixtures.topic(challenge.fixture) if challenge.fixture else Topic(CARD, challenge.id)


def seats(challenge: Challenge) -> int:
    is_free_for_all = challenge.team_size == FREE_FOR_ALL
    return MAX_AT_FREE_TABLE if is_free_for_all else 2 * challenge.team_size


def find(ctx: Context, number: int) -> Challenge:
    if challenge := ctx.get(Challenge, number):
        return challenge
    raise NotFound("That challenge is no longer here.")


def is_waiting(ctx: Context, challenge: Challenge) -> bool:
    return challenge.state == "open" and ctx.now < challenge.closes_at


def accept(ctx: Context, number: int) -> Challenge:
    ctx.require_unblocked()
    challenge = _as_opponent(ctx, number)
    me = roster.of_member(ctx, ctx.member).id
    pings.clear_among(ctx, [challenge.starter, me])
    accepted = replace(challenge, awaited=None, rival=me, closes_at=ctx.now + TIME_TO_FILL)
    return admit(ctx, accepted, me)


def take_up(ctx: Context, challenge: Challenge, played: Sequence[Side]) -> Fixture:
    """Make the game that a report tells of. Its players needn't have pressed Accept or Start."""
    sides: Lineup = tuple(tuple(map(ctx.root, side.players)) for side in played)
    if len(sides) == 1:  # A fixture has several sides, even if they then played together.
        sides = tuple((player,) for player in sides[0])
    rival = challenge.awaited or challenge.rival
    taken = replace(challenge, joined=tuple(seated([sides])), rival=rival, awaited=None)
    dealt = _deal(ctx, taken, sides, willing=challenge.joined)
    return ctx.need(Fixture, dealt.fixture)


def decline(ctx: Context, number: int) -> Challenge:
    return _close(ctx, _as_opponent(ctx, number), "declined")


def withdraw(ctx: Context, number: int) -> Challenge:
    challenge = _find_open(ctx, number)
    if challenge.night:
        _require_in_charge(ctx, challenge)
    elif not roster.is_scorekeeper_or_among(ctx, [challenge.starter]):
        raise NotAllowed("Only whoever made the challenge, or a scorekeeper, can withdraw it.")
    elif challenge.awaited is None:
        raise Outdated("It has just been accepted. To get out of it, press Leave.")
    return keep_only(ctx, challenge, ())


def join(ctx: Context, number: int) -> Challenge:
    ctx.require_unblocked()
    challenge, me = find_call(ctx, number), roster.of_member(ctx, ctx.member).id
    if challenge.night:
        return seat(ctx, challenge, [me], joined=True)
    if roster.is_among(ctx, challenge.joined):
        raise Outdated("You're already in. You'll be pinged when the game is dealt.")
    busy.require_free(ctx, [me])
    return admit(ctx, challenge, me)


def seat(ctx: Context, table: Challenge, players: list[PlayerId], *, joined: bool) -> Challenge:
    """Seat players at an own table. They come to the night, and leave any other table."""
    night = nights.find(ctx, table.night)
    attendance.admit(ctx, night, players, joined=joined, deals=False)
    sitters = {ctx.root(player): player for player in [*table.joined, *players]}
    if len(sitters) > MAX_AT_FREE_TABLE:
        raise Refusal(f"A table has room for {MAX_AT_FREE_TABLE} players.")
    table = save(ctx, replace(table, joined=tuple(sitters.values())))
    leave_calls(ctx, players)
    for other in ctx.store.own_tables(night.id):
        staying = tuple(player for player in other.joined if ctx.root(player) not in sitters)
        if other.state == "open" and other.id != table.id and staying != other.joined:
            keep_only(ctx, other, staying)
    return table


def leave(ctx: Context, number: int) -> Challenge:
    challenge = find_call(ctx, number)
    staying = tuple(player for player in challenge.joined if not roster.is_among(ctx, [player]))
    if staying == challenge.joined:
        raise Outdated("You aren't in this game.")
    return keep_only(ctx, challenge, staying)


def leave_calls(ctx: Context, players: Iterable[PlayerId]) -> None:
    """Take players who now have a game out of the calls that they wait in."""
    leaving = set(map(ctx.root, players))
    for call in ctx.store.open_challenges():
        staying = tuple(player for player in call.joined if ctx.root(player) not in leaving)
        if call.night or call.awaited or staying == call.joined:
            continue
        if staying:
            keep_only(ctx, call, staying)
        else:
            _close(ctx, call, "overtaken")


def deal_now(ctx: Context, number: int, in_teams: bool = False) -> Challenge:
    """Start a free-for-all, which has no set size, once someone says that everyone is there."""
    challenge = find_call(ctx, number)
    _require_in_charge(ctx, challenge)
    if not can_deal(challenge, in_teams):
        raise Outdated("It needs more players first.")
    if challenge.night:
        night_games.require_room(Seating(ctx, nights.find(ctx, challenge.night)))
        busy.require_free(ctx, challenge.joined, at_table=challenge)
    return _deal(ctx, challenge, _sides(ctx, challenge, in_teams))


def can_deal(challenge: Challenge, in_teams: bool = False) -> bool:
    fewest = FEWEST_FOR_TEAMS if in_teams else 2
    return challenge.team_size == FREE_FOR_ALL and len(challenge.joined) >= fewest


def lapse(ctx: Context, number: int) -> None:
    challenge = ctx.get(Challenge, number)
    if challenge and challenge.state == "open" and challenge.closes_at <= ctx.now:
        _close(ctx, challenge, "lapsed")


def drop_old(ctx: Context) -> None:
    """Delete old challenges. Call this only as a new one is made, so that no number is reused."""
    for old in ctx.all(Challenge):
        if old.state == "open" or ctx.now < old.closes_at + KEPT_FOR:
            continue
        ctx.delete(Challenge, old.id)
        for card in cards.of(ctx, CARD, old.id):
            cards.forget(ctx, card)


def save(ctx: Context, challenge: Challenge) -> Challenge:
    timers.set_for(ctx, LAPSE, challenge.id, challenge.closes_at)
    _mark_cards(ctx, challenge)
    ever_joined = dict.fromkeys([*challenge.ever_joined, *challenge.joined])
    return ctx.put(replace(challenge, ever_joined=tuple(ever_joined)))


def follow(ctx: Context, changes: Changes) -> None:
    """Review the open challenges, and take whoever has a new game out of their calls."""
    _review_open(ctx, changes)
    for change in changes.fixtures:
        game, was_open = change.after, change.before and change.before.state == "open"
        if game is None or was_open or game.state != "open" or game.is_left_behind:
            continue
        # Away from a night, Again and a tournament arrange games that may be played much later.
        if game.night or game.kind in ("challenge", "call"):
            leave_calls(ctx, game.players)


def _review_open(ctx: Context, changes: Changes) -> None:
    """Drop whoever can no longer play, and keep names and stakes on the cards true."""
    has_changed_people = any(change.before for change in changes.players) or bool(
        ctx.changed(Block)
    )
    nights_changed = {night.id for night in ctx.changed(Night)}
    if not (has_changed_people or nights_changed or ledger.plan(ctx)):
        return
    for challenge in ctx.store.open_challenges():
        if has_changed_people or challenge.night in nights_changed:
            _review_people(ctx, challenge)
        elif challenge.awaited:
            cards.mark_stale(ctx, CARD, [challenge.id])


def _review_people(ctx: Context, challenge: Challenge) -> None:
    invited = [*challenge.joined, *filter(None, [challenge.awaited])]
    # Each person is here once, though two may have been merged.
    available: dict[PlayerId, PlayerId] = {}
    for player, person in roster.stored(ctx, invited).items():
        if roster.is_available(ctx, person):
            available.setdefault(person.id, player)
    if challenge.night:
        night = ctx.need(Night, challenge.night)
        present = nights.present(ctx, night)
        available = {person: player for person, player in available.items() if person in present}
        if night.closes_at is None:
            _settle_table_at_end_of_night(ctx, replace(challenge, joined=tuple(available.values())))
            return
    if len(available) == len(invited):
        cards.mark_stale(ctx, CARD, [challenge.id])
    else:
        keep_only(ctx, challenge, () if challenge.awaited else tuple(available.values()))


def _settle_table_at_end_of_night(ctx: Context, table: Challenge) -> None:
    """Start or close an own table whose night has ended.

    Those at it may be playing without having pressed Start, so it becomes a game if it can.
    """
    if can_deal(table) and not ladders.resolve(ctx, table.ladder).archived:
        _deal(ctx, table, _sides(ctx, table, in_teams=False))
    else:
        _close(ctx, table, "withdrawn")


def _require_in_charge(ctx: Context, call: Challenge) -> None:
    ctx.require_unblocked()
    is_host = call.night is not None and nights.is_host(ctx, nights.find(ctx, call.night))
    if not (is_host or roster.is_scorekeeper_or_among(ctx, call.joined)):
        if call.night:
            raise NotAllowed("Press Sit here first: that is for those who are in this game.")
        raise NotAllowed("Press Join first: that is for those who are in this game.")


def _find_open(ctx: Context, number: int) -> Challenge:
    challenge = find(ctx, number)
    if is_waiting(ctx, challenge):
        return challenge
    if challenge.night:
        raise Outdated("That table has started or broken up. Own table, on the panel, opens one.")
    why = _CLOSED["lapsed" if challenge.state == "open" else challenge.state]
    raise Outdated(f"{why} For another game, use `/challenge`.")


def find_call(ctx: Context, number: int) -> Challenge:
    challenge = _find_open(ctx, number)
    if challenge.awaited:
        raise Outdated("That challenge has to be accepted first.")
    return challenge


def _as_opponent(ctx: Context, number: int) -> Challenge:
    challenge = _find_open(ctx, number)
    if challenge.awaited is None:
        raise Outdated("That challenge is already accepted.")
    if not roster.is_among(ctx, [challenge.awaited]):
        name = roster.name_for(ctx, challenge.awaited)
        raise NotAllowed(f"Only {quoted(name)} can answer this. Make your own with `/challenge`.")
    return challenge


def admit(ctx: Context, challenge: Challenge, player: PlayerId) -> Challenge:
    challenge = replace(challenge, joined=(*challenge.joined, player))
    if len(challenge.joined) < seats(challenge):
        return save(ctx, challenge)
    return _deal(ctx, challenge, _sides(ctx, challenge, in_teams=challenge.team_size > 1))


def keep_only(ctx: Context, challenge: Challenge, staying: tuple[PlayerId, ...]) -> Challenge:
    """Keep only some of a challenge's players, and close it if none stays.

    A closed one keeps its last players, whose report may still be of its game.
    """
    if challenge.starter not in staying or challenge.rival not in staying:
        challenge = replace(challenge, rival=None)
    if staying:
        challenge = save(ctx, replace(challenge, joined=staying))
    else:
        challenge = _close(ctx, challenge, "withdrawn")
    night = ctx.need(Night, challenge.night) if challenge.night else None
    if night and night.closes_at:
        night_games.deal_if_ready(ctx, night)
    return challenge


def _deal(
    ctx: Context, challenge: Challenge, sides: Lineup, willing: Iterable[PlayerId] | None = None
) -> Challenge:
    ladders.resolve_for_report(ctx, challenge.ladder)
    agreed = challenge.joined if willing is None else willing
    if challenge.night:  # At a night, the host can seat people who didn't ask for it.
        agreed = nights.there_by_choice(ctx, ctx.need(Night, challenge.night), agreed)
    fixture = fixtures.make(
        ctx,
        kind_of(challenge),
        challenge.night or challenge.id,
        challenge.ladder,
        sides,
        challenge.channel,
        slot=challenge.slot,
        best_of=challenge.best_of,
        agreed=agreed,
    )
    return become(ctx, challenge, fixture.id)


def become(ctx: Context, challenge: Challenge, fixture: int) -> Challenge:
    """Close a challenge that has found its game, and have its card show that game."""
    dealt = _close(ctx, replace(challenge, fixture=fixture), "dealt")
    cards.turn_into(ctx, cards.of(ctx, CARD, challenge.id), fixtures.topic(fixture))
    return dealt


def _sides(ctx: Context, challenge: Challenge, in_teams: bool) -> Lineup:
    players = [ctx.root(player) for player in challenge.joined]
    if not in_teams:
        return tuple((player,) for player in players)
    standings = Leaderboard(ctx, ladders.resolve(ctx, challenge.ladder).id).standings(players)
    ratings = {player: standing.rating for player, standing in standings.items()}
    if challenge.rival:
        captains = ctx.root(challenge.starter), ctx.root(challenge.rival)
        teams = fairest_with_captains(ratings, *captains)
    else:
        teams = fairest_split(ratings)
    # This is the order that the result will have.
    return tuple(tuple(sorted(team)) for team in teams)


def _close(ctx: Context, challenge: Challenge, state: ChallengeState) -> Challenge:
    timers.cancel(ctx, LAPSE, challenge.id)
    _mark_cards(ctx, challenge)
    return ctx.put(replace(challenge, state=state, ended_at=None if state == "dealt" else ctx.now))


def _mark_cards(ctx: Context, challenge: Challenge) -> None:
    cards.mark_stale(ctx, CARD, [challenge.id])
    cards.mark_stale(ctx, nights.CARD, [challenge.night] if challenge.night else [])

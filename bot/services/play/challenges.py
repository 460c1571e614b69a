"""Asking for a game: of one opponent, who has to accept, or of anyone, in an open call.

Both gather players until there are enough, and then become a fixture.
"""

from bot.errors import NotAllowed, NotFound, Outdated
from bot.ids import LadderId, PlayerId
from bot.pairing.dealing import FREE_FOR_ALL, MAX_AT_FREE_TABLE, Lineup
from bot.pairing.teams import fairest_split, fairest_with_captains
from bot.rating.model import DAY, Sides
from bot.services.core import cards, timers
from bot.services.core.changes import Changes
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.people import roster
from bot.services.play import fixtures, origins, pings
from bot.services.play.origins import Origin
from bot.services.views.standings import Leaderboard
from bot.store.records import Block, Challenge, ChallengeState, Fixture, FixtureState
from bot.text import quoted
from bot.values import replace

ORIGIN = CARD = "challenge"
REMINDER = "game-on"  # a card, about its fixture
LAPSE = "challenge-lapse"  # a timer
TIME_TO_ACCEPT = DAY
TIME_TO_FILL = 2 * 3600
KEPT_FOR = 7 * DAY  # from its deadline

_CLOSED: dict[ChallengeState, str] = {
    "dealt": "That game already has its players.",
    "declined": "That challenge was declined.",
    "withdrawn": "That was called off.",
    "lapsed": "That has lapsed.",
}


class ChallengeOrigin(Origin):
    allows_again = True

    def is_filled_by(self, ctx: Context, fixture: Fixture, sides: Sides) -> bool:
        """For a single game, those who were dealt may have made their own teams."""
        if fixture.best_of > 1:
            return super().is_filled_by(ctx, fixture, sides)
        return origins.has_same_players(ctx, fixture, sides)

    def follow(self, ctx: Context, fixture: Fixture, was: FixtureState) -> None:
        cards.mark(ctx, CARD, [fixture.owner])  # any copy of its card now shows the fixture
        cards.mark(ctx, REMINDER, [fixture.id])


def seats(challenge: Challenge) -> int:
    is_free_for_all = challenge.team_size == FREE_FOR_ALL
    return MAX_AT_FREE_TABLE if is_free_for_all else 2 * challenge.team_size


def find(ctx: Context, number: int) -> Challenge:
    if challenge := ctx.get(Challenge, number):
        return challenge
    raise NotFound("That challenge is no longer here.")


def accept(ctx: Context, number: int) -> Challenge:
    ctx.require_unblocked()
    challenge = _as_opponent(ctx, number)
    me = roster.of_member(ctx, ctx.member).id
    pings.clear_among(ctx, [challenge.starter, me])
    accepted = replace(challenge, awaited=None, rival=me, closes_at=ctx.now + TIME_TO_FILL)
    return _admit(ctx, accepted, me)


def take_up(ctx: Context, sides: Sides, ladder: LadderId, is_named: bool) -> Fixture | None:
    """Two who report the game that one has asked the other for needn't have pressed Accept."""
    reported = origins.teams(ctx, [side.players for side in sides])
    for it in ctx.store.open_challenges():
        if it.awaited is None or it.team_size != 1 or it.closes_at <= ctx.now:
            continue
        pair = (it.starter, it.awaited)
        is_theirs = roster.is_among(ctx, pair) and reported == origins.teams(ctx, zip(pair))
        game = ladders.pick(ctx, it.ladder)
        is_its_game = game.id == ladder or (it.channel in ctx.actor.channels and not is_named)
        if is_theirs and is_its_game and not game.archived:
            dealt = _deal(ctx, replace(it, joined=pair, awaited=None, rival=it.awaited))
            return ctx.need(Fixture, dealt.fixture)
    return None


def decline(ctx: Context, number: int) -> Challenge:
    return _close(ctx, _as_opponent(ctx, number), "declined")


def withdraw(ctx: Context, number: int) -> Challenge:
    challenge = _find_open(ctx, number)
    if not (ctx.is_scorekeeper or roster.is_among(ctx, [challenge.starter])):
        raise NotAllowed("Only whoever made the challenge, or a scorekeeper, can withdraw it.")
    if challenge.awaited is None:
        raise Outdated("It has just been accepted. To get out of it, press Leave.")
    return _close(ctx, challenge, "withdrawn")


def join(ctx: Context, number: int) -> Challenge:
    ctx.require_unblocked()
    challenge = _find_call(ctx, number)
    if roster.is_among(ctx, challenge.joined):
        raise Outdated("You're already in. You'll be pinged when the game is dealt.")
    return _admit(ctx, challenge, roster.of_member(ctx, ctx.member).id)


def leave(ctx: Context, number: int) -> Challenge:
    challenge = _find_call(ctx, number)
    staying = tuple(player for player in challenge.joined if not roster.is_among(ctx, [player]))
    if staying == challenge.joined:
        raise Outdated("You aren't in this call.")
    return _keep_only(ctx, challenge, staying)


def deal_now(ctx: Context, number: int) -> Challenge:
    """A free-for-all has no set size, so someone has to say that everyone is there."""
    ctx.require_unblocked()
    challenge = _find_call(ctx, number)
    if not (ctx.is_scorekeeper or roster.is_among(ctx, challenge.joined)):
        raise NotAllowed("Press Join first: only those in the call can deal it.")
    if not can_deal(challenge):
        raise Outdated("It needs more players first.")
    return _deal(ctx, challenge)


def can_deal(challenge: Challenge) -> bool:
    return challenge.team_size == FREE_FOR_ALL and len(challenge.joined) >= 2


def lapse(ctx: Context, number: int) -> None:
    challenge = ctx.get(Challenge, number)
    if challenge and challenge.state == "open" and challenge.closes_at <= ctx.now:
        _close(ctx, challenge, "lapsed")


def drop_old(ctx: Context) -> None:
    """For when a new one is made, so that no number, which old buttons hold, is given out again."""
    for old in ctx.all(Challenge):
        if old.state == "open" or ctx.now < old.closes_at + KEPT_FOR:
            continue
        ctx.delete(Challenge, old.id)
        for card in cards.of(ctx, CARD, old.id):
            if old.fixture:
                cards.note(ctx, replace(card, kind=fixtures.CARD, subject=old.fixture))
            else:
                cards.forget(ctx, card.message)


def save(ctx: Context, challenge: Challenge) -> Challenge:
    timers.set_for(ctx, LAPSE, challenge.id, challenge.closes_at)
    cards.mark(ctx, CARD, [challenge.id])
    return ctx.put(challenge)


def follow(ctx: Context, changes: Changes) -> None:
    """Drop whoever can no longer play, and keep names and stakes on the cards true."""
    has_changed_people = any(it.before for it in changes.players) or bool(ctx.changed(Block))
    if not (has_changed_people or changes.matches):
        return
    for challenge in ctx.store.open_challenges():
        if has_changed_people:
            _review_people(ctx, challenge)
        elif challenge.awaited:
            cards.mark(ctx, CARD, [challenge.id])


def _review_people(ctx: Context, challenge: Challenge) -> None:
    invited = [*challenge.joined, *filter(None, [challenge.awaited])]
    available: dict[PlayerId, PlayerId] = {}  # each person once, though two may have been merged
    for player, person in roster.stored(ctx, invited).items():
        if roster.is_available(ctx, person):
            available.setdefault(person.id, player)
    if len(available) == len(invited):
        cards.mark(ctx, CARD, [challenge.id])
    elif challenge.awaited:
        _close(ctx, challenge, "withdrawn")
    else:
        _keep_only(ctx, challenge, tuple(available.values()))


def _find_open(ctx: Context, number: int) -> Challenge:
    challenge = find(ctx, number)
    if challenge.state == "open" and ctx.now < challenge.closes_at:
        return challenge
    why = _CLOSED["lapsed" if challenge.state == "open" else challenge.state]
    raise Outdated(f"{why} For another game, use `/challenge`.")


def _find_call(ctx: Context, number: int) -> Challenge:
    challenge = _find_open(ctx, number)
    if challenge.awaited:
        raise Outdated("That challenge has to be accepted first.")
    return challenge


def _as_opponent(ctx: Context, number: int) -> Challenge:
    challenge = _find_open(ctx, number)
    if challenge.awaited is None:
        raise Outdated("That challenge is already accepted.")
    if not roster.is_among(ctx, [challenge.awaited]):
        name = roster.people(ctx, [challenge.awaited])[challenge.awaited].name
        raise NotAllowed(f"Only {quoted(name)} can answer this. Make your own with `/challenge`.")
    return challenge


def _admit(ctx: Context, challenge: Challenge, player: PlayerId) -> Challenge:
    challenge = replace(challenge, joined=(*challenge.joined, player))
    is_full = len(challenge.joined) == seats(challenge)
    return _deal(ctx, challenge) if is_full else save(ctx, challenge)


def _keep_only(ctx: Context, challenge: Challenge, staying: tuple[PlayerId, ...]) -> Challenge:
    challenge = replace(challenge, joined=staying)
    if challenge.starter not in staying or challenge.rival not in staying:
        challenge = replace(challenge, rival=None)
    return save(ctx, challenge) if staying else _close(ctx, challenge, "withdrawn")


def _deal(ctx: Context, challenge: Challenge) -> Challenge:
    ladder = ladders.pick_open(ctx, challenge.ladder).id
    challenge = replace(challenge, ladder=ladder)
    fixture = fixtures.make(
        ctx,
        ORIGIN,
        challenge.id,
        ladder,
        _sides(ctx, challenge),
        challenge.channel,
        label="Challenge" if challenge.rival else "Open call",
        best_of=challenge.best_of,
        posts_card=False,
    )
    return _close(ctx, replace(challenge, fixture=fixture.id), "dealt")


def _sides(ctx: Context, challenge: Challenge) -> Lineup:
    players = [ctx.root(player) for player in challenge.joined]
    if challenge.team_size <= 1:
        return tuple((player,) for player in players)
    standings = Leaderboard(ctx, challenge.ladder).standings(players)
    ratings = {player: standing.rating for player, standing in standings.items()}
    if challenge.rival:
        captains = ctx.root(challenge.starter), ctx.root(challenge.rival)
        teams = fairest_with_captains(ratings, *captains)
    else:
        teams = fairest_split(ratings)
    return tuple(tuple(sorted(team)) for team in teams)  # in the order that the result will have


def _close(ctx: Context, challenge: Challenge, state: ChallengeState) -> Challenge:
    timers.cancel(ctx, LAPSE, challenge.id)
    cards.mark(ctx, CARD, [challenge.id])
    return ctx.put(replace(challenge, state=state))

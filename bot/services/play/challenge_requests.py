"""Making a challenge, a call or an own table, or finding the one that is already there."""

from collections.abc import Callable

from bot.errors import Refusal
from bot.ids import LadderId, PlayerId
from bot.pairing.dealing import FREE_FOR_ALL, MAX_TABLES, MAX_TEAM_SIZE
from bot.services.core import cards
from bot.services.core.cards import Topic
from bot.services.core.checks import require_within
from bot.services.core.context import Context, Member
from bot.services.core.questions import Request
from bot.services.ladders import ladders
from bot.services.people import lineups, roster
from bot.services.people.lineups import TypedSide
from bot.services.play import busy, challenges, fixtures, matchmaking, nights, pings
from bot.services.play.challenges import TIME_TO_ACCEPT, TIME_TO_FILL
from bot.services.play.seating import Seating
from bot.store.records import Challenge, Player
from bot.text import clean

MAX_OPEN = 5  # One member may have made so many that are open.


class AskForGame(Request[Challenge], frozen=True, tag="challenge"):
    opponent: Member | None
    team_size: int
    best_of: int
    ladder: str | None

    def carry_out(self, ctx: Context) -> Challenge:
        require_within(
            "The size of a team must be from {low} to {high}, and {value} isn't.",
            self.team_size,
            FREE_FOR_ALL,
            MAX_TEAM_SIZE,
        )
        require_within(
            "`best_of` must be from {low} to {high}, and {value} isn't.",
            self.best_of,
            1,
            fixtures.MAX_BEST_OF,
        )
        if self.team_size == FREE_FOR_ALL and self.best_of > 1:
            raise Refusal("A series takes two sides. Leave out `best_of`, or change the `format`.")
        me, opponent = _people(ctx, self.opponent)
        wanted = Challenge(
            id=ctx.next_id(Challenge),
            ladder=nights.game_here(ctx, self.ladder).id,
            channel=ctx.actor.channels[0],
            team_size=self.team_size,
            best_of=self.best_of,
            starter=me,
            joined=(me,),
            awaited=opponent,
            made_at=ctx.now,
            closes_at=ctx.now + (TIME_TO_ACCEPT if opponent else TIME_TO_FILL),
        )
        waiting = [
            other
            for other in ctx.store.open_challenges()
            if not other.night and challenges.is_waiting(ctx, other)
        ]
        offered = _on_offer(ctx, wanted, waiting)
        if offered:
            return _post(ctx, _take_up(ctx, offered), is_new=False)
        _require_room(ctx, waiting)
        if opponent:
            pings.record_or_refuse(ctx, me, ctx.need(Player, ctx.root(opponent)))
        else:
            busy.require_free(ctx, [me])
        if matchmaking.pairs_by_rating(wanted):
            matchmaking.keep_looking(ctx, wanted)
        challenges.drop_old(ctx)
        return _post(ctx, challenges.save(ctx, wanted), is_new=True)


def from_board(ctx: Context, board: LadderId) -> AskForGame:
    """Return the call that Find a game makes, in the format that the board's game is played in."""
    game = ladders.game_name(ctx, board)
    team_size = nights.usual_format(ctx, ladders.resolve(ctx, board).id) if game else 1
    return AskForGame(opponent=None, team_size=team_size, best_of=1, ladder=game)


class OpenTable(Request[Challenge], frozen=True, tag="own-table"):
    night: int
    picked: LadderId | None
    typed: str  # A typed name goes before a picked game.

    def carry_out(self, ctx: Context) -> Challenge:
        me, _ = _people(ctx, None)
        night, name = nights.find(ctx, self.night), clean(self.typed)
        if not (name or self.picked):
            raise Refusal("A table needs a game. Pick one from the list, or type its name.")
        game = (
            ladders.resolve_for_play(ctx, name)
            if name
            else ladders.resolve_for_report(ctx, self.picked)
        )
        seating = Seating(ctx, night)
        taken = {fixture.slot for fixture in seating.at_play if fixture.kind == "own-table"}
        taken |= {table.slot for table in seating.gathering}
        slot = next((slot for slot in range(1, MAX_TABLES + 1) if slot not in taken), None)
        if slot is None:
            raise Refusal(f"A night has {MAX_TABLES} own tables at once. Close or finish one.")
        table = Challenge(
            id=ctx.next_id(Challenge),
            ladder=game.id,
            channel=night.channel,
            team_size=FREE_FOR_ALL,
            best_of=1,
            starter=me,
            joined=(),
            awaited=None,
            made_at=ctx.now,
            closes_at=ctx.now + challenges.TIME_AT_A_TABLE,
            night=night.id,
            slot=slot,
        )
        challenges.drop_old(ctx)
        return _post(ctx, challenges.seat(ctx, table, [me], joined=True), is_new=True)


def sit_down(ctx: Context, table: int) -> Challenge:
    """Seat the member at an own table that they chose on the night's panel."""
    return _post(ctx, challenges.join(ctx, table), is_new=False)


def tap(ctx: Context, change: Callable[[Context, int], Challenge], number: int) -> Challenge:
    """Make a change from a card's button, and ping the players if that starts the game."""
    challenge = change(ctx, number)
    if challenge.fixture and not challenge.night:
        cards.reply(ctx, Topic(fixtures.GAME_ON, challenge.fixture), challenge.joined)
    return challenge


def _post(ctx: Context, challenge: Challenge, is_new: bool) -> Challenge:
    people = [*challenge.joined, *filter(None, [challenge.awaited])]
    is_news = is_new or challenge.fixture is not None
    cards.reply(ctx, challenges.topic(challenge), people if is_news else [], replaces=True)
    return challenge


def _people(ctx: Context, opponent: Member | None) -> tuple[PlayerId, PlayerId | None]:
    ctx.require_unblocked()
    if opponent is None:
        return roster.of_member(ctx, ctx.member).id, None
    [both] = lineups.sides(ctx, [TypedSide(1, (ctx.member, opponent))], {})
    roster.require_available(ctx, both.players)
    return both.players[0], both.players[1]


def _terms(ctx: Context, challenge: Challenge) -> tuple[object, ...]:
    """Return what is equal for two challenges that ask for the same game, whoever asked first."""
    opponent = challenge.awaited or challenge.rival
    pair = {ctx.root(challenge.starter), ctx.root(opponent)} if opponent else None
    return challenge.ladder, challenge.channel, challenge.team_size, challenge.best_of, pair


def _on_offer(ctx: Context, wanted: Challenge, waiting: list[Challenge]) -> Challenge | None:
    alike = [other for other in waiting if _terms(ctx, other) == _terms(ctx, wanted)]
    own = [other for other in alike if roster.is_among(ctx, other.joined)]
    if matchmaking.pairs_by_rating(wanted) and not own:
        return matchmaking.closest(ctx, wanted)
    return next(iter(own or alike), None)


def _take_up(ctx: Context, other: Challenge) -> Challenge:
    """Accept or join a challenge, since asking for a game that is on offer is saying yes to it."""
    if roster.is_among(ctx, other.joined):
        return other
    return challenges.accept(ctx, other.id) if other.awaited else challenges.join(ctx, other.id)


def _require_room(ctx: Context, waiting: list[Challenge]) -> None:
    still_in = [challenge for challenge in waiting if challenge.starter in challenge.joined]
    if sum(roster.is_among(ctx, [challenge.starter]) for challenge in still_in) >= MAX_OPEN:
        raise Refusal(
            f"You have {MAX_OPEN} challenges and calls open, which is the limit. Press Withdraw "
            "or Leave on one, or wait for it to lapse."
        )

"""What `/challenge` does: make a challenge or call, or find the one that is already there."""

from msgspec import Struct

from bot.errors import Refusal
from bot.ids import LadderId, PlayerId
from bot.pairing.dealing import FREE_FOR_ALL, MAX_TEAM_SIZE
from bot.services.core import drafts
from bot.services.core.checks import require_within
from bot.services.core.context import Context, Member
from bot.services.ladders import ladders
from bot.services.people import lineups, roster
from bot.services.people.lineups import TypedSide
from bot.services.play import challenges, fixtures, pings
from bot.services.reporting import which_game
from bot.services.reporting.details import Details, check_details, with_game
from bot.services.reporting.which_game import AskWhichGame
from bot.store.records import Challenge, Player
from bot.values import replace

MAX_OPEN = 5  # that one member has made


class Request(drafts.Content, frozen=True, tag="challenge"):
    opponent: Member | None
    team_size: int
    best_of: int
    details: Details


class Posted(Struct, frozen=True):
    challenge: Challenge
    is_new: bool


def submit(ctx: Context, request: Request, draft: int | None = None) -> Posted | AskWhichGame:
    require_within("The size of a team", request.team_size, FREE_FOR_ALL, MAX_TEAM_SIZE)
    require_within("`best_of`", request.best_of, 1, fixtures.MAX_BEST_OF)
    if request.team_size == FREE_FOR_ALL and request.best_of > 1:
        raise Refusal("A series takes two sides. Leave out `best_of`, or choose another `format`.")
    me, opponent = _people(ctx, request.opponent)
    try:
        ladder, _, _ = check_details(ctx, request.details)
    except ladders.WhichGame as doubt:
        return which_game.ask(ctx, doubt, request, draft)
    if draft:
        drafts.close(ctx, draft)

    wanted = Challenge(
        id=ctx.next_id(Challenge),
        ladder=ladder.id,
        channel=ctx.actor.channels[0],
        team_size=request.team_size,
        best_of=request.best_of,
        starter=me,
        joined=(me,),
        awaited=opponent,
        closes_at=ctx.now + (challenges.TIME_TO_ACCEPT if opponent else challenges.TIME_TO_FILL),
    )
    waiting = [it for it in ctx.store.open_challenges() if ctx.now < it.closes_at]
    for other in waiting:
        if _terms(ctx, other) == _terms(ctx, wanted):
            return Posted(_take_up(ctx, other), is_new=False)
    _require_room(ctx, waiting)
    if opponent:
        pings.spend(ctx, me, ctx.need(Player, ctx.root(opponent)))
    challenges.drop_old(ctx)
    return Posted(challenges.save(ctx, wanted), is_new=True)


def name_game(ctx: Context, draft: int, ladder: LadderId | None) -> Posted | AskWhichGame:
    request = drafts.load(ctx, draft, Request)
    details = with_game(ctx, request.details, ladder)
    return submit(ctx, replace(request, details=details), draft)


def _people(ctx: Context, opponent: Member | None) -> tuple[PlayerId, PlayerId | None]:
    ctx.require_unblocked()
    if opponent is None:
        return roster.of_member(ctx, ctx.member).id, None
    mine, theirs = lineups.sides(ctx, [TypedSide(1, (ctx.member,)), TypedSide(1, (opponent,))])
    challenges.require_available(ctx, ctx.need(Player, theirs.players[0]))
    return mine.players[0], theirs.players[0]


def _terms(ctx: Context, it: Challenge) -> tuple[object, ...]:
    """Equal for two that ask for the same game, whoever asked first."""
    opponent = it.awaited or it.rival
    pair = {ctx.root(it.starter), ctx.root(opponent)} if opponent else None
    return it.ladder, it.channel, it.team_size, it.best_of, pair


def _take_up(ctx: Context, other: Challenge) -> Challenge:
    """Asking for a game that is on offer is saying yes to it."""
    if challenges.is_among(ctx, other.joined):
        return other
    return challenges.accept(ctx, other.id) if other.awaited else challenges.join(ctx, other.id)


def _require_room(ctx: Context, waiting: list[Challenge]) -> None:
    still_in = [it for it in waiting if it.starter in it.joined]
    if sum(challenges.is_among(ctx, [it.starter]) for it in still_in) >= MAX_OPEN:
        raise Refusal(
            f"You have {MAX_OPEN} challenges and calls open, which is the limit. Press Withdraw "
            "or Leave on one, or wait for it to lapse."
        )

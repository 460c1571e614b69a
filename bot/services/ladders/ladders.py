"""Ladders: finding the one that is meant, and managing them."""

from msgspec import Struct

from bot.errors import NotFound, Refusal
from bot.ids import LadderId, PlayerId
from bot.rating.log import Change, RuleChange
from bot.rating.model import BEGINNING, Rules
from bot.services.core import checks, ledger
from bot.services.core.context import Context
from bot.services.core.paging import turn_to
from bot.spelling import nearest
from bot.store.records import ChannelDefault, Event, Ladder
from bot.text import fold, quoted
from bot.values import replace

MAX_LADDERS = 500
FIRST_NAME = "Main"
PAGE_SIZE = 15
RULE_NAMES = tuple(name for name in Rules.__struct_fields__ if name != "juniors")


class Listed(Struct, frozen=True):
    ladder: Ladder
    matches: int
    rules: Rules
    is_default: bool
    is_channel_default: bool


class Listing(Struct, frozen=True):
    rows: list[Listed]
    page: int
    pages: int


def named(ctx: Context, name: str) -> Ladder | None:
    wanted = fold(name)
    return next((ladder for ladder in ctx.all(Ladder) if fold(ladder.name) == wanted), None)


def pick(ctx: Context, which: str | LadderId | None) -> Ladder:
    """The ladder of that name or id, or else the channel's or server's.

    Before a server has any, it is a stand-in for the first, which `keep` stores.
    """
    if isinstance(which, int):
        if ladder := ctx.get(Ladder, which):
            return ladder
        raise NotFound("That ladder is no longer here. See `/leaderboard`.")
    if ctx.server.default_ladder is None and fold(which or FIRST_NAME) == fold(FIRST_NAME):
        return Ladder(LadderId(ctx.store.last_id(Ladder) + 1), FIRST_NAME)
    if which is None:
        return ctx.need(Ladder, _channel_default(ctx) or ctx.server.default_ladder)
    if ladder := named(ctx, which):
        return ladder
    known = {fold(ladder.name): ladder.name for ladder in ctx.all(Ladder)}
    close = [f" Did you mean {quoted(known[n])}?" for n in nearest(fold(which), known, 1)]
    raise NotFound(
        f"There is no ladder called {quoted(which)}.{''.join(close)} `/leaderboard` shows them, "
        "and a manager's `/ladder create` adds one."
    )


def keep(ctx: Context, ladder: Ladder) -> Ladder:
    """Store a ladder that was picked, before anything is recorded about it."""
    return ctx.get(Ladder, ladder.id) or add(ctx, ladder.name)


def pick_open(ctx: Context, which: str | LadderId | None) -> Ladder:
    """A ladder to record something on."""
    ladder = keep(ctx, pick(ctx, which))
    if ladder.archived:
        raise Refusal(f"{quoted(ladder.name)} is archived. `/ladder reopen` brings it back.")
    return ladder


def pick_for_play(ctx: Context, which: str | None) -> Ladder:
    """A server's first game may name its first ladder."""
    return add(ctx, which) if which and ctx.server.default_ladder is None else pick_open(ctx, which)


def add(ctx: Context, name: str) -> Ladder:
    """A new ladder under the server's rules. The caller knows that the name is free."""
    number = ctx.next_id(Ladder)
    if number > MAX_LADDERS:
        raise Refusal(f"A server can have at most {MAX_LADDERS} ladders, archived ones included.")
    name = checks.valid_name(name, "ladder")
    ladder = ctx.put(Ladder(number, name, edition=ctx.rng.getrandbits(40)))
    for rule in RULE_NAMES:
        if (value := getattr(ctx.server.rules, rule)) != getattr(Rules(), rule):
            enter(ctx, ladder, BEGINNING, RuleChange(rule, value), author=None)
    if ctx.server.default_ladder is None:
        ctx.put(replace(ctx.server, default_ladder=ladder.id))
    return ladder


def enter(ctx: Context, ladder: Ladder, at: int, change: Change, author: PlayerId | None) -> Event:
    """Put something that is no match into a ladder's log."""
    return ctx.put(Event(ctx.next_seq(), ladder.id, at, change, author, ctx.now))


def create(ctx: Context, name: str) -> Ladder:
    ctx.require_manager("create a ladder")
    _require_free(ctx, name)
    return add(ctx, name)


def rename(ctx: Context, which: str | None, name: str) -> Ladder:
    ctx.require_manager("rename a ladder")
    ladder = keep(ctx, pick(ctx, which))
    if fold(name) != fold(ladder.name):
        _require_free(ctx, name)
    return ctx.put(replace(ladder, name=checks.valid_name(name, "ladder")))


def archive(ctx: Context, which: str) -> Ladder:
    ctx.require_manager("archive a ladder")
    ladder = pick_open(ctx, which)
    if ladder.id == ctx.server.default_ladder:
        raise Refusal(
            f"{quoted(ladder.name)} is the server's default. Choose another first, with "
            "`/ladder default`."
        )
    return shelve(ctx, ladder)


def shelve(ctx: Context, ladder: Ladder) -> Ladder:
    for default in ctx.all(ChannelDefault):
        if default.ladder == ladder.id:
            ctx.delete(ChannelDefault, default.channel)
    return ctx.put(replace(ladder, archived=True))


def reopen(ctx: Context, which: str) -> Ladder:
    ctx.require_manager("reopen a ladder")
    ladder = pick(ctx, which)
    if not ladder.archived:
        raise Refusal(f"{quoted(ladder.name)} isn't archived.")
    return ctx.put(replace(ladder, archived=False))


def set_default(ctx: Context, which: str | None, channel: int | None) -> Ladder | None:
    """Set the server's or a channel's default. A channel with no ladder follows the server."""
    ctx.require_manager("choose a default ladder")
    if which is None:
        if channel is None:
            raise Refusal("Name a `ladder`, or a `channel` that should follow the server again.")
        ctx.delete(ChannelDefault, channel)
        return None
    ladder = pick_open(ctx, which)
    if channel is None:
        ctx.put(replace(ctx.server, default_ladder=ladder.id))
    else:
        ctx.put(ChannelDefault(channel, ladder.id))
    return ladder


def overview(ctx: Context, page: int = 0) -> Listing:
    ladders = sorted(ctx.all(Ladder), key=lambda ladder: (ladder.archived, fold(ladder.name)))
    page, pages = turn_to(page, len(ladders), PAGE_SIZE)
    here = _channel_default(ctx)
    rows = [
        Listed(
            ladder,
            ctx.snapshot.count_games(ladder.id),
            ledger.rules_of(ctx, ladder.id),
            ladder.id == ctx.server.default_ladder,
            ladder.id == here,
        )
        for ladder in ladders[page * PAGE_SIZE :][:PAGE_SIZE]
    ]
    return Listing(rows, page, pages)


def choices(ctx: Context, typed: str) -> list[tuple[str, str]]:
    wanted = fold(typed)
    found = [ladder for ladder in ctx.all(Ladder) if wanted in fold(ladder.name)]
    found.sort(key=lambda it: (it.archived, not fold(it.name).startswith(wanted), fold(it.name)))
    return [(f"{it.name} (archived)" if it.archived else it.name, it.name) for it in found]


def _channel_default(ctx: Context) -> LadderId | None:
    defaults = (ctx.get(ChannelDefault, channel) for channel in ctx.actor.channels)
    return next((default.ladder for default in defaults if default), None)


def _require_free(ctx: Context, name: str) -> None:
    if taken := named(ctx, name):
        hint = " It is archived: `/ladder reopen` brings it back." if taken.archived else ""
        raise Refusal(f"There is already a ladder called {quoted(taken.name)}.{hint}")

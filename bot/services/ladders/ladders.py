"""Finding the ladder that is meant, and adding one when a report or an import needs it."""

from collections.abc import Sequence

from bot.errors import NotFound, Refusal
from bot.ids import OVERALL, LadderId, PlayerId
from bot.rating.log import Change, RuleChange
from bot.rating.model import BEGINNING, Rules
from bot.services.core import checks, overall, questions
from bot.services.core.context import Answer, Context
from bot.services.people import roster
from bot.spelling import nearest
from bot.store.records import ChannelDefault, Event, Ladder
from bot.text import clean, fold, quoted
from bot.values import replace

MAX_LADDERS = 500
FIRST_NAME = "Main"
_NEAR_NAMES = 3
MENU_SIZE = 25
RULE_NAMES = tuple(name for name in Rules.__struct_fields__ if name != "juniors")


class WhichLadder(questions.Question, frozen=True):
    """Asks which game was played, where none was named or the named one isn't here."""

    unknown: str | None = None


def games(ctx: Context) -> list[Ladder]:
    """Return the ladders that can hold matches: not the overall one, nor those merged away."""
    return [ladder for ladder in ctx.all(Ladder) if ladder.is_game]


def named(ctx: Context, name: str) -> Ladder | None:
    """Return the game that a name means."""
    ladder = called(ctx, name)
    if ladder and ladder.merged_into:
        return ctx.need(Ladder, ladder.merged_into)
    return ladder if ladder and ladder.is_game else None


def called(ctx: Context, name: str) -> Ladder | None:
    """Return the ladder that has a name, even All games or one that was merged away."""
    if Ladder not in ctx.staged and (ladder := ctx.snapshot.ladder_spelt(name)):
        return ladder
    wanted = fold(name)
    return next((ladder for ladder in ctx.all(Ladder) if fold(ladder.name) == wanted), None)


def resolve(ctx: Context, which: str | LadderId | None) -> Ladder:
    """Return the ladder of that name or id, or else the channel's, the server's or the overall one.

    Before a server has any, it is a stand-in for the first, which `ensure_stored` stores.
    """
    if which is None:
        return _default(ctx) or overall.find(ctx) or _latest_or_first(ctx)
    ladder = ctx.get(Ladder, which) if isinstance(which, int) else called(ctx, which)
    if ladder:
        return ctx.need(Ladder, ladder.merged_into) if ladder.merged_into else ladder
    if isinstance(which, int):
        raise NotFound("That ladder is no longer here. See `/leaderboard`.")
    if _has_none(ctx) and fold(which) == fold(FIRST_NAME):
        return _latest_or_first(ctx)
    raise NotFound(_unknown(which, _near(ctx.all(Ladder), which)))


def _unknown(name: str, near: list[Ladder]) -> str:
    guess = f" Did you mean {quoted(near[0].name)}?" if near else ""
    return (
        f"There is no ladder called {quoted(name)}.{guess} `/leaderboard` shows them, and a "
        "manager's `/ladder create` adds one."
    )


def _near(ladders: list[Ladder], name: str) -> list[Ladder]:
    known = {fold(ladder.name): ladder for ladder in ladders if not ladder.merged_into}
    wanted = fold(name)
    containing = [
        name_known for name_known in known if wanted in name_known or name_known in wanted.split()
    ]
    found = dict.fromkeys([*nearest(wanted, known, _NEAR_NAMES), *containing])
    return [known[name_known] for name_known in found][:_NEAR_NAMES]


def _default(ctx: Context) -> Ladder | None:
    chosen = channel_default(ctx)
    if chosen is None:
        chosen = server_default(ctx)
    return None if chosen is None else ctx.need(Ladder, chosen)


def server_default(ctx: Context) -> LadderId | None:
    """Return the server's default ladder, or the one that it has been merged into."""
    chosen = ctx.server.default_ladder
    return None if chosen is None else resolve(ctx, chosen).id


def _has_none(ctx: Context) -> bool:
    return ctx.server.default_ladder is None and not ctx.store.last_id(Ladder)


def _latest_or_first(ctx: Context) -> Ladder:
    latest = ctx.snapshot.latest_rated_game()
    return latest or Ladder(LadderId(ctx.store.last_id(Ladder) + 1), FIRST_NAME)


def default_name(ctx: Context) -> str | None:
    """Return the ladder for a file's rows that name no game, whichever ladders the file adds."""
    for chosen in (channel_default(ctx), ctx.stored_server.default_ladder):
        if chosen not in (None, OVERALL):
            return resolve(ctx, chosen).name
    names = [ladder.name for ladder in ctx.snapshot.latest_open_games(2)] or [FIRST_NAME]
    return names[0] if len(names) == 1 else None


def ensure_stored(ctx: Context, ladder: Ladder) -> Ladder:
    """Store a ladder that `resolve` returned, before anything is recorded about it."""
    return ctx.get(Ladder, ladder.id) or add(ctx, ladder.name)


def resolve_stored(ctx: Context, which: str | LadderId | None) -> Ladder:
    """Return the ladder that is meant, for a change that will refer to it."""
    return ensure_stored(ctx, resolve(ctx, which))


def resolve_unarchived(ctx: Context, which: str | LadderId | None) -> Ladder:
    """Return a ladder to enter an event on, which may be All games but not an archived one."""
    ladder = resolve_stored(ctx, which)
    if ladder.archived:
        raise Refusal(f"{quoted(ladder.name)} is archived. `/ladder reopen` brings it back.")
    return ladder


def resolve_for_report(ctx: Context, which: str | LadderId | None) -> Ladder:
    """Return a ladder to record a match on."""
    ladder = resolve_unarchived(ctx, which)
    if not ladder.is_game:
        raise Refusal(_takes_no_matches(ladder))
    return ladder


def _takes_no_matches(ladder: Ladder) -> str:
    return (
        f"{quoted(ladder.name)} is worked out from the other ladders, and takes no matches of its "
        "own. Give the game as `ladder`."
    )


def resolve_for_play(ctx: Context, which: str | None) -> Ladder:
    """Return a ladder to play on, and ask if it is in doubt. A server's first is simply added."""
    if _has_none(ctx):
        first = add(ctx, which or FIRST_NAME)
        if which:  # A group that names its game is likely to play others.
            ctx.put(replace(ctx.server, default_ladder=None))
        return first
    if which:
        ladder = called(ctx, which)
        return (
            resolve_for_report(ctx, ladder.id) if ladder else _ask_about_unknown(ctx, clean(which))
        )
    usual = usual_ladder_id(ctx)
    return resolve_for_report(ctx, usual) if usual else ask_which_ladder(ctx)


def usual_ladder_id(ctx: Context) -> LadderId | None:
    """Return the game that is meant where none is named: the default, or else the only one."""
    default = _default(ctx)
    return default.id if default and default.is_game else only_open_ladder_id(ctx)


def game_name(ctx: Context, shown: LadderId | None) -> str | None:
    """Return the name of a board's ladder, unless it is All games, which can't be played on."""
    ladder = resolve(ctx, shown) if shown else None
    return ladder.name if ladder and ladder.is_game else None


def only_open_ladder_id(ctx: Context) -> LadderId | None:
    """Return the server's one open game, or None if it has several or none."""
    latest = ctx.snapshot.latest_open_games(2)
    return latest[0].id if len(latest) == 1 else None


def ask_which_ladder(ctx: Context, likely: Sequence[Ladder] = ()) -> Ladder:
    """Offer the likely games, and then those played last. A server's first is simply added."""
    if _has_none(ctx):
        return add(ctx, FIRST_NAME)
    choice = [ladder for ladder in on_offer(ctx, *likely) if not ladder.archived]
    if not choice:
        raise Refusal("Every ladder is archived. Give a new game's name as `ladder`.")
    offered = [Answer("listed-ladder", ladder.id, ladder.name) for ladder in choice]
    return resolve_for_report(ctx, LadderId(questions.ask(ctx, WhichLadder(offered)).id))


def _ask_about_unknown(ctx: Context, name: str) -> Ladder:
    near = _near([ladder for ladder in games(ctx) if not ladder.archived], name)
    offered = [Answer("ladder", ladder.id, ladder.name) for ladder in near]
    if roster.may_add_guests(ctx):
        offered.append(Answer("new-ladder", name=name))
    if not offered:
        raise NotFound(_unknown(name, near))
    answer = questions.ask(ctx, WhichLadder(offered, name))
    return (
        add(ctx, name)
        if answer.kind == "new-ladder"
        else resolve_for_report(ctx, LadderId(answer.id))
    )


def on_offer(ctx: Context, *first: Ladder) -> list[Ladder]:
    """List as many ladders as a menu holds: the given ones, then the open ones played last."""
    latest = [*first, *ctx.snapshot.latest_open_games(MENU_SIZE)]
    return list({ladder.id: ladder for ladder in latest}.values())[:MENU_SIZE]


def add(ctx: Context, name: str) -> Ladder:
    """Add a ladder under the server's rules. The caller knows that no game has the name."""
    is_first = _has_none(ctx)
    number = ctx.next_id(Ladder)
    if number > MAX_LADDERS:
        raise Refusal(f"A server can have at most {MAX_LADDERS} ladders, archived ones included.")
    name = checks.valid_name(name)
    all_games = overall.find(ctx)
    if all_games and fold(all_games.name) == fold(name):
        raise Refusal(_takes_no_matches(all_games))
    ladder = ctx.put(Ladder(number, name, edition=ctx.rng.getrandbits(40)))
    for rule in RULE_NAMES:
        value = getattr(ctx.server.rules, rule)
        if value != getattr(Rules(), rule):
            enter(ctx, ladder, BEGINNING, RuleChange(rule, value), author=None)
    if is_first:
        ctx.put(replace(ctx.server, default_ladder=ladder.id))
    return ladder


def default_to_only_game(ctx: Context) -> None:
    """Make the server's only open game its default. With several, it has none."""
    choice = [ladder.id for ladder in games(ctx) if not ladder.archived]
    ctx.put(replace(ctx.server, default_ladder=choice[0] if len(choice) == 1 else None))


def enter(ctx: Context, ladder: Ladder, at: int, change: Change, author: PlayerId | None) -> Event:
    """Put something that is no match into a ladder's log."""
    return ctx.put(Event(ctx.next_seq(), ladder.id, at, change, author, ctx.now))


def choices(ctx: Context, typed: str) -> list[tuple[str, str]]:
    wanted = fold(typed)
    ladders = [ladder for ladder in ctx.all(Ladder) if not ladder.merged_into]
    found = [ladder for ladder in ladders if wanted in fold(ladder.name)]

    def best_first(ladder: Ladder) -> tuple[bool, bool, str]:
        return ladder.archived, not fold(ladder.name).startswith(wanted), fold(ladder.name)

    offered = []
    for ladder in sorted(found, key=best_first):
        label = f"{ladder.name} (archived)" if ladder.archived else ladder.name
        offered.append((label, ladder.name))
    return offered


def channel_default(ctx: Context) -> LadderId | None:
    for channel in ctx.actor.channels:
        default = ctx.get(ChannelDefault, channel)
        if default:
            return resolve(ctx, default.ladder).id
    return None

"""Finding the players that people mean, and enrolling new ones."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from bot.errors import NotAllowed, NotFound, Refusal
from bot.formats.results import ANONYMOUS_NAME
from bot.ids import DiscordId, PlayerId
from bot.rating.model import ANONYMOUS
from bot.services.core.checks import valid_name
from bot.services.core.context import Context, Member
from bot.services.people import publicity
from bot.spelling import MOST_COMPARED, nearest
from bot.store.records import Block, Player
from bot.text import MAX_NAME, clean, fold, listing, quoted, shorten
from bot.values import replace

MAX_ROSTER = 100_000
MENTION = re.compile(r"<@!?([0-9]{1,18}|[1-8][0-9]{18})>")
_PICKED = re.compile(r"player:([0-9]{1,12})")
_MARKED = re.compile(r"(?P<name>.+) (?:\(guest\)|#(?P<id>[0-9]+))")
_FORMER = re.compile(r"former player \d+", re.IGNORECASE)
_ANONYMOUS = Player(ANONYMOUS, "Anonymous", "anonymous", hidden=True)

# This is a member, a typed or autocompleted name, or None for whoever asks.
Who = Member | str | None


def guest_name(text: str) -> str:
    name = valid_name(text)
    if fold(name) in ("me", ANONYMOUS_NAME) or _FORMER.fullmatch(name) or MENTION.search(name):
        raise Refusal(
            f"{quoted(name)} means someone else in a lineup or file. Choose another name."
        )
    return name


def enrol(ctx: Context, name: str, discord_id: DiscordId | None = None) -> Player:
    number = ctx.next_id(Player)
    if number > MAX_ROSTER:
        raise Refusal(f"A server can have at most {MAX_ROSTER:,} players.")
    folded = fold(name)
    return ctx.put(Player(number, name, folded, None if discord_id else folded, discord_id))


def may_add_guests(ctx: Context) -> bool:
    return ctx.is_scorekeeper or not ctx.actor.in_community


def require_guest_rights(ctx: Context, hint: str = "") -> None:
    if not may_add_guests(ctx):
        raise NotAllowed(f"{hint} On a Community server, only scorekeepers add guests.".strip())


def display_name(member: Member) -> str:
    return shorten(clean(member.name), MAX_NAME) or "Unnamed"


def _current(ctx: Context, member: Member) -> Player:
    """Return a member's player under their current name. A newcomer gets a negative id."""
    name = display_name(member)
    if member.is_bot:
        raise Refusal(f"{quoted(name)} is a bot, and bots have no rating. Pick a person.")
    player = ctx.store.member(member.id) or Player(
        PlayerId(-member.id), "", "", discord_id=member.id
    )
    if player.name == name:
        return player
    return player.also_known_as(name) if player.renamed else player.called(name)


def keep(ctx: Context, player: Player) -> Player:
    """Store a player that a lookup returned, before anything is recorded about them."""
    if player.id < 0:
        return enrol(ctx, player.name, player.discord_id)
    return player if player == ctx.get(Player, player.id) else ctx.put(player)


def of_member(ctx: Context, member: Member) -> Player:
    """Return the member's own player, enrolled or given their current name as needed."""
    return keep(ctx, _current(ctx, member))


def author(ctx: Context) -> PlayerId | None:
    """Return the player to name in the audit trail. None is the host."""
    return of_member(ctx, ctx.actor.member).id if ctx.actor.member else None


def is_among(ctx: Context, players: Iterable[PlayerId]) -> bool:
    """Return whether the member who asks is one of these players."""
    me = ctx.store.member(ctx.member.id)
    return me is not None and ctx.root(me.id) in map(ctx.root, players)


def is_scorekeeper_or_among(ctx: Context, players: Iterable[PlayerId]) -> bool:
    return ctx.is_scorekeeper or is_among(ctx, players)


def is_available(ctx: Context, person: Player) -> bool:
    return not (person.forgotten or (person.discord_id and ctx.get(Block, person.discord_id)))


def require_available(ctx: Context, players: Iterable[PlayerId]) -> None:
    """Refuse to put a forgotten or blocked player in a night, a challenge or a tournament."""
    for person in stored(ctx, players).values():
        if person.forgotten:
            raise Refusal("One of those players has asked to be forgotten, and can't be invited.")
        if not is_available(ctx, person):
            raise NotAllowed(f"{quoted(person.name)} is blocked, and so can't be put in a game.")


def accounts(ctx: Context, players: Iterable[PlayerId]) -> list[DiscordId]:
    return [person.discord_id for person in stored(ctx, players).values() if person.discord_id]


def named(ctx: Context, name: str) -> list[Player]:
    """Return one player for each person of that name. A linked guest's name still works."""
    bearers = ctx.store.players_named(fold(name)) or _shown_as(ctx, fold(name))
    found = sorted(bearers, key=lambda player: player.merged_into is None)
    return list({ctx.root(player.id): player for player in found}.values())


def _shown_as(ctx: Context, folded: str) -> list[Player]:
    """Return the players meant by `gus (guest)` or `gus #12`, as cards and menus write them."""
    marked = _MARKED.fullmatch(folded)
    if marked is None:
        return []
    bearers = ctx.store.players_named(marked["name"])
    if marked["id"]:
        return [player for player in bearers if str(player.id) == marked["id"]]
    return [player for player in bearers if not player.discord_id]


def picked(player: Player) -> str:
    """Return the autocomplete value that `find` reads back."""
    return f"player:{player.id}"


def is_known(ctx: Context, text: str) -> bool:
    """Return whether the text means a player without Discord's help."""
    return fold(text) == "me" or bool(_PICKED.fullmatch(text) or _called(ctx, text))


def _called(ctx: Context, text: str) -> list[Player]:
    """Return the players of a typed name.

    With an @ in front, a name means the member rather than a guest.
    """
    if exact := named(ctx, text):
        return exact
    found = named(ctx, text.lstrip("@").strip('"“”'))
    members = [player for player in found if player.discord_id]
    return members if members and text.startswith("@") else found


def find_exactly(ctx: Context, who: Who) -> Player:
    """Return the player meant, even if they were merged into another.

    Nothing is staged: see `keep`.
    """
    if not isinstance(who, str):
        return _current(ctx, who or ctx.member)
    text = clean(who)
    if fold(text) == "me":
        return _current(ctx, ctx.member)
    if found := _PICKED.fullmatch(text):
        players = ctx.store.players([PlayerId(int(found[1]))])
    elif found := MENTION.fullmatch(text):
        players = list(filter(None, [ctx.store.member(DiscordId(int(found[1])))]))
        if not players:
            raise NotFound("Whoever you mentioned isn't on this server, and has no games here.")
    else:
        players = _called(ctx, text)
    if len(players) > 1:
        raise Refusal(f"Several players are called {quoted(text)}. Pick one from the list.")
    if not players or players[0].forgotten:
        raise NotFound(
            f"No player here is called {quoted(text)}.{did_you_mean(similar(ctx, text))}"
        )
    return players[0]


def find(ctx: Context, who: Who) -> Player:
    player = find_exactly(ctx, who)
    return ctx.need(Player, ctx.root(player.id)) if player.merged_into else player


def similar(ctx: Context, name: str) -> list[Player]:
    wanted = fold(name)
    known = {
        player.folded: player for player in ctx.store.players_around(wanted, MOST_COMPARED // 2)
    }
    return shown(ctx, [known[other] for other in nearest(wanted, known)])


def did_you_mean(players: list[Player]) -> str:
    names = listing([quoted(player.name) for player in players], last="or")
    return f" Did you mean {names}?" if players else ""


def people(ctx: Context, ids: Iterable[PlayerId]) -> dict[PlayerId, Player]:
    """Return for each id the player whom it counts as, named for display."""
    found = stored(ctx, ids)
    return dict(zip(found, shown(ctx, found.values()), strict=True))


def name_for(ctx: Context, player: PlayerId) -> str:
    """Return the name to show for an id, which is that of the player whom it counts as."""
    return people(ctx, [player])[player].name


def shown(ctx: Context, players: Iterable[Player]) -> list[Player]:
    """Return copies to display and never to store, with a mark on each whose name is shared."""
    marked = _with_marks(ctx, list(players))
    ctx.named.update(player.id for player in marked)
    return list(map(publicity.player, marked)) if ctx.actor.is_public else marked


def _with_marks(ctx: Context, players: list[Player]) -> list[Player]:
    members = Counter(player.folded for player in set(players) if player.discord_id)
    players = [
        _numbered(player) if player.discord_id and members[player.folded] > 1 else player
        for player in players
    ]
    names = {player.folded for player in players if not player.discord_id}
    if not names:
        return players
    bearers: defaultdict[str, list[Player]] = defaultdict(list)
    for bearer in ctx.store.namesakes(names):
        if not bearer.merged_into:
            bearers[bearer.folded].append(bearer)
    return [_marked(player, bearers[player.folded]) for player in players]


def name_of(ctx: Context, player: Player) -> str:
    return shown(ctx, [player])[0].name


def _marked(player: Player, bearers: list[Player]) -> Player:
    others = [other for other in bearers if other.id != player.id]
    if player.discord_id or not others:
        return player
    if all(other.discord_id for other in others):
        return replace(player, name=label(player))
    # Two guests of one name, which older databases and archives may hold.
    return _numbered(player)


def _numbered(player: Player) -> Player:
    return replace(player, name=f"{player.name} #{player.id}")


def label(player: Player) -> str:
    return player.name if player.discord_id else f"{player.name} (guest)"


def stored(ctx: Context, ids: Iterable[PlayerId]) -> dict[PlayerId, Player]:
    """Return for each id the stored record of the player whom it counts as."""
    roots = {player: ctx.root(player) for player in ids}
    found = {player.id: player for player in ctx.store.players(set(roots.values()))}
    found[ANONYMOUS] = _ANONYMOUS
    return {player: found[root] for player, root in roots.items()}


def aliases(ctx: Context, root: PlayerId) -> set[PlayerId]:
    """Return a player, and all who are merged into them."""
    return {root} | {player for player, into in ctx.roots.items() if into == root}


def choices(ctx: Context, typed: str, merged: bool = False) -> list[tuple[str, str]]:
    return as_choices(ctx.store.search_players(fold(typed), 25, merged=merged))


def as_choices(found: list[Player]) -> list[tuple[str, str]]:
    guests = {player.folded for player in found if not player.discord_id}

    def unmistakable(player: Player) -> str:
        if player.discord_id and player.folded in guests:
            return f"{player.name} (member)"
        return label(player)

    return [(unmistakable(player), picked(player)) for player in found]

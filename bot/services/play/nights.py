"""A game night: who may do what on its panel."""

from msgspec import Struct

from bot.errors import NotAllowed, NotFound, Outdated, Refusal
from bot.ids import LadderId, MatchId, PlayerId
from bot.pairing.dealing import FREE_FOR_ALL, MAX_TABLES, MAX_TEAM_SIZE, Room, Table, seated
from bot.rating import systems
from bot.rating.model import Side, Sides, canonical
from bot.services.core import ledger, timers
from bot.services.core.checks import require_within
from bot.services.core.context import Context, Member
from bot.services.ladders import ladders
from bot.services.people import lineups, roster
from bot.services.play.rooms import Floor
from bot.services.reporting import reports, states, trust
from bot.services.reporting.reports import Recorded, Twin
from bot.services.views import matches
from bot.services.views.standings import Ranking
from bot.store.records import Ladder, Match, Night, Player
from bot.text import fold, quoted
from bot.values import replace

IDLE_LIMIT = 6 * 3600  # a night with no tap for this long closes by itself
IDLE, REDRAW = "night-idle", "night-panel"  # timers
MAX_OPEN = 25


class TableView(Struct, frozen=True):
    game: int
    sides: list[list[str]]
    expected: float | None  # the first side's, where there are two
    result: matches.NamedSides | None


class Panel(Struct, frozen=True):
    night: Night
    ladder: str
    tables: list[TableView]
    unrecorded: list[TableView]
    waiting: list[str]
    games: int


class Choices(Struct, frozen=True):
    """What a night's forms offer."""

    night: Night
    ladders: list[Ladder]
    guests: list[Player]
    removable: list[Player]
    is_host: bool


def start(ctx: Context, which: str | None, team_size: int, tables: int) -> int:
    ctx.require_unblocked()
    nights = ctx.store.open_nights()
    if any(night.channel == ctx.actor.channels[0] for night in nights):
        raise Refusal("A night is on in this channel. Use `/night panel`, or `/night end`.")
    if len(nights) >= MAX_OPEN:
        raise Refusal(f"A server can have {MAX_OPEN} nights at once. End one with `/night end`.")
    night = Night(
        id=ctx.next_id(Night),
        channel=ctx.actor.channels[0],
        ladder=ladders.pick_for_play(ctx, which).id,
        starter=roster.of_member(ctx, ctx.member).id,
        closes_at=ctx.now + IDLE_LIMIT,
        room=_arranged(Room(), team_size, tables),
    )
    timers.set_for(ctx, IDLE, night.id, ctx.now + IDLE_LIMIT)
    return ctx.put(night).id


def find(ctx: Context, number: int | None) -> Night:
    """An open night by its id, or the one in this channel."""
    if number is None:
        here = [night for night in ctx.store.open_nights() if night.channel in ctx.actor.channels]
        if not here:
            raise NotFound("No night is on in this channel. `/night start` begins one.")
        return min(here, key=lambda night: ctx.actor.channels.index(night.channel))
    night = ctx.get(Night, number)
    if night is None or night.closes_at is None:
        raise Outdated("That night has ended. `/night start` begins another.")
    return night


def panel(ctx: Context, number: int | None) -> Panel:
    floor = Floor(ctx, find(ctx, number))
    night, at_tables = floor.night, seated(table.lineup for table in floor.room.tables)
    everyone = {*floor.present, *at_tables, *seated(it.lineup for it in floor.room.unrecorded)}
    people = roster.people(ctx, everyone | {p for m in floor.matches.values() for p in m.players})
    standings = Ranking(ctx, night.ladder).standings(everyone)
    system = systems.of(ledger.rules_of(ctx, night.ladder))

    def view(table: Table) -> TableView:
        teams = [[standings[player] for player in side] for side in table.lineup]
        match = floor.matches.get(table.match) if table.match else None
        return TableView(
            table.game,
            [[people[player].name for player in side] for side in table.lineup],
            system.expected(teams[0], teams[1], ctx.now) if len(teams) == 2 else None,
            matches.named(match.sides, people) if match else None,
        )

    return Panel(
        night,
        ctx.need(Ladder, night.ladder).name,
        [view(table) for table in floor.room.tables],
        [view(table) for table in floor.room.unrecorded],
        [people[player].name for player in floor.present if player not in at_tables],
        len(floor.matches),
    )


def choices(ctx: Context, number: int) -> Choices:
    floor = _as_participant(ctx, number)
    is_host = _is_host(ctx, floor.night)
    present = roster.shown(ctx, ctx.store.players(floor.present))
    absent = [guest for guest in ctx.store.guests() if guest.id not in floor.present]
    others = [it for it in ladders.games(ctx) if not it.archived and it.id != floor.night.ladder]
    others.sort(key=lambda it: ctx.snapshot.latest_position(it.id) or (ctx.now, 0), reverse=True)
    return Choices(
        night=floor.night,
        ladders=[ctx.need(Ladder, floor.night.ladder), *others][:25],
        guests=roster.shown(ctx, absent[:25]),
        removable=[player for player in present if is_host or not player.discord_id][:25],
        is_host=is_host,
    )


def join(ctx: Context, number: int) -> None:
    ctx.require_unblocked()
    floor = Floor(ctx, find(ctx, number))
    floor.admit([roster.of_member(ctx, ctx.member).id], joined=True)
    _save(ctx, floor)


def leave(ctx: Context, number: int) -> None:
    floor = Floor(ctx, find(ctx, number))
    attendee = floor.attendee(roster.of_member(ctx, ctx.member).id)
    if attendee is None:
        raise Outdated("You aren't in this night.")
    floor.dismiss([attendee.player])
    _save(ctx, floor)


def change_people(
    ctx: Context,
    number: int,
    members: list[Member],
    guests: list[PlayerId],
    new: str,
    gone: list[PlayerId],
) -> None:
    floor = _as_participant(ctx, number)
    leaving = ctx.store.players(set(gone) & set(floor.present))
    if members or any(player.discord_id for player in leaving):
        _require_host(ctx, floor.night, "add or remove members")
    known = [guest for guest in ctx.store.players(guests) if not guest.forgotten]
    typed = {fold(name): name for name in new.splitlines() if name.strip()}
    known += [_guest(ctx, name) for name in typed.values()]
    added = [*(roster.of_member(ctx, member) for member in members), *known]
    if any(ctx.need(Player, ctx.root(player.id)).discord_id for player in known):
        _require_host(ctx, floor.night, "add a member")
    if leaving:
        floor.dismiss([player.id for player in leaving])
    floor.admit([player.id for player in added], joined=False)
    _save(ctx, floor)


def set_up(ctx: Context, number: int, team_size: int, tables: int, ladder: LadderId) -> None:
    floor = _as_participant(ctx, number)
    night = replace(floor.night, ladder=ladders.pick_open(ctx, ladder).id)
    room = _arranged(floor.room, team_size, tables)
    # Another table leaves the games at play alone; anything else calls them off.
    only_grows = night == floor.night and team_size == floor.room.team_size != FREE_FOR_ALL
    if (night, room) != (floor.night, floor.room):
        floor.night, floor.room = night, room
        floor.call_off(() if only_grows and tables >= len(room.tables) else room.tables)
    _save(ctx, floor)


def shuffle(ctx: Context, number: int, last_game: int) -> None:
    floor = _as_participant(ctx, number, last_game)
    floor.shuffle()
    _save(ctx, floor)


def rematch(ctx: Context, number: int, last_game: int) -> None:
    floor = _as_participant(ctx, number, last_game)
    floor.rematch()
    _save(ctx, floor)


def record(
    ctx: Context, number: int, game: int, winner: int | None, is_same_game: bool | None = None
) -> Recorded | Twin | None:
    """Record a table's game, won by the side with that index or drawn.

    If that result was also typed, it is returned as a question, which `is_same_game` answers.
    """
    ctx.require_unblocked()
    floor = Floor(ctx, find(ctx, number))
    table, is_host = floor.table(game), _is_host(ctx, floor.night)
    if winner is not None and not 0 <= winner < len(table.lineup):
        raise Outdated("That side isn't at this table.")
    me = roster.of_member(ctx, ctx.member).id
    if floor.attendee(me):
        floor.admit([me], joined=True)
    sides = canonical([Side(1 + (winner not in (None, n)), s) for n, s in enumerate(table.lineup)])
    lineups.require_distinct(ctx, sides)
    if typed := _typed_report(ctx, table, sides):
        if is_same_game is None:
            return reports.hold_for(ctx, typed)
        if is_same_game:
            floor.finish(table, ctx.put(replace(typed, night=number)))
            _save(ctx, floor)
            return reports.confirm_if_awaited(ctx, typed)
    # The host speaks for guests, and for members who put themselves down.
    people = roster.people(ctx, seated([table.lineup]))
    joined = {attendee.player for attendee in floor.room.attendees if attendee.joined}
    agreed = all(seat in joined or not player.discord_id for seat, player in people.items())
    ladder = ladders.pick_open(ctx, table.ladder)
    match = reports.record(ctx, ladder, sides, ctx.now, night=number, as_host=is_host and agreed)
    floor.finish(table, match)
    _save(ctx, floor)
    return Recorded(match.number)


def drop(ctx: Context, number: int, game: int) -> None:
    """Let go of an unrecorded game that was never played."""
    floor = _as_participant(ctx, number)
    floor.release(floor.table(game))
    _save(ctx, floor)


def undo(ctx: Context, number: MatchId) -> None:
    """Undo any match. If it is of a night that is on, its players can tap the right winner."""
    trust.undo(ctx, number)
    match = states.find_match(ctx, number)
    if (night := ctx.get(Night, match.night or 0)) and night.closes_at:
        floor = Floor(ctx, night)
        floor.reopen(match)
        timers.set_for(ctx, REDRAW, night.id, ctx.now)
        _save(ctx, floor)


def end(ctx: Context) -> Night:
    night = find(ctx, None)
    _require_host(ctx, night, "end it")
    timers.cancel(ctx, IDLE, night.id)
    return ctx.put(replace(night, closes_at=None))


def end_if_idle(ctx: Context, number: int) -> Night | None:
    night = ctx.need(Night, number)
    if night.closes_at is None or night.closes_at > ctx.now:
        return None
    return ctx.put(replace(night, closes_at=None))


def move_panel(ctx: Context, number: int, message: int) -> int | None:
    """Note the panel's new message. Returns the old one."""
    night = ctx.need(Night, number)
    ctx.put(replace(night, message=message))
    return night.message


def _typed_report(ctx: Context, table: Table, sides: Sides) -> Match | None:
    """A report that may be of this table's game, unless a tap has recorded that result since."""
    since = min(table.dealt_at, ctx.now - reports.DUPLICATE_WINDOW)
    for match in reports.same_results(ctx, sides, since):
        if match.ladder == table.ladder and match.at >= since and match.status != "void":
            return None if match.night else match
    return None


def _guest(ctx: Context, name: str) -> Player:
    known = sorted(roster.named(ctx, name), key=lambda player: player.discord_id is not None)
    if known:
        return known[0]
    roster.require_guest_rights(ctx, f"No player here is called {quoted(name)}.")
    return roster.enrol(ctx, roster.guest_name(name))


def _arranged(room: Room, team_size: int, tables: int) -> Room:
    require_within("The size of a team", team_size, FREE_FOR_ALL, MAX_TEAM_SIZE)
    require_within("The number of tables", tables, 1, MAX_TABLES)
    return replace(room, team_size=team_size, table_count=tables)


def _save(ctx: Context, floor: Floor) -> None:
    ctx.put(replace(floor.night, room=floor.room, closes_at=ctx.now + IDLE_LIMIT))
    timers.set_for(ctx, IDLE, floor.night.id, ctx.now + IDLE_LIMIT)


def _is_host(ctx: Context, night: Night) -> bool:
    return ctx.is_scorekeeper or ctx.need(Player, night.starter).discord_id == ctx.member.id


def _require_host(ctx: Context, night: Night, action: str) -> None:
    if not _is_host(ctx, night):
        raise NotAllowed(f"Only whoever started the night, or a scorekeeper, can {action}.")


def _as_participant(ctx: Context, number: int, last_game: int | None = None) -> Floor:
    ctx.require_unblocked()
    floor = Floor(ctx, find(ctx, number))
    me = ctx.store.member(ctx.member.id)
    if not (_is_host(ctx, floor.night) or (me and floor.attendee(me.id))):
        raise NotAllowed("Press Join first: only those in the night can change it.")
    if last_game not in (None, floor.room.last_game):
        raise Outdated("The tables have just changed. Have a look, and tap again if you want to.")
    return floor

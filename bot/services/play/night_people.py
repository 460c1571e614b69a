"""The form that adds people to a night and removes them, and the questions that its names raise."""

import re

from msgspec import Struct

from bot.errors import Outdated, Refusal
from bot.ids import PlayerId
from bot.pairing.dealing import MAX_ATTENDEES
from bot.services.core import drafts
from bot.services.core.context import Context, Member
from bot.services.people import roster
from bot.services.people.lineups import Namesakes
from bot.services.play import attendance, night_games, nights
from bot.services.play.seating import Seating
from bot.store.records import Fixture, Night, Player
from bot.text import clean, fold, quoted
from bot.values import replace

_BETWEEN_NAMES = re.compile(r"[,;+&/]|\band\b", re.IGNORECASE)
_MOST_OFFERED = 5  # a row of buttons


class Form(Struct, frozen=True):
    members: list[Member]
    guests: list[PlayerId]
    typed: str  # a name on each line
    namesakes: Namesakes
    gone: list[PlayerId]


class Doubts(drafts.Content, frozen=True, tag="night-names"):
    """Typed names that wait for a word on whom they mean."""

    night: int
    names: tuple[str, ...]
    namesakes: Namesakes
    table: int | None = None  # the key of the own table that they are for


class Question(Struct, frozen=True):
    draft: int
    stamp: int  # tells it from the draft's other questions
    name: str
    parts: list[str]  # if it reads as several names
    members: list[Member]
    similar: list[Player]
    is_known: bool  # several players have it
    is_host: bool


class Changed(Struct, frozen=True):
    left_behind: list[Fixture]  # the games of those who were removed
    question: Question | None


def names_in(typed: str) -> list[str]:
    """All that the lines could name, for looking up among the server's members."""
    lines = _lines(typed)
    return [*lines, *(part for line in lines for part in _parts(line))]


def change(ctx: Context, number: int, table: int | None, form: Form) -> Changed:
    night = nights.as_participant(ctx, number)
    names = _lines(form.typed)
    if len(names) > MAX_ATTENDEES:
        raise Refusal(f"A night has room for {MAX_ATTENDEES} players.")
    leaving = ctx.store.players(set(form.gone) & set(nights.present(ctx, night)))
    if any(player.discord_id for player in leaving):
        nights.require_host(ctx, night, "remove a member")
    picked = [roster.of_member(ctx, member) for member in form.members]
    picked += [guest for guest in ctx.store.players(form.guests) if not guest.forgotten]
    doubts = Doubts(number, tuple(names), form.namesakes, table)
    gone = [player.id for player in leaving]
    if table is None:
        left_behind = attendance.dismiss(ctx, night, gone)
        return Changed(left_behind, _add(ctx, doubts, picked, draft=None))
    question = _add(ctx, doubts, picked, draft=None)  # first, since a table ends once it is empty
    night_games.deal_if_ready(ctx, nights.unseat(ctx, nights.find(ctx, number), gone))
    return Changed([], question)


def as_guest(ctx: Context, draft: int, stamp: int) -> Question | None:
    name, rest = _answering(ctx, draft, stamp)
    return _add(ctx, rest, [_player(ctx, name)], draft)


def as_several(ctx: Context, draft: int, stamp: int) -> Question | None:
    name, rest = _answering(ctx, draft, stamp)
    return _add(ctx, replace(rest, names=(*_parts(name), *rest.names)), [], draft)


def as_member(ctx: Context, draft: int, stamp: int, discord_id: int) -> Question | None:
    name, rest = _answering(ctx, draft, stamp)
    meant = [it for it in rest.namesakes.get(fold(name), ()) if it.id == discord_id]
    return _add(ctx, rest, [roster.of_member(ctx, member) for member in meant], draft)


def as_player(ctx: Context, draft: int, stamp: int, player: PlayerId) -> Question | None:
    _, rest = _answering(ctx, draft, stamp)
    return _add(ctx, rest, [it for it in ctx.store.players([player]) if not it.forgotten], draft)


def skip(ctx: Context, draft: int, stamp: int) -> Question | None:
    return _add(ctx, _answering(ctx, draft, stamp)[1], [], draft)


def _answering(ctx: Context, draft: int, stamp: int) -> tuple[str, Doubts]:
    doubts = drafts.load(ctx, draft, Doubts)
    if stamp != _stamp(doubts):
        raise Outdated("That question is already answered.")
    return doubts.names[0], replace(doubts, names=doubts.names[1:])


def _add(ctx: Context, doubts: Doubts, picked: list[Player], draft: int | None) -> Question | None:
    """Admit those who were picked and those whose names are clear. Ask about the next one."""
    night = nights.as_participant(ctx, doubts.night)
    unclear = [name for name in doubts.names if _is_unclear(ctx, name, doubts.namesakes)]
    clear = [name for name in doubts.names if name not in unclear]
    added = [*picked, *(_player(ctx, name) for name in clear)]
    people = roster.stored(ctx, [player.id for player in added]).values()
    if any(person.discord_id for person in people):
        nights.require_host(ctx, night, "add a member")
    table = Seating(ctx, night).own_table(doubts.table) if doubts.table else None
    attendance.admit(ctx, night, [player.id for player in added], joined=False, table=table)
    if unclear:
        return _ask(ctx, night, replace(doubts, names=tuple(unclear)), draft)
    if draft:
        drafts.close(ctx, draft)
    return None


def _is_unclear(ctx: Context, name: str, namesakes: Namesakes) -> bool:
    if known := roster.named(ctx, name):
        return len(known) > 1
    return bool(_parts(name) or fold(name) in namesakes or roster.similar(ctx, name))


def _ask(ctx: Context, night: Night, doubts: Doubts, draft: int | None) -> Question:
    name = doubts.names[0]
    known = roster.shown(ctx, roster.named(ctx, name))
    members = [] if known else list(doubts.namesakes.get(fold(name), ()))
    return Question(
        draft=drafts.save(ctx, doubts, draft),
        stamp=_stamp(doubts),
        name=name,
        parts=_parts(name),
        members=members[:_MOST_OFFERED],
        similar=(known or roster.similar(ctx, name))[:_MOST_OFFERED],
        is_known=bool(known),
        is_host=nights.is_host(ctx, night),
    )


def _stamp(doubts: Doubts) -> int:
    """It falls with every answer, also with one that turns a line into several names."""
    return sum(1 + len(_parts(name)) for name in doubts.names)


def _player(ctx: Context, name: str) -> Player:
    if known := roster.named(ctx, name):
        return known[0]
    roster.require_guest_rights(ctx, f"No player here is called {quoted(name)}.")
    return roster.enrol(ctx, roster.guest_name(name))


def _lines(typed: str) -> list[str]:
    lines = filter(None, map(clean, typed.splitlines()))
    return list({fold(line): line for line in lines}.values())


def _parts(line: str) -> list[str]:
    parts = [clean(part) for part in _BETWEEN_NAMES.split(line) if clean(part)]
    return parts if len(parts) > 1 else []

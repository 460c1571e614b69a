"""Typed names that no player has, and the question of whom they mean."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from bot.errors import NotFound, Refusal
from bot.ids import PlayerId
from bot.services.core import questions
from bot.services.core.context import Answer, Context, Member
from bot.services.people import roster
from bot.services.people.syntax import Name
from bot.text import clean, fold, listing, quoted
from bot.values import replace

Seat = Member | Name | PlayerId
Namesakes = dict[str, tuple[Member, ...]]  # by folded name, the members who have it on Discord

_BETWEEN_NAMES = re.compile(r"[,;+&/|\\]|\band\b", re.IGNORECASE)
_MEMBERS_OFFERED = 4
_QUICK_UP_TO = 8  # names to compare with the players'


class WhoIsThis(questions.Question, frozen=True):
    names: list[str]
    shared: list[str]  # those that several members have
    has_picks: bool = False  # the lineup, so that a name may be the end of one


def among(ctx: Context, seats: Iterable[Seat]) -> list[Name]:
    names = {fold(seat.text): seat for seat in seats if isinstance(seat, Name)}
    return [name for name in names.values() if not roster.named(ctx, name.text)]


def parts(text: str) -> list[str]:
    """The names in one that reads as several, such as `Ben/Cy`."""
    found = [clean(part) for part in _BETWEEN_NAMES.split(text) if clean(part)]
    return found if len(found) > 1 else []


def as_member(ctx: Context, name: Name, namesakes: Namesakes) -> Member:
    """For a lookup, which changes nothing and so asks nothing."""
    members = namesakes.get(fold(name.text), ())
    if len(members) > 1:
        raise Refusal(f"Several members are called {quoted(name.text)}. Mention one with @.")
    if not members:
        hint = roster.did_you_mean(roster.similar(ctx, name.text)) or " Mention members with @."
        raise NotFound(f"No player here is called {quoted(name.text)}.{hint}")
    return members[0]


def settle(
    ctx: Context,
    teams: Iterable[Iterable[Seat]],
    namesakes: Namesakes,
    as_picks: Sequence[Answer] = (),
    *,
    has_picks: bool = False,
    are_guests: bool = False,
) -> list[list[Seat]]:
    """The teams with no unknown name left in them, or else a question about those names.

    With `are_guests`, they are one list of people who were typed in as new guests. Then only a
    name that could mean someone else is asked about, and it can be skipped.
    """
    settled = [[meant for seat in team for meant in _meant(ctx, seat, namesakes)] for team in teams]
    names = among(ctx, (seat for team in settled for seat in team))
    guests = agreed(ctx)
    unclear = [name for name in names if fold(name.text) not in guests]
    if len(unclear) > _QUICK_UP_TO:
        ctx.take_time()
    if are_guests:
        unclear = [it for it in unclear if fold(it.text) in namesakes or _readings(ctx, it, True)]
    if unclear:
        question = _question(ctx, unclear, namesakes, as_picks, are_guests)
        raise questions.Unanswered(replace(question, has_picks=has_picks))
    for name in names:
        roster.require_guest_rights(ctx, f"No player here is called {quoted(name.text)}.")
        roster.enrol(ctx, roster.guest_name(name.text))
    return settled


def agreed(ctx: Context) -> set[str]:
    """The folded names that were said to be new guests."""
    return {name for it in ctx.answers if it.kind in ("guest", "guests") for name in it.about}


def _meant(ctx: Context, seat: Seat, namesakes: Namesakes) -> list[Seat]:
    """Whom a seat stands for, by the answers so far."""
    if not isinstance(seat, Name):
        return [seat]
    for answer in ctx.answers:
        if fold(seat.text) not in answer.about:
            continue
        match answer.kind:
            case "member" | "members":
                return [*namesakes[fold(seat.text)]]
            case "player":
                return [PlayerId(answer.id)]
            case "teammates" | "people":
                names = (Name(part) for part in _parts_of(ctx, seat))
                return [meant for name in names for meant in _meant(ctx, name, namesakes)]
            case "skip":
                return []
    return [ctx.member if fold(seat.text) == "me" and not seat.is_quoted else seat]


def _question(
    ctx: Context, names: list[Name], namesakes: Namesakes, as_picks: Sequence[Answer], is_list: bool
) -> WhoIsThis:
    """Near names are offered for one name at a time, and no tap on guests passes over others."""
    readings = (
        (name, _readings(ctx, name, is_list) + [it for it in as_picks if it.about[1] == name.text])
        for name in names
    )
    doubtful = list(islice((pair for pair in readings if pair[1]), 2))
    first, offered = doubtful[0] if doubtful else (names[0], [])
    if len(doubtful) > 1 and (is_list or not doubtful[1][0].is_quoted):
        names = [first]
    offered = [*_members(names, namesakes), *offered]
    if roster.may_add_guests(ctx):
        about = tuple(fold(name.text) for name in names)
        one = Answer("guest", name=first.text, about=about)
        offered.append(one if len(names) == 1 else Answer("guests", len(names), about=about))
    elif not offered:
        roster.require_guest_rights(ctx, f"No player here is called {quoted(first.text)}.")
    if is_list:
        offered.append(Answer("skip", name=first.text, about=(fold(first.text),)))
    shared = [name.text for name in names if len(namesakes.get(fold(name.text), ())) > 1]
    return WhoIsThis(offered, [name.text for name in names], shared)


def _members(names: list[Name], namesakes: Namesakes) -> Iterator[Answer]:
    found = {fold(name.text): namesakes.get(fold(name.text), ()) for name in names}
    sole = {name: members[0] for name, members in found.items() if len(members) == 1}
    if len(sole) > 1:
        yield Answer("members", len(sole), about=tuple(sole))
    for name, member in islice(sole.items(), _MEMBERS_OFFERED):
        yield Answer("member", member.id, member.name, (name,))


def _readings(ctx: Context, name: Name, is_list: bool) -> list[Answer]:
    """Several people, or else the players with a near name, who would drop the others."""
    about = (fold(name.text),)
    if several := _parts_of(ctx, name):
        return [Answer("people" if is_list else "teammates", name=listing(several), about=about)]
    pieces = set(map(fold, parts(name.text)))  # of a name in quotes
    near = [player for player in roster.similar(ctx, name.text) if player.folded not in pieces]
    return [Answer("player", player.id, player.name, about) for player in near]


def _parts_of(ctx: Context, name: Name) -> list[str]:
    """Any other mark, as in `Ben-Cy`, parts a name only between players."""
    words = re.findall(r"[\w ]+", name.text)
    are_players = len(words) > 1 and all(roster.named(ctx, word) for word in words)
    return [] if name.is_quoted else parts(name.text) or (words if are_players else [])

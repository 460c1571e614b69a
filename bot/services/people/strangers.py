"""Typed names that no player has, and the question of whom they mean."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice

from msgspec import Struct

from bot.errors import NotFound, Refusal
from bot.ids import PlayerId
from bot.services.core import questions
from bot.services.core.context import Answer, Context, Member
from bot.services.people import roster, syntax
from bot.services.people.syntax import Name
from bot.text import clean, fold, listing, quoted

Seat = Member | Name | PlayerId
# For each folded name, these are the members who have it on Discord.
Namesakes = dict[str, tuple[Member, ...]]

_BETWEEN_NAMES = re.compile(r"[,;+&/|\\]|\band\b", re.IGNORECASE)
_MEMBERS_OFFERED = 4
_QUICK_UP_TO = 8  # More unknown names take long to compare with the players'.


class SideAsRead(Struct, frozen=True):
    """A side of the match that would be recorded, if its unknown names became guests."""

    place: int
    names: list[str]
    score: str | None = None


class WhoIsThis(questions.Question, frozen=True):
    names: list[str]
    shared: list[str]  # Several members have each of these names.
    has_picks: bool = False  # The lineup has picks, so a name may be the end of one.
    match: Sequence[SideAsRead] = ()


def unknown_among(ctx: Context, seats: Iterable[Seat]) -> list[Name]:
    names = {fold(seat.text): seat for seat in seats if isinstance(seat, Name)}
    return [name for name in names.values() if not roster.named(ctx, name.text)]


def parts(text: str) -> list[str]:
    """Return the names in one that reads as several, such as `Ben/Cy`."""
    found = [clean(part) for part in _BETWEEN_NAMES.split(text) if clean(part)]
    return found if len(found) > 1 else []


def as_member(ctx: Context, name: Name, namesakes: Namesakes) -> Member:
    """Return the one member with a name, for a lookup, which asks nothing."""
    members = namesakes.get(fold(name.text), ())
    if len(members) > 1:
        raise Refusal(f"Several members are called {quoted(name.text)}. Mention one with @.")
    if not members:
        unknown = _unknown_part(ctx, name, namesakes)
        hint = roster.did_you_mean(roster.similar(ctx, unknown)) or " Mention members with @."
        raise NotFound(f"No player here is called {quoted(unknown)}.{hint}")
    return members[0]


def _unknown_part(ctx: Context, name: Name, namesakes: Namesakes) -> str:
    """Return the first unknown words of a name such as `Ben Cy Xavier`, which is really a list."""
    if name.is_quoted:
        return name.text
    words, unknown = name.text.split(), list[str]()
    for token in syntax.split_words(words, is_known(ctx, namesakes)):
        if token is None:
            unknown.append(words.pop(0))
        elif unknown:
            break
        else:
            del words[: len(token.text.split()) if isinstance(token, Name) else 1]
    return " ".join(unknown) or name.text


def is_known(ctx: Context, others: Collection[str] = ()) -> syntax.IsKnown:
    """Return a test of whether a name is a player's, or is among some other folded names."""
    return cache(lambda name: fold(name) in others or bool(roster.named(ctx, name)))


def settle(
    ctx: Context, teams: Iterable[Iterable[Seat]], namesakes: Namesakes, *, are_guests: bool = False
) -> list[list[Seat]]:
    """Return the teams with no unknown name left in them, or else ask about those names."""
    settled = [as_answered(ctx, team, namesakes) for team in teams]
    seats = [seat for team in settled for seat in team]
    if doubt := question(ctx, seats, namesakes, are_guests=are_guests):
        require_answerable(ctx, doubt)
        raise questions.Unanswered(doubt)
    add_guests(ctx, seats)
    return settled


def as_answered(ctx: Context, seats: Iterable[Seat], namesakes: Namesakes) -> list[Seat]:
    """Return whom the seats stand for, by the answers so far."""
    return [meant for seat in seats for meant in _meant(ctx, seat, namesakes)]


def question(
    ctx: Context,
    seats: Iterable[Seat],
    namesakes: Namesakes,
    as_picks: Sequence[Answer] = (),
    *,
    are_guests: bool = False,
) -> WhoIsThis | None:
    """Return what has to be asked about the unknown names, if anything does.

    With `are_guests`, they are one list of people who were typed in as new guests. Then only a
    name that could mean someone else is asked about, and it can be skipped.
    """
    guests = agreed(ctx)
    unclear = [name for name in unknown_among(ctx, seats) if fold(name.text) not in guests]
    if len(unclear) > _QUICK_UP_TO:
        ctx.move_to_long_lane()
    if are_guests:
        unclear = [
            name for name in unclear if fold(name.text) in namesakes or _readings(ctx, name, True)
        ]
    return _question(ctx, unclear, namesakes, as_picks, are_guests) if unclear else None


def add_guests(ctx: Context, seats: Iterable[Seat]) -> None:
    for name in unknown_among(ctx, seats):
        roster.require_guest_rights(ctx, f"No player here is called {quoted(name.text)}.")
        roster.enrol(ctx, roster.guest_name(name.text))


def require_answerable(ctx: Context, doubt: WhoIsThis) -> None:
    """Refuse a name about which nothing can be offered, since the member may add no guest."""
    if not doubt.offered:
        roster.require_guest_rights(ctx, f"No player here is called {quoted(doubt.names[0])}.")


def agreed(ctx: Context) -> set[str]:
    """Return the folded names that were said to be new guests."""
    answers = [answer for answer in ctx.answers if answer.kind in ("guest", "guests")]
    return {name for answer in answers for name in answer.about}


def _meant(ctx: Context, seat: Seat, namesakes: Namesakes) -> list[Seat]:
    """Return whom a seat stands for, by the answers so far."""
    if not isinstance(seat, Name):
        return [seat]
    for answer in ctx.answers:
        if fold(seat.text) not in answer.about:
            continue
        match answer.kind:
            case "member" | "members":
                return [*namesakes[fold(seat.text)]]
            case "thats-me" | "one-is-me":
                return [ctx.member]
            case "player":
                return [PlayerId(answer.id)]
            case "teammates" | "people":
                names = (Name(part) for part in _parts_of(ctx, seat))
                return [meant for name in names for meant in _meant(ctx, name, namesakes)]
            case "skip":
                return []
    return [ctx.member if syntax.is_me(seat.text) and not seat.is_quoted else seat]


def _question(
    ctx: Context, names: list[Name], namesakes: Namesakes, as_picks: Sequence[Answer], is_list: bool
) -> WhoIsThis:
    """Build the question about some unknown names.

    Near names are offered for one name at a time. If two names could each mean someone else, only
    the first is asked about, so that one tap on guests doesn't pass over the second.
    """
    doubtful: list[tuple[Name, list[Answer]]] = []
    for name in names:
        readings = _readings(ctx, name, is_list)
        readings += [answer for answer in as_picks if answer.about[1] == name.text]
        if readings:
            doubtful.append((name, readings))
        if len(doubtful) == 2:
            break
    first, offered = doubtful[0] if doubtful else (names[0], [])
    if len(doubtful) > 1 and (is_list or not doubtful[1][0].is_quoted):
        names = [first]
    offered = [*_members(names, namesakes), *offered]
    if roster.may_add_guests(ctx):
        about = tuple(fold(name.text) for name in names)
        if len(names) == 1:
            offered.append(Answer("guest", name=first.text, about=about))
        else:
            offered.append(Answer("guests", about=about, number=len(names)))
    if is_list:
        offered.append(Answer("skip", name=first.text, about=(fold(first.text),)))
    shared = [name.text for name in names if len(namesakes.get(fold(name.text), ())) > 1]
    return WhoIsThis(offered, [name.text for name in names], shared)


def _members(names: list[Name], namesakes: Namesakes) -> Iterator[Answer]:
    found = {fold(name.text): namesakes.get(fold(name.text), ()) for name in names}
    sole = {name: members[0] for name, members in found.items() if len(members) == 1}
    if len(sole) > 1:
        yield Answer("members", about=tuple(sole), number=len(sole))
    for name, member in islice(sole.items(), _MEMBERS_OFFERED):
        yield Answer("member", member.id, member.name, (name,))


def _readings(ctx: Context, name: Name, is_list: bool) -> list[Answer]:
    """Offer a name as several people, or else as each player with a near name."""
    about = (fold(name.text),)
    if several := _parts_of(ctx, name):
        return [Answer("people" if is_list else "teammates", name=listing(several), about=about)]
    # A name in quotes may have parts, and none of those is offered for the whole.
    pieces = set(map(fold, parts(name.text)))
    near = [player for player in roster.similar(ctx, name.text) if player.folded not in pieces]
    return [Answer("player", player.id, player.name, about) for player in near]


def _parts_of(ctx: Context, name: Name) -> list[str]:
    """Return the people in a name. A mark such as in `Ben-Cy` parts it only between players."""
    if name.is_quoted:
        return []
    words = re.findall(r"[\w ]+", name.text)
    are_players = len(words) > 1 and all(roster.named(ctx, word) for word in words)
    return parts(name.text) or (words if are_players else [])

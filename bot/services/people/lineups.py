"""From the people named in a lineup to players on sides."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain, pairwise, zip_longest

from msgspec import Struct, field

from bot.errors import NotFound, Refusal
from bot.ids import DiscordId, PlayerId
from bot.rating.model import ANONYMOUS, Side
from bot.services.core import questions
from bot.services.core.context import Answer, Context, Member
from bot.services.people import phrasing, roster, score_syntax, strangers, syntax
from bot.services.people.score_syntax import Score, Scored
from bot.services.people.strangers import Namesakes, Seat, SideAsRead, WhoIsThis
from bot.services.people.syntax import Mention, Name, Picked, Token
from bot.store.records import PickName
from bot.text import clean, fold, pick_key, points_text, quoted
from bot.values import replace


class Typed(Struct, frozen=True):
    """A lineup as typed, with the members that Discord found for its mentions and strangers."""

    text: str
    members: tuple[Member, ...] = ()
    namesakes: Namesakes = field(default_factory=dict)


class TypedSide(Struct, frozen=True):
    place: int
    seats: tuple[Seat, ...]
    picks: tuple[str | None, ...] = ()  # Each seat has one.


class Seated(Struct, frozen=True):
    sides: list[Side]
    picks: dict[PlayerId, str]  # They are spelt as they were typed.


class AreTheyTeams(questions.Question, frozen=True):
    pass


class AreTheyTied(questions.Question, frozen=True):
    names: list[str]


_OFFERED_AS_ME = 4  # So many unknown names are offered as the reporter's own.

# These are in the typed order, and not yet ranked.
ScoredPlaces = tuple[tuple[TypedSide, ...], tuple[Score, ...]]


def unknown_mentions(ctx: Context, ids: Iterable[DiscordId]) -> list[DiscordId]:
    return [discord_id for discord_id in ids if not ctx.store.member(discord_id)]


def unknown_names(ctx: Context, text: str, by_word: bool) -> list[str]:
    """Return the names to look for among the members.

    With `by_word`, each word of a name is looked for too, since `Ben Cy` may be two people.
    """
    is_known = strangers.is_known(ctx)
    found = []
    # The text is also tried as it is, since a member may be called `Ben (he/him)`.
    readings = [text]
    with suppress(Refusal):
        readings.append(_plain(ctx, Typed(text)))
    for reading in dict.fromkeys(map(clean, reversed(readings))):
        scored = score_syntax.read_if_scored(reading, is_known)
        if scored:
            typed = [who.text for team, _ in scored for who, _ in team if isinstance(who, Name)]
        else:
            typed = syntax.read_names(reading, is_known)
        names = [name for name in typed if not is_known(name)]
        found += names
        for name in names:
            found += strangers.parts(name)
        is_spaced = not scored and (by_word or syntax.is_spaced_list(reading))
        for name in names:
            found += name.split() if is_spaced else name.split()[:1]
    return [name for name in dict.fromkeys(found) if not is_known(name)]


def team(ctx: Context, typed: Typed, place: int = 1) -> TypedSide:
    seats = syntax.read_team(_plain(ctx, typed), strangers.is_known(ctx, typed.namesakes))
    return _side(ctx, place, seats, typed)


def order(ctx: Context, typed: Typed) -> tuple[TypedSide, ...]:
    """Read a result, and ask where it could be read in two ways."""
    is_known = strangers.is_known(ctx, typed.namesakes)
    are_teams, are_tied = partial(_ask_if_teams, ctx), partial(_ask_if_tied, ctx, typed)
    placed = syntax.read_order(_plain(ctx, typed), is_known, are_teams, are_tied)
    return tuple(_side(ctx, place, seats, typed) for place, seats in placed)


def opponents(ctx: Context, typed: Typed) -> tuple[TypedSide, ...]:
    """Read the sides for a lookup. That asks nothing, since it shows how it has read them."""
    placed = syntax.read_sides(_plain(ctx, typed), strangers.is_known(ctx, typed.namesakes))
    return tuple(_side(ctx, place, seats, typed) for place, seats in placed)


def recognised(ctx: Context, typed: Typed) -> list[Seat]:
    """List the people who are beyond doubt in a lineup, even if it can't be read as a whole."""
    answered = {name for answer in ctx.answers if answer.kind != "picked" for name in answer.about}
    seats = []
    for token in syntax.people_in(typed.text, strangers.is_known(ctx, answered)):
        with suppress(Refusal):  # Someone has left the server, or several players have a name.
            for seat in strangers.as_answered(ctx, [_seat(ctx, token, typed)], typed.namesakes):
                is_player = isinstance(seat, Name) and roster.named(ctx, seat.text)
                seats.append(player_in(ctx, seat) if is_player else seat)
    return seats


def entrants(ctx: Context, typed: Typed) -> tuple[TypedSide, ...]:
    teams = syntax.read_entrants(
        typed.text, strangers.is_known(ctx, typed.namesakes), partial(_ask_if_teams, ctx)
    )
    return tuple(TypedSide(1, tuple(_seat(ctx, token, typed) for token in team)) for team in teams)


def scores(ctx: Context, typed: Typed) -> ScoredPlaces:
    is_known = strangers.is_known(ctx, [*typed.namesakes, *strangers.agreed(ctx)])
    return _scored(ctx, typed, score_syntax.read(_plain(ctx, typed), is_known))


def scores_if_any(ctx: Context, typed: Typed) -> ScoredPlaces:
    is_known = strangers.is_known(ctx, typed.namesakes)
    return _scored(ctx, typed, score_syntax.read_if_scored(_plain(ctx, typed), is_known))


def substitute(places: Sequence[TypedSide], players: Mapping[str, Seat]) -> tuple[TypedSide, ...]:
    """Put players in the place of folded names."""

    def swapped(seat: Seat) -> Seat:
        return players.get(fold(seat.text), seat) if isinstance(seat, Name) else seat

    return tuple(replace(side, seats=tuple(map(swapped, side.seats))) for side in places)


def known_sides(ctx: Context, places: Sequence[TypedSide], namesakes: Namesakes) -> Seated:
    """Find the players for a lookup, in which each name has to be a player's or a member's."""
    names = strangers.unknown_among(ctx, (seat for place in places for seat in place.seats))
    members = {fold(name.text): strangers.as_member(ctx, name, namesakes) for name in names}
    return seated(ctx, substitute(places, members), {})


def sides(ctx: Context, places: Sequence[TypedSide], namesakes: Namesakes) -> list[Side]:
    """Find the sides of one match. Unknown names are asked about."""
    return _checked(ctx, seat_all(ctx, places, namesakes))


def seated(
    ctx: Context, places: Sequence[TypedSide], namesakes: Namesakes, scores: Sequence[Score] = ()
) -> Seated:
    """Find the players of one match, and their picks. Unknown names are asked about."""
    seats_by_side = [strangers.as_answered(ctx, place.seats, namesakes) for place in places]
    _ask_about_strangers(ctx, places, seats_by_side, namesakes, scores)
    strangers.add_guests(ctx, chain.from_iterable(seats_by_side))

    found, picks = [], {}
    for place in places:
        players: list[PlayerId] = []
        for typed_seat, pick in zip_longest(place.seats, place.picks):
            meant = strangers.as_answered(ctx, [typed_seat], namesakes)
            players += [player_in(ctx, seat) for seat in meant]
            if pick is not None and players[-1] != ANONYMOUS:
                picks[players[-1]] = pick
        found.append(Side(place.place, tuple(players)))
    return Seated(_checked(ctx, found), picks)


def _ask_about_strangers(
    ctx: Context,
    places: Sequence[TypedSide],
    seats_by_side: list[list[Seat]],
    namesakes: Namesakes,
    scores: Sequence[Score],
) -> None:
    """Ask about any unknown names, with the match that would be recorded if they were guests."""
    seats = list(chain.from_iterable(seats_by_side))
    if not strangers.unknown_among(ctx, seats):
        return
    as_picks = _as_picks(ctx, places, namesakes, is_scored=bool(scores))
    doubt = strangers.question(ctx, seats, namesakes, as_picks)
    if doubt is None:
        return
    match = []
    for place, side, score in zip_longest(places, seats_by_side, scores):
        points = points_text(score.points, score.is_time) if score else None
        match.append(SideAsRead(place.place, [_name_of(ctx, seat) for seat in side], points))
    doubt = replace(
        doubt,
        offered=[*_thats_me(ctx, seats, doubt), *doubt.offered],
        has_picks=any(pick for place in places for pick in place.picks),
        match=match,
    )
    strangers.require_answerable(ctx, doubt)
    raise questions.Unanswered(doubt)


def _thats_me(ctx: Context, seats: list[Seat], doubt: WhoIsThis) -> list[Answer]:
    """Offer that an unknown name, such as `ich`, is the member's own, unless they have a seat."""
    if any(_is_the_reporter(ctx, seat) for seat in seats):
        return []
    unquoted = {seat.text for seat in seats if isinstance(seat, Name) and not seat.is_quoted}
    kind = "thats-me" if len(doubt.names) == 1 else "one-is-me"
    # Several words, such as `ich verlor`, may say more than who played.
    words = [name for name in doubt.names if name in unquoted and " " not in name]
    picks = {answer.about[1] for answer in doubt.offered if answer.kind == "picked"}
    names = [word for word in words if word not in picks][:_OFFERED_AS_ME]
    return [Answer(kind, name=name, about=(fold(name),)) for name in names]


def _is_the_reporter(ctx: Context, seat: Seat) -> bool:
    if isinstance(seat, Member):
        return seat.id == ctx.member.id
    if isinstance(seat, Name):
        return roster.is_among(ctx, [player.id for player in roster.named(ctx, seat.text)])
    return roster.is_among(ctx, [seat])


def seat_all(ctx: Context, places: Sequence[TypedSide], namesakes: Namesakes) -> list[Side]:
    teams = strangers.settle(ctx, [place.seats for place in places], namesakes)
    seated = (tuple(player_in(ctx, seat) for seat in team) for team in teams)
    return [Side(place.place, team) for place, team in zip(places, seated, strict=True)]


def player_in(ctx: Context, seat: Seat) -> PlayerId:
    if isinstance(seat, Name):
        return _named(ctx, seat)
    return roster.of_member(ctx, seat).id if isinstance(seat, Member) else seat


def require_distinct(ctx: Context, seated: Iterable[Side]) -> None:
    seen = set()
    players = [player for side in seated for player in side.players if player != ANONYMOUS]
    for player in map(ctx.root, players):
        if player in seen:
            person = roster.people(ctx, [player])[player]
            if ctx.actor.member and person.discord_id == ctx.actor.member.id:
                raise Refusal("You can't play yourself, or be in a match twice. Pick someone else.")
            raise Refusal(f"{quoted(person.name)} is in this match twice. Name each player once.")
        seen.add(player)


def _checked(ctx: Context, found: list[Side]) -> list[Side]:
    syntax.require_fits_match(sum(len(side.players) for side in found))
    require_distinct(ctx, found)
    return found


def _plain(ctx: Context, typed: Typed) -> str:
    """Return a lineup in the grammar's own marks, with the words that were said to be picks."""
    text = clean(typed.text)
    for about in (answer.about for answer in ctx.answers if answer.kind == "picked"):
        for name, reading in zip(about[1::2], about[2::2], strict=True):
            text = reading.join(re.split(rf'(?<![\w"]){re.escape(name)}(?![\w"])', text))
    return phrasing.to_lineup_syntax(text, strangers.is_known(ctx, typed.namesakes), _is_pick(ctx))


def _as_picks(
    ctx: Context, places: Sequence[TypedSide], namesakes: Namesakes, is_scored: bool
) -> list[Answer]:
    """Return an answer for each unknown name that may be a pick, or end in one.

    An answer's `about` has the folded name, and then pairs of a text and what to write for it.
    Where one known pick stands loose after its player, the others are read in the same way.
    """
    is_player = strangers.is_known(ctx, namesakes)
    is_pick = _is_pick(ctx)
    found = []
    names = [seat for place in places for seat in place.seats if isinstance(seat, Name)]
    loose = [name.text for name in names if name.is_loose and is_pick(name.text)]
    alike = [text for pick in loose for text in (pick, f" {phrasing.as_pick(pick)}")]
    for place in places:
        for before, name in pairwise([None, *place.seats]):
            if not isinstance(name, Name) or name.is_quoted or is_player(name.text):
                continue
            words = name.text.split()[: 2 * syntax.MAX_WORDS_IN_NAME]
            cuts = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words))]
            after_a_player = [(start, rest) for start, rest in cuts if is_player(start)]
            before_a_pick = [(start, rest) for start, rest in cuts if is_pick(rest)]
            cuts = after_a_player or before_a_pick
            if before and name.is_loose and (is_scored or is_pick(name.text)):
                who, pick, kept = _name_of(ctx, before), name.text, ""
            elif cuts:
                who, pick = cuts[-1]
                kept = who
            else:
                continue
            about = (fold(name.text), name.text, f"{kept} {phrasing.as_pick(pick)}", *alike)
            found.append(Answer("picked", name=f"{who}, as {pick}", about=about))
    return found


def _name_of(ctx: Context, seat: Seat) -> str:
    if isinstance(seat, Name):
        return seat.text
    return seat.name if isinstance(seat, Member) else roster.name_for(ctx, seat)


def _is_pick(ctx: Context) -> syntax.IsKnown:
    """Return a test for a pick of any ladder, since a report's ladder is settled only later."""

    @cache
    def known() -> set[str]:
        used = {pick for _, pick in ctx.snapshot.recent_picks(None)}
        return set(map(pick_key, [*used, *(rename.name for rename in ctx.all(PickName))]))

    return lambda text: pick_key(text) in known()


def _ask_if_teams(ctx: Context, teams: int, alone: int) -> bool:
    question = AreTheyTeams([Answer("teams", number=teams), Answer("each-alone", number=alone)])
    return questions.ask(ctx, question).kind == "teams"


def _ask_if_tied(ctx: Context, typed: Typed, place: int, people: list[Token]) -> bool:
    names = [_name_of(ctx, _seat(ctx, token, typed)) for token in people]
    question = AreTheyTied([Answer("tied", number=place), Answer("one-team", number=place)], names)
    return questions.ask(ctx, question).kind == "tied"


def _scored(ctx: Context, typed: Typed, sides: Sequence[Scored]) -> ScoredPlaces:
    places = (_side(ctx, 1, team, typed) for team, _ in sides)
    return tuple(places), tuple(score for _, score in sides)


def _side(ctx: Context, place: int, seats: Sequence[Picked], typed: Typed) -> TypedSide:
    players = tuple(_seat(ctx, token, typed) for token, _ in seats)
    return TypedSide(place, players, tuple(pick for _, pick in seats))


def _seat(ctx: Context, token: Token, typed: Typed) -> Seat:
    if isinstance(token, Name):
        return token
    if not isinstance(token, Mention):
        return ctx.member
    for member in typed.members:
        if member.id == token.discord_id:
            return member
    if player := ctx.store.member(token.discord_id):
        return player.id
    raise NotFound("Someone you mentioned isn't on this server. Type their name to add a guest.")


def _named(ctx: Context, name: Name) -> PlayerId:
    players = roster.named(ctx, name.text)
    guests = [player for player in players if player.discord_id is None]
    if len(players) == 1:
        return players[0].id
    if name.is_quoted and len(guests) == 1:
        return guests[0].id
    if len(guests) > 1:
        raise Refusal(
            f"Several guests are called {quoted(name.text)}. Pick one in `/report form`, or have "
            "a scorekeeper `/player rename` one."
        )
    if guests:
        raise Refusal(
            f"Several players are called {quoted(name.text)}. Mention the member, or put the "
            "guest's name in quotes."
        )
    raise Refusal(f"Several players are called {quoted(name.text)}. Mention the member.")

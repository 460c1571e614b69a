"""From the people named in a lineup to players on sides."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, partial

from msgspec import Struct, field

from bot.errors import NotFound, Refusal
from bot.ids import DiscordId, PlayerId
from bot.rating.model import ANONYMOUS, Side
from bot.services.core import questions
from bot.services.core.context import Answer, Context, Member
from bot.services.people import roster, score_syntax, strangers, syntax
from bot.services.people.score_syntax import Score, Scored
from bot.services.people.strangers import Namesakes, Seat
from bot.services.people.syntax import Mention, Name, Token
from bot.text import fold, quoted


class Typed(Struct, frozen=True):
    """A lineup as typed, with the members that Discord found for its mentions and strangers."""

    text: str
    members: tuple[Member, ...] = ()
    namesakes: Namesakes = field(default_factory=dict)


class TypedSide(Struct, frozen=True):
    place: int
    seats: tuple[Seat, ...]


class AreTheyTeams(questions.Question, frozen=True):
    pass


ScoredPlaces = tuple[tuple[TypedSide, ...], tuple[Score, ...]]  # as typed, and not yet ranked


def unknown_mentions(ctx: Context, ids: Iterable[DiscordId]) -> list[DiscordId]:
    return [discord_id for discord_id in ids if not ctx.store.member(discord_id)]


def unknown_names(ctx: Context, text: str, by_word: bool) -> list[str]:
    """The names to look for among the members. With `by_word`, `Ben Cy` may always be two."""
    is_known = _is_known(ctx)
    if scored := score_syntax.read_if_scored(text, is_known):
        typed = [token.text for team, _ in scored for token in team if isinstance(token, Name)]
    else:
        typed = syntax.read_names(text, is_known)
    names = [name for name in typed if not is_known(name)]
    within = [part for name in names for part in strangers.parts(name)]
    if not scored and (by_word or syntax.is_spaced_list(text)):
        within += [word for name in names for word in name.split()]
    return names + [name for name in within if not is_known(name)]


def team(ctx: Context, typed: Typed) -> tuple[Seat, ...]:
    tokens = syntax.read_team(typed.text, _is_known(ctx, typed.namesakes))
    return tuple(_seat(ctx, token, typed) for token in tokens)


def order(ctx: Context, typed: Typed, *, needs_result: bool = True) -> tuple[TypedSide, ...]:
    """A lookup needs no result, and asks nothing: it shows how it has read its lineup."""
    are_teams = partial(_ask_if_teams, ctx) if needs_result else lambda teams, alone: True
    is_known = _is_known(ctx, typed.namesakes)
    sides = syntax.read_order(typed.text, is_known, are_teams, needs_result=needs_result)
    return tuple(TypedSide(n, tuple(_seat(ctx, t, typed) for t in tokens)) for n, tokens in sides)


def entrants(ctx: Context, typed: Typed) -> tuple[TypedSide, ...]:
    teams = syntax.read_entrants(
        typed.text, _is_known(ctx, typed.namesakes), partial(_ask_if_teams, ctx)
    )
    return tuple(TypedSide(1, tuple(_seat(ctx, token, typed) for token in team)) for team in teams)


def scores(ctx: Context, typed: Typed) -> ScoredPlaces:
    return _scored(ctx, typed, score_syntax.read(typed.text, _is_known(ctx, typed.namesakes)))


def scores_if_any(ctx: Context, typed: Typed) -> ScoredPlaces:
    is_known = _is_known(ctx, typed.namesakes)
    return _scored(ctx, typed, score_syntax.read_if_scored(typed.text, is_known))


def substitute(places: Sequence[TypedSide], players: Mapping[str, Seat]) -> tuple[TypedSide, ...]:
    """Put players in the place of folded names."""

    def swapped(seat: Seat) -> Seat:
        return players.get(fold(seat.text), seat) if isinstance(seat, Name) else seat

    return tuple(TypedSide(it.place, tuple(map(swapped, it.seats))) for it in places)


def known_sides(ctx: Context, places: Sequence[TypedSide], namesakes: Namesakes) -> list[Side]:
    """For a lookup: each name has to be a player's, or else a member's."""
    names = strangers.among(ctx, (seat for place in places for seat in place.seats))
    members = {fold(name.text): strangers.as_member(ctx, name, namesakes) for name in names}
    return sides(ctx, substitute(places, members), {})


def sides(ctx: Context, places: Sequence[TypedSide], namesakes: Namesakes) -> list[Side]:
    """Those of one match. Unknown names are asked about."""
    seated = seat_all(ctx, places, namesakes)
    syntax.require_fits_match(sum(len(side.players) for side in seated))
    require_distinct(ctx, seated)
    return seated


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
    for player in (ctx.root(p) for side in seated for p in side.players if p != ANONYMOUS):
        if player in seen:
            twice = roster.people(ctx, [player])[player]
            if ctx.actor.member and twice.discord_id == ctx.actor.member.id:
                raise Refusal("You can't play yourself, or be in a match twice. Pick someone else.")
            raise Refusal(f"{quoted(twice.name)} is in this match twice. Name each player once.")
        seen.add(player)


def _is_known(ctx: Context, others: Collection[str] = ()) -> syntax.IsKnown:
    return cache(lambda name: fold(name) in others or bool(roster.named(ctx, name)))


def _ask_if_teams(ctx: Context, teams: int, alone: int) -> bool:
    question = AreTheyTeams([Answer("teams", teams), Answer("each-alone", alone)])
    return questions.ask(ctx, question).kind == "teams"


def _scored(ctx: Context, typed: Typed, sides: Sequence[Scored]) -> ScoredPlaces:
    places = (TypedSide(1, tuple(_seat(ctx, token, typed) for token in team)) for team, _ in sides)
    return tuple(places), tuple(score for _, score in sides)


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
    hint = ", or put the guest's name in quotes" if guests else ""
    raise Refusal(f"Several players are called {quoted(name.text)}. Mention the member{hint}.")

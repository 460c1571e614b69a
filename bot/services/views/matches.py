"""Looking at matches."""

from collections.abc import Mapping
from itertools import groupby

from msgspec import Struct

from bot.ids import MatchId, PlayerId
from bot.rating.model import Rules, Sides, Standing
from bot.services.core import dates, ledger, paging
from bot.services.core.context import Context
from bot.services.ladders import tiers
from bot.services.people import roster
from bot.services.reporting import states, trust
from bot.services.views.standings import Ranking
from bot.store.records import Action, Ladder, Match, Note, Player, Tier, Version
from bot.text import listing, ordinal, shorten
from bot.values import replace

PAGE_SIZE = 10
_OTHERS_NAMED = 4  # in a headline, after the winners
_RANKS_SHOWN = 30  # in a larger match, there is no room for them
_VERBS: dict[Action, str] = {
    "confirmed": "confirmed it",
    "disputed": "disputed it",
    "retracted": "retracted their dispute",
    "undone": "undid it",
    "upheld": "ruled that it stands",
    "voided": "voided it",
    "restored": "restored it",
    "edited": "edited it",
    "reimported": "imported another version of it",
}


class SeatView(Struct, frozen=True):
    player: Player
    step: Standing | None = None  # None while the match doesn't count, and for an anonymous seat
    now: float | None = None  # the current rating, if later entries have moved it
    rank: int | None = None
    previous_rank: int | None = None
    promoted_to: tuple[str, ...] = ()


class SideView(Struct, frozen=True):
    place: int
    seats: list[SeatView]


class MatchView(Struct, frozen=True):
    match: Match
    ladder: str
    state: states.State
    headline: str
    day: str
    is_backdated: bool
    is_fresh: bool  # it can still be disputed
    grace_end: int | None  # until when a scorekeeper can rule on it, now that it has expired
    sides: list[SideView]
    reporter: Player | None
    confirmers: list[Player]
    disputers: list[Player]
    scorekeeper_role: int | None


class Explanation(Struct, frozen=True):
    view: MatchView
    rules: Rules
    changes: list[tuple[int, str]]  # when, and what


class Waiting(Struct, frozen=True):
    views: list[MatchView]
    page: int
    pages: int


def in_words(sides: Sides, people: Mapping[PlayerId, Player]) -> str:
    """`Ada beat Ben`, `Ada + Ben drew with Cy + Dot` or `Ada won, ahead of Ben and Cy`.

    The last is an order. With a tie it is `Ada won; Ben and Cy tied for 2nd`.
    """
    teams = [[people[player].name for player in side.players] for side in sides]
    names = [" + ".join(team) if len(team) <= 4 else listing(team, 3) for team in teams]
    first = sum(side.place == sides[0].place for side in sides)
    if len(sides) == 2:
        return f"{names[0]} {'beat' if first == 1 else 'drew with'} {names[1]}"
    if first == len(sides):
        return f"{listing(names, 4)} drew"
    verb = "won" if first == 1 else "shared first"
    winners = f"{listing(names[:first], 4)} {verb}"
    places = [side.place for side in sides[first:]]
    if len(set(places)) == len(places):
        return f"{winners}, ahead of {listing(names[first:], 4)}"
    return "; ".join([winners, *_places_in_words(places, names[first:])])


def _places_in_words(places: list[int], names: list[str]) -> list[str]:
    parts: list[str] = []
    named = 0
    for place, group in groupby(zip(places, names, strict=True), key=lambda pair: pair[0]):
        if named >= _OTHERS_NAMED:
            return [*parts, f"and {len(names) - named} more"]
        sharing = [name for _, name in group]
        how = "tied for" if len(sharing) > 1 else "came"
        parts.append(f"{listing(sharing, _OTHERS_NAMED)} {how} {ordinal(place)}")
        named += len(sharing)
    return parts


def as_lineup(sides: Sides, people: Mapping[PlayerId, Player]) -> str:
    """The whole result, as `/report ranking` takes it."""
    text = ""
    for index, side in enumerate(sides):
        if index:
            text += " = " if side.place == sides[index - 1].place else " > "
        text += " + ".join(people[player].name for player in side.players)
    return text


def describe(ctx: Context, match: Match | Version, width: int) -> str:
    people = roster.people(ctx, [player for side in match.sides for player in side.players])
    parts = [
        shorten(as_lineup(match.sides, people), width),
        match.score,
        dates.day_text(match.at, ctx.zone),
    ]
    return " · ".join(filter(None, [*parts, ctx.need(Ladder, match.ladder).name]))


def view(ctx: Context, number: MatchId) -> MatchView:
    match = states.find_match(ctx, number)
    state = states.state(ctx, match)
    confirmers = trust.confirmers(ctx, match) if state == "pending" else []
    others = [*confirmers, *match.disputers, *filter(None, [match.reporter])]
    people = roster.people(ctx, [*match.players, *others])
    rated = _rated_seats(ctx, match, people) if state == "counted" else {}
    sides = [
        SideView(side.place, [rated.get(people[p].id, SeatView(people[p])) for p in side.players])
        for side in match.sides
    ]
    return MatchView(
        match=match,
        ladder=ctx.need(Ladder, match.ladder).name,
        state=state,
        headline=in_words(match.sides, people),
        day=dates.day_text(match.at, ctx.zone),
        is_backdated=match.at != match.reported_at,
        is_fresh=states.is_fresh(ctx, match),
        grace_end=states.grace_end(ctx, match),
        sides=sides,
        reporter=people[match.reporter] if match.reporter else None,
        confirmers=[people[player] for player in confirmers],
        disputers=[people[player] for player in match.disputers],
        scorekeeper_role=ctx.server.scorekeeper_role,
    )


def explain(ctx: Context, number: MatchId) -> Explanation:
    seen = view(ctx, number)
    match, notes = seen.match, ctx.all(Note, number)
    authors = roster.people(ctx, [note.author for note in notes if note.author])
    changes = [
        (match.reported_at, f"{seen.reporter.name} reported it" if seen.reporter else "Imported")
    ]
    for note in notes:
        who = authors[note.author].name if note.author else "The host"
        was = f". It was: {describe(ctx, note.previous, 120)}" if note.previous else ""
        changes.append((note.at, f"{who} {_VERBS[note.action]}{was}"))
    return Explanation(seen, ledger.rules_of(ctx, match.ladder, ledger.position(match)), changes)


def waiting(ctx: Context, page: int = 0) -> Waiting:
    found = states.waiting(ctx)
    page, pages = paging.turn_to(page, len(found), PAGE_SIZE)
    return Waiting(
        [view(ctx, m.number) for m in found[page * PAGE_SIZE :][:PAGE_SIZE]], page, pages
    )


def _rated_seats(
    ctx: Context, match: Match, people: Mapping[PlayerId, Player]
) -> dict[PlayerId, SeatView]:
    players = {people[player].id: people[player] for player in match.players}
    board, ladder_tiers = Ranking(ctx, match.ladder), ctx.all(Tier, match.ladder)
    steps = board.ratings.at(players, ledger.position(match))
    current = board.ratings.current(players)
    earlier = board.ratings.before(players, ledger.position(match))
    shows_ranks = len(players) <= _RANKS_SHOWN
    previous_ranks = {}
    if shows_ranks and current == steps:
        previous_ranks = board.ranks_without(match, players, earlier, current)

    seats = {}
    for player, step in steps.items():
        seat = SeatView(players[player], step)
        if current[player] != step:
            seat = replace(seat, now=current[player].rating)
        elif shows_ranks and board.includes(players[player], step):
            rank = board.rank(step.rating)
            seat = replace(seat, rank=rank, previous_rank=previous_ranks.get(player))
        if ladder_tiers and step.rating > step.before:
            had = tiers.held(ladder_tiers, earlier[player]) if player in earlier else []
            gained = [tier.name for tier in tiers.held(ladder_tiers, step) if tier not in had]
            seat = replace(seat, promoted_to=tuple(gained))
        seats[player] = seat
    return seats

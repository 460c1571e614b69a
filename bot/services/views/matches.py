"""One match with its ratings and its story, and the list of the matches that wait."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from bot.ids import OVERALL, LadderId, MatchId, PlayerId
from bot.rating.model import Best, Rules, Sides, Standing
from bot.services.core import dates, ledger, overall, paging
from bot.services.core.context import Context
from bot.services.ladders import tiers
from bot.services.people import roster
from bot.services.recording import scores, states, trust
from bot.services.views.named_results import (
    NamedSides,
    Synopsis,
    result_of,
    synopsis,
)
from bot.services.views.standings import Leaderboard
from bot.store.records import Ladder, Match, Note, NoteAction, Player, Tier
from bot.values import replace

RULINGS = (
    "undone",
    "upheld",
    "voided",
    "restored",
    "edited",
    "reimported",
    "reassigned",
    "dropped",
    "taken-back",
)
_WAITING_TO_A_PAGE = 10
_RANKS_SHOWN = 30  # A larger match has no room for ranks on its card.


class Promotion(Struct, frozen=True):
    tier: str
    ladder: str | None  # With None, it is the match's own.


class SeatView(Struct, frozen=True):
    player: Player
    # This is None while the match doesn't count, and for an anonymous seat.
    step: Standing | None = None
    # The rank right after the match is known only while that is the latest.
    rank: int | None = None
    previous_rank: int | None = None
    promoted_to: tuple[Promotion, ...] = ()
    overall_change: float | None = None
    is_interrupted: bool = False  # Other matches moved the rating between the games of a series.


class SideView(Struct, frozen=True):
    place: int
    seats: list[SeatView]


class NoteView(Struct, frozen=True):
    at: int
    author: str | None  # With None, it was the host or an import.
    action: NoteAction | Literal["reported"]
    previous: Synopsis | None = None


class GameView(Struct, frozen=True):
    """A single game, or one game of a series."""

    result: NamedSides
    score: str | None
    sides: list[SideView]


class MatchView(Struct, frozen=True):
    match: Match
    ladder: str
    overall: str | None  # This is the name of All games, if the server has that ladder.
    state: states.State
    result: NamedSides
    best: Best | None  # This says which score won.
    day: date | None
    is_backdated: bool
    is_fresh: bool  # It can still be disputed.
    grace_end: int | None  # A scorekeeper can rule on an expired match until then.
    sides: list[SideView]  # In a series, each seat's step is the sum of its games'.
    games: list[GameView]
    reporter: Player | None
    confirmers: list[Player]
    disputers: list[Player]
    scorekeeper_role: int | None
    ruling: NoteView | None  # This correction left the match as it is.

    @property
    def is_with_its_players(self) -> bool:
        """Return whether its players can still dispute it, or its reporter take it back."""
        if self.state in ("pending", "disputed"):
            return True
        can_be_disputed = self.state in ("counted", self.match.organiser_ruling)
        return can_be_disputed and self.is_fresh and not self.match.is_final


class Explanation(Struct, frozen=True):
    view: MatchView
    rules: list[Rules]  # Those in force at each game.
    notes: list[NoteView]  # These tell its story, from its report on.


class Waiting(Struct, frozen=True):
    views: list[MatchView]
    page: int
    pages: int


def view(ctx: Context, number: MatchId) -> MatchView:
    match = states.find_match(ctx, number)
    state = states.state(ctx, match)
    notes = [
        note for note in ctx.all(Note, match.number) if note.action not in ("picked", "filled")
    ]
    if match.earlier_reports:  # A ruling on the first games says nothing of those added since.
        notes = [note for note in notes if note.seq > match.seq]
    confirmers = trust.confirmers(ctx, match) if state == "pending" else []
    others = [*confirmers, *match.disputers, *filter(None, [match.reporter])]
    people = roster.people(ctx, [*match.players, *others])
    games, seats_by_game = [], []
    for game, stored in zip(match.each_game(), match.played, strict=True):
        seats = _rated_seats(ctx, game, people) if match.is_rated else {}
        sides = _sides(game.sides, seats, people)
        games.append(GameView(result_of(ctx, game, people), stored.score, sides))
        seats_by_game.append(seats)
    in_all = {player: added_up([seats[player] for seats in seats_by_game]) for player in seats}
    day = dates.local_day(match.at, ctx.zone)
    all_games = overall.find(ctx)
    return MatchView(
        match=match,
        ladder=ctx.need(Ladder, match.ladder).name,
        overall=all_games.name if all_games else None,
        state=state,
        result=result_of(ctx, match, people),
        best=scores.best_in(ctx, match),
        day=day,
        is_backdated=day != dates.local_day(match.reported_at, ctx.zone) or not match.reporter,
        is_fresh=states.can_still_be_disputed(ctx, match),
        grace_end=states.grace_end(ctx, match),
        sides=_sides(match.sides, in_all, people),
        games=games,
        reporter=people[match.reporter] if match.reporter else None,
        confirmers=[people[player] for player in confirmers],
        disputers=[people[player] for player in match.disputers],
        scorekeeper_role=ctx.server.scorekeeper_role,
        ruling=note_view(ctx, notes[-1]) if notes and notes[-1].action in RULINGS else None,
    )


def _sides(
    sides: Sides, rated: Mapping[PlayerId, SeatView], people: Mapping[PlayerId, Player]
) -> list[SideView]:
    views = []
    for side in sides:
        seated = [people[player] for player in side.players]
        seats = [rated.get(person.id, SeatView(person)) for person in seated]
        views.append(SideView(side.place, seats))
    return views


def added_up(games: Sequence[SeatView]) -> SeatView:
    """Return one player's seat in a whole series, from their seat in each of its games."""
    last, steps = games[-1], [seat.step for seat in games if seat.step]
    if len(steps) < 2:
        return last
    promotions: list[Promotion] = []
    for seat in games:  # A tier that was reached may have been lost again in a later game.
        if seat.step and seat.step.rating <= steps[-1].rating:
            promotions += seat.promoted_to
    overall_changes = [seat.overall_change for seat in games if seat.overall_change is not None]
    return replace(
        last,
        step=sum_of_steps(steps),
        previous_rank=None,
        promoted_to=tuple(dict.fromkeys(promotions)),
        overall_change=sum(overall_changes) if overall_changes else None,
        is_interrupted=any(step.rating != following.before for step, following in pairwise(steps)),
    )


def sum_of_steps(steps: Sequence[Standing]) -> Standing:
    """Return the last step of a series, made to show the change that all its games add up to."""
    change = sum(step.rating - step.before for step in steps)
    return replace(steps[-1], before=steps[-1].rating - change)


def _name_of(ctx: Context, player: PlayerId | None) -> str | None:
    return roster.name_for(ctx, player) if player else None


def note_view(ctx: Context, note: Note) -> NoteView:
    author = _name_of(ctx, note.author)
    previous = synopsis(ctx, note.previous) if note.previous else None
    return NoteView(note.at, author, note.action, previous)


def explain(ctx: Context, number: MatchId) -> Explanation:
    seen = view(ctx, number)
    match, notes = seen.match, ctx.all(Note, seen.match.number)
    story = [
        NoteView(report.reported_at, _name_of(ctx, report.reporter), "reported")
        for report in [*match.earlier_reports, match.report]
    ]
    story += [note_view(ctx, note) for note in notes]
    story.sort(key=lambda step: step.at)
    rules = [ledger.rules_of(ctx, match.ladder, ledger.position(game)) for game in match.played]
    return Explanation(seen, rules, story)


def waiting(ctx: Context, page: int = 0) -> Waiting:
    """List a page of the matches that can still be confirmed or ruled on."""
    found = states.waiting(ctx)
    page, pages = paging.turn_to(page, len(found), _WAITING_TO_A_PAGE)
    shown = found[page * _WAITING_TO_A_PAGE :][:_WAITING_TO_A_PAGE]
    return Waiting([view(ctx, match.number) for match in shown], page, pages)


def _promotions(
    ctx: Context, match: Match, ladder: LadderId, steps: Mapping[PlayerId, Standing]
) -> Iterator[tuple[PlayerId, Promotion]]:
    risen = [player for player, step in steps.items() if step.rating > step.before]
    ladder_tiers = ctx.all(Tier, ladder) if risen else []
    if not ladder_tiers:
        return
    earlier = ctx.snapshot.ratings(ladder).before(risen, ledger.position(match))
    name = None if ladder == match.ladder else ctx.need(Ladder, ladder).name
    for player in risen:
        had = tiers.held(ladder_tiers, earlier[player]) if player in earlier else []
        for tier in tiers.held(ladder_tiers, steps[player]):
            if tier not in had:
                yield player, Promotion(tier.name, name)


def _rated_seats(
    ctx: Context, match: Match, people: Mapping[PlayerId, Player]
) -> dict[PlayerId, SeatView]:
    players = {people[player].id: people[player] for player in match.players}
    board = Leaderboard(ctx, match.ladder)
    steps = board.ratings.at(players, ledger.position(match))
    overall_steps = ctx.snapshot.ratings(OVERALL).at(players, ledger.position(match))
    is_latest = ctx.snapshot.latest_position(match.ladder) == ledger.position(match)
    shows_ranks = (
        is_latest and len(players) <= _RANKS_SHOWN and board.ratings.current(players) == steps
    )
    previous_ranks = {}
    if shows_ranks:
        earlier = board.ratings.before(players, ledger.position(match))
        previous_ranks = board.ranks_without(match, players, earlier, steps)

    promotions = [
        *_promotions(ctx, match, match.ladder, steps),
        *_promotions(ctx, match, OVERALL, overall_steps),
    ]

    seats = {}
    for player, step in steps.items():
        promoted_to = tuple(promotion for promoted, promotion in promotions if promoted == player)
        seat = SeatView(players[player], step, promoted_to=promoted_to)
        if overall_step := overall_steps.get(player):
            seat = replace(seat, overall_change=overall_step.rating - overall_step.before)
        if shows_ranks and board.includes(players[player], step):
            rank = board.rank(step)
            seat = replace(seat, rank=rank, previous_rank=previous_ranks.get(player))
        seats[player] = seat
    return seats

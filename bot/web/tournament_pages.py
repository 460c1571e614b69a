"""A tournament's bracket or crosstable, and the list of tournaments."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import NamedTuple

from bot.pairing.brackets import Bracket, Part, Tie
from bot.pairing.meetings import Seed
from bot.services.core import dates, paging
from bot.services.core.context import Context
from bot.services.play.tournaments import listing, stages, views
from bot.services.play.tournaments.state import Game
from bot.services.play.tournaments.views import TournamentView
from bot.store.records import Ladder, Tournament
from bot.web import links
from bot.web.visits import Visit, require
from bot.wording import tournaments as words

_TO_A_PAGE = 24


class Summary(NamedTuple):
    tournament: Tournament
    ladder: str
    rules: str
    day: date | None  # of its start
    headline: str


class Turn(NamedTuple):
    """A game from one side. One that is unconfirmed or disputed looks as if it is yet to come."""

    opponent: Seed
    round: int
    points: float | None
    games_won: int
    is_forfeit: bool
    match: str | None  # the address of its last


def addresses(ctx: Context) -> Iterator[str]:
    if listing.has_any(ctx):
        held = listing.held(ctx)
        yield from map(links.tournaments, range(paging.turn_to(0, len(held), _TO_A_PAGE)[1]))
        yield from (links.tournament(it.id) for it in held)


def latest(ctx: Context, limit: int) -> list[Summary]:
    return [_summary(ctx, views.view(ctx, it.id)) for it in listing.held(ctx)[:limit]]


def listed(visit: Visit, page: int = 0) -> str:
    ctx = visit.ctx
    held = listing.held(ctx)
    nearest, pages = paging.turn_to(page, len(held), _TO_A_PAGE)
    require(visit.has_tournaments and nearest == page)
    shown = [_summary(ctx, views.view(ctx, it.id)) for it in held[page * _TO_A_PAGE :][:_TO_A_PAGE]]
    return visit.show("tournaments.html", summaries=shown, page=page, pages=pages)


def one(visit: Visit, number: int) -> str:
    view = views.view(visit.ctx, number)
    require(listing.is_held(view.tournament))
    turns: defaultdict[Seed, list[Turn]] = defaultdict(list)
    by_slot = {}
    for game in view.games:
        by_slot[game.pairing.slot] = both = [_turn(game, 0), _turn(game, 1)]
        for seed, turn in zip(game.seeds, both, strict=True):
            turns[seed].append(turn)
    return visit.show(
        "tournament.html",
        view=view,
        summary=_summary(visit.ctx, view),
        ladder=visit.ctx.need(Ladder, view.tournament.ladder),
        trees=_trees(view, view.bracket) if view.bracket else {},
        turns=turns,
        by_slot=by_slot,
        words=words,
    )


def _summary(ctx: Context, view: TournamentView) -> Summary:
    it = view.tournament
    day = dates.local_day(it.started_at or it.created_at, ctx.zone)
    return Summary(it, view.ladder, words.rules(it), day, words.headline(view))


def _turn(game: Game, side: int) -> Turn:
    points = (game.result.first, game.result.second)[side] if game.result else None
    is_played = game.status == "played"
    return Turn(
        opponent=game.seeds[1 - side],
        round=game.pairing.stage,
        points=points,
        games_won=game.progress.wins[side] if is_played else 0,
        is_forfeit=game.status == "forfeit",
        match=links.match(game.progress.games[-1].number) if is_played else None,
    )


def _trees(view: TournamentView, bracket: Bracket) -> dict[Part, list[tuple[str, list[Tie]]]]:
    """For each part of a bracket, its columns with their headings."""
    trees: defaultdict[Part, list[tuple[str, list[Tie]]]] = defaultdict(list)
    for stage, group in groupby(bracket.ties, lambda tie: stages.number_of(tie.node)):
        ties = list(group)
        if not all(tie.is_bye for tie in ties):
            trees[ties[0].node.part].append((view.stages[stage].name, ties))
    return trees

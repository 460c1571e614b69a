"""Putting matches on one of their players' arranged games, or making them friendlies."""

from bot.errors import NotFound, Refusal
from bot.ids import MatchId
from bot.rating.model import DAY, Best
from bot.services.admin import new_results
from bot.services.core import questions
from bot.services.core.context import Answer, Context
from bot.services.people import roster
from bot.services.play import fixtures, kinds
from bot.services.recording import states
from bot.services.reporting import which_game
from bot.services.reporting.candidates import Candidate
from bot.services.reporting.which_game import ANY_FRIENDLY, WhichGame
from bot.store.records import NIGHT_KINDS, Fixture, Ladder, Match
from bot.text import fold, listing, quoted
from bot.values import replace

_A_FRIENDLY = Answer(ANY_FRIENDLY, name="A friendly")
_MOST_OFFERED = 20


def choices(ctx: Context, typed: str, number: MatchId | None) -> list[tuple[str, str]]:
    offered = _on_offer(ctx, states.find_match(ctx, number)) if number else []
    return [(answer.name, _value(answer)) for answer in offered if fold(typed) in fold(answer.name)]


def game_meant(ctx: Context, match: Match, typed: str) -> Fixture | None:
    """Return the game that a suggestion, its label or a part of that means. None is a friendly."""
    offered, wanted = _on_offer(ctx, match), fold(typed)
    meant = [answer for answer in offered if wanted in (_value(answer), fold(answer.name))]
    meant = meant or [answer for answer in offered if wanted in fold(answer.name)]
    own = kinds.caption(ctx, ctx.need(Fixture, match.fixture)) if match.fixture else ""
    if not meant and wanted in fold(own):
        raise Refusal(f"Match {match.number} already counts for {quoted(own)}.")
    if not meant:
        names = listing([quoted(answer.name) for answer in offered], last="or")
        raise NotFound(
            f"The players of match {match.number} have no such game without a result. It can "
            f"count for {names}. To free a game that has one, make that match a friendly first."
        )
    answer = questions.ask(ctx, WhichGame(meant)) if len(meant) > 1 else meant[0]
    return ctx.need(Fixture, answer.id) if answer.id else None


def reassigned(ctx: Context, match: Match, fixture: Fixture | None, best: Best | None) -> Match:
    """Return the match as a friendly, or as the result of a game and on that game's ladder."""
    if fixture is None:
        return replace(match, fixture=None)
    caption, begun = quoted(kinds.caption(ctx, fixture)), fixtures.series_under_way(ctx, fixture)
    if begun:
        raise Refusal(
            f"{caption} has begun, as match {begun.number}. Give all its `games` in "
            f"`/match edit id:{begun.number}`, and void match {match.number}."
        )
    if len(match.played) > fixture.best_of > 1:
        raise Refusal(f"{caption} is a best of {fixture.best_of}, with no room for those games.")
    night = fixture.owner if fixture.kind in NIGHT_KINDS else match.night
    moved = new_results.moved(ctx, match, ctx.need(Ladder, fixture.ladder), best)
    return replace(moved, fixture=fixture.id, night=night)


def _on_offer(ctx: Context, match: Match) -> list[Answer]:
    found = []
    for fixture in ctx.store.unplayed_fixtures_of(roster.aliases(ctx, ctx.root(match.players[0]))):
        fits = fixture.id != match.fixture and kinds.is_filled_by(ctx, fixture, match.sides)
        if fits and (fixture.state == "open" or _takes_late(ctx, fixture, match)):
            found.append(Candidate(fixture, kinds.caption(ctx, fixture), fixture.ladder))
    return [*which_game.offer(ctx, found[:_MOST_OFFERED][::-1]), _A_FRIENDLY]


def _takes_late(ctx: Context, fixture: Fixture, match: Match) -> bool:
    """Return whether a game that is off may have been this match."""
    if fixture.kind == "tournament":
        return bool(kinds.pairing_of(ctx, fixture).forfeited)
    return fixture.made_at <= match.reported_at < fixture.made_at + 2 * DAY


def _value(answer: Answer) -> str:
    return f"game:{answer.id}"

"""What a typed report adds to an arranged series, which may have had some games already."""

from bot.errors import Refusal
from bot.services.core import questions
from bot.services.core.context import Answer, Context
from bot.services.people import rooted
from bot.services.play import fixtures
from bot.store.records import Fixture, Game, Match, Result, result_from_games
from bot.text import count
from bot.values import replace


class IsItTheSeries(questions.Question, frozen=True):
    best_of: int
    tally: tuple[int, int]  # The games that each side won, as the report reads.
    games_so_far: int


def addition(ctx: Context, fixture: Fixture, typed: Result, whole: Result) -> Result:
    """Return what was typed, or the games of the whole series that the fixture lacks.

    `whole` is the report read as a series. That differs from `typed` if only its score lists games.
    """
    so_far = fixtures.progress(ctx, fixture)
    if fixture.best_of == 1 or (typed.games and not so_far.games):
        return typed

    lacking, scored = _lacking(ctx, so_far.matches, whole)
    offered = []
    if lacking and len(whole.games) <= fixture.best_of:
        offered.append(Answer("whole-series"))
    if not typed.games:
        if not offered:
            return typed
        offered.append(Answer("one-game"))
    elif so_far.games + len(typed.games) <= fixture.best_of:
        offered.append(Answer("more-games", number=len(typed.games)))
    if not offered:
        raise Refusal(
            f"That doesn't fit the {count(so_far.games, 'game')} that this best of "
            f"{fixture.best_of} has had. Give all its games, or tap the rest on its card."
        )

    question = IsItTheSeries(offered, fixture.best_of, whole.tally, so_far.games)
    if questions.ask(ctx, question).kind != "whole-series":
        return typed
    for match in scored:
        ctx.put(match)
    return result_from_games(lacking, whole.score, is_order_made_up=whole.is_order_made_up)


def _lacking(ctx: Context, recorded: list[Match], whole: Result) -> tuple[list[Game], list[Match]]:
    """Return the typed games that aren't recorded, and the recorded ones with their typed scores.

    Both are empty if a recorded game isn't among the typed ones.
    """
    lacking, scored = list(whole.games), []
    for match in recorded:
        games = []
        for game in match.played:
            typed_sides = [rooted.result(ctx, typed.sides) for typed in lacking]
            recorded_sides = rooted.result(ctx, game.sides)
            if recorded_sides not in typed_sides:
                return [], []
            typed_game = lacking.pop(typed_sides.index(recorded_sides))
            games.append(replace(game, score=game.score or typed_game.score))
        scored.append(match.with_games(games))
    return lacking, scored

"""Places from scores and named winners."""

from bisect import bisect_left
from collections.abc import Sequence

from bot.formats.advice import Ambiguous, Choice
from bot.formats.cells import LOSS, WIN
from bot.formats.collector import Unusable
from bot.formats.options import ReadOptions
from bot.rating.model import Best

HIGHEST = Choice("Highest wins", ReadOptions(best="highest"))
LOWEST = Choice("Lowest wins", ReadOptions(best="lowest"))


def by_number(numbers: Sequence[float], best: Best | None) -> list[int]:
    """Return places such as 1, 2, 2, 4. The highest number wins unless `best` says otherwise."""
    keys = numbers if best == "lowest" else [-number for number in numbers]
    ordered = sorted(keys)
    return [bisect_left(ordered, key) + 1 for key in keys]


def by_winners(won: Sequence[bool], scores: Sequence[float], best: Best | None) -> list[int]:
    """Return places with the winners first.

    The rest tie, unless there are scores that bear the winners out.
    """
    if scores:
        places = by_number(scores, best)
        if all(place == 1 for place, is_winner in zip(places, won, strict=True) if is_winner):
            behind = [0 if won[side] else place for side, place in enumerate(places)]
            return by_number(behind, "lowest")
    next_place = sum(won) + 1
    return [1 if is_winner else next_place for is_winner in won]


def team_scores(teams: Sequence[Sequence[float]]) -> list[float]:
    """Return each team's score. Teammates either all carry it, or each have a share of it."""
    is_repeated = all(len(set(team)) == 1 for team in teams)
    return [team[0] if is_repeated else sum(team) for team in teams]


def by_results(results: Sequence[float], scores: Sequence[float], best: Best | None) -> list[int]:
    """Return places from each side's WIN, DRAW or LOSS."""
    if set(results) == {LOSS}:
        raise Unusable("Nobody won.")
    if set(results) == {WIN} and len(results) > 1:
        raise Unusable("Everybody won.")
    if set(results) == {WIN, LOSS}:
        return by_winners([result == WIN for result in results], scores, best)
    return by_number(results, "highest")


def require_scores(matches: Sequence[Sequence[float]], columns: str) -> None:
    """Ask if most matches' numbers could as well be places."""
    doubtful = 0
    for numbers in matches:
        if min(numbers) == 1 and set(numbers) <= set(range(1, len(numbers) + 1)):
            doubtful += 1
    if 2 * doubtful > len(matches):
        raise places_or_scores_question(columns)


def describe(best: Best | None) -> str:
    return f"The {best or 'highest'} score wins."


def turned_round(best: Best | None) -> Choice:
    """Return the choice that makes the other end of the scores win."""
    return HIGHEST if best == "lowest" else LOWEST


def places_or_scores_question(columns: str) -> Ambiguous:
    question = f"The numbers in {columns} could be places or scores. Which number wins?"
    return Ambiguous(question, [LOWEST, HIGHEST])

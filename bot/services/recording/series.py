"""Games between the same two sides that were reported together. Each is a match of its own."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from bot.errors import Refusal
from bot.ids import MatchId, PlayerId
from bot.rating.model import Outcome, Side, Sides, canonical
from bot.services.core.context import Context
from bot.services.people import roster
from bot.store.records import Match
from bot.text import clean, quoted

MAX_GAMES = 25
PLACES: dict[Outcome, tuple[int, int]] = {"win": (1, 2), "draw": (1, 1), "loss": (2, 1)}
_LETTERS: dict[str, Outcome] = {"W": "win", "L": "loss", "D": "draw"}
_TOTALS = re.compile(r"([0-9]{1,9}) ?[-\u2013\u2014:] ?([0-9]{1,9})")

Team = tuple[PlayerId, ...]


class Tally(Struct, frozen=True):
    """The score between two sides, from the view of whichever is ahead."""

    ahead: tuple[str, ...]  # its players' names
    behind: tuple[str, ...]
    outcomes: tuple[Outcome, ...]  # in the order of play


def read(text: str, outcome: Outcome) -> tuple[Outcome, ...]:
    """The reporter's games, from `WLLWW` or `3-2`, which must add up to the outcome."""
    letters = re.sub("[ ,-]", "", clean(text)).upper()
    if totals := _TOTALS.fullmatch(clean(text)):
        wins, losses = int(totals[1]), int(totals[2])
        _require_size(wins + losses)
        games = _spread(wins, losses)
    elif letters and set(letters) <= _LETTERS.keys():
        _require_size(len(letters))
        games = tuple(_LETTERS[letter] for letter in letters)
    else:
        raise Refusal(
            f"I can't read {quoted(text)} as a series. Give your games in order, as in "
            "`games:WLLWW` with D for a draw, or your wins and losses, as in `games:3-2`."
        )
    _require_outcome(games, outcome)
    return games


def sides_of(mine: Side, theirs: Side, outcome: Outcome) -> Sides:
    my_place, their_place = PLACES[outcome]
    return canonical([Side(my_place, mine.players), Side(their_place, theirs.players)])


def first_of(match: Match) -> MatchId:
    """The number by which its report is known."""
    return match.series or match.number


def games(ctx: Context, match: Match) -> list[Match]:
    """All that was reported with a match, itself included."""
    if match.series is None:
        return [match]
    near = ctx.store.matches_between(match.series, MatchId(match.series + MAX_GAMES - 1))
    found = [game for game in near if game.series == match.series]
    return found if match in found else [match]


def teams(ctx: Context, match: Match) -> tuple[Team, ...]:
    """Who met, whoever won."""
    return tuple(sorted(tuple(sorted(map(ctx.root, side.players))) for side in match.sides))


def tally(ctx: Context, played: Sequence[Match]) -> Tally | None:
    """The score of the two sides who met most often in these matches, if two sides did."""
    meetings = Counter(teams(ctx, match) for match in played if len(match.sides) == 2)
    if not meetings:
        return None
    [(pair, _)] = meetings.most_common(1)
    between = [match for match in played if teams(ctx, match) == pair]
    ahead, behind = sorted(pair, key=lambda team: -_outcomes(ctx, between, team).count("win"))
    people = roster.people(ctx, [*ahead, *behind])
    return Tally(
        tuple(people[player].name for player in ahead),
        tuple(people[player].name for player in behind),
        _outcomes(ctx, between, ahead),
    )


def _outcomes(ctx: Context, played: Sequence[Match], team: Team) -> tuple[Outcome, ...]:
    outcomes: list[Outcome] = []
    for first, second in (match.sides for match in played):
        if first.place == second.place:
            outcomes.append("draw")
        else:
            outcomes.append("win" if ctx.root(first.players[0]) in team else "loss")
    return tuple(outcomes)


def _spread(wins: int, losses: int) -> tuple[Outcome, ...]:
    """Totals give no order: the loser's games are spread evenly, and the winner has the last."""
    total, fewer = wins + losses, min(wins, losses)
    dropped = {n * (total + 1) // (fewer + 1) for n in range(1, fewer + 1)}
    usual: Outcome = "win" if wins >= losses else "loss"
    other: Outcome = "loss" if wins >= losses else "win"
    return tuple(other if game in dropped else usual for game in range(1, total + 1))


def _require_size(size: int) -> None:
    if not 1 <= size <= MAX_GAMES:
        raise Refusal(
            f"A series has 1 to {MAX_GAMES} games, and that is {size:,}. The points of one game "
            "go in `score`."
        )


def _require_outcome(played: tuple[Outcome, ...], claimed: Outcome) -> None:
    wins, losses = played.count("win"), played.count("loss")
    actual = "draw"
    if wins != losses:
        actual = "win" if wins > losses else "loss"
    if actual == claimed:
        return
    advice = f"For that, use `/report {actual}`."
    if "draw" not in (actual, claimed):
        advice += f" If it was a {claimed}, put your own games first: `games:{losses}-{wins}`."
    raise Refusal(f"That says you won {wins} and lost {losses}, which is a {actual}. {advice}")

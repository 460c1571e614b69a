"""A series: games between the same two sides, typed together or tapped one by one.

Each is a match of its own, which holds the number of the first.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec import Struct

from bot.errors import Refusal
from bot.ids import MatchId
from bot.pairing.dealing import Lineup, seated
from bot.rating.model import Side, Sides, WinDrawLoss, canonical
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.recording import states
from bot.store.records import Fixture, Match
from bot.text import clean, quoted
from bot.values import replace

MAX_GAMES = 25
PLACES: dict[WinDrawLoss, tuple[int, int]] = {"win": (1, 2), "draw": (1, 1), "loss": (2, 1)}
_LETTERS: dict[str, WinDrawLoss] = {"W": "win", "L": "loss", "D": "draw"}
_TOTALS = re.compile(r"([0-9]{1,9}) ?[-\u2013\u2014:] ?([0-9]{1,9})")

_PAIR = re.compile(r"([0-9]{1,4}) ?[-\u2013\u2014:/] ?([0-9]{1,4})")


class SeriesTally(Struct, frozen=True):
    sides: Lineup
    games: list[Match]  # oldest first
    winners: list[int | None]  # the side that won each; None for a draw, or a game of other sides
    is_decided: bool

    @property
    def wins(self) -> list[int]:
        return [self.winners.count(side) for side in range(len(self.sides))]

    @property
    def winner(self) -> int | None:
        wins = self.wins
        return wins.index(max(wins)) if self.is_decided and wins.count(max(wins)) == 1 else None


class Scoreline(Struct, frozen=True):
    """A tally with names, from the view of whichever side is ahead."""

    ahead: tuple[str, ...]
    behind: tuple[str, ...]
    outcomes: tuple[WinDrawLoss, ...]
    is_over: bool


def read(text: str, outcome: WinDrawLoss) -> tuple[WinDrawLoss, ...]:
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


def sides_of(mine: Side, theirs: Side, outcome: WinDrawLoss) -> Sides:
    my_place, their_place = PLACES[outcome]
    return canonical([Side(my_place, mine.players), Side(their_place, theirs.players)])


def first_of(match: Match) -> MatchId:
    return match.series or match.number


def key_for(ctx: Context, fixture: int | None, number: MatchId) -> MatchId | None:
    """The series that a match is in by filling this fixture."""
    if fixture is None or ctx.need(Fixture, fixture).best_of == 1:
        return None
    return next((it.series for it in ctx.store.matches_of_fixture(fixture) if it.series), number)


def games(ctx: Context, match: Match) -> list[Match]:
    """All of a match's series, itself included."""
    return ctx.store.matches_of_series(match.series) if match.series else [match]


def reported_with(ctx: Context, match: Match) -> list[Match]:
    """Those of its series that one command or tap recorded."""
    return [game for game in games(ctx, match) if report_of(game) == report_of(match)]


def report_of(match: Match) -> tuple[object, ...]:
    """Equal for the games of one report."""
    return first_of(match), match.reporter, match.reported_at, match.interaction


def meeting_of(ctx: Context, match: Match) -> tuple[object, ...]:
    """Equal for a series' games, until an edit gives one other players, or moves it."""
    day = None if match.at == match.reported_at else match.at
    return match.ladder, match.fixture, day, teams(ctx, match)


def teams(ctx: Context, match: Match) -> Lineup:
    """Who met, whoever won."""
    return tuple(sorted(tuple(sorted(map(ctx.root, side.players))) for side in match.sides))


def tally(
    ctx: Context, sides: Lineup, played: Iterable[Match], best_of: int, draw_settles: bool = True
) -> SeriesTally:
    """Up to the report that decides it. A correction can leave later games, only rated."""
    index_of = {frozenset(map(ctx.root, side)): index for index, side in enumerate(sides)}
    so_far = SeriesTally(sides, [], [], is_decided=False)
    for _, report in groupby(played, report_of):
        for game in report:
            best = [side for side in game.sides if side.place == game.sides[0].place]
            team = frozenset(map(ctx.root, best[0].players))
            so_far.games.append(game)
            so_far.winners.append(index_of.get(team) if len(best) == 1 else None)
        first, second, *_ = sorted(so_far.wins, reverse=True)
        to_play = best_of - (len(so_far.games) if draw_settles else sum(so_far.wins))
        if first - second > max(0, to_play) or (draw_settles and to_play <= 0):
            return replace(so_far, is_decided=True)
    return so_far


def tally_of(ctx: Context, reported: Sequence[Match]) -> SeriesTally | None:
    """With no fixture to go by: of the games that stand, between the sides who met most often."""
    standing = [it for it in reported if states.state(ctx, it) not in ("void", "expired")]
    duels = [game for game in standing or reported if len(game.sides) == 2]
    if len(reported) < 2 or not duels:
        return None
    [(usual, _)] = Counter(meeting_of(ctx, game) for game in duels).most_common(1)
    between = [game for game in duels if meeting_of(ctx, game) == usual]
    fixture = ctx.get(Fixture, between[0].fixture) if between[0].fixture else None
    best_of = max(fixture.best_of if fixture else 1, len(between))
    found = tally(ctx, teams(ctx, between[0]), between, best_of)
    is_whole = len(between) == len(reported)  # or a level score is no draw that anyone reported
    return found if is_whole or found.winner is not None else replace(found, is_decided=False)


def scoreline(ctx: Context, score: SeriesTally) -> Scoreline:
    lead = score.wins.index(max(score.wins))
    people = roster.people(ctx, seated([score.sides]))
    ahead, behind = (tuple(people[p].name for p in score.sides[side]) for side in (lead, 1 - lead))
    words: dict[int | None, WinDrawLoss] = {lead: "win", 1 - lead: "loss", None: "draw"}
    return Scoreline(ahead, behind, tuple(words[side] for side in score.winners), score.is_decided)


def in_score(score: str, is_draw: bool) -> list[tuple[WinDrawLoss, str | None]]:
    """The games that `11-7, 9-11, 11-5` or `2-1` could be, for the winner, each with its score."""
    pairs = [(int(found[1]), int(found[2]), found[0]) for found in _PAIR.finditer(score)]
    for total, others in ((pairs[0], pairs[1:]), (pairs[-1], pairs[:-1])) if pairs[2:] else ():
        won = sum(first > second for first, second, _ in others)
        if total[:2] == (won, len(others) - won):  # as in `2-1 (11-7, 9-11, 11-5)`
            pairs = others
            break
    if len(pairs) == 1 and pairs[0][0] + pairs[0][1] <= MAX_GAMES:
        wins, losses = sorted(pairs[0][:2], reverse=True)
        return (
            [(game, None) for game in _spread(wins, losses)] if (wins == losses) == is_draw else []
        )
    lead = sum((first > second) - (first < second) for first, second, _ in pairs)
    if len(pairs) < 2 or (lead == 0) != is_draw:
        return []
    return [
        ("draw" if first == second else "win" if (first > second) == (lead >= 0) else "loss", text)
        for first, second, text in pairs
    ]


def _spread(wins: int, losses: int) -> tuple[WinDrawLoss, ...]:
    """Totals give no order: the loser's games are spread evenly, and the winner has the last."""
    total, fewer = wins + losses, min(wins, losses)
    dropped = {n * (total + 1) // (fewer + 1) for n in range(1, fewer + 1)}
    usual: WinDrawLoss = "win" if wins >= losses else "loss"
    other: WinDrawLoss = "loss" if wins >= losses else "win"
    return tuple(other if game in dropped else usual for game in range(1, total + 1))


def is_spread(match: Match, among: Iterable[Match]) -> bool:
    """Whether its place in its series may be one that `_spread` made up."""
    together = (
        it for it in among if (it.series, it.reported_at) == (match.series, match.reported_at)
    )
    return match.series is not None and any(other.sides != match.sides for other in together)


def _require_size(size: int) -> None:
    if not 1 <= size <= MAX_GAMES:
        raise Refusal(
            f"A series has 1 to {MAX_GAMES} games, and that is {size:,}. The points of one game "
            "go in `score`."
        )


def _require_outcome(played: tuple[WinDrawLoss, ...], claimed: WinDrawLoss) -> None:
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

"""Who plays whom next at a game night."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import combinations, islice, product
from random import Random

from bot.ids import PlayerId

FREE_FOR_ALL, OWN_TABLES_ONLY = 0, -1  # These stand in place of the size of a team.
MAX_TEAM_SIZE = 8
MAX_TABLES = 12
MAX_ATTENDEES = 60
MAX_AT_FREE_TABLE = 20

# A deal's costs are measured in rating points of difference between two teams.
_REPEATED_PARTNER = 60
_REPEATED_OPPONENT = 15
_BACK_TO_BACK = 2  # for each player who has just played
_TURN = 1_000  # for each turn that a player has had
_SAME_AGAIN = 100_000  # for a duel that was either player's last game
_REFUSED_DEAL = 10_000_000
_WIDE_GAP = 200  # This gap between single players costs half of one repeated opponent.
_TRIES = 60

Lineup = tuple[tuple[PlayerId, ...], ...]


def seated(lineups: Iterable[Lineup]) -> list[PlayerId]:
    return [player for lineup in lineups for side in lineup for player in side]


def deal(
    turns: Mapping[PlayerId, float],
    ratings: Mapping[PlayerId, float],
    history: Sequence[Lineup],
    team_size: int,
    tables: int,
    rng: Random,
    avoid: Collection[Lineup] = (),
) -> list[Lineup]:
    """Fill up to so many tables with the players who have had the fewest turns.

    Of many seatings, the one with the fewest repeats and then the closest games wins. Variety comes
    first, since players who meet only their near-equals get unreliable ratings.
    """
    sizes = _table_sizes(len(turns), team_size, tables)
    partners: Counter[frozenset[PlayerId]] = Counter()
    opponents: Counter[frozenset[PlayerId]] = Counter()
    for lineup in history:
        partners.update(_partner_pairs(lineup))
        opponents.update(_opponent_pairs(lineup))
    just_played = set(seated(history[-tables:]))
    just_met = last_games(history)
    refused = {unordered(lineup) for lineup in avoid}

    @cache
    def cost(lineup: Lineup) -> float:
        means = [sum(ratings[player] for player in side) / len(side) for side in lineup]
        gap = max(means) - min(means)
        if team_size <= 1:
            # Between teams the gap evens out one game. Here it parts tables, so it counts for less.
            gap = _REPEATED_OPPONENT * gap / (gap + _WIDE_GAP)
        players = seated([lineup])
        game = unordered(lineup)
        is_same_again = team_size == 1 and game in just_met
        return (
            gap
            + _REPEATED_PARTNER * sum(partners[pair] for pair in _partner_pairs(lineup))
            + _REPEATED_OPPONENT * sum(opponents[pair] ** 2 for pair in _opponent_pairs(lineup))
            + _BACK_TO_BACK * len(just_played.intersection(players))
            + _TURN * sum(turns[player] for player in players)
            + _SAME_AGAIN * is_same_again
            + _REFUSED_DEAL * (game in refused)
        )

    def attempt() -> list[Lineup]:
        queue = sorted(turns, key=lambda player: (turns[player], rng.random()))
        if team_size == 1:
            return _duels(queue, len(sizes), cost)
        due = iter(rng.sample(queue[: sum(sizes)], sum(sizes)))
        lineups = []
        for size in sizes:
            group = list(islice(due, size))
            lineups.append(min(_lineups(group, team_size, rng), key=cost))
        return lineups

    attempts = (attempt() for _ in range(_TRIES))
    return min(attempts, key=lambda lineups: sum(map(cost, lineups)))


def last_games(history: Sequence[Lineup]) -> set[frozenset[frozenset[PlayerId]]]:
    """Return the games that are the latest of any of their players."""
    latest = {player: lineup for lineup in history for player in seated([lineup])}
    return set(map(unordered, latest.values()))


def _duels(queue: list[PlayerId], tables: int, cost: Callable[[Lineup], float]) -> list[Lineup]:
    """Pair each player at the head of the queue with their best opponent, who needn't be next."""
    duels: list[Lineup] = []
    for _ in range(tables):
        first, *others = queue
        candidates: list[Lineup] = []
        for other in others:
            lower, higher = sorted((first, other))
            candidates.append(((lower,), (higher,)))
        duel = min(candidates, key=cost)
        duels.append(duel)
        queue = [player for player in others if (player,) not in duel]
    return duels


def _table_sizes(players: int, team_size: int, tables: int) -> list[int]:
    if team_size != FREE_FOR_ALL:
        return [2 * team_size] * min(tables, players // (2 * team_size))
    tables = min(tables, players // 2)
    return [min((players + n) // tables, MAX_AT_FREE_TABLE) for n in range(tables)]


def _lineups(group: list[PlayerId], team_size: int, rng: Random) -> list[Lineup]:
    """Return the ways worth trying to seat a group at one table."""
    first, *rest = sorted(group)
    if team_size <= 1:
        return [tuple((player,) for player in (first, *rest))]
    if team_size <= 3:
        teammate_choices = list(combinations(rest, team_size - 1))
    else:
        teammate_choices = [tuple(sorted(rng.sample(rest, team_size - 1))) for _ in range(8)]
    lineups: list[Lineup] = []
    for teammates in teammate_choices:
        opponents = tuple(player for player in rest if player not in teammates)
        lineups.append(((first, *teammates), opponents))
    return lineups


def _partner_pairs(lineup: Lineup) -> list[frozenset[PlayerId]]:
    return [frozenset(pair) for side in lineup for pair in combinations(side, 2)]


def _opponent_pairs(lineup: Lineup) -> list[frozenset[PlayerId]]:
    return [frozenset(pair) for sides in combinations(lineup, 2) for pair in product(*sides)]


def unordered(lineup: Lineup) -> frozenset[frozenset[PlayerId]]:
    return frozenset(map(frozenset, lineup))

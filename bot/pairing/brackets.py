"""Knockout and double elimination. A bracket is a function of its seeds and results."""

from collections.abc import Callable, Container, Iterable
from functools import cache
from typing import Literal, get_args

from msgspec import Struct

from bot.pairing.meetings import NOBODY, Seed

Part = Literal["winners", "losers", "final"]  # a knockout has only the first
_PARTS: tuple[Part, ...] = get_args(Part)
# Given a slot and its sides. None while it is undecided, and NOBODY if both lose and are out.
WinnerOf = Callable[[int, Seed, Seed], Seed | None]


class Feed(Struct, frozen=True):
    """Where a side comes from."""

    slot: int
    takes_loser: bool = False


class Node(Struct, frozen=True):
    """A place in the bracket. Its slot is its index, and its feeds have lower ones."""

    slot: int
    part: Part
    round: int  # within its part
    feeds: tuple[Seed | Feed, Seed | Feed]

    @property
    def stage(self) -> int:
        return _PARTS.index(self.part) * 100 + self.round


class Tie(Struct, frozen=True):
    """Who is at a node. None is someone not yet known, and NOBODY a place that stays empty."""

    node: Node
    first: Seed | None
    second: Seed | None
    winner: Seed | None
    loser: Seed | None

    @property
    def is_bye(self) -> bool:
        return NOBODY in (self.first, self.second)


class Bracket(Struct, frozen=True):
    ties: list[Tie]  # by slot. The final's replay is there only once it is needed
    champion: Seed | None  # NOBODY if all are out
    out: dict[Seed, int]  # those who are eliminated, and how late: equal numbers share a place


def at_stage(stage: int) -> tuple[Part, int]:
    """The part and the round."""
    return _PARTS[stage // 100], stage % 100


def resolve(entrants: int, winner_of: WinnerOf, *, is_double: bool) -> Bracket:
    nodes = layout(entrants, is_double)
    ties: list[Tie] = []

    def side(feed: Seed | Feed) -> Seed | None:
        if isinstance(feed, Feed):
            return ties[feed.slot].loser if feed.takes_loser else ties[feed.slot].winner
        return feed

    for node in nodes:
        ties.append(_tie(node, side(node.feeds[0]), side(node.feeds[1]), winner_of))
    final = ties[-1]
    if is_double and final.winner and final.winner == final.second:
        feeds = Feed(final.node.slot, takes_loser=True), Feed(final.node.slot)
        ties.append(_tie(Node(len(ties), "final", 2, feeds), final.first, final.second, winner_of))
    return Bracket(ties, ties[-1].winner, _eliminated(ties, is_double))


def _tie(node: Node, first: Seed | None, second: Seed | None, winner_of: WinnerOf) -> Tie:
    if NOBODY in (first, second):
        return Tie(node, first, second, second if first == NOBODY else first, NOBODY)
    winner = winner_of(node.slot, first, second) if first and second else None
    if not winner:
        return Tie(node, first, second, winner, winner)
    return Tie(node, first, second, winner, second if winner == first else first)


def _eliminated(ties: list[Tie], is_double: bool) -> dict[Seed, int]:
    out: dict[Seed, int] = {}
    for tie in ties:
        is_last_chance = not is_double or tie.node.part == "losers" or tie is ties[-1]
        losers = (tie.first, tie.second) if tie.winner == NOBODY else (tie.loser,) * is_last_chance
        out |= {seed: _depth(ties, tie, is_double) for seed in losers if seed}
    return out


def earned(bracket: Bracket, seed: Seed, played: Container[int]) -> int | None:
    """How far someone got by the slots that were played, as in `out`. None if they played on."""
    own = [tie for tie in bracket.ties if seed in (tie.first, tie.second)]
    last = max((n for n, tie in enumerate(own) if tie.node.slot in played), default=None)
    if last is None:
        return 0
    is_double = bracket.ties[-1].node.part == "final"
    return _depth(bracket.ties, own[last + 1], is_double) if own[last + 1 :] else None


def _depth(ties: list[Tie], tie: Tie, is_double: bool) -> int:
    """How late someone goes out who wins nothing from this tie on."""
    if tie.node.part == "final":
        return len(ties)
    drops = is_double and tie.node.part == "winners"
    return max(1, 2 * tie.node.round - 2) if drops else tie.node.round


@cache
def layout(entrants: int, is_double: bool) -> tuple[Node, ...]:
    """The field is filled to a power of two with byes, which fall to the top seeds."""
    nodes: list[Node] = []

    def add(
        part: Part, number: int, pairs: Iterable[tuple[Seed | Feed, Seed | Feed]]
    ) -> list[Feed]:
        start = len(nodes)
        nodes.extend(Node(slot, part, number, pair) for slot, pair in enumerate(pairs, start))
        return [Feed(slot) for slot in range(start, len(nodes))]

    seeds = [seed if seed <= entrants else NOBODY for seed in _seeding(entrants)]
    rounds = [add("winners", 1, zip(seeds[::2], seeds[1::2], strict=True))]
    while len(rounds[-1]) > 1:
        rounds.append(add("winners", len(rounds) + 1, _neighbours(rounds[-1])))
    if not is_double:
        return tuple(nodes)

    survivors, *drops = ([Feed(it.slot, takes_loser=True) for it in feeds] for feeds in rounds)
    crossings = [0]
    for n, dropped in enumerate(drops):
        survivors = add("losers", 2 * n + 1, _neighbours(survivors))
        crossings = [crossing // 2 for crossing in crossings]
        crossings.append(_furthest_from(crossings, len(dropped)))
        crossed = [dropped[index ^ crossings[-1]] for index in range(len(dropped))]
        survivors = add("losers", 2 * n + 2, zip(crossed, survivors, strict=True))
    add("final", 1, [(rounds[-1][0], survivors[0])])
    return tuple(nodes)


def _seeding(entrants: int) -> list[Seed]:
    """From the top of the bracket down: 1, 8, 4, 5, 2, 7, 3, 6."""
    order = [1, 2]
    while len(order) < entrants:
        order = [it for seed in order for it in (seed, 2 * len(order) + 1 - seed)]
    return order


def _neighbours(feeds: list[Feed]) -> Iterable[tuple[Feed, Feed]]:
    return zip(feeds[::2], feeds[1::2], strict=True)


def _furthest_from(crossings: list[int], width: int) -> int:
    """A loser at index i drops to i XOR the crossing. This one keeps them longest from those
    whom they beat, who dropped by the earlier crossings."""
    return max(range(width), key=lambda new: min(new ^ old for old in crossings))

"""Knockout and double elimination. A bracket is a function of its seeds and results."""

from collections.abc import Callable, Container, Iterable
from functools import cache
from typing import Literal, get_args

from msgspec import Struct

from bot.pairing.meetings import NOBODY, Seed

Part = Literal["winners", "losers", "final"]  # A knockout has only the first part.
_PARTS: tuple[Part, ...] = get_args(Part)
# A WinnerOf takes a slot and its two sides, and returns the winner. It returns None while the slot
# is undecided, and NOBODY if both sides lose and are out.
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
    ties: list[Tie]  # Ties are in slot order. The final's replay is there only once it is needed.
    champion: Seed | None  # This is NOBODY if everyone is out.
    out: dict[Seed, int]  # This says how late each loser went out. Equal numbers share a place.


def at_stage(stage: int) -> tuple[Part, int]:
    """Return the part and the round that a node's `stage` stands for."""
    return _PARTS[stage // 100], stage % 100


def resolve(entrants: int, winner_of: WinnerOf, *, is_double: bool) -> Bracket:
    """Fill in a bracket from its first round on, as far as the results are known."""
    nodes = layout(entrants, is_double)
    ties: list[Tie] = []

    def side(feed: Seed | Feed) -> Seed | None:
        if isinstance(feed, Feed):
            return ties[feed.slot].loser if feed.takes_loser else ties[feed.slot].winner
        return feed

    for node in nodes:
        ties.append(_decide_tie(node, side(node.feeds[0]), side(node.feeds[1]), winner_of))
    final = ties[-1]
    # The final's second side comes from the losers' bracket, so its win forces a replay.
    needs_replay = is_double and final.winner and final.winner == final.second
    if needs_replay:
        feeds = Feed(final.node.slot, takes_loser=True), Feed(final.node.slot)
        replay = Node(len(ties), "final", 2, feeds)
        ties.append(_decide_tie(replay, final.first, final.second, winner_of))
    return Bracket(ties, ties[-1].winner, _eliminated(ties, is_double))


def _decide_tie(node: Node, first: Seed | None, second: Seed | None, winner_of: WinnerOf) -> Tie:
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
        if tie.winner == NOBODY:
            losers = [tie.first, tie.second]
        elif is_last_chance:
            losers = [tie.loser]
        else:
            continue
        for seed in losers:
            if seed:
                out[seed] = _depth(ties, tie, is_double)
    return out


def earned(bracket: Bracket, seed: Seed, played: Container[int]) -> int | None:
    """Return how far an entrant got by the slots that were played, numbered as in `out`.

    Return None if the entrant's last tie was itself played.
    """
    own_ties = [tie for tie in bracket.ties if seed in (tie.first, tie.second)]
    played_indexes = [index for index, tie in enumerate(own_ties) if tie.node.slot in played]
    if not played_indexes:
        return 0
    later_ties = own_ties[played_indexes[-1] + 1 :]
    if not later_ties:
        return None
    is_double = bracket.ties[-1].node.part == "final"
    return _depth(bracket.ties, later_ties[0], is_double)


def _depth(ties: list[Tie], tie: Tie, is_double: bool) -> int:
    """Return how late an entrant goes out who wins nothing from this tie on."""
    if tie.node.part == "final":
        return len(ties)
    drops_to_losers = is_double and tie.node.part == "winners"
    return max(1, 2 * tie.node.round - 2) if drops_to_losers else tie.node.round


@cache
def layout(entrants: int, is_double: bool) -> tuple[Node, ...]:
    """Return a bracket's nodes in slot order.

    The field is filled to a power of two with byes, which fall to the top seeds.
    """
    nodes: list[Node] = []

    def add_round(
        part: Part, number: int, pairs: Iterable[tuple[Seed | Feed, Seed | Feed]]
    ) -> list[Feed]:
        start = len(nodes)
        nodes.extend(Node(slot, part, number, pair) for slot, pair in enumerate(pairs, start))
        return [Feed(slot) for slot in range(start, len(nodes))]

    seeds = [seed if seed <= entrants else NOBODY for seed in _seeding(entrants)]
    rounds = [add_round("winners", 1, zip(seeds[::2], seeds[1::2], strict=True))]
    while len(rounds[-1]) > 1:
        rounds.append(add_round("winners", len(rounds) + 1, _neighbours(rounds[-1])))
    if not is_double:
        return tuple(nodes)

    losers_by_round = []
    for winners in rounds:
        losers_by_round.append([Feed(winner.slot, takes_loser=True) for winner in winners])
    survivors, *drops = losers_by_round
    crossings = [0]
    for n, dropped in enumerate(drops):
        survivors = add_round("losers", 2 * n + 1, _neighbours(survivors))
        crossings = [crossing // 2 for crossing in crossings]
        crossings.append(_next_crossing(crossings, len(dropped)))
        crossed = [dropped[index ^ crossings[-1]] for index in range(len(dropped))]
        survivors = add_round("losers", 2 * n + 2, zip(crossed, survivors, strict=True))
    add_round("final", 1, [(rounds[-1][0], survivors[0])])
    return tuple(nodes)


def _seeding(entrants: int) -> list[Seed]:
    """Return the seeds from the top of the bracket down, such as 1, 8, 4, 5, 2, 7, 3, 6."""
    order = [1, 2]
    while len(order) < entrants:
        pair_total = 2 * len(order) + 1
        doubled = []
        for seed in order:
            doubled += [seed, pair_total - seed]
        order = doubled
    return order


def _neighbours(feeds: list[Feed]) -> Iterable[tuple[Feed, Feed]]:
    return zip(feeds[::2], feeds[1::2], strict=True)


def _next_crossing(crossings: list[int], width: int) -> int:
    """Return the crossing that keeps a round's losers longest from the entrants whom they beat.

    A loser at index i drops to index i XOR the crossing. The beaten entrants dropped by the
    earlier crossings.
    """
    return max(range(width), key=lambda new: min(new ^ old for old in crossings))

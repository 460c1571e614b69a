"""A stage is a round, of whichever part of a bracket: what is announced together."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from bot.pairing.brackets import Bracket, Node
from bot.store.records import Pairing

MOST_CARDS = 4  # a stage with more games is one list
_OFFSETS = {"winners": 0, "losers": 100, "final": 200}
_LAST_ROUNDS = {0: "Final", 1: "Semi-final", 2: "Quarter-final"}


class Stage(Struct, frozen=True):
    number: int  # in a Swiss or a round robin, the round
    name: str
    games: int

    @property
    def is_large(self) -> bool:
        return self.games > MOST_CARDS


def number_of(node: Node) -> int:
    return _OFFSETS[node.part] + node.round


def of_rounds(pairings: Iterable[Pairing]) -> dict[int, Stage]:
    sizes = Counter(pairing.stage for pairing in pairings if pairing.second)
    return {number: Stage(number, f"Round {number}", size) for number, size in sizes.items()}


def of_bracket(bracket: Bracket) -> dict[int, Stage]:
    nodes = {number_of(tie.node): tie.node for tie in bracket.ties}
    sizes = Counter(number_of(tie.node) for tie in bracket.ties if not tie.is_bye)
    last = {node.part: node.round for node in nodes.values()}

    def name(node: Node) -> str:
        to_go = last[node.part] - node.round
        if node.part == "final":
            return "Grand final" if node.round == 1 else "Grand final replay"
        if "final" not in last:
            return _LAST_ROUNDS.get(to_go, f"Round {node.round}")
        return f"{node.part.title()}’ " + (f"round {node.round}" if to_go else "final")

    return {number: Stage(number, name(node), sizes[number]) for number, node in nodes.items()}

"""A stage is a round, of whichever part of a bracket: what is announced together."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from bot.pairing.brackets import Bracket, Node
from bot.store.records import Pairing, Tournament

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


def of_bracket(tournament: Tournament, bracket: Bracket) -> dict[int, Stage]:
    sizes = Counter(number_of(tie.node) for tie in bracket.ties if not tie.is_bye)
    numbers = dict.fromkeys(number_of(tie.node) for tie in bracket.ties)
    return {number: Stage(number, name(tournament, number), sizes[number]) for number in numbers}


def name(tournament: Tournament, number: int) -> str:
    rounds = (len(tournament.entrants) - 1).bit_length()  # of a bracket's winners
    if tournament.format != "double-elimination":
        special = _LAST_ROUNDS.get(rounds - number) if tournament.is_bracket else None
        return special or f"Round {number}"
    if number > _OFFSETS["final"]:
        return "Grand final" if number == _OFFSETS["final"] + 1 else "Grand final replay"
    is_losers, turn = divmod(number, _OFFSETS["losers"])
    part, last = ("Losers’", 2 * rounds - 2) if is_losers else ("Winners’", rounds)
    return f"{part} final" if turn == last else f"{part} round {turn}"

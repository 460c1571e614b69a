"""Everyone meets everyone, in the order of FIDE's Berger tables (C.05, annex 1)."""

from bot.pairing.meetings import Meeting


def schedule(entrants: int, cycles: int = 1) -> list[Meeting]:
    """In an odd field, one entrant sits out each round. A second cycle swaps the colours."""
    rounds = _berger(entrants + entrants % 2)
    if cycles == 2:
        returns = [[(second, first) for first, second in pairs] for pairs in rounds]
        # As FIDE advises, so that nobody has one colour three times running at the turn.
        rounds[-2:] = reversed(rounds[-2:])
        rounds += returns
    return [
        Meeting(number, *pair)
        for number, pairs in enumerate(rounds, 1)
        for pair in pairs
        if max(pair) <= entrants
    ]


def _berger(size: int) -> list[list[tuple[int, int]]]:
    """The last seed stays put, and the others move half way round a circle each round."""
    circle, boards = size - 1, size // 2
    rounds = []
    for number in range(circle):
        top = number * boards % circle
        pairs = [(size, top + 1) if number % 2 else (top + 1, size)]
        pairs += [((top + n) % circle + 1, (top - n) % circle + 1) for n in range(1, boards)]
        rounds.append(pairs)
    return rounds

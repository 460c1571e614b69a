"""Everyone meets everyone, in the order of FIDE's Berger tables (C.05, annex 1)."""

from bot.pairing.meetings import Meeting


def schedule(entrants: int, cycles: int = 1) -> list[Meeting]:
    """Return every meeting of a round robin, round by round.

    In an odd field, one entrant sits out each round. A second cycle swaps the colours.
    """
    rounds = _berger_rounds(entrants + entrants % 2)
    if cycles == 2:
        second_cycle = []
        for pairs in rounds:
            second_cycle.append([(second, first) for first, second in pairs])
        # FIDE advises this swap, so that nobody has one colour three times running at the turn.
        rounds[-2:] = reversed(rounds[-2:])
        rounds += second_cycle
    meetings = []
    for number, pairs in enumerate(rounds, 1):
        meetings += [Meeting(number, *pair) for pair in pairs if max(pair) <= entrants]
    return meetings


def _berger_rounds(size: int) -> list[list[tuple[int, int]]]:
    """Return the pairs of each round in the Berger table for an even field.

    The last seed stays put, and the others move half way round a circle each round.
    """
    circle = size - 1
    boards = size // 2
    rounds = []
    for number in range(circle):
        top = number * boards % circle
        pairs = [(size, top + 1) if number % 2 else (top + 1, size)]
        pairs += [((top + n) % circle + 1, (top - n) % circle + 1) for n in range(1, boards)]
        rounds.append(pairs)
    return rounds

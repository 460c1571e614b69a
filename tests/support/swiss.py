"""Swiss events with random results, and their TRF text for the library's own reader."""

from collections import Counter
from random import Random

from bot.formats.trf_writer import Competitor, TrfReport, write_trf
from bot.pairing import swiss
from bot.pairing.meetings import DRAW, FIRST_WINS, SECOND_WINS, MeetingResult
from bot.values import replace

FORFEITS = [MeetingResult(1, 0, True), MeetingResult(0, 1, True), MeetingResult(0, 0, True)]


def with_results(meetings, rng, forfeits=0.08):
    def result():
        is_forfeit = rng.random() < forfeits
        return rng.choice(FORFEITS if is_forfeit else [FIRST_WINS, DRAW, SECOND_WINS])

    return tuple(it if it.result else replace(it, result=result()) for it in meetings)


def rounds_of(entrants, rounds, seed):
    """Each field, and the round paired from it. People withdraw and come late in between."""
    rng, field = Random(seed), swiss.Field(entrants, rounds)
    for _ in range(rounds):
        played = with_results(swiss.pair(field), rng)
        yield field, played
        if not played:
            return
        field = replace(field, meetings=field.meetings + played)
        if rng.random() < 0.3:
            field = replace(field, absent=field.absent | {rng.randint(1, field.entrants)})
        if rng.random() < 0.2:
            field = replace(field, entrants=field.entrants + 1)


def as_trf(entrants, rounds, meetings):
    points = Counter()
    for it in meetings:
        points.update({it.first: it.result.first, it.second: it.result.second})
    field = [Competitor(f"Player {n}", 2000 - n, points[n], n) for n in range(1, entrants + 1)]
    return write_trf(TrfReport("Test", "FIDE_DUTCH_2026", rounds, None, {}, field, meetings))

"""Swiss events with random results, and their TRF text for the library's own reader."""

from random import Random

from bot.pairing import swiss
from bot.pairing.meetings import DRAW, FIRST_WINS, SECOND_WINS, Result
from bot.values import replace

FORFEITS = [Result(1, 0, True), Result(0, 1, True), Result(0, 0, True)]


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
    cells, points = {}, dict.fromkeys(range(entrants + 1), 0)
    for it in meetings:
        marks = {1: "+", 0: "-"} if it.result.is_forfeit else {1: "1", 0.5: "=", 0: "0"}
        cells[it.second, it.round] = f"{it.first:4} b {marks[it.result.second]}"
        cells[it.first, it.round] = f"{it.second:4} w {marks[it.result.first]}"
        if not it.second:
            cells[it.first, it.round] = "0000 - U"
        points[it.first] += it.result.first
        points[it.second] += it.result.second
    lines = ["012 Test", f"142 {rounds}", "152 W"]
    for seed in range(1, entrants + 1):
        games = [cells.get((seed, n), "0000 - Z") for n in range(1, meetings[-1].round + 1)]
        start = f"001 {seed:4}      {f'Player {seed}':33} {2000 - seed}"
        lines.append(f"{start:80}{points[seed]:4.1f} {seed:4}  " + "  ".join(games))
    return "\n".join(lines) + "\n"

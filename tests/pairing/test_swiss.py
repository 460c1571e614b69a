import random
from collections import Counter, defaultdict

import pytest
from gacrux.pairingdutch import pairing_dutch
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from bot.pairing import round_robin, swiss, tiebreaks
from bot.pairing.meetings import BYE, DRAW, FIRST_WINS, NOBODY, SECOND_WINS, Meeting
from tests.support.swiss import as_trf, rounds_of, with_results


def as_the_library_reads_it(entrants, rounds, meetings):
    reader = trf2json()
    reader.parse_file(as_trf(entrants, rounds, meetings), 0)
    return reader.get_tournament(1)


def library_ranks(tournament, names, is_swiss):
    params = {"tiebreak": names, "check": False, "swiss": is_swiss, "pre_determined": not is_swiss}
    ranked = tiebreak(tournament, tournament["currentRound"], params)
    return {it["cid"]: it for it in ranked.compute_tiebreaks(tournament, params)["competitors"]}


def test_the_top_half_meets_the_bottom_half_and_the_top_seed_has_white():
    assert swiss.pair(swiss.Field(7, 3)) == [
        Meeting(1, 1, 4),
        Meeting(1, 5, 2),
        Meeting(1, 3, 6),
        Meeting(1, 7, NOBODY, BYE),
    ]


def test_no_round_is_paired_once_everyone_has_met_or_left():
    assert swiss.pair(swiss.Field(2, 3, (Meeting(1, 1, 2, DRAW),))) == []
    assert swiss.pair(swiss.Field(3, 3, absent=frozenset({1, 2}))) == []


def test_default_rounds():
    sizes = [2, 3, 4, 8, 9, 16, 17, 256]
    assert [swiss.rounds_for(size) for size in sizes] == [1, 3, 3, 3, 4, 4, 5, 8]


def test_pairing_prints_nothing_and_draws_no_lots(capsys):
    before = random.getstate()
    assert len(list(rounds_of(11, 5, seed=1))) == 5
    assert random.getstate() == before
    assert capsys.readouterr() == ("", "")


def can_be_paired(waiting, may_meet):
    if not waiting:
        return True
    first, *rest = waiting
    return any(
        may_meet(first, other) and can_be_paired([it for it in rest if it != other], may_meet)
        for other in rest
    )


@pytest.mark.parametrize("entrants", range(2, 34))
def test_every_round_keeps_the_rules(entrants):
    rounds = swiss.rounds_for(entrants) + 2
    met, colours, unplayed_wins = set(), defaultdict(str), set()

    def may_meet(one, other):
        if one == NOBODY:
            return other not in unplayed_wins
        due = [
            {
                c
                for c in "wb"
                if colours[it].endswith(c * 2) or 2 * colours[it].count(c) > len(colours[it]) + 1
            }
            for it in (one, other)
        ]
        return frozenset((one, other)) not in met and not due[0] & due[1]

    byes = set()
    for field, played in rounds_of(entrants, rounds, seed=entrants):
        present = sorted(set(range(1, field.entrants + 1)) - field.absent)
        if not played:
            waiting = [NOBODY, *present] if len(present) % 2 else present
            assert len(present) < 2 or not can_be_paired(waiting, may_meet)
            break
        seats = Counter(seed for it in played for seed in (it.first, it.second) if seed)
        assert seats == Counter(present)
        for it in sorted(played, key=lambda it: it.second != NOBODY):  # the bye first
            assert frozenset((it.first, it.second)) not in met
            if it.second == NOBODY:
                assert it.first not in byes
                assert it.first not in unplayed_wins or not can_be_paired(
                    [NOBODY, *present], may_meet
                )
                byes.add(it.first)
                unplayed_wins.add(it.first)
            elif it.result.is_forfeit:
                scores = {it.first: it.result.first, it.second: it.result.second}
                unplayed_wins |= {seed for seed, points in scores.items() if points}
            else:
                met.add(frozenset((it.first, it.second)))
                colours[it.first] += "w"
                colours[it.second] += "b"
        if field.next_round < rounds:  # the last round lets leaders off
            assert not any("www" in it or "bbb" in it for it in colours.values())


@pytest.mark.parametrize("entrants", range(2, 34))
def test_rounds_and_standings_are_what_the_library_makes_of_the_trf(entrants):
    rounds = swiss.rounds_for(entrants) + 1
    history = [it for it in rounds_of(entrants, rounds, seed=100 + entrants) if it[1]]
    field, last = history[-1]
    meetings = field.meetings + last
    tournament = as_the_library_reads_it(field.entrants, rounds, meetings)

    for number, (_, played) in enumerate(history, 1):
        engine = pairing_dutch(tournament, number, {"experimental": [], "verbose": 0})
        pairs = {(it["w"], it["b"]) for g in engine.compute_pairing(False) for it in g["pairs"]}
        assert pairs == {(it.first, it.second) for it in played}

    expected = library_ranks(tournament, ["PTS", "BH/C1", "BH", "SB", "DE"], is_swiss=True)
    for rank in tiebreaks.swiss(field.entrants, meetings):
        theirs = expected[rank.seed]
        assert [rank.points, *rank.values.values()] == theirs["tiebreakScore"][:4]
        assert rank.place == theirs["rank"]


@pytest.mark.parametrize("cycles", [1, 2])
@pytest.mark.parametrize("entrants", range(2, 17))
def test_round_robin_standings_are_the_librarys(entrants, cycles):
    meetings = with_results(round_robin.schedule(entrants, cycles), random.Random(entrants), 0)
    tournament = as_the_library_reads_it(entrants, meetings[-1].round, meetings)
    expected = library_ranks(tournament, ["PTS", "DE", "SB"], is_swiss=False)
    places = {it.seed: it.place for it in tiebreaks.round_robin(entrants, meetings)}
    assert places == {seed: it["rank"] for seed, it in expected.items()}


def test_standings_say_which_tie_break_decided():
    winners = {(1, 4): 1, (2, 3): 2, (4, 3): 3, (1, 2): 2, (2, 4): 4, (3, 1): 1}
    meetings = [
        Meeting(n // 2 + 1, *pair, FIRST_WINS if winner == pair[0] else SECOND_WINS)
        for n, (pair, winner) in enumerate(winners.items())
    ]
    assert [(it.seed, it.points, it.ahead_by) for it in tiebreaks.round_robin(4, meetings)] == [
        (2, 2, "direct-encounter"),
        (1, 2, None),
        (3, 1, "direct-encounter"),
        (4, 1, None),
    ]

"""A paced Swiss that goes on while games are still open."""

from random import Random

from bot.pairing import swiss
from bot.pairing.meetings import Meeting, MeetingResult
from tests.formats.reading import read
from tests.play.tournaments.test_league import FOUR, WEEK, state
from tests.support.cups import create, posted, show, start, to_play, win

SIX = f"{FOUR}, Gus, Hal"
PAIR = "Pair the next round"


async def report(club, white, black, score):
    """Report a result by typing, as the winner, and say that it was the tournament's game."""
    one, other = (white, black) if score else (black, white)
    command = "report draw" if score == 0.5 else "report win"
    seen = await club.run(club.members[one], command, opponent=club.members[other])
    await club.answer(club.members[one], seen, "Cup")


def by_the_library(size, rounds, book):
    """Pair the next round from the club's own book, in which an open game is a draw."""
    meetings = []
    for (week, white, black), score in book.items():
        if score == "forfeit":
            result = MeetingResult(0, 1, is_forfeit=True)
        else:
            result = MeetingResult(0.5, 0.5) if score is None else MeetingResult(score, 1 - score)
        meetings.append(Meeting(week, white, black, result))
    paired = swiss.pair(swiss.Field(size, rounds, tuple(meetings)))
    return [(meeting.round, meeting.first, meeting.second) for meeting in paired]


def by_hand(size, book):
    """Return each seed's points, Buchholz cut 1, Buchholz and Sonneborn-Berger."""
    games = {seed: [] for seed in range(1, size + 1)}
    for (_, white, black), score in book.items():
        is_forfeit = score == "forfeit"
        games[white].append((black, 0 if is_forfeit else score, is_forfeit))
        games[black].append((white, 1 if is_forfeit else 1 - score, is_forfeit))
    points = {seed: sum(score for _, score, _ in own) for seed, own in games.items()}
    table = {}
    for seed, own in games.items():
        faced, lost_by_forfeit, berger = [], [], 0
        for other, score, is_forfeit in own:
            faced.append(min(points[seed], points[other]) if is_forfeit else points[other])
            berger += score * faced[-1]
            if is_forfeit and not score:
                lost_by_forfeit.append(faced[-1])
        table[seed] = (points[seed], sum(faced) - min(lost_by_forfeit or faced), sum(faced), berger)
    return table


async def test_ten_weeks_with_games_postponed_for_one_round_for_several_and_for_good(club):
    rng, people = Random(4), [club.member(f"P{seed}") for seed in range(1, 17)]
    field = ", ".join(member.mention for member in people)
    panel = await start(club, "swiss", field, rounds=10, pace="organiser")
    delays = {(2, 0): 1, (3, 1): 4, (3, 5): 2, (5, 2): 99, (9, 0): 1}  # by week and board
    book, due = {}, {}
    for week in range(1, 11):
        view = await state(club)
        paired = [(week, *game.seeds) for game in view.games if game.pairing.stage == week]
        assert paired == by_the_library(16, 10, book)
        for board, game in enumerate(paired):
            book[game], due[game] = None, week + delays.get((week, board), 0)
        await club.wait(WEEK - 3600)
        for game in [game for game in book if due[game] == week]:
            book[game] = rng.choice([1, 0, 1, 0, 0.5])
            await report(club, f"P{game[1]}", f"P{game[2]}", book[game])
        still_open = [game for game in book if book[game] is None]
        if week == 3:
            await club.simulation.restart()
        if week == 10:
            break
        seen = await club.press(club.ada, panel, PAIR)
        for stage, white, black in still_open:
            assert f"Round {stage}: P{white} vs P{black}" in seen
        if still_open:
            await club.press(club.ada, seen, "Postpone and pair")
        if week == 2:
            [(_, white, black)] = still_open
            assert f"P{black}" in (await club.press(people[white - 1], panel, "My games")).buttons

    [(_, white, black)] = still_open
    assert (await state(club)).tournament.state == "running"
    assert f"To play: Round 5\nP{white} vs P{black}" in await show(club)
    await club.apply("tournament forfeit", player=people[white - 1].mention)
    book[still_open[0]] = "forfeit"
    view, table = await state(club), by_hand(16, book)
    assert view.tournament.state == "finished"
    assert [(rank.points, *rank.values.values()) for rank in view.ranks] == sorted(
        table.values(), reverse=True
    )
    assert {rank.seed: (rank.points, *rank.values.values()) for rank in view.ranks} == table


async def test_a_postponed_game_says_so_and_late_taps_pair_nothing_twice(club):
    panel = await start(club, "swiss", SIX, pace="organiser")
    await win(club, "Ben", "Gus")
    (await club.press(club.ben, panel, PAIR)).refused("Only “Ada”")
    first, second = [await club.press(club.ada, panel, PAIR) for _ in range(2)]
    assert "Pair round 2 with 1 game still open?" in first and "Dot vs Hal" in first
    assert "Round 2 is being paired" in await club.press(club.ada, first, "Postpone and pair")
    (await club.press(club.ada, second, "Postpone and pair")).refused("Round 2 is already paired")
    [card] = posted(club, "Postponed. It counts in full")
    assert len(to_play(club)) == 4
    await club.press(club.dot, card, "Dot won")
    assert not posted(club, "is over") and "Chance to win it" in await show(club)


async def test_a_game_that_opens_after_the_question_is_asked_about(club):
    panel = await start(club, "swiss", SIX, pace="organiser")
    await win(club, "Ben", "Gus")
    asked = await club.press(club.ada, panel, PAIR)
    await club.apply("match void", id=1)
    assert "with 2 games still open" in await club.press(club.ada, asked, "Postpone and pair")


async def test_a_round_is_over_while_an_earlier_game_is_open(club):
    panel = await start(club, "swiss", f"{SIX}, Ivy, Jo", rounds=4, pace="organiser")
    await win(club, "Ben", "Cy", "Dot")
    await club.press(club.ada, await club.press(club.ada, panel, PAIR), "Postpone and pair")
    for card in posted(club, "Cup · Round 2"):
        await club.press(club.ada, card, "Draw")
    [pause] = posted(club, "Round 2 is over")
    assert "Still to be played: 1 game" in pause and {"My games", PAIR} <= set(pause.buttons)
    await club.apply("tournament withdraw", player="Eve")
    await club.apply("tournament add", players=club.eve.mention)
    assert [game.pairing.stage for game in (await state(club)).left] == [1]


async def test_a_forfeit_that_ends_a_paced_round_pairs_nothing(club):
    await start(club, "swiss", FOUR, pace="organiser")
    await win(club, "Ben")
    preview = await club.run(club.ada, "tournament forfeit", player=club.cy.mention)
    assert "The next waits for its organiser" in preview and "next is paired" not in preview


async def test_too_many_rounds_for_the_field_offers_a_round_robin(club):
    panel = await create(club, "swiss", SIX, rounds=4, pace="organiser")
    asked = await club.press(club.ada, panel, "Start")
    assert "6 entrants may run out of pairings before 4" in asked and "in 5 rounds" in asked
    assert asked.private and not to_play(club)
    await club.press(club.ada, asked, "Round robin")
    assert "Round robin" in posted(club, "Under way")[0] and len((await state(club)).left) == 15


async def test_a_paced_swiss_that_runs_out_ends_with_its_last_round(club):
    panel = await create(club, "swiss", "@Ben, @Cy", rounds=3, pace="organiser")
    asked = await club.press(club.ada, panel, "Start")
    assert "2 entrants can't play 3 Swiss rounds" in asked
    await club.press(club.ada, asked, "Start the Swiss")
    (await club.press(club.ada, panel, PAIR)).refused("No further round can be paired")
    await win(club, "Ben")
    assert posted(club, "It ended after 1 of 3 rounds") and not posted(club, "is over")


async def test_a_postponed_game_in_a_trf_passes_the_checker_and_is_not_imported(
    club, export, checked
):
    panel = await start(club, "swiss", SIX, pace="organiser")
    await win(club, "Ben", "Gus")
    await club.press(club.ada, await club.press(club.ada, panel, PAIR), "Postpone and pair")
    for card in posted(club, "Cup · Round 2"):
        await club.press(club.ada, card, "Draw")
    path = export(club.guild.id, "cup.trf")
    assert path.read_text().count("?") == 2 and checked(path) == [True, True]
    found = read(path.read_text())
    assert len(found.results) == 5
    assert "The game has no result yet. That is in round 1." in [
        row.reason for row in found.skipped
    ]


async def test_a_skip_is_not_blamed_for_a_round_that_nobody_could_play(club):
    panel = await start(club, "swiss", "@Ben, @Cy", rounds=3, pace="organiser")
    await club.press(club.ben, panel, "Skip the next round")
    (await club.press(club.ada, panel, PAIR)).refused("No further round can be paired")
    await win(club, "Ben")
    assert posted(club, "It ended after 1 of 3 rounds")

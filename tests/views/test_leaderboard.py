from tests.support.club import DAY


async def test_an_empty_board_says_how_to_start(club):
    assert "/report win" in await club.run(club.ben, "leaderboard")


async def test_rows_have_shared_ranks_records_and_question_marks(club):
    await club.load("White,Black,Result\n" + "Pat,Sam,1/2-1/2\n" * 10)
    await club.beat(club.ben, club.cy)
    assert (await club.run(club.ben, "leaderboard")).lines[1:5] == [
        " 1 Ben 1516? · 1W 0L",
        " 2 Pat 1500 · 0W 10D 0L",
        " 2 Sam 1500 · 0W 10D 0L",
        " 4 Cy 1484? · 0W 1L",
    ]


async def test_pages_keep_ties_and_your_own_row_after_a_restart(club):
    await club.load("Winner,Loser\n" + "".join(f"W{n},L{n}\n" for n in range(12)))
    await club.beat(club.ben, club.cy)
    board = await club.run(club.cy, "leaderboard")
    assert board.lines[-3:-1] == ["⋯", "14 Cy 1484? · 0W 1L"]
    await club.simulation.restart()
    second = await club.press(club.ben, board, "Next ▶")
    assert [line[:2] for line in second.lines[1:11]] == [" 1"] * 3 + ["14"] * 7
    assert "Page 2 of 3" in second


async def test_absence_is_counted_from_the_latest_match(club):
    await club.beat(club.ben, club.cy)
    await club.wait(400 * DAY)
    assert "Ben" in await club.run(club.eve, "leaderboard")
    assert "· 1st" in await club.run(club.dot, "report draw", opponent=club.eve)
    board = await club.run(club.eve, "leaderboard")
    assert "Ben" not in board and "2 players away over 90 days" in board
    assert " 1 Ben 1516?" in await club.press(club.eve, board, "Show everyone")
    assert " 1 Ben" in await club.run(club.eve, "leaderboard", everyone=True)
    assert " – Ben 1516?" in await club.run(club.ben, "leaderboard")
    await club.run(club.ada, "settings inactivity", days=400)
    assert " 1 Ben" in await club.run(club.eve, "leaderboard")

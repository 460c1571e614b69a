"""A player's history, and their form."""


async def test_a_free_for_all_shows_its_place_and_is_no_losing_streak(club):
    await club.rank("Pat > @Ben > Sam > Kim")
    await club.rank("Sam > @Ben = Pat > Kim")
    history = await club.run(club.ben, "history")
    assert history.lines[1].startswith("=2nd of 4 ")
    assert history.lines[3].startswith("2nd of 4 1505 (+5.3)")
    rating = await club.run(club.ben, "rating")
    assert "Form: 2nd =2nd\n" in rating and "in a row" not in rating
    await club.rank("@Ben > Pat > Sam")
    await club.beat(club.ben, club.cy)
    assert "Form: 2nd =2nd 1st W · 2 wins in a row" in await club.run(club.ben, "rating")


async def test_history_accounts_for_every_move_of_the_rating(club):
    await club.seed(Ben=1600)
    await club.beat(club.ben, club.cy)
    await club.seed(Ben=1700)
    await club.apply("season start", name="Spring")
    assert (await club.run(club.ben, "history")).lines[1:9:2] == [
        "• 1600 (−100.0) Spring began",
        "• 1700 (+88.5) Rating adjusted",
        "W 1612 (+11.5) Ben beat Cy",
        "• 1600 (+100.0) Rating adjusted",
    ]
    await club.apply("season undo")
    assert (await club.run(club.ben, "history")).lines[1].startswith("• 1700")


async def test_adjustments_count_towards_the_pages(club):
    await club.load("Winner,Loser\n" + "Pat,Sam\n" * 8)
    await club.run(club.ada, "player adjust", player="Pat", rating=1400)
    page = await club.run(club.ben, "history", player="Pat")
    assert "W 1516 (+16.0)" in await club.press(club.ben, page, "Next ▶")

"""Figures that could mislead."""

from tests.support.club import DAY, HOUR


async def test_a_record_with_free_for_alls_has_no_losses_until_the_next_season(club):
    for winner in ("Pat", "Sam"):
        await club.rank(f"{winner} > @Ben + @Cy > Kim")
    await club.beat(club.ben, club.dot)
    board = await club.run(club.ben, "leaderboard")
    assert "3 games, 1 win" in board and "2 games, 0 wins" in board and "1 game, 0 wins" in board
    assert "As teammates: 2 games, 0 wins" in await club.run(club.ben, "versus", opponent=club.cy)
    await club.wait(HOUR)
    await club.apply("season start", name="Next")
    await club.beat(club.ben, club.dot)
    assert "1W 0L this season" in await club.run(club.ben, "rating")


async def test_the_toughest_rival_is_ahead(club):
    await club.beat(club.ben, club.cy, games="2-1")
    assert "Toughest rival" not in await club.run(club.ben, "rating")
    assert "Toughest rival: Ben (1–2)" in await club.run(club.cy, "rating")


async def test_stats_share_a_high_score_and_take_no_upset_from_a_made_up_order(club):
    await club.beat(club.ben, club.cy, games="3-2")
    assert "upset" not in await club.run(club.ben, "stats")
    for scores in ("Ben 80, Cy 60", "Dot 80, Eve 10"):
        await club.wait(DAY + HOUR)
        await club.run(
            club.ada,
            "report scores",
            scores=scores.replace("Dot", club.dot.mention).replace("Eve", club.eve.mention),
        )
    assert "High score: 80 by Ben and Dot" in await club.run(club.ben, "stats")


async def test_a_champion_has_won(club):
    await club.rank("Pat > Sam", ladder="Chess")
    await club.seed("Chess", Eve=1900)
    await club.run(club.ada, "ladder create", name="Go")
    await club.run(club.ben, "report draw", opponent=club.cy, ladder="Go")
    await club.wait(DAY)
    board = await club.run(club.ben, "leaderboard", ladder="All games")
    assert "Chess: Pat 1516" in board and "Go:" not in board

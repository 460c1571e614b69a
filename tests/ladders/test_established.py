"""Players who bring games from before."""

import pytest

from bot.rating import systems
from bot.rating.model import Standing


async def test_a_rosters_games_count_for_k_and_the_mark_and_not_in_the_record(club):
    await club.run(club.ada, "settings policy", value="fide")
    roster = "Name,Rating,Games\nPat,1800,150\nSam,1800,\n"
    await club.load(roster)
    await club.rank("Pat > Sam")
    assert await club.ratings() == {"Pat": 1810, "Sam": 1780}  # K 20 and K 40
    board = await club.run(club.ben, "leaderboard")
    assert "1810?" not in board and "1780?" in board
    assert [line.games for line in await club.standings()] == [1, 1]


async def test_a_roster_that_gains_the_column_is_imported_again(club):
    await club.run(club.ada, "settings policy", value="fide")
    await club.load("name,rating\nPat,1800\nSam,1800\n")
    await club.rank("Pat > Sam")
    await club.load("name,rating,games played\nPat,1800,150\nSam,1800,30\n")
    assert await club.ratings() == {"Pat": 1810, "Sam": 1790}


async def test_games_alone_leave_the_rating_to_the_log(club):
    await club.run(club.ada, "settings policy", value="fide")
    (await club.run(club.ada, "player adjust", player=club.ben)).refused("Give the")
    (await club.run(club.ada, "player adjust", player=club.ben, games=50)).refused("rating too")
    await club.beat(club.ben, club.cy)
    await club.wait(60)
    await club.run(club.ada, "player adjust", player=club.ben, games=50)
    await club.apply("match edit", id=1, result="swap")
    assert await club.ratings() == {"Ben": 1480, "Cy": 1520}
    await club.wait(3600)
    await club.beat(club.ben, club.cy)
    assert (await club.ratings())["Ben"] == pytest.approx(1480 + 20 * 0.5573, abs=0.01)
    await club.apply("player unadjust", player=club.ben)
    assert (await club.ratings())["Ben"] == pytest.approx(1480 + 40 * 0.5573, abs=0.01)


@pytest.mark.parametrize("system", ["elo", "glicko2"])
def test_they_narrow_a_ratings_range(system):
    margin = systems.SYSTEMS[system].margin
    assert (
        margin([Standing(1, 1800, 1800, prior_games=150)], 0)
        < 80
        < 250
        < margin([Standing(1, 1800, 1800)], 0)
    )


async def test_under_glicko2_they_narrow_the_range_of_someone_who_has_played(club):
    await club.run(club.ada, "settings system", value="glicko2")
    await club.beat(club.ben, club.cy)
    await club.run(club.ada, "player adjust", player=club.ben, games=150)
    assert "Ben 1662 ±60" in await club.run(club.ben, "leaderboard")


async def test_a_roster_that_gains_the_column_leaves_a_scorekeepers_rating(club):
    await club.load("name,rating\nPat,1800\n")
    await club.run(club.ada, "player adjust", player="Pat", rating=1650)
    await club.load("name,rating,games\nPat,1800,150\n")
    assert "Pat 1650 ·" in await club.run(club.ben, "leaderboard")
    assert "Apply" not in (await club.upload("name,rating,games\nPat,1800,150\n")).buttons


async def test_a_roster_marks_juniors_once_and_its_undo_takes_that_back(club):
    await club.run(club.ada, "settings policy", value="fide")
    roster = "name,rating,games,Junior\nPat,1500,50,yes\nSam,1500,50,no\nLee,1500,50,maybe\n"
    done = await club.load(roster)
    assert "2 starting ratings" in done and "“maybe” isn't yes or no" in done
    await club.rank("Pat > Sam")
    assert await club.ratings() == {"Pat": 1520, "Sam": 1490}
    await club.load(roster + "Kim,1400,,\n")
    assert club.sql("SELECT count(*) FROM events WHERE kind = 'junior'") == [(1,)]
    await club.apply("imports undo", id=1)
    assert club.sql("SELECT count(*) FROM events WHERE kind = 'junior'") == [(0,)]

"""All games: the ladder that is worked out from the others."""

import json
import re

import pytest
from pytest import approx

from tests.support.club import plain

ALL = "All games"
SHEET = """Date,Game,Winner,Loser
2025-03-01,Azul,Pat,Sam
2025-03-02,Catan,Pat,Sam
2025-03-03,Azul,Sam,Kim
"""
# At K 16: 8 for the first win, then 16 / (1 + 10 ** (16 / 400)).
AFTER_TWO = approx({"Ben": 1515.6318, "Cy": 1484.3682}, abs=1e-4)


async def two_games(club):
    await club.beat(club.ben, club.cy)
    await club.run(club.ada, "ladder create", name="Chess")
    return await club.beat(club.ben, club.cy, ladder="Chess")


def ladder_names(club):
    return [name for (name,) in club.sql("SELECT name FROM ladders ORDER BY id")]


async def test_it_comes_with_the_first_match_on_a_second_ladder(club):
    await club.beat(club.ben, club.cy)
    await club.run(club.ada, "ladder create", name="Chess")
    (await club.run(club.ben, "leaderboard", ladder=ALL)).refused("no ladder called")
    await club.beat(club.ben, club.cy, ladder="Chess")
    assert await club.ratings(ALL) == AFTER_TWO
    assert {line.ladder for line in await club.standings()} == {"Main", "Chess"}


async def test_moving_the_only_match_makes_no_second_game(club):
    await club.beat(club.ben, club.cy)
    await club.run(club.ada, "ladder create", name="Chess")
    await club.apply("match edit", id=1, ladder="Chess")
    assert ladder_names(club) == ["Main", "Chess"]


async def test_its_rules_are_its_own(club):
    await club.run(club.ada, "settings k", value=50)
    await two_games(club)
    seen = await club.apply("settings k", value=40, recalculate=True)
    assert "Keeping their own setting" not in seen
    assert await club.ratings(ALL) == AFTER_TWO
    await club.apply("settings k", value=32, ladder=ALL, recalculate=True)
    assert (await club.ratings(ALL))["Ben"] == approx(1530.5305, abs=1e-4)
    await club.apply("settings inherit", ladder=ALL)
    assert await club.ratings(ALL) == AFTER_TWO


async def test_it_takes_no_matches(club):
    await two_games(club)
    assert "takes no matches" in await club.beat(club.ben, club.cy, ladder=ALL)
    (await club.run(club.ada, "match edit", id=1, ladder=ALL)).refused("takes no matches")
    (await club.upload(SHEET, ladder=ALL)).refused("takes no matches")
    (await club.run(club.ada, "ladder archive", ladder=ALL)).refused("can't be archived")
    assert club.sql("SELECT ladder FROM matches") == [(1,), (2,)]


async def test_a_ladder_that_has_the_name_keeps_it(club):
    await club.load(SHEET.replace("Azul", "all games"))
    assert ladder_names(club) == ["Overall", "all games", "Catan"]
    assert "Match 4 · all games" in await club.beat(club.ben, club.cy, ladder=ALL)


async def test_an_import_of_several_games_leaves_no_default(club):
    await club.load(SHEET)
    assert f"{ALL} leaderboard" in await club.run(club.ben, "leaderboard")
    assert f"Pat · {ALL}" in await club.run(club.ben, "rating", player="Pat")
    assert "Nothing new to import" in await club.upload(SHEET)


async def test_undoing_an_import_takes_it_away_again(club):
    await club.beat(club.ben, club.cy)
    await club.load(SHEET)
    await club.apply("imports undo")
    assert ladder_names(club) == ["Main"]
    assert club.sql("SELECT DISTINCT ladder FROM steps UNION SELECT ladder FROM standings") == [
        (1,)
    ]
    await club.run(club.ada, "ladder create", name="Chess")
    await club.beat(club.ben, club.cy, ladder="Chess")
    assert await club.ratings(ALL) == AFTER_TWO


async def test_it_outlasts_an_undo_while_it_has_tiers(club):
    await club.load(SHEET)
    await club.run(club.ada, "tier preset", ladder=ALL)
    await club.apply("imports undo")
    assert ladder_names(club) == [ALL]
    assert "Match 1 · Main" in await club.beat(club.ben, club.cy)
    assert await club.ratings(ALL) == {"Ben": 1508, "Cy": 1492}


async def test_an_archive_from_before_it_gets_it(club):
    await two_games(club)
    archive = json.loads(await (await club.run(club.ada, "export")).file("archive.json"))
    archive["ladders"] = [ladder for ladder in archive["ladders"] if ladder["name"] != ALL]
    other = await club.neighbour()
    await other.load(json.dumps(archive))
    assert await other.ratings(ALL) == AFTER_TWO


async def test_those_under_three_games_follow_the_rest(club):
    await club.load(SHEET + "2025-03-04,Catan,Zed,Sam\n2025-03-05,Catan,Kim,Pat\n")
    lines = await club.standings(ALL)
    assert [(it.rank, it.player) for it in lines] == list(
        enumerate(["Pat", "Sam", "Zed", "Kim"], 1)
    )
    board = await club.run(club.ben, "leaderboard")
    assert board.text.index("2 Sam") < board.text.index("3 Zed")
    assert "3rd of 4" in await club.run(club.ben, "rating", player="Zed")


async def test_nobody_is_away_from_one_game_who_plays_another(club):
    await club.load(SHEET + "2025-09-01,Azul,Lou,Max\n2025-09-02,Catan,Pat,Lou\n")
    board = await club.run(club.ben, "leaderboard", ladder="Azul")
    assert "Pat" in board and "Sam" not in board and "2 players away" in board
    assert "1st of 3" in await club.run(club.ben, "rating", player="Pat", ladder="Azul")


async def test_a_best_win_is_by_the_overall_ratings(club):
    await two_games(club)
    await club.beat(club.dot, club.ben, ladder="Chess")
    await club.beat(club.eve, club.dot)
    assert "Best win: Dot (1508)" in await club.run(club.eve, "rating", ladder=ALL)


async def test_its_board_names_the_champions_of_the_most_played_games(club):
    await club.load(SHEET + "2025-03-04,Catan,Lou,Max\n2025-03-05,Catan,Zed,Kim\n")
    await club.rank("Sam > Pat", ladder="Azul", date="2025-03-06")
    await club.rank("Sam > Pat", ladder="Azul", date="2025-03-07")
    lines = (await club.run(club.ben, "leaderboard")).lines
    assert lines[3] == "Under 3 games"
    start = lines.index("Champions of the most played games")
    assert lines[start + 1].startswith("Azul: Sam 15")
    assert lines[start + 2] == "Catan: Lou, Pat and 1 more 1516"


async def test_a_profile_has_the_best_games_and_a_history_names_each(club):
    await club.load(SHEET)
    await club.apply("settings start", value=1000, ladder="Catan", recalculate=True)
    await club.rank("Kim > Pat", ladder="Azul")
    profile = await club.run(club.ben, "rating", player="Pat")
    assert "Best games: Catan 1016?, Azul 1498?" in profile
    assert "Match 2 · Catan" in await club.run(club.ben, "history", player="Pat")


def test_the_terminal_rates_a_file_as_an_import_does(elobot, tmp_path):
    (tmp_path / "games.csv").write_text(SHEET + "2025-03-04,Catan,Zed,Sam\n")
    elobot("import", "games.csv", "--server", 1, "--yes")
    lines = elobot.json("rate", "games.csv", "--ladder", "all games")
    assert lines == elobot.json("standings", "--server", 1, "--ladder", ALL)
    assert [line["player"] for line in lines] == ["Sam", "Pat", "Zed", "Kim"]
    assert lines[1]["rating"] == approx(1515.6318, abs=1e-4)
    assert {line["ladder"] for line in elobot.json("rate", "games.csv")} == {"Azul", "Catan"}


async def test_it_works_as_the_ladder_of_lookups_tiers_and_boards(club):
    await two_games(club)
    for command, options, expected in [
        ("versus", {"opponent": club.cy}, "Ben leads 2\u20130"),
        ("expected", {"opponent": club.cy}, "54.5%"),
        ("matchup", {"lineup": "Ben vs Cy"}, "54.5%"),
        ("history", {}, "1516 (+7.6)"),
    ]:
        assert expected in await club.run(club.ben, command, ladder=ALL, **options), command
    await club.run(club.ada, "tier set", name="Ace", rating=1520, ladder=ALL)
    await club.run(club.ada, "board post", ladder=ALL)
    [(board,)] = club.sql("SELECT message FROM cards WHERE kind = 'board'")
    await club.beat(club.ben, club.dot, ladder="Chess")
    await club.wait(60)
    assert "Ben 1523? · 3W 0L · Ace" in plain(club.message(board))
    other = await club.neighbour()
    await other.load(await (await club.run(club.ada, "export")).file("archive.json"))
    assert "Ace" in await other.run(other.ada, "leaderboard", ladder=ALL)


async def test_rows_with_no_game_need_a_ladder_where_there_is_no_default(club):
    await club.load(SHEET)
    sheet = "Date,Winner,Loser\n2025-06-01,Ivy,Jo\n"
    (await club.upload(sheet)).refused("name no game")
    assert "Imported 1 match" in await club.load(sheet, ladder="Go")


async def test_rows_with_no_game_go_to_the_only_one(club):
    await club.beat(club.ben, club.cy, ladder="Go")
    await club.load("Date,Winner,Loser\n2025-06-01,Ivy,Jo\n")
    assert set(await club.ratings("Go")) == {"Ben", "Cy", "Ivy", "Jo"}


async def test_a_card_announces_a_tier_of_it_once(club):
    await two_games(club)
    await club.run(club.ada, "tier set", name="Ace", rating=1520, ladder=ALL)
    assert "Ben reaches Ace on All games." in await club.beat(club.ben, club.dot)
    assert "reaches" not in await club.beat(club.ben, club.eve)
    series = await club.beat(club.dot, club.eve, games="5-0")
    assert series.text.count("Dot reaches Ace on All games.") == 1


@pytest.mark.parametrize("ladder", ["Azul", ALL])
@pytest.mark.parametrize("lately", [None, "Catan", "together"])
async def test_a_closed_season_keeps_the_board_and_podium_that_it_ended_with(club, ladder, lately):
    rows = ["2025-01-01,Azul,Pat,Sam"] * 4 + ["2025-12-01,Azul,Lou,Max"] * 3
    await club.load("\n".join(["Date,Game,Winner,Loser", *rows, "2025-12-02,Catan,Kim,Jo"]))
    if lately == "Catan":
        await club.rank("Pat = Jo", ladder="Catan")
    elif lately:
        await club.run(club.ada, "report coop", players="Pat", won=True, ladder="Catan")

    async def names(**options):
        board = await club.run(club.ben, "leaderboard", ladder=ladder, **options)
        return re.findall(r"^ \d (\w+)", board.text, re.MULTILINE), board

    before, _ = await names()
    assert before[0] == ("Pat" if lately else "Lou")
    assert f"🥇 {before[0]}" in await club.apply("season start", name="Next", ladder=ladder)
    await club.rank("Sam > Kim", ladder="Catan")  # too late for that season
    await club.run(club.ada, "report coop", players="Sam", won=True, ladder="Catan")
    after, closed = await names(season="1")
    assert after == before and closed.lines[1].endswith("🥇")

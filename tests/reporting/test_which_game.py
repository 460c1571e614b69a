"""A report that names no game where there is no default, or a game that isn't here."""

from bot.demo.server import controls

SHEET = "Date,Game,Winner,Loser\n2025-03-01,Azul,Pat,Sam\n2025-03-02,Wingspan,Pat,Sam\n"
ADD = "Add Root as a game"


def games(club):
    return [name for (name,) in club.sql("SELECT name FROM ladders WHERE id ORDER BY id")]


async def test_with_no_default_it_asks_with_the_latest_first(club):
    await club.load(SHEET)
    question = (await club.beat(club.ben, club.cy)).refused("Which game?")
    assert [it["label"] for it in controls(question.message)[0]["options"]] == ["Wingspan", "Azul"]
    card = await club.choose(club.ben, question, "Game", ["Azul"])
    assert "Match 3 · Azul" in card and "All games: Ben +8.0, Cy −8.0" in card


async def test_a_series_shows_its_whole_overall_change(club):
    await club.load(SHEET)
    card = await club.beat(club.ben, club.cy, ladder="Azul", games="WW")
    assert "All games: Ben +15.6, Cy −15.6" in card


async def test_the_form_asks_too(club):
    await club.load(SHEET)
    question = await club.run(club.ben, "report form")
    assert "Report a game · Azul" in await club.choose(club.ben, question, "Game", ["Azul"])
    question = await club.run(club.ben, "report form", ladder="Root")
    assert "Report a game · Root" in await club.press(club.ben, question, ADD)


async def test_a_near_name_is_offered(club):
    await club.load(SHEET)
    question = await club.beat(club.ben, club.cy, ladder="Wingspam")
    assert question.buttons == ["Use Wingspan", "Add Wingspam as a game", "Cancel"]
    assert "Match 3 · Wingspan" in await club.press(club.ben, question, "Use Wingspan")


async def test_two_people_add_one_game(club):
    await club.load(SHEET)
    first = await club.beat(club.ben, club.cy, ladder="Root")
    second = await club.beat(club.dot, club.eve, ladder="Root")
    assert "Match 3 · Root" in await club.press(club.ben, first, ADD)
    assert "Match 4 · Root" in await club.press(club.dot, second, ADD)
    assert games(club) == ["Azul", "Wingspan", "Root"]
    assert "Which game" in await club.beat(club.ben, club.eve)


async def test_a_cancelled_report_adds_no_game(club):
    await club.load(SHEET)
    question = await club.run(club.ben, "report ranking", order="me > Zed", ladder="Root")
    await club.press(club.ben, await club.press(club.ben, question, ADD), "Cancel")
    assert games(club) == ["Azul", "Wingspan"]


async def test_on_a_community_server_only_scorekeepers_add_games(club):
    await club.load(SHEET)
    club.make_community()
    assert (await club.beat(club.ben, club.cy, ladder="Root")).refused("no ladder").buttons == []
    question = await club.beat(club.ben, club.cy, ladder="Wingspam")
    assert question.buttons == ["Use Wingspan", "Cancel"]
    add = controls(question.message)[0]["custom_id"].rpartition(":")[0] + ":1"
    (await club.forge(club.ben, question, add)).refused("not on offer")
    assert ADD in (await club.beat(club.ada, club.cy, ladder="Root")).buttons


async def test_a_member_cant_backdate_into_a_closed_overall_season(club):
    await club.load(SHEET)
    await club.apply("season start", name="Spring", ladder="All games")
    late = await club.beat(club.ben, club.cy, ladder="Azul", date="yesterday")
    late.refused("a season that has closed")


async def test_a_night_asks_too_and_keeps_its_other_options(club):
    await club.load(SHEET)
    question = (await club.run(club.ben, "night start", format=2, tables=3)).refused("Which game?")
    slower = await club.run(club.cy, "night start", ladder="Root")
    panel = await club.choose(club.ben, question, "Game", ["Azul"])
    assert "Game night · Azul" in panel and "2v2 · 3 tables" in panel and not panel.private
    (await club.press(club.cy, slower, ADD)).refused("A night is on")
    assert "Root" not in games(club)
    await club.run(club.ben, "night end")
    assert "Game night · Root" in await club.press(club.cy, slower, ADD)


async def test_the_game_that_a_first_report_names_is_no_default_once_there_are_two(club):
    await club.beat(club.ben, club.cy, ladder="Wingspan")
    assert "Match 2 · Wingspan" in await club.beat(club.dot, club.eve)
    assert "Wingspan leaderboard" in await club.run(club.ben, "leaderboard")
    await club.press(club.ben, await club.beat(club.ben, club.dot, ladder="Root"), ADD)
    assert "Which game?" in await club.beat(club.ben, club.eve)
    assert "All games leaderboard" in await club.run(club.ben, "leaderboard")

"""Tables with a game of their own, beside those that a night deals."""

import pytest

from tests.support import cups
from tests.support.games import Game, add_people, night, open_games, own_table, set_up, tap_in


@pytest.fixture
async def panel(club):
    for name in ("Foosball", "Azul"):
        await club.run(club.ada, "ladder create", name=name)
    return await night(club, starter=club.ada)


def logged(club):
    sql = "SELECT name FROM matches JOIN ladders ON ladder = id WHERE status != 'void'"
    return [name for (name,) in club.sql(f"{sql} ORDER BY number")]


async def join(club, panel, *members):
    for member in members:
        await club.press(member, panel, "Join")


async def test_a_table_plays_its_own_game_while_the_rest_are_dealt(club, panel):
    table = await own_table(club, club.ben, panel, club.cy, club.dot, ladder=["2"])
    assert "Table A · Azul · Ben, Cy and Dot, not started" in club.now_shows(panel)
    await join(club, panel, club.ben, club.ada, club.eve)
    [dealt] = open_games(club)
    assert dealt.players == {"Ada", "Eve"}

    await club.press(club.cy, table, "Start")
    assert table.is_open and "Table A · Azul" in table
    await dealt.win()
    assert [game.players for game in open_games(club)] == [table.players, {"Ada", "Eve"}]
    await tap_in(club, club.ben, table, "Dot", "Ben")
    assert "Dot won" in table and logged(club) == ["Foosball", "Azul"]
    await club.wait(10)
    assert "Sitting out: Ben" in club.now_shows(panel)  # the others never asked to be dealt in
    assert "Played: Foosball (1) and Azul (1)" in await club.run(club.ada, "night end")


@pytest.mark.parametrize("is_started", [True, False])
async def test_a_typed_report_fills_it_once(club, panel, is_started):
    table = await own_table(club, club.ben, panel, club.cy, typed="azul")
    if is_started:
        await club.press(club.ben, table, "Start")
    question = await club.run(club.ben, "report scores", scores="me 71, Cy 65")
    await club.press(club.ben, question, "Table A · Azul")
    await club.wait(90)
    assert "Same game" in (await club.run(club.cy, "report loss", opponent=club.ben)).buttons
    assert logged(club) == ["Azul"] and not table.is_open and "Sit here" not in table.buttons
    assert "Table A" not in club.now_shows(panel)


async def test_a_report_of_another_game_leaves_it_waiting(club, panel):
    table = await own_table(club, club.ben, panel, club.cy, typed="Azul")
    await club.beat(club.ben, club.cy, ladder="Foosball")
    await club.wait(10)
    assert logged(club) == ["Foosball"] and "Start" in table.buttons


@pytest.mark.parametrize("players", ["me", "me, Cy"])
async def test_a_co_operative_play_takes_the_tables_game(club, panel, players):
    others = [club.cy] if "Cy" in players else []
    await own_table(club, club.ben, panel, *others, typed="Azul")
    question = await club.run(club.ben, "report coop", players=players, won=True)
    await club.press(club.ben, question, "Table A · Azul")
    assert logged(club) == ["Azul"] and not open_games(club)
    assert "1 game counted" in await club.run(club.ada, "night end")


async def test_a_new_game_is_asked_about_first(club, panel):
    asked = await club.fill(club.ben, await club.press(club.ben, panel, "Own table"), typed="Azull")
    assert asked.private and asked.buttons[:2] == ["Use Azul", "Add Azull as a game"]
    await club.press(club.ben, asked, "Add Azull as a game")
    assert "Table A · Azull · Ben" in club.now_shows(panel)


async def test_on_a_community_server_only_scorekeepers_add_a_game(club, panel):
    club.make_community()
    for fields, cause in (({"typed": "Wingspan"}, "no ladder called"), ({}, "needs a game")):
        form = await club.press(club.ben, panel, "Own table")
        (await club.fill(club.ben, form, **fields)).refused(cause)


async def test_guests_and_teams(club, panel):
    table = await own_table(club, club.ben, panel, club.cy, typed="Azul")
    await add_people(club, club.ben, table, new="Pat, Kim")
    assert "Pat" not in table
    await add_people(club, club.ben, table, new="Pat\nKim")
    await club.press(club.cy, table, "Start in two teams")
    assert list(map(len, table.sides)) == [2, 2] and open_games(club) == [table]


async def test_someone_who_was_dealt_settles_that_game_first(club, panel):
    await join(club, panel, club.ben, club.cy)
    table = await own_table(club, club.dot, panel, typed="Azul")
    warning = await club.press(club.ben, table, "Sit here")
    (await club.press(club.dot, table, "Start")).refused("“Ben” is still in a game (Table 1)")
    await club.press(club.ben, warning, "Call off Table 1")
    assert not open_games(club)
    await club.press(club.ben, table, "Get up")
    assert [game.players for game in open_games(club)] == [{"Ben", "Cy"}]


async def test_moving_between_tables_and_late_taps(club, panel):
    first = await own_table(club, club.ben, panel, typed="Azul")
    sit = first.buttons["Sit here"]
    second = await own_table(club, club.cy, panel, typed="Foosball")
    (await club.press(club.dot, second, "Close")).refused("Sit here first")
    await club.press(club.ben, second, "Sit here")
    assert "broken up" in first
    await own_table(club, club.eve, panel, typed="Azul")  # Table A again
    (await club.forge(club.dot, first, sit)).refused("broken up")

    start = second.buttons["Start"]
    await club.press(club.ben, second, "Start")
    (await club.forge(club.cy, second, start)).refused("has started")
    assert open_games(club) == [second]


async def test_the_panel_seats_people_and_the_end_starts_the_table(club, panel):
    await own_table(club, club.ben, panel, typed="Azul")
    await club.choose(
        club.cy,
        Game(club, panel.message.id),
        "Sit at a table",
        ["Table A · Azul · Ben, not started"],
    )
    assert "Ben and Cy, not started" in club.now_shows(panel)
    await club.run(club.ada, "night end")
    assert "Ben won" in Game(club, club.channel.history()[-2].id).buttons


async def test_a_free_for_all_still_waits_for_its_first_deal(club):
    panel = await night(club, club.dot, club.eve, format=0)
    table = await own_table(club, club.ben, panel, club.cy, typed="Main")
    await club.press(club.ben, table, "Start")
    await table.win()
    assert not open_games(club) and "Press Deal" in club.now_shows(panel)


async def test_with_own_tables_only_nobody_is_dealt(club):
    panel = await night(club, club.ben, club.cy, club.dot, format=-1)
    assert not open_games(club) and "Here: Ben, Cy and Dot" in club.now_shows(panel)
    table = await own_table(club, club.ben, panel, club.cy, typed="Azul")
    await club.press(club.ben, table, "Start")
    await table.win()
    assert not open_games(club) and club.sql("SELECT name FROM ladders") == [("Azul",)]
    await set_up(club, club.ben, panel, format=1)
    assert len(open_games(club)) == 1


async def test_unmerging_a_ladder_brings_its_night_back(club, panel):
    await club.run(club.ada, "ladder create", name="Darts")
    table = await own_table(club, club.dot, panel, club.eve, typed="Foosball")
    await club.apply("ladder merge", ladder="Foosball", into="Darts")
    await club.press(club.dot, table, "Start")
    await join(club, panel, club.ben, club.cy)
    await club.apply("ladder unmerge", name="Foosball")
    await club.wait(10)
    assert "Game night · Foosball" in club.now_shows(panel)
    for game in open_games(club):
        assert "Foosball" in game
        await game.win()
    assert logged(club) == ["Foosball", "Foosball"]


@pytest.mark.parametrize("league", ["@Ben, @Cy", "@Ben, @Dot, @Cy, @Eve"])
async def test_a_league_doesnt_hide_the_game_of_their_table(club, league):
    await club.run(club.ada, "ladder create", name="Chess")
    await cups.start(club, "round-robin", league, name="League", ladder="Chess")
    await club.run(club.ada, "ladder create", name="Azul")
    panel = await night(club, ladder="Chess")
    table = await own_table(club, club.ben, panel, club.cy, typed="Azul")
    await club.press(club.ben, table, "Start")
    await club.press(club.ben, table, "Ben won")
    await club.wait(2400)
    question = await club.run(club.ben, "report scores", scores="me 50, Cy 65")
    games = await club.press(club.ben, question, "A friendly")
    assert "Match 2 · Azul" in await club.choose(club.ben, games, "Game", ["Azul"])


@pytest.mark.parametrize("sitters", [2, 1])
async def test_a_table_that_never_pressed_start_outlasts_its_night(club, sitters):
    await club.run(club.ada, "ladder create", name="Azul")
    panel = await night(club, format=-1)
    await own_table(club, club.ben, panel, *[club.cy][: sitters - 1], typed="Azul")
    assert ("Table A" in await club.run(club.ben, "night end")) == (sitters == 2)
    seen = await club.run(club.ben, "report scores", scores=f"me 71, {club.cy.mention} 65")
    if sitters == 1:
        await club.press(club.ben, seen, "Table A · Azul, closed")
    assert list(await club.ratings("Azul")) == ["Ben", "Cy"]

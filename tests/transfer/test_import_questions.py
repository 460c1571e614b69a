"""What an import asks, and whom it makes."""

from pytest import approx

from tests.support.reference import elo

AMBIGUOUS = "date,winner,loser\n03/04/2025,Pat,Sam\n04/03/2025,Sam,Pat\n"
MEMBERS = "Winner,Loser\nAda,ben\nCy,Gus\n"


async def test_each_reading_of_an_ambiguous_file_has_a_button(club):
    question = await club.upload(AMBIGUOUS)
    assert question.private and question.buttons[1:] == ["Month first", "Change columns", "Cancel"]
    await club.press(club.ada, question, question.buttons[0])
    await club.press(club.ada, question, "Apply")
    assert await club.ratings() == approx(elo("Sam > Pat", "Pat > Sam"))


async def test_another_reading_is_offered_on_the_preview(club):
    preview = await club.upload("Pat,Sam\n70,80\n")
    assert "The highest score wins." in preview
    await club.press(club.ada, preview, "Lowest wins")
    await club.press(club.ada, preview, "Apply")
    assert await club.ratings() == elo("Pat > Sam")


async def test_a_new_servers_first_import_links_its_members(club):
    preview = await club.upload(MEMBERS)
    assert "Linked to members (3): Ada, ben as Ben and Cy" in preview
    assert "New guests (1): Gus" in preview and preview.buttons[0] == "Link and apply"
    await club.press(club.ada, preview, "Link and apply")
    ids = {line.player: line.discord_id for line in await club.standings()}
    members = {name: str(club.members[name].id) for name in ("Ada", "Ben", "Cy")}
    assert ids == members | {"Gus": None}


async def test_a_name_that_two_members_have_is_not_linked(club):
    club.env.backend.get_member(club.guild.id, club.dot.id).nick = "Cy"
    assert "New guests (2): Cy and Gus" in await club.upload(MEMBERS)


async def test_an_archived_ladder_is_asked_about(club):
    sheet = "Game,Winner,Loser\nAzul,Pat,Sam\nCatan,Sam,Kim\n"
    await club.beat(club.ben, club.cy)
    await club.run(club.ada, "ladder create", name="Catan")
    await club.rank("@Ben > @Cy", ladder="Catan")
    await club.run(club.ada, "ladder archive", ladder="Catan")
    question = await club.upload(sheet)
    assert "Archived: “Catan”" in question and "Apply" not in question.buttons
    await club.press(club.ada, question, "Leave its rows out")
    assert "Line 3: Its ladder is archived" in await club.press(club.ada, question, "Apply")

    question = await club.upload(sheet)
    await club.press(club.ada, question, "Reopen it")
    await club.press(club.ada, question, "Apply")
    assert club.sql("SELECT name FROM ladders WHERE archived") == []
    await club.apply("imports undo")
    assert club.sql("SELECT name FROM ladders WHERE archived") == [("Catan",)]


async def test_a_roster_seeds_ratings_once(club):
    roster = "name,rating\nPat,1700\nSam,1400\n"
    assert "Set 2 starting ratings" in await club.load(roster)
    assert "Nothing new" in await club.upload(roster)
    await club.rank("Pat = Sam")
    shift = 32 * (0.5 - 1 / (1 + 10 ** (-300 / 400)))
    seeded = {"Pat": approx(1700 + shift), "Sam": approx(1400 - shift)}
    assert await club.ratings() == seeded
    assert "Set 1 starting rating" in await club.load(roster.replace("1400", "1700"))
    assert await club.ratings() == {"Pat": 1700, "Sam": 1700}
    await club.apply("imports undo")
    assert await club.ratings() == seeded
    await club.apply("imports undo")
    assert await club.ratings() == {"Pat": 1500, "Sam": 1500}


def test_the_terminal_names_the_option_for_each_answer(elobot, tmp_path):
    for name, row in [("a.csv", "Pat,Sam"), ("b.csv", "Sam,Pat")]:
        (tmp_path / name).write_text(f"Date,Winner,Loser\n2025-02-04,{row}\n")
    elobot("import", "a.csv", "--server", 1, "--yes")
    command = ["import", "b.csv", "--server", 1, "--yes"]
    question = elobot(*command, exits=1)
    assert 'Update "a.csv": --update 1' in question.stderr and "--changed new" in question.stderr
    assert "and voided 1 match" in elobot(*command, "--changed", "replace").stdout
    command[1] = "a.csv"
    assert "Imported 1 match" in elobot(*command, "--changed", "new").stdout


async def test_the_bots_own_standings_seed_only_those_with_no_games(club):
    await club.beat(club.ben, club.cy)
    standings = await (await club.run(club.ada, "export")).file("standings.csv")
    assert "Nothing new" in await club.upload(standings)
    assert "Set 2 starting ratings" in await (await club.neighbour()).upload(standings)


async def test_a_stray_full_stop_is_pointed_out(club, elobot, tmp_path):
    sheet = "Winner,Loser\nAda,Sam\nSam,Ada.\n"
    assert "Ada / Ada." in await club.upload(sheet)
    (tmp_path / "a.csv").write_text(sheet)
    assert "Ada / Ada." in elobot("rate", "a.csv").stderr


async def test_games_that_are_spelt_nearly_alike_are_pointed_out(club, elobot, tmp_path):
    sheet = "Game,Winner,Loser\nCatan,Pat,Sam\nCatan.,Sam,Pat\nAzul,Pat,Sam\n"
    assert "for /ladder merge (1):\nCatan / Catan." in await club.load(sheet)
    assert "Azul / Azúl" in await club.upload("Date,Game,Winner,Loser\n2025-02-04,Azúl,Pat,Sam\n")
    (tmp_path / "a.csv").write_text(sheet)
    assert "Perhaps one game: Catan / Catan." in elobot("rate", "a.csv").stderr


async def test_a_preview_shows_the_standings_of_its_own_ladder(club):
    for game in ("Azul", "Go", "Chess"):
        await club.run(club.ada, "ladder create", name=game)
        await club.beat(club.ben, club.cy, ladder=game, games="3-2")
    preview = await club.upload("Winner,Loser\nBen,Cy\n", ladder="Root")
    assert [line for line in preview.lines if "the top" in line] == [
        "Root: the top 2",
        "All games: the top 2",
    ]

"""Merging ladders, and leaving one out of All games."""

from pytest import approx

ALL = "All games"
SHEET = """Date,Game,Winner,Loser
2025-03-01,Wingspan,Pat,Sam
2025-03-02,Wingspam,Pat,Sam
2025-03-03,Azul,Kim,Lou
"""
MERGE = {"ladder": "Wingspam", "into": "Wingspan"}


async def test_a_merge_is_previewed_and_rates_the_matches_as_one_history(club):
    await club.load(SHEET)
    before, overall = await club.standings(), await club.standings(ALL)
    preview = await club.run(club.ada, "ladder merge", **MERGE)
    assert "Wingspan takes 1 match" in preview and "Pat 1516 → 1531" in preview
    assert await club.standings() == before
    await club.press(club.ada, preview, "Apply")
    assert await club.ratings("Wingspan") == approx({"Pat": 1530.5305, "Sam": 1469.4695}, abs=1e-4)
    assert await club.standings(ALL) == overall
    assert "Wingspam" not in await club.run(club.ada, "ladder list")
    assert "Wingspam" not in await club.complete(club.ben, "leaderboard", "ladder")


async def test_the_old_name_means_the_new_ladder(club):
    await club.load(SHEET)
    await club.run(club.ada, "ladder default", ladder="Wingspam")
    await club.apply("ladder merge", **MERGE)
    assert "Nothing new to import" in await club.upload(SHEET)
    await club.load(SHEET + "2025-03-04,Wingspam,Sam,Pat\n")
    assert "Match 4 · Wingspan" in await club.run(club.ben, "match show", id=4)
    assert "Match 5 · Wingspan" in await club.beat(club.ben, club.cy, ladder="Wingspam")
    assert "Match 6 · Wingspan" in await club.beat(club.dot, club.eve)
    (await club.run(club.ada, "ladder merge", **MERGE)).refused("Name two ladders")
    (await club.run(club.ada, "ladder create", name="wingspam")).refused("was merged into")
    await club.run(club.ada, "ladder rename", ladder="Wingspan", name="Wingspam")
    assert "Wingspam leaderboard" in await club.run(club.ben, "leaderboard", ladder="Wingspan")


async def test_a_merge_is_taken_back_exactly_even_from_an_archive(club):
    await club.load(SHEET)
    await club.seed("Wingspam", Ben=1600)
    before = await club.standings()
    await club.apply("ladder merge", **MERGE)
    other = await club.neighbour()
    await other.load(await (await club.run(club.ada, "export")).file("archive.json"))
    await other.apply("ladder unmerge", name="Wingspam")
    assert await other.standings() == before
    assert "Nothing new to import" in await other.upload(SHEET)


async def test_merging_the_only_two_games_leaves_one_ladder(club):
    await club.load(SHEET.rpartition("2025-03-03")[0])
    await club.apply("ladder merge", **MERGE)
    assert "Wingspan leaderboard" in await club.run(club.ben, "leaderboard")
    (await club.run(club.ben, "leaderboard", ladder=ALL)).refused("no ladder called")
    await club.apply("ladder unmerge", name="Wingspam")
    assert (await club.ratings(ALL))["Pat"] == approx(1515.6318, abs=1e-4)


async def test_the_import_can_still_be_undone(club):
    await club.load(SHEET)
    await club.apply("ladder merge", **MERGE)
    await club.apply("imports undo")
    assert club.sql("SELECT name FROM ladders") == []
    assert "Match 1 · Main" in await club.beat(club.ben, club.cy)


async def test_a_ladder_that_is_left_out_moves_no_overall_rating(club):
    await club.load(SHEET)
    before = await club.standings(ALL)
    assert "Kim 1508 → off" in await club.apply("ladder overall", ladder="Azul", include=False)
    assert ALL not in await club.beat(club.ben, club.cy, ladder="Azul")
    assert set(await club.ratings(ALL)) == {"Pat", "Sam"}
    (await club.run(club.ada, "ladder overall", ladder="Azul", include=False)).refused("already")
    (await club.run(club.ada, "ladder overall", ladder=ALL, include=False)).refused("Name a game")
    await club.apply("match void", id=4)
    await club.apply("ladder overall", ladder="Azul", include=True)
    assert await club.standings(ALL) == before


async def test_tiers_rest_while_their_ladder_is_merged(club):
    role = club.guild.create_role("Ace")
    club.arrange_roles(role, club.managers)
    await club.load(SHEET)
    await club.seed("Wingspam", Ben=1600)
    await club.run(club.ada, "tier set", name="Ace", rating=1550, role=role, ladder="Wingspam")
    await club.wait(20)
    held = "SELECT count(*) FROM grants"
    assert club.sql(held) == [(1,)]
    await club.apply("ladder merge", **MERGE)
    await club.wait(20)
    assert club.sql(held) == [(0,)]
    other = await club.neighbour()
    await other.load(await (await club.run(club.ada, "export")).file("archive.json"))
    for server in (club, other):
        await server.apply("ladder unmerge", name="Wingspam")
        assert "Ace" in await server.run(server.ada, "tier list", ladder="Wingspam")
    await club.wait(20)
    assert club.sql(held) == [(1,)]


async def test_an_unmerge_leaves_no_default_behind(club):
    await club.load("Game,Winner,Loser\nAzul,Pat,Sam\nRoot,Pat,Sam\n")
    await club.apply("ladder merge", ladder="Root", into="Azul")
    assert "Match 3 · Azul" in await club.beat(club.ben, club.cy)
    await club.apply("ladder unmerge", name="Root")
    assert "Which game?" in await club.beat(club.dot, club.eve)


async def test_an_unmerge_gives_the_server_and_a_channel_their_defaults_back(club):
    await club.load("Game,Winner,Loser\nAzul,Pat,Sam\nRoot,Pat,Sam\nChess,Pat,Sam\n")
    chess = club.guild.create_text_channel("chess")
    await club.run(club.ada, "ladder default", ladder="Root")
    await club.run(club.ada, "ladder default", ladder="Chess", channel=chess)
    for name in ("Root", "Chess"):
        await club.apply("ladder merge", ladder=name, into="Azul")
    assert "· Azul" in await club.beat(club.ben, club.cy)
    assert "· Azul" in await club.beat(club.ben, club.dot, where=chess)
    (await club.run(club.ada, "ladder archive", ladder="Azul")).refused("the server's default")

    other = await club.neighbour()
    await other.load(await (await club.run(club.ada, "export")).file("archive.json"))
    assert "Default ladder: Azul" in await other.run(other.ada, "settings show")

    for name in ("Root", "Chess"):
        await club.apply("ladder unmerge", name=name)
    assert "· Root" in await club.beat(club.dot, club.eve)
    assert "· Chess" in await club.beat(club.cy, club.eve, where=chess)

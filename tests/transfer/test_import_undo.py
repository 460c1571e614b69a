"""Undoing an import takes back all that it did, and nothing else."""

import pytest
from pytest import approx

from tests.support.reference import elo
from tests.transfer.test_reimport import CORRECTED, GAMES, NOTHING, SHEET, UPDATE, forget


def names(club, table):
    return [name for (name,) in club.sql(f"SELECT name FROM {table} ORDER BY id")]


async def test_its_guests_ladder_and_default_go(club):
    await club.load("Game,Winner,Loser\nAzul,Ben,Gus\n")
    preview = await club.run(club.ada, "imports undo")
    assert "“results.csv” was imported into “Azul”" in preview and "Ben and Gus" in preview
    await club.press(club.ada, preview, "Apply")
    assert names(club, "players") == ["Ada"] and names(club, "ladders") == []
    assert "Link and apply" in (await club.upload("Winner,Loser\nBen,Gus\n")).buttons
    assert "Match 1 · Main" in await club.beat(club.ben, club.cy)


async def test_what_was_used_since_stays(club):
    await club.load("Game,Winner,Loser\nAzul,Pat,Sam\nCatan,Kim,Lou\nGo,Max,Lou\n")
    await club.rank("Pat > @Ben", ladder="Catan")
    await club.apply("player link", guest="Kim", member=club.cy)
    await club.run(club.ada, "tier preset", ladder="Go")
    await club.apply("imports undo")
    assert set(names(club, "players")) == {"Pat", "Kim", "Ada", "Ben", "Cy"}
    assert names(club, "ladders") == ["Catan", "Go"]
    assert "Catan" in await club.beat(club.dot, club.eve, ladder="Catan")
    other = await club.neighbour()
    await other.load(await (await club.run(club.ada, "export")).file("archive.json"))
    assert await other.standings() == await club.standings()


async def test_its_changes_are_taken_back(club):
    await club.load(SHEET)
    before = club.sql("SELECT * FROM matches")
    changed = CORRECTED.replace("Sam,Kim", "Sam,Max").replace("02-06", "02-07")
    preview = await club.upload(changed.replace("Loser\n", "Loser\n2025-02-04,Lou,Sam\n"))
    await club.press(club.ada, preview, UPDATE)
    await club.press(club.ada, preview, "Apply")
    assert "results.csv → Main" in await club.run(club.ada, "imports list")
    assert "go back to what they were: 2, 3 and 4" in await club.apply("imports undo")
    assert club.sql("SELECT * FROM matches") == before
    assert await club.ratings() == approx(elo(*GAMES))
    assert "Max" not in names(club, "players") and NOTHING in await club.upload(SHEET)


async def test_an_undo_after_a_change_of_zone_keeps_the_order(club):
    await club.load(SHEET + "2025-02-06,Pat,Kim\n")
    await club.load(SHEET.replace("Lou,Pat", "Pat,Lou") + "2025-02-06,Pat,Kim\n", UPDATE)
    await club.run(club.ada, "settings timezone", value="America/Los_Angeles")
    await club.apply("imports undo")
    assert await club.ratings() == approx(elo(*GAMES, "Pat > Kim"))


@pytest.mark.parametrize("order", [(2, 3), (3, 2)])
async def test_two_corrections_are_undone_in_either_order(club, order):
    await club.load(SHEET)
    for sheet in (CORRECTED, CORRECTED.replace("Lou,Kim", "Lou,Max")):
        await club.load(sheet, UPDATE)
    for number in order:
        await club.apply("imports undo", id=number)
    assert await club.ratings() == approx(elo(*GAMES))
    assert NOTHING in await club.upload(SHEET)


async def test_a_scorekeepers_later_edit_outlasts_the_undo(club):
    sheet = "Winner,Loser,Score\nPat,Sam,3-1\n"
    await club.load(sheet)
    await club.load(sheet.replace("3-1", "3-0"), UPDATE)
    await club.apply("match edit", id=1, result="draw")
    assert "changed again since, and stay: 1" in await club.apply("imports undo")
    assert await club.ratings() == approx(elo("Pat = Sam"))


async def test_undoing_an_archive_says_that_the_ratings_go(club):
    await club.load(SHEET)
    other = await club.neighbour()
    await other.load(await (await club.run(club.ada, "export")).file("archive.json"))
    preview = await other.run(other.ada, "imports undo")
    assert "ratings, players" in preview and "No rating moves" not in preview


async def test_an_archive_carries_what_an_undo_needs(club):
    await club.load(SHEET)
    await club.load(CORRECTED, UPDATE)
    other = await club.neighbour()
    await other.load(await (await club.run(club.ada, "export")).file("archive.json"))
    await other.apply("imports undo", id=2)
    assert await other.ratings() == approx(elo(*GAMES))
    await other.apply("imports undo", id=1)
    await other.beat(other.ben, other.cy)
    (await other.run(other.ada, "imports undo", id=3)).refused("would lose them")


async def test_a_forgotten_name_leaves_the_files_name(club):
    await club.beat(club.ben, club.cy)
    preview = await club.run(club.ada, "import", file=("bens_bench_games.csv", SHEET.encode()))
    await club.press(club.ada, preview, "Apply")
    await forget(club, club.ben)
    assert "…_bench_games.csv" in await club.run(club.ada, "imports list")


async def test_linked_members_are_not_said_to_go_with_it(club):
    preview = await club.upload("Winner,Loser\nBen,Gus\n")
    done = await club.press(club.ada, preview, "Link and apply")
    assert "Guests who go with it: Gus." in await club.press(club.ada, done, "Undo import")


async def test_gone_rows_are_named_and_voided_or_kept_and_that_is_undone(club):
    await club.load(SHEET)
    shorter = SHEET.replace("2025-02-04,Kim,Lou\n", "").replace("2025-02-04,Pat,Sam\n", "")
    question = await club.press(club.ada, await club.upload(shorter), UPDATE)
    assert "Match 2: Kim beat Lou (4 Feb 2025)" in question and "Apply" not in question.buttons
    assert "Voided 2 matches" in await club.load(shorter, UPDATE, "Void them")
    assert await club.ratings() == approx(elo(*GAMES[2:]))
    assert NOTHING in await club.upload(shorter)
    await club.apply("imports undo")
    assert await club.ratings() == approx(elo(*GAMES))

    grown = shorter + "2025-02-07,Pat,Kim\n"
    await club.load(grown, UPDATE, "Keep them")
    assert "Imported 1 match" in await club.load(grown + "2025-02-08,Sam,Lou\n")
    assert await club.ratings() == approx(elo(*GAMES, "Pat > Kim", "Sam > Lou"))

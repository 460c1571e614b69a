"""A row that equals a reported game is left out, and stands for that game from then on."""

import pytest

from tests.transfer.test_reimport import HEADER, NEW, NOTHING, UPDATE, forget, total

SHEET = HEADER + "2026-01-01,Ben,Cy\n2025-12-20,Pat,Sam\n"


async def test_it_stays_out_after_a_change_of_zone_and_a_forget(club):
    await club.beat(club.ben, club.cy)
    await club.load(SHEET)
    await club.run(club.ada, "settings timezone", value="Pacific/Honolulu")
    await club.apply("match edit", id=1, date="2025-11-01")
    await forget(club, club.ben)
    await club.wait(86_400)
    done = await club.load(SHEET + "2026-01-01,Sam,Ben\n")
    assert "Line 2 is match 1" in done and "Ben" not in done and total(club) == 3
    assert not club.sql("SELECT * FROM players WHERE folded = 'ben'")


async def test_a_file_of_nothing_else_is_remembered_and_an_archive_carries_that(club):
    await club.beat(club.ben, club.cy)
    sheet = HEADER + "2026-01-01,Ben,Cy\n"
    assert NOTHING in await club.load(sheet)
    other = await club.neighbour()
    await other.load(await (await club.run(club.ada, "export")).file("archive.json"))
    assert "Apply" not in (await other.upload(sheet)).buttons
    await club.apply("imports undo")
    assert club.sql(f"SELECT * FROM stand_ins WHERE server_id = {club.guild.id}") == []


async def test_a_row_whose_report_is_undone_is_added(club):
    card = await club.beat(club.ben, club.cy)
    await club.load(SHEET)
    await club.press(club.ben, card, "Undo")
    assert "Imported 1 match" in await club.load(SHEET)


async def test_a_report_is_not_voided_when_its_row_goes(club):
    await club.beat(club.ben, club.cy)
    await club.load(SHEET)
    later = SHEET.replace("Ben,Cy", "Pat,Kim")
    assert "Gone from the file, and kept (1):\nMatch 1" in await club.load(later, UPDATE)
    assert total(club) == 3 and NOTHING in await club.upload(later)


@pytest.mark.parametrize(
    ("answers", "games"),
    [(["Same game", "Another game"], 3), (["All are the same"], 2), (["All are other games"], 4)],
)
async def test_a_row_that_equals_a_report_a_day_off_is_asked_about(club, answers, games):
    await club.beat(club.ben, club.cy)
    await club.beat(club.dot, club.eve)
    sheet = HEADER + "2025-12-31,Ben,Cy\n2025-12-31,Dot,Eve\n"
    question = await club.upload(sheet)
    assert "Line 2: Ben beat Cy (31 Dec 2025)\nMatch 1: Ben beat Cy (1 Jan 2026)" in question
    await club.load(sheet, *answers)
    assert total(club) == games and NOTHING in await club.upload(sheet)


@pytest.mark.parametrize("later", ["Ben,Cy,21-3", "Cy,Ben,"])
async def test_a_changed_row_brings_back_no_name_that_only_a_report_had(club, later):
    await club.beat(club.ben, club.cy)
    sheet = "Date,Winner,Loser,Score\n2025-12-31,{}\n"
    await club.load(sheet.format("Ben,Cy,"), "Same game")
    await forget(club, club.ben)
    preview = await club.upload(sheet.format(later), UPDATE, "Same game")
    assert "Former player" in preview and "Ben" not in preview


async def test_a_forgotten_player_is_known_by_a_report_of_the_next_day(club):
    await club.beat(club.ben, club.cy)
    await forget(club, club.ben)
    question = await club.upload(HEADER + "2025-12-31,Ben,Cy\n")
    assert "Same game" in question.buttons and "Ben" not in question


async def test_games_that_another_sheet_has_too_are_pointed_out_before_they_go(club):
    await club.load(SHEET, name="a.csv")
    await club.load(HEADER + "2025-12-20,Pat,Sam\n2025-12-21,Kim,Sam\n", NEW, name="b.csv")
    warning = "are also in “b.csv”"
    assert warning in await club.run(club.ada, "imports undo", id=1)
    corrected = SHEET.replace("Pat,Sam", "Sam,Pat")
    assert warning in await club.upload(corrected, 'Update "a.csv"', "Add the rest as new games")

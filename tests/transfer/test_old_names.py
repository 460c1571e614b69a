"""A file's names keep meaning the right people, whatever has become of them."""

import pytest
from pytest import approx

from tests.support.reference import elo
from tests.transfer.test_reimport import ASKS, HEADER, NOTHING, SHEET, UPDATE, forget, total


async def link(club, sheet):
    preview = await club.upload(sheet)
    if ASKS in preview:
        await club.press(club.ada, preview, UPDATE)
    return await club.press(club.ada, preview, "Link and apply")


@pytest.mark.parametrize(
    "first",
    [
        HEADER + "2025-02-04,Ben,Sam\n",
        "Date,Game,Winner,Loser,Score\n2025-02-04 20:15,Pool,Sam + Kim,Lou + Ben,3-1\n",
        "Winner,Loser\nSam,Ben\n",
    ],
)
async def test_a_wholly_new_sheet_brings_back_nobody_who_was_forgotten(club, first):
    await link(club, first)
    await forget(club, club.ben)
    await club.run(club.ada, "settings timezone", value="Asia/Tokyo")
    done = await club.load(HEADER + "2025-06-01,BEN,Max\n2025-06-02,Max,Zoe\n")
    assert "Imported 2 matches" in done and "New guests (2): Max and Zoe" in done
    assert "ben" not in (await club.load("name,rating\nBen,1700\nIvy,1400\n")).text.lower()
    assert not club.sql("SELECT * FROM players WHERE folded = 'ben'")


async def test_a_respelled_name_is_pointed_out_and_once_linked_adds_nothing(club):
    await link(club, SHEET.replace("Pat", "Ben"))
    before, respelled = await club.ratings(), SHEET.replace("Pat", "Ben Moss")
    assert "Ben / Ben Moss" in await club.load(respelled, UPDATE)
    await club.apply("player link", guest="Ben Moss", member=club.ben)
    assert await club.ratings() == before and total(club) == 4
    assert NOTHING in await club.upload(respelled)
    assert NOTHING in await club.upload(SHEET.replace("Pat", "Ben"))


async def test_a_renamed_or_forgotten_player_has_the_new_rows_though_none_is_equal(club):
    await link(club, HEADER + "2025-02-04,Ben,Sam\n")
    await club.run(club.ada, "player rename", player="Sam", name="Samira")
    await forget(club, club.ben)
    assert "Samira beat Former player" in await club.load(HEADER + "2025-02-04,Sam,Ben\n", UPDATE)
    assert await club.ratings() == {"Samira": 1516}


async def test_a_similar_name_that_another_member_has_is_that_member(club):
    club.member("Benn")
    await link(club, SHEET.replace("Pat", "Ben"))
    await link(club, SHEET.replace("Pat", "Benn"))
    assert await club.ratings() == approx(elo("Benn > Sam", "Kim > Lou", "Sam > Kim", "Lou > Benn"))


async def test_a_similar_name_beside_the_old_one_is_someone_else(club):
    sheet = SHEET.replace("Pat", "Ben")
    await link(club, sheet)
    assert "New guests (1): Ben Moss" in await club.load(
        sheet.replace("Lou,Ben", "Lou,Ben Moss"), UPDATE
    )


async def test_a_slip_in_a_members_name_is_pointed_out(club):
    done = await link(club, HEADER + "2025-02-04,Ben,Cy\n2025-02-05,Cy,Benn\n")
    assert "for /player merge (1):\nBen / Benn" in done

"""A match that is known only by its day keeps that day, and its order."""

import pytest
from pytest import approx

from tests.support.club import HOUR
from tests.support.reference import elo

SHEET = "Date,Winner,Loser\n2025-03-04,Pat,Sam\n2025-03-04,Sam,Kim\n"


async def move(club, *zones):
    for zone in zones:
        assert zone in await club.run(club.ada, "settings timezone", value=zone)


@pytest.mark.parametrize(
    "zones",
    [
        ["Europe/Berlin"],
        ["America/Los_Angeles", "Asia/Tokyo"],
        ["Pacific/Kiritimati", "Pacific/Pago_Pago", "UTC"],
    ],
)
async def test_imported_backdated_and_edited_matches_keep_their_day(club, zones):
    await club.beat(club.ben, club.cy)
    await club.load(SHEET)
    await club.rank("Kim > Pat", date="2025-03-03")
    await club.apply("match edit", id=4, date="2025-03-04")
    await club.apply("match edit", id=1, date="2025-03-02")
    ratings = await club.ratings()
    await move(club, *zones)
    for number, day in [(1, "2 Mar"), (2, "4 Mar"), (3, "4 Mar"), (4, "4 Mar"), (4, "3 Mar")]:
        assert f"{day} 2025" in await club.run(club.ada, "match show", id=number)
    export = await (await club.run(club.ada, "export")).file("matches.csv")
    assert export.count(b"2025-03-04") == 6
    assert await club.ratings() == ratings


async def test_a_row_added_to_that_day_is_rated_where_the_sheet_has_it(club):
    await club.load(SHEET)
    await move(club, "Europe/Berlin")
    await club.load(SHEET + "2025-03-04,Kim,Pat\n")
    assert await club.ratings() == approx(elo("Pat > Sam", "Sam > Kim", "Kim > Pat"))


async def test_the_evenings_reports_stay_after_the_sheet(club):
    await club.wait(2 * HOUR)  # still 31 December in America
    await club.load("Date,Winner,Loser\n2025-12-31,Pat,Sam\n")
    await club.rank("Sam > Pat")
    await move(club, "America/Los_Angeles")
    assert await club.ratings() == approx(elo("Pat > Sam", "Sam > Pat"))


async def test_a_reported_match_keeps_its_moment(club):
    await club.beat(club.ben, club.cy)
    before = club.sql("SELECT at FROM matches")
    await move(club, "America/Los_Angeles")
    assert club.sql("SELECT at FROM matches") == before


async def test_setting_the_zone_again_mends_what_format_1_left_a_day_late(club):
    await club.load(SHEET)
    club.sql("UPDATE servers SET timezone = 'Europe/Berlin'")
    assert "5 Mar 2025" in await club.run(club.ada, "match show", id=1)
    await move(club, "Europe/Berlin")
    assert "4 Mar 2025" in await club.run(club.ada, "match show", id=1)

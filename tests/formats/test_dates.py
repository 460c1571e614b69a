from datetime import UTC, date, datetime

import pytest

from bot.formats.dates import parse_date
from bot.formats.reader import in_played_order
from tests.formats.reading import read, refusal, skips


def dated(*cells: str) -> str:
    return "date;winner;loser\n" + "".join(f"{cell};Ada;Ben\n" for cell in cells)


@pytest.mark.parametrize(
    "cell",
    [
        *("2019-01-14", "2019/1/14", "20190114", "14.01.2019", "14/1/19", "43479", "14-Jan-19"),
        *("Monday, January 14th, 2019", "14 jan. 2019", "2019年1月14日", "2019-01-14 00:00:00"),
    ],
)
def test_spellings_of_a_day(cell: str) -> None:
    assert parse_date(cell, "day-first") == date(2019, 1, 14)


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("1/14/2019 18:00:05", "2019-01-14T18:00:05"),
        ("Jan 14, 2019 at 12:30 AM", "2019-01-14T00:30"),
        ("2019/01/14 6:00:00 PM GMT+1", "2019-01-14T18:00+01:00"),
        ("2019-01-14T00:00:00Z", "2019-01-14T00:00+00:00"),
        ("43479.75", "2019-01-14T18:00"),
        ("1547488800", "2019-01-14T18:00+00:00"),
    ],
)
def test_spellings_of_a_time(cell: str, moment: str) -> None:
    assert parse_date(cell, "month-first") == datetime.fromisoformat(moment)


@pytest.mark.parametrize(
    "cell", ["5 Jan", "2019", "2019-02-30", "0999-01-01", "9999-01-01", "soon"]
)
def test_a_row_with_an_unreadable_date_is_skipped(cell: str) -> None:
    assert "isn't a date" in skips(dated("2019-01-14", cell))[3]


def test_one_late_date_settles_the_column() -> None:
    reading = read(dated(*["03/04/2025"] * 500, "04/13/2025"))
    assert reading.results[0].played == date(2025, 3, 4)
    assert "Dates are read month first." in reading.layout


def test_a_column_in_both_orders_is_refused() -> None:
    assert "has the month first" in refusal(dated("13/04/2025", "04/13/2025"))


def test_a_date_that_reads_the_same_both_ways_needs_no_order() -> None:
    assert read(dated("04/04/2025")).results[0].played == date(2025, 4, 4)


def test_played_order() -> None:
    table = dated("", "2025-01-02", "NA", "2025-01-02 23:00", "2025-01-03T00:30+02:00")
    ordered = in_played_order(read(table).results)
    assert [result.line for _, result in ordered] == [2, 6, 5, 3, 4]
    assert [played for played, _ in ordered[:2]] == [None, datetime(2025, 1, 2, 22, 30, tzinfo=UTC)]
    assert ordered[-1][0] == date(2025, 1, 2)

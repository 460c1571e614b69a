from datetime import date

import pytest

from tests.formats.reading import FILES, read, refusal, skips, told

SWISS = (FILES / "swiss.trf").read_text()


def player(seed, name, *rounds):
    return f"001 {seed:>4}      {name:<33}".ljust(89) + "".join(f"{it:>10}" for it in rounds) + "\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_each_game_is_read_once_and_by_round(line_end):
    report = SWISS.replace("\n", line_end)
    assert told(report) == (
        "Aalto, Oona > Cruz, Quin; Berg, Piet > Dahl, Runa; "
        "Aalto, Oona > Berg, Piet; Cruz, Quin = Dahl, Runa"
    )
    assert {result.played for result in read(report).results} == {date(2024, 3, 1)}


def test_byes_forfeits_and_unplayed_pairings_are_no_games():
    ada = player(1, "Ada", "2 w +", "0000 - U", "2 b W", "", "2 b 0", "2 w 1", "2 w  ")
    ben = player(2, "Ben", "1 b -", "0000 - H", "1 w L", "0000 - Z", "1 w 1", "1 b 1", "1 b  ")
    assert told(ada + ben) == "Ben > Ada"
    assert [row.reason for row in read(ada + ben).skipped] == [
        "The game was forfeited. That is in round 1.",
        "Line 2 tells the game differently. That is in round 6.",
        "The game has no result yet. That is in round 7.",
        "The game is marked as not to be rated. That is in round 3.",
    ]


def test_a_pairing_that_only_one_line_has_is_skipped():
    report = player(1, "Ada", "2 w 1") + player(2, "Ben", "1 b 0") + player(3, "Cy", "1 w 1")
    assert skips(report) == {3: "Line 1 tells the game differently. That is in round 1."}


@pytest.mark.parametrize(
    ("dates", "second"),
    [("24/03/01  24/03/08", 8), ("24/03/01", 1), ("01/03/24  08/03/24", 1)],
)
def test_rounds_have_their_own_dates(dates, second):
    days = [result.played for result in read(SWISS + "132".ljust(91) + dates).results]
    assert days == [date(2024, 3, 1)] * 2 + [date(2024, 3, second)] * 2


def test_a_start_date_that_could_be_two_days_is_asked_about():
    report = SWISS.replace("2024/03/01", "01.03.2024")
    assert "the day or the month first" in refusal(report)
    assert read(report, date_order="day-first").results[0].played == date(2024, 3, 1)


def test_namesakes_are_two_people():
    assert told(player(1, "Ada", "2 w 0") + player(2, "Ada", "1 b 1")) == "Ada (id 2) > Ada"


@pytest.mark.parametrize(
    ("report", "reason"),
    [
        (SWISS[: SWISS.index("001    4")], "cut off"),
        (SWISS + SWISS, "one tournament"),
        (SWISS.replace("Berg, Piet ", "Berg, Piet"), "Line 5 has “4 b 1” for round 1"),
    ],
)
def test_refusals(report, reason):
    assert reason in refusal(report)

from datetime import date

import pytest

from bot.formats.results import Person
from tests.formats.reading import read, refusal, skips, told


@pytest.mark.parametrize(
    ("table", "matches"),
    [
        ("match,player,team,place\n1,Ada,x,2\n1,Cy,y,1\n1,Ben,X,2", "Cy > Ada+Ben"),
        ("match,player,place\n1,Ada,1\n2,Ada,2\n1,Ben,2\n2,Ben,1", "Ada > Ben; Ben > Ada"),
        ("match,player,place\n1,Ada,1\n,Ben,2\n2,Ada,2\n,Ben,1\nTotal,,6", "Ada > Ben; Ben > Ada"),
        ("race,driver,pos\n1,Ada,DNF\n1,Ben,1st\n1,Cy,T2\n1,Dot,2.0", "Ben > Cy = Dot > Ada"),
        ("Game,Name,Points\n1,Ada,10\n1,Ben,12", "Ben > Ada"),
        ("match,player,team,score\n1,Ada,a,4\n1,Ben,a,5\n1,Cy,b,8", "Ada+Ben > Cy"),
        ("match,player,team,score\n1,Ada,a,5\n1,Ben,a,5\n1,Cy,b,8", "Cy > Ada+Ben"),
        ("match,player,result\n1,Ada,lost\n1,Ben,Won\n2,Ada,draw\n2,Ben,D", "Ben > Ada; Ada = Ben"),
        ("match,player,won,score\n1,Ada,0,3\n1,Ben,1,9\n1,Cy,0,5", "Ben > Cy > Ada"),
        ("match,player,winner\n1,Ada,\n1,Ben,x", "Ben > Ada"),
        ("match,player,winner\n1,Ada,Ben\n1,Ben,Ben", "Ben > Ada"),
        ("match,player,rank,score\n1,Ada,40,3\n1,Ben,75,9", "Ben > Ada"),
        (
            "Round,Table,Player,Score\n1,1,Ada,30\n1,1,Ben,20\n1,2,Cy,50\n1,2,Dot,10",
            "Ada > Ben; Cy > Dot",
        ),
        (
            "Round,Court,Player,Score\n1,1,Ada,30\n,,Ben,20\n,2,Cy,50\n,,Dot,10\n2,1,Cy,9\n,,Ada,7",
            "Ada > Ben; Cy > Dot; Cy > Ada",
        ),
        ("match,player,board,place\n1,Ada,x,1\n1,Ben,y,2\n1,Cy,y,3", "Ada > Ben > Cy"),
        ("match,team,goals\n1,Ajax,0\n1,Roma,3", "Roma > Ajax"),
        (
            "date,match,player,place\n2025-01-01,1,Ada,1\n,1,Ben,2\n2025-01-02,1,Cy,1\n,1,Dot,2",
            "Ada > Ben; Cy > Dot",
        ),
    ],
)
def test_kinds_of_header(table: str, matches: str) -> None:
    assert told(table + "\n") == matches


@pytest.mark.parametrize("header", ["score", "result"])
def test_places_are_not_taken_for_scores(header: str) -> None:
    table = f"match,player,{header}\n1,Ada,1\n1,Ben,2\n"
    assert "places or scores" in refusal(table)
    assert told(table, best="lowest") == told(table, place=header) == "Ada > Ben"
    assert told(table, best="highest") == "Ben > Ada"


def test_rows_are_not_grouped_by_guesswork() -> None:
    table = "date,player,score\n2025-01-01,Ada,5\n2025-01-01,Ben,7\n"
    assert "If each row is one player" in refusal(table)
    assert told(table, match="date") == "Ben > Ada"
    assert read(table, match="date").results[0].played == date(2025, 1, 1)


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("2,Ada,1,1", "There is no opponent"),
        ("2,Ada,1,1\n2,ada,2,2", "“Ada” is in the match twice"),
        ("2,Ada,1,1\n2,Ben,2,2\n2,,3,3", "A player has no name. See line 6."),
        ("2,Ada,1,1\n2,Ben,2,", "A place is missing"),
        ("2,Ada,1,1\n2,Ben,2,0", "“0” isn't a place"),
        ("2,Ada,1,1\n2,Ben,1,2\n2,Cy,2,3", "Teammates have different results"),
        ("\n".join(f"2,p{n},{n},{n}" for n in range(1, 102)), "more than 100 players"),
    ],
)
def test_a_bad_row_spoils_its_whole_match(rows: str, reason: str) -> None:
    table = f"match,player,team,place\n1,Ada,1,1\n1,Ben,2,2\n{rows}\n"
    assert told(table) == "Ada > Ben"
    assert reason in skips(table)[4]


def test_a_bad_date_on_one_row_leaves_no_smaller_match_behind() -> None:
    table = "match,date,player,place\n1,soon,Ada,1\n1,2025-01-01,Ben,2\n1,2025-01-01,Cy,3\n"
    assert "Line 2: “soon” isn't a date" in refusal(table)


def test_a_discord_id_is_the_person() -> None:
    table = (
        "match,player,discord_id,place\n1,Ada,11,1\n1,Ada,22,2\n1,Ada,,3\n2,Addy,11,1\n2,ADA,,2\n"
    )
    people = [side.entrants[0] for result in read(table).results for side in result.sides]
    first, second, guest = Person("Ada", 11), Person("Ada", 22), Person("Ada")
    assert people == [first, second, guest, first, guest]


def test_an_id_that_a_spreadsheet_rounded_is_not_used() -> None:
    table = "match,player,discord_id,place\n1,Ada,1.23457E+17,1\n1,Ben,,2\n"
    assert "has lost digits" in refusal(table)


def test_a_match_can_be_told_by_several_columns() -> None:
    table = "night,corner,player,place\n1,x,Ada,1\n1,x,Ben,2\n1,y,Cy,1\n1,y,Dot,2\n"
    assert told(table, match="night,corner") == "Ada > Ben; Cy > Dot"


def test_an_empty_game_is_that_of_the_match_above() -> None:
    games = [("Azul", ""), ("", ""), ("", "Hive"), ("", "")]
    rows = "".join(f"{n},{a},Ada,1\n{n},{b},Ben,2\n" for n, (a, b) in enumerate(games))
    results = read("match,game,player,place\n" + rows).results
    assert [result.game for result in results] == ["Azul", "Azul", "Hive", "Hive"]

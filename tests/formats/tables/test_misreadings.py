"""Sheets that look like a known shape, and mean something else."""

import pytest

from tests.formats.reading import advice, answers, read, refusal, skips, told


@pytest.mark.parametrize(
    ("table", "matches"),
    [
        (
            "Ada,Ben,,Leader,Victories,Pct\n10,7,,Ada,2,66\n10,6,,Ben,1,33\n4,10,,,,",
            "Ada > Ben; Ada > Ben; Ben > Ada",
        ),
        (
            "p1,p2,score1,score2,,Player,Wins\nAda,Ben,11,5,,Ben,0\nCy,Ada,3,11,,Ada,2",
            "Ada > Ben; Ada > Cy",
        ),
        ("Ada,Ben,,,Ada,Ben\n10,7,,Wins,1,1\n6,9,,,,", "Ada > Ben; Ben > Ada"),
        (
            "Player,Wins,,p1,p2,score1,score2\nAda,1,,Ada,Ben,3,11\nBen,1,,Ben,Ada,2,11",
            "Ben > Ada; Ada > Ben",
        ),
        ("Winner,Loser,,Name,Won\nAda,Ben,,Ada,1\n,,,Ben,0", "Ada > Ben"),
    ],
)
def test_standings_beside_the_log_are_passed_over(table, matches):
    assert told(table + "\n") == matches
    assert skips(table + "\n") == {}


@pytest.mark.parametrize(
    "table",
    [
        "p1,score1,,p2,score2\nAda,11,,Ben,5",
        "Ada,Ben,,Winner,Margin\n7,7,,Ada,0",
        "Date,,Game,Ada,Ben\n2025-01-01,,Azul,9,7\n2025-01-08,,,,",
        "match,,player,score\n1,,Ada,9\n1,,Ben,5\n2,,,",
    ],
)
def test_an_empty_column_may_only_space_the_log_out(table):
    assert told(table + "\n") == "Ada > Ben"


@pytest.mark.parametrize(
    "rows", ["Ada &,Ben &,10-4\nCy,Dot,", "Ada &,Ben &,\nCy,Dot,10-4", "Ada,Ben,10-4\n& Cy,& Dot,"]
)
def test_partners_on_the_next_row_join_their_match(rows):
    assert told(f"p1,p2,score\n{rows}\nAda,Ben,3-10\n") == "Ada+Cy > Ben+Dot; Ben > Ada"


def test_rows_of_bare_names_may_be_partners():
    table = "winner,loser,score\nAda,Ben,10-4\nCy,Dot,\nAda,Cy,10-2\nBen,Dot,\n"
    assert list(answers(table).values()) == [
        "Ada+Cy > Ben+Dot; Ada+Ben > Cy+Dot",
        "Ada > Ben; Cy > Dot; Ada > Cy; Ben > Dot",
    ]


def test_fixtures_still_to_come_are_no_partners():
    assert told("p1,p2,score\nAda,Ben,10-4\nCy,Dot,\nEli,Fay,\n") == "Ada > Ben"


def test_a_tally_of_wins_is_a_question():
    assert list(answers("Winner,Loser,Wins\nAda,Ben,2\nBen,Ada,0\n").values()) == [
        "Ada > Ben; Ada > Ben",
        "Ada > Ben; Ben > Ada",
    ]


def test_a_tally_in_a_score_sheet_repeats_nothing():
    assert told("Ada,Ben,Wins\n9,7,0\n6,8,2\n") == "Ada > Ben; Ben > Ada"


@pytest.mark.parametrize(
    ("cells", "games"),
    [
        (["Semi-final 1", "SF2", "Final"], {None}),
        (["1", "Group A", "Round of 16", "3rd place", "Grand Final"], {None}),
        (["SF6", "R6"], {"SF6", "R6"}),
        (["Final Girl", "Azul"], {"Final Girl", "Azul"}),
    ],
)
def test_the_stages_of_a_tournament_are_no_games(cells, games):
    rows = "".join(f"{cell},Ada,Ben\n" for cell in cells)
    assert {result.game for result in read("Game,Winner,Loser\n" + rows).results} == games


@pytest.mark.parametrize(("header", "values"), [("score", "937469"), ("place", "132132")])
def test_a_team_may_be_a_club_whose_members_played_alone(header, values):
    seats = ["1,Ada,Hull", "1,Ben,Hull", "1,Cy,York", "2,Ada,Hull", "2,Ben,Hull", "2,Cy,York"]
    rows = "".join(f"{seat},{value}\n" for seat, value in zip(seats, values, strict=True))
    table = f"match,player,team,{header}\n{rows}"
    assert advice(table) == [{"team": "none"}, {"team": "team"}]
    assert told(table, team="none").startswith("Ada > Cy > Ben;")


def test_teams_that_change_add_up_their_scores():
    rows = "1,Ada,a,4\n1,Ben,a,5\n1,Cy,b,8\n2,Ada,a,9\n2,Ben,b,5\n2,Cy,b,3\n"
    assert told("match,player,team,score\n" + rows) == "Ada+Ben > Cy; Ada > Ben+Cy"


def positions(orders):
    rows = [f"{n},{name},{at}\n" for n, it in enumerate(orders) for at, name in enumerate(it, 1)]
    return "match,player,position\n" + "".join(rows)


def test_positions_that_only_go_round_the_table_are_a_question():
    assert "seats" in refusal(positions(["ABC", "BCA", "CAB", "ABC", "BCA"]))
    assert len(read(positions(["ABC"] * 5), place="position").results) == 5
    assert len(read(positions(["ABC", "BCA", "CBA", "ABC", "BCA"])).results) == 5


@pytest.mark.parametrize("header", ["winner,loser", "Team 1,Team 2,Result"])
def test_a_pair_that_nothing_else_explains_is_a_question(header):
    rows = "Ada & Ben,Cy,W\nCy,Dot,W\n" if "Result" in header else "Ada & Ben,Cy\nCy,Dot\n"
    assert answers(f"{header}\n{rows}") == {
        "They are teammates": "Ada+Ben > Cy; Cy > Dot",
        "Each is one name": "Ada & Ben > Cy; Cy > Dot",
    }


def test_a_score_after_the_sets_decides_if_only_level_matches_have_one():
    header = "p1,p2,set1,set2,tiebreak\n"
    assert told(header + "Ada,Ben,6:2,3:6,10:7\nAda,Cy,1:6,2:6,\n") == "Ada > Ben; Cy > Ada"
    assert read(header + "Ada,Cy,7:6,6:2,7:1\n").results[0].score == "7:6 6:2"


def test_a_column_on_another_scale_may_be_no_player():
    table = "Ada,Ben,Cy,Kitty\n10,7,6,90\n8,10,5,45\n4,9,10,60\n10,3,8,75\n7,10,9,50\n"
    assert "“Kitty”" in refusal(table)
    assert advice(table)[0] == {"players": "Ada,Ben,Cy"}
    assert told(table, players="Ada,Ben,Cy").startswith("Ada > Ben > Cy;")


def test_the_winds_of_a_mahjong_table_are_sides():
    header = "East,South,West,East Score,South Score,West Score"
    assert told(f"{header}\nAda,Ben,Cy,32000,18000,55000\n") == "Cy > Ada > Ben"


def test_a_reference_to_a_player_is_an_id():
    assert told("uuid,playerRefId,team,winner\nk,8,,false\nk,2,,true\n") == "2 > 8"


def test_a_player_may_be_called_like_a_side():
    assert told("Ada Score,West Score,Red Score\n3,9,4\n") == "West > Red > Ada"
    assert "The headers" in refusal("Home Score,Away Score\n3,9\n")


def test_a_name_that_starts_with_an_ampersand_is_not_joined_unasked():
    table = "winner,loser\nAda,Ben\n&pizza,Cy\n"
    assert list(skips(table)) == [3]
    assert told(table, joined="one-name") == "Ada > Ben; &pizza > Cy"


def test_any_space_may_stand_beside_a_loose_ampersand():
    assert told("winner,loser\nAda B.\xa0&,Ben\nCy,&\xa0Dot\n") == "Ada B.+Cy > Ben+Dot"

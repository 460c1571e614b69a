"""A reading is held against the rest of its table, and doubts are asked about."""

import pytest

from tests.formats.reading import advice, answers, read, refusal, skips, told

SEATED = "match,player,rank,score\n1,Ada,1,6\n1,Ben,2,10\n1,Cy,3,8\n"
GAMES = "Ada,Ben\nBen,Cy\nAda,Cy\n"
THREE = "Ada > Ben; Ben > Cy; Ada > Cy"


def test_two_columns_that_contradict_are_a_question() -> None:
    assert answers(SEATED) == {"Go by “rank”": "Ada > Ben > Cy", "Go by “score”": "Ben > Cy > Ada"}


def test_a_result_that_speaks_for_the_other_side_is_a_question() -> None:
    table = "p1,p2,p3,s,p1 score,p2 score,p3 score,winner\nAda,Ben,Cy,x,5,9,7,Cy\n"
    assert list(answers(table).values()) == ["Cy > Ada = Ben", "Ben > Cy > Ada"]


def test_winners_with_the_wrong_scores_are_a_question() -> None:
    table = "winner,loser,winner score,loser score\nAda,Ben,21,5\nAda,Cy,9,21\n"
    assert list(answers(table).values()) == ["Ada > Ben; Ada > Cy", "Ada > Ben; Cy > Ada"]


def test_a_column_that_the_user_named_is_followed() -> None:
    assert told(SEATED, place="rank") == "Ada > Ben > Cy"


def test_a_lone_contradiction_is_named() -> None:
    rows = "Ada,Ben,21,5,Ada\nAda,Cy,7,21,Cy\nBen,Cy,21,9,Ben\nCy,Dot,3,21,Cy\n"
    reading = read("p1,p2,score1,score2,winner\n" + rows)
    assert "on line 5, and “winner” is followed" in reading.layout[-1]
    assert [choice.settings for choice in reading.alternatives] == [{"result": "none"}]


@pytest.mark.parametrize(
    ("table", "matches"),
    [
        ("p1,p2,winner,score\nAda,Ben,Ada,21-5\nAda,Cy,Cy,21-9", "Ada > Ben; Cy > Ada"),
        ("match,player,place,score\n1,Ada,1,70\n1,Ben,2,72\n1,Cy,3,80", "Ada > Ben > Cy"),
        ("Game,Ada,Ben,Winner\nAzul,70,50,Ada\nHearts,70,50,Ben", "Ada > Ben; Ben > Ada"),
    ],
)
def test_scores_may_run_either_way_or_lead_with_the_winner(table: str, matches: str) -> None:
    assert told(table + "\n") == matches


def test_winners_with_the_lowest_score_put_the_other_rows_in_doubt() -> None:
    assert answers("Ada,Ben,Winner\n70,75,Ada\n80,72,Ben\n71,90,\n") == {
        "Lowest wins": "Ada > Ben; Ben > Ada; Ada > Ben",
        "Highest wins": "Ada > Ben; Ben > Ada; Ben > Ada",
    }


def test_every_match_twice_is_a_question() -> None:
    assert answers("winner,loser\n" + GAMES * 2) == {
        "Count each pair once": THREE,
        "It is right as read": f"{THREE}; {THREE}",
    }


def test_a_long_table_that_was_pasted_twice_is_a_question() -> None:
    rows = "".join(f"A{n},B{n}\n" for n in range(500))
    assert "listed twice" in refusal("winner,loser\n" + rows * 2)


def test_a_mirrored_table_with_a_row_missing_is_a_question() -> None:
    rows = "Ada,Ben,W\nBen,Ada,L\nBen,Cy,W\nCy,Ben,L\nAda,Cy,W\nCy,Ada,L\nCy,Dot,W\n"
    assert (
        answers("player,opponent,result\n" + rows)["Count each pair once"] == THREE + "; Cy > Dot"
    )


def test_a_mirror_is_found_when_each_row_has_only_its_own_score() -> None:
    assert told("player,opponent,result,score\nAda,Ben,W,410\nBen,Ada,L,355\n") == "Ada > Ben"


def test_everyone_at_exactly_half_is_a_question() -> None:
    table = f"winner,loser\n{GAMES}Ben,Ada\nCy,Ben\nCy,Ada\n"
    assert "exactly 50%" in refusal(table)
    assert answers(table) == {"It is right as read": f"{THREE}; Ben > Ada; Cy > Ben; Cy > Ada"}


def test_a_count_above_one_is_a_question() -> None:
    assert list(answers("winner,loser,count\nAda,Ben,2\nBen,Ada,0\n").values()) == [
        "Ada > Ben; Ada > Ben",
        "Ada > Ben; Ben > Ada",
    ]
    assert told("count,winner,loser\n1,Ada,Ben\n2,Ben,Cy\n3,Ada,Cy\n") == THREE


def test_the_user_overrules_what_an_ampersand_means() -> None:
    lone = "winner,loser\nPat & Lou,Ada\nBen,Cy\n"
    assert told(lone, joined="teammates") == "Pat+Lou > Ada; Ben > Cy"
    clubs = "winner,loser\nSalt & Vinegar,Fish & Chips\n"
    assert told(clubs, joined="one-name") == "Salt & Vinegar > Fish & Chips"
    assert [choice.settings for choice in read(clubs).alternatives] == [{"joined": "one-name"}]


def test_a_whole_match_is_nobodys_partner() -> None:
    table = "p1,p2,score\nAda &,Ben,10-1\nAda,Cy,10-2\n"
    assert told(table) == "Ada > Cy"
    assert "lacks a partner" in skips(table)[2]


def test_games_of_a_series_are_matches_with_a_row_per_player() -> None:
    table = "match id,game,player,score\nK,1,Ada,9\nK,1,Ben,5\nK,2,Ada,4\nK,2,Ben,7\n"
    assert told(table) == "Ada > Ben; Ben > Ada"
    assert {result.game for result in read(table).results} == {None}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Results\nAda beat Ben\nCy lost to Dot", "free text"),
        ("Ada beat Ben, 21-15\nCy beat Dot, 21-4\nAda beat Cy, 21-9", "free text"),
        (",Ada,Ben,Cy\nAda,,1,0\nBen,0,,1\nCy,1,0,", "cross table"),
        ("Name,Wins,Losses\nAda,3,4\nBen,2,1", "standings"),
    ],
)
def test_columns_are_not_advised_where_none_would_help(text: str, cause: str) -> None:
    assert cause in refusal(text + "\n")
    assert advice(text + "\n") == []


@pytest.mark.parametrize(
    ("table", "readings"),
    [
        ("Winner,Loser,Result\nAda,Ben,L", ["Ada > Ben", "Ben > Ada"]),
        (
            "p1,p2,score1,score2,winner,loser\nAda,Ben,21,5,Ben,Ada\nAda,Cy,4,21,Cy,Ada",
            ["Ben > Ada; Cy > Ada", "Ada > Ben; Cy > Ada"],
        ),
        (
            "match,player,points,total score\n1,Ada,20,28\n1,Ben,12,32\n1,Cy,5,9",
            ["Ada > Ben > Cy", "Ben > Ada > Cy"],
        ),
        (
            "Ada,Ben,Cy\n55,61,0\n0,44,71",
            ["Ben > Ada; Cy > Ben", "Ben > Ada > Cy; Cy > Ben > Ada"],
        ),
        ("p1,p2,score1,score2\nAda,Ben,21,5\nAda,Cy,0,0", ["Ada > Ben", "Ada > Ben; Ada = Cy"]),
    ],
)
def test_other_tables_with_two_readings(table: str, readings: list[str]) -> None:
    assert list(answers(table + "\n").values()) == readings


@pytest.mark.parametrize(
    "rows", ["1,0\n1,1\n2,1\n3,1\n3,2", "1500,1500\n1516,1484\n1499,1501\n1515,1485\n1530,1470"]
)
def test_running_totals_and_ratings_are_not_taken_for_scores(rows: str) -> None:
    assert "running totals" in refusal(f"Ada,Ben\n{rows}\n")
    assert len(read(f"Ada,Ben\n{rows}\n", rows="as-read").results) == 5


@pytest.mark.parametrize(
    ("table", "matches"),
    [
        ("p1,p2,p3,Winner 1,Winner 2\nAda,Ben,Cy,Ada,Cy", "Ada = Cy > Ben"),
        ("p1,p2,score,played\nAda,Ben,2-1,yes\nAda,Cy,0-0,no", "Ada > Ben"),
        ("match,team,score\n1,Ada & Ben,10\n1,Cy & Dot,4", "Ada+Ben > Cy+Dot"),
        ("Ada's score,Ben's score,Winner\n5,9,Ben", "Ben > Ada"),
        ("home,away,home goals,away goals\nAda,Ben,2,1\nAda,Cy,0,0", "Ada > Ben; Ada = Cy"),
    ],
)
def test_tables_that_need_no_question(table: str, matches: str) -> None:
    assert told(table + "\n") == matches


def test_our_score_is_nobodys_name() -> None:
    assert "The headers" in refusal("Vs,Our score,Their score\nHull,2,1\nHull,0,1\n")


def test_each_players_place_is_held_against_their_score() -> None:
    table = "p1,place 1,score 1,p2,place 2,score 2,p3,place 3,score 3\nAda,1,5,Ben,2,9,Cy,3,7\n"
    assert list(answers(table).values()) == ["Ada > Ben > Cy", "Ben > Cy > Ada"]


def test_winners_with_the_lowest_scores_are_pointed_out() -> None:
    table = "p1,p2,score1,score2,result\nAda,Ben,10,4,L\nAda,Cy,3,10,W\n"
    assert "lowest scores" in read(table).layout[-1]


def test_a_long_rivalry_is_not_halved_unasked() -> None:
    rows = "Ada,Ben,W\n" * 20 + "Ben,Ada,L\n" * 16 + "Ben,Ada,W\n" * 12 + "Ada,Ben,L\n" * 9
    assert "both sides" in refusal("player,opponent,result\n" + rows)
    assert len(read("player,opponent,result\n" + rows, rows="as-read").results) == 57


def test_scores_that_fit_both_columns_settle_nothing() -> None:
    table = "match,player,rank,winner,score\n1,Ada,1,Cy,5\n1,Ben,2,Cy,7\n1,Cy,3,Cy,10\n"
    assert list(answers(table).values()) == ["Ada > Ben > Cy", "Cy > Ben > Ada"]


def test_a_short_mirrored_table_with_one_bad_row_is_a_question() -> None:
    rows = "Ada,Ben,W\nBen,Ada,L\nBen,Cy,W\nCy,Ben,L\nAda,Cy,W\nCy,Ada,oops\n"
    assert answers("player,opponent,result\n" + rows)["Count each pair once"] == THREE

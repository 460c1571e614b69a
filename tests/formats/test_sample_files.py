import pytest

from bot.formats.advice import Ambiguous
from tests.formats.reading import FILES, advice, answers, read, refusal, skips, told

MIRRORED = "Oona > Piet; Quin > Oona; Quin > Piet"


def sample(name: str) -> bytes:
    return (FILES / name).read_bytes()


@pytest.mark.parametrize(
    ("name", "matches", "skipped"),
    [
        ("winner_loser.csv", "Zoë > Ben; Ben > Ada; Ada > Zoë", []),
        ("named_winner.csv", "Cy = Ada Moss; Ada Moss > Ben; Ada Moss > Ben; Ben > Cy", [6]),
        ("teams_by_colour.csv", "Ada+Ben > Cy+Dot; Ben+Dot > Ada+Cy; Dot+Ada > Ben+Cy", []),
        ("home_away.tsv", "Ada = Ben; Cy > Ben", [4]),
        ("score_sheet.csv", "Ada > Ben = Dot; Cy > Ada > Dot; Ben > Cy > Ada", []),
        ("rank_is_seat.csv", "Piet > Quin > Oona; Quin > Piet > Oona", []),
        ("mirrored_opp_score.csv", MIRRORED, []),
        (
            "game_number_beside_match_id.csv",
            "Oona > Piet; Piet > Oona; Oona > Piet; Quin > Runa; Quin > Runa",
            [],
        ),
        (
            "team_name_with_ampersand.csv",
            "Salt & Vinegar > Night Owls; Night Owls > Paper Tigers; Wet Socks > Paper Tigers; "
            "Salt & Vinegar > Wet Socks; Night Owls > Wet Socks; Night Owls > Paper Tigers",
            [],
        ),
        (
            "partner_on_next_row.csv",
            "Oona > Piet; Piet > Oona; Oona+Quin > Piet+Runa; Oona > Piet",
            [],
        ),
        ("pairwise_with_count.csv", "Oona > Piet; Oona > Quin; Piet > Quin", [4, 6, 7]),
        ("challenger_round_pts.csv", "Oona > Piet > Quin; Piet > Oona > Quin", []),
        (
            "name_score_headers.tsv",
            "Oona > Piet > Quin; Piet > Oona; Oona > Quin > Piet; Quin > Piet; Oona > Piet > Quin",
            [],
        ),
        (
            "repeated_stranger.csv",
            "Oona > Piet = Quin; Quin > Oona = Piet; Piet > Quin = Oona",
            [4, 5],
        ),
        ("disqualified.csv", "Ines > Otto; Otto > Pia; Ines > Pia", [4, 5]),
        ("date_under_another_name.csv", "Ines > Otto; Otto > Ines", []),
        (
            "player_called_victor.csv",
            "Victor > Oona > Piet; Oona > Victor > Piet; Victor > Oona",
            [],
        ),
        ("bgstats_teams_in_role.json", "Ines+Otto > Pia+Ulf", []),
        ("bgstats_teams_unnumbered.json", "Ines+Otto > Pia+Ulf", []),
        ("bgstats_all_won.json", "Ines > Otto; Ines+Otto; Ines+Otto", []),
        ("list_of_objects.json", "Ines > Otto; Pia > Ines; Ines > Otto", []),
        ("club.pgn", "Moss, Ada > Ben; Cy = Moss, Ada", [17]),
        (
            "bgstats.json",
            "Ben > Ada > Cy; Ada+Ben > Cy+Dot; Ada+Ben; Dot > Ada > Ben; Ada > Ben = ? = ?",
            [6, 7],
        ),
    ],
)
def test_reading(name: str, matches: str, skipped: list[int]) -> None:
    assert told(sample(name)) == matches
    assert list(skips(sample(name))) == skipped


def test_a_score_sheet_says_which_way_it_counts() -> None:
    reading = read(sample("score_sheet.csv"))
    assert "The highest score wins." in reading.layout
    assert [choice.settings for choice in reading.alternatives] == [{"best": "lowest"}]
    assert [(each.game, each.score) for each in reading.results] == [
        ("Catan", "10-7-7"),
        ("Azul", "74-61-58"),
        ("Catan", "10-9-6"),
    ]
    assert told(sample("score_sheet.csv"), best="lowest").startswith("Ben = Dot > Ada;")


def test_unknown_headers_are_refused_until_they_are_mapped() -> None:
    data = sample("own_headers.csv")
    assert "“top_front”" in refusal(data)
    assert {"winners": "COL,COL", "losers": "COL,COL"} in advice(data)
    assert told(data, winners="TOP_FRONT, top_back", losers="4,5") == (
        "Ada+Ben > Cy+Dot; Cy+Ada > Ben+Dot"
    )


def test_ambiguous_dates_are_refused_until_their_order_is_given() -> None:
    data = sample("ambiguous_dates.csv")
    assert answers(data) == {
        "Day first": "Ben > Ada; Ada > Ben",
        "Month first": "Ada > Ben; Ben > Ada",
    }


@pytest.mark.parametrize("decider", [{}, {"result": "result"}, {"scores": "score,opp.score"}])
def test_mirrored_rows_count_once_when_mapped_by_hand(decider: dict[str, str]) -> None:
    data = sample("mirrored_opp_score.csv")
    assert told(data, side_a="player", side_b="opp", **decider) == MIRRORED


def test_the_games_of_a_series_are_one_ladder() -> None:
    assert {each.game for each in read(sample("game_number_beside_match_id.csv")).results} == {None}


def test_a_log_and_a_sheet_derived_from_it_are_both_offered() -> None:
    assert answers(sample("log_and_derived_sheet.xlsx")) == {
        "Sheet “Scores”": "Oona > Piet > Quin; Piet > Oona > Quin",
        "Sheet “Wins”": "Oona > Piet; Oona > Quin; Piet > Quin",
    }


def test_a_mapped_result_may_name_the_winner() -> None:
    data = sample("foreign_headers_winner_name.csv")
    assert told(data, players="Pelaaja", match="Peli", result="Voittaja") == (
        "Piet > Oona = Quin; Quin > Oona = Piet"
    )


def test_a_repeated_name_is_the_reason_whoever_won() -> None:
    assert set(skips(sample("repeated_stranger.csv")).values()) == {
        "“stranger” is in the match twice."
    }


def test_the_sheets_that_lead_the_manual() -> None:
    page = (FILES.parents[2] / "docs" / "files.md").read_text(encoding="utf-8")
    sheets = [block.partition("```")[0] for block in page.split("```csv\n")[1:4]]
    assert list(map(told, sheets)) == [
        "Ada > Ben; Ada+Cy > Ben+Dot",
        "Ada > Cy > Ben; Cy > Ada",
        "Ada+Ben > Cy",
    ]


def test_owner_and_deck_needs_its_player_column_named() -> None:
    assert (
        told(sample("owner_and_deck.csv"), players="Owner")
        == "Ines > Otto = Pia; Otto > Ines = Pia"
    )


def test_rows_that_outgrow_the_header_are_not_blamed_on_a_comma() -> None:
    message = refusal(sample("teams_outgrow_header.csv"))
    assert "8 cells, and the header only 6" in message and "comma" not in message


def test_a_column_like_the_players_is_asked_about() -> None:
    sheet = "Ada Score,Ben Score,Court Score,Total Score\n50,40,60,150\n"
    assert answers(sheet) == {"Yes, it is a player": "Court > Ada > Ben", "No": "Ada > Ben"}


def test_several_columns_of_dates_are_asked_about() -> None:
    sheet = (
        "winner,loser,begun,over\nAda,Ben,2025-03-01,2025-03-09\nBen,Ada,2025-03-02,2025-03-03\n"
    )
    assert list(answers(sheet).values()) == [
        "Ada > Ben; Ben > Ada",
        "Ben > Ada; Ada > Ben",
        "Ada > Ben; Ben > Ada",
    ]


def test_minus_one_is_a_score_where_others_are_below_zero() -> None:
    assert told("p1,score1,p2,score2\nAda,-1,Ben,0\nAda,3,Ben,-4\n") == "Ben > Ada; Ada > Ben"


def test_unix_times_that_a_spreadsheet_has_grouped() -> None:
    sheet = "winner;loser;over\nAda;Ben;1.700.090.000\nBen;Ada;1.700.000.000\n"
    assert told(sheet) == "Ben > Ada; Ada > Ben"


def test_a_column_that_repeats_one_of_two_others_is_offered_as_the_winners() -> None:
    with pytest.raises(Ambiguous) as question:
        read(sample("winner_by_content.csv"))
    [choice] = question.value.choices
    games = told(sample("winner_by_content.csv"), **choice.settings)
    assert games == "Ines > Otto; Pia > Otto; Ines > Pia"


@pytest.mark.parametrize(
    "text",
    [
        "winner,loser,replay\nOtto,Ines,1834527811\nInes,Otto,1393384756",
        "Oona Score,Piet Score,Win Points\n61,74,74\n70,66,70",
    ],
)
def test_numbers_that_only_look_like_times_or_scores_are_asked_about(text: str) -> None:
    with pytest.raises(Ambiguous):
        read(text)


def test_a_start_and_an_end_give_the_date_unasked() -> None:
    rows = "Otto,Ines,2025-03-02 10:00,2025-03-02 10:30\nInes,Otto,2025-03-01 9:00,2025-03-01 9:30"
    assert told("winner,loser,started,ended\n" + rows) == "Ines > Otto; Otto > Ines"


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("p1,score1,p2,score2\nA,2,B,1\nA,-1,C,0\nD,-1,B,-1\nC,2,B,-1", [3, 4, 5]),
        ("winner,winner_score,loser,loser_score\nA,2,B,1\nA,0,C,-1", [3]),
        ("Otto,Ines\n2,4\n-1,0\n3,1", []),
    ],
)
def test_minus_one_is_a_disqualification_except_in_a_score_sheet(text, skipped) -> None:
    assert list(skips(text)) == skipped


def test_a_cooperative_game_that_was_played_in_teams_is_a_contest():
    assert told(sample("bgstats_traitor.json")) == "Ada > Ben+Cy"

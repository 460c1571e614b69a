"""Columns are judged by what they hold, and any shape can be said by hand."""

import pytest

from bot.formats.advice import NeedsOptions
from bot.formats.options import ReadOptions
from bot.formats.reader import read_results
from tests.formats.reading import FILES, answers, in_words, read, refusal, skips, told


def sample(name):
    return (FILES / name).read_bytes()


def picks(content, **options):
    results = read(content, **options).results
    return [" ".join(f"{who.name}:{pick}" for who, pick in result.picks) for result in results]


def test_columns_that_number_the_players_are_asked_about():
    ways = answers(sample("place_under_another_name.csv"))
    assert list(ways) == ["Go by “Came in”", "Go by “Seat”", "Go by “Score”"]
    assert ways["Go by “Came in”"] == "Ines > Otto > Pia; Pia > Ines > Otto; Otto > Pia > Ines"


def test_a_numbering_that_bears_out_the_first_scores_decides_the_rest():
    rows = [f"{n},Ada,{10 + n},1\n{n},Ben,7,2\n" for n in range(1, 1200)]
    sheet = "Match,Player,Score,Sija\n" + "".join(rows) + "1200,Ada,9,2\n1200,Ben,8,1\n"
    assert told(sheet, rows="as-read").endswith("Ada > Ben; Ben > Ada")


def test_a_seat_beside_a_plain_place_is_not_asked_about():
    sheet = "Match,Player,Seat,Place\n1,Ada,1,2\n1,Ben,2,1\n2,Ada,1,1\n2,Ben,2,2\n"
    assert told(sheet) == "Ben > Ada; Ada > Ben"


def test_a_number_that_most_players_win_with_is_asked_about():
    ways = answers(sample("absent_is_a_number.csv"))
    assert list(ways) == ["9 means absent", "Lowest wins", "It is right as read"]
    assert ways["9 means absent"] == "Otter > Heron; Stoat > Mole; Heron > Wren"


def test_the_sum_of_the_others_is_no_player():
    sheet = sample("foreign_total_column.csv")
    assert told(sheet) == "Ines > Pia > Otto; Otto > Ines > Pia; Pia > Ines > Otto"
    assert "“Summe” is a player" in [choice.label for choice in read(sheet).alternatives]
    assert "Summe" not in told(sheet.replace(b";10;7", b";;7"))
    assert told("Ada,Ben,Cy\n10,7,3\n") == "Ada > Ben > Cy"  # One row may add up by chance.


def test_a_finishing_order_without_a_header():
    said = {"order": "2,3,4,5", "date": "1", "header": "none"}
    games = "Ines > Otto > Pia > Ulf; Pia > Ines > Otto; Otto > Ulf"
    assert told(sample("headerless_finishing_order.csv"), **said) == games
    assert (
        told("Ada,Ben\nCy,Dot,Ada\n", order="1,2,3", header="none") == "Ada > Ben; Cy > Dot > Ada"
    )


def test_picks_are_given_for_each_column_of_players():
    sheet, said = sample("headerless_with_picks.csv"), {"side_a": "2", "side_b": "3", "result": "6"}
    assert told(sheet, **said) == "otto > ines; ines > otto; pia > ines"
    assert picks(sheet, picks="4,5", **said)[0] == "ines:otter otto:heron"
    assert picks(sheet, picks="none,5", **said)[0] == "otto:heron"
    assert "Give one for each" in refusal(sheet, picks="4", **said)


def test_a_place_and_a_pick_for_each_player():
    sheet, said = sample("place_and_pick_per_player.csv"), {"places": "3,5,7", "picks": "4,6,8"}
    ways = answers(sheet, **said)
    assert ways["Yes, they didn't play"] == "Otto > Ines > Pia; Pia > Otto; Ines > Pia"
    assert picks(sheet, absent="out", **said)[1] == "Otto:Comet Pia:Tank"
    assert skips(sheet, absent="none", **said)[3] == "“out” isn't a place."
    assert told(sheet, absent="out", names="whole", **said).endswith("Ines Finish > Pia Finish")


def test_a_column_number_is_not_mistaken_for_a_header():
    assert told("Round,1,2\nx,Ada,Ben\n", order="@3,@2", header="1") == "Ben > Ada"


UNAIDED = [
    "challenger_round_pts.csv", "date_under_another_name.csv", "disqualified.csv",
    "foreign_total_column.csv", "game_number_beside_match_id.csv", "home_away.tsv",
    "list_of_objects.json", "mirrored_opp_score.csv",
    "name_score_headers.tsv", "named_winner.csv", "pairwise_with_count.csv",
    "partner_on_next_row.csv", "player_called_victor.csv", "rank_is_seat.csv",
    "repeated_stranger.csv", "score_sheet.csv", "teams_by_colour.csv", "winner_loser.csv",
]  # fmt: skip


@pytest.mark.parametrize("name", UNAIDED)
def test_the_columns_that_a_reading_names_give_that_reading_again(name):
    first = read(sample(name))
    again = read_results(sample(name), first.table.columns.added_to(first.table.options))
    assert again.results == first.results


def test_a_habit_holds_for_the_same_headers_under_a_new_title():
    table = read("Oben,Unten\nAda,Ben\n", winners="Unten", losers="Oben").table
    assert table.habit == ReadOptions(winners="@2", losers="@1")
    habits = {table.headers: table.habit}
    later = read_results(b"Spring;\nOBEN;Unten\nCy;Dot\n", ReadOptions(), habits=habits)
    assert list(map(in_words, later.results)) == ["Dot > Cy"]
    turned = ReadOptions(winners="1", losers="2")
    later = read_results(b"Oben,Unten\nCy,Dot\n", turned, habits=habits)
    assert list(map(in_words, later.results)) == ["Cy > Dot"]


def test_a_results_own_words_are_asked_about():
    sheet = "Koti,Vieras,Tulos\nAda,Ben,voitto\nAda,Cy,tappio\nBen,Cy,Tasapeli\n"
    ways = answers(sheet, side_a="1", side_b="2", result="3")
    assert ways["“voitto” won, “tappio” lost"] == "Ada > Ben; Cy > Ada; Ben = Cy"


def test_a_file_with_no_header_is_known_by_its_first_row():
    table = read("Ada,Ben\nCy,Dot\n", winners="2", losers="1", header="none").table
    habits = {table.headers: table.habit}
    grown = read_results(b"Eve,Cy\nAda,Ben\nCy,Dot\n", ReadOptions(), habits=habits)
    assert in_words(grown.results[0]) == "Cy > Eve"
    with pytest.raises(NeedsOptions):
        read_results(b"Eve,Cy\nCy,Dot\n", ReadOptions(), habits=habits)

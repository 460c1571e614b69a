from datetime import date

import pytest

from bot.formats.results import Person
from tests.formats.reading import advice, read, refusal, skips, told


@pytest.mark.parametrize(
    ("table", "matches"),
    [
        (
            "tourney_date,winner_id,winner_name,winner_age,loser_id,loser_name,score,w_ace\n"
            "20190114,101,Ada,31.5,102,Ben,6-4 6-3,7",
            "Ada > Ben",
        ),
        ("Winner,Loser,W1,L1,WPts,LPts\nAda,Ben,6,4,100,900", "Ada > Ben"),
        ("winner_id,loser_id\n101,102", "101 > 102"),
        ("Timestamp,Who won?,Who lost?\n1/25/2025 19:04:05,Ada,Ben", "Ada > Ben"),
        ("winner1,winner2,loser1,loser2\nAda,Ben,Cy,Dot\nAda,NA,Cy,", "Ada+Ben > Cy+Dot; Ada > Cy"),
        ("Winner,Winner,Loser,Loser\nAda,Ben,Cy,Dot", "Ada+Ben > Cy+Dot"),
        ("Winning Team,Losing Team\nAda,Ben", "Ada > Ben"),
        ("winner,loser,draw\nAda,Ben,FALSE\nAda,Ben,x", "Ada > Ben; Ada = Ben"),
        ("winner,loser,result\nAda,Ben,win\nAda,Ben,Tie", "Ada > Ben; Ada = Ben"),
        ("1st,2nd,3rd\nAda,Ben,Cy\nCy,Ada,", "Ada > Ben > Cy; Cy > Ada"),
        ("Winner,Runner-up,Third place,Last\nAda,Ben,Cy,Dot", "Ada > Ben > Cy > Dot"),
        ("home_team,away_team,home_score,away_score\nAda,Ben,1,2", "Ben > Ada"),
        ("HomeTeam,AwayTeam,FTHG,FTAG,FTR\nAda,Ben,1,2,A\nAda,Ben,0,0,D", "Ben > Ada; Ada = Ben"),
        ("Home Team,Away Team,Home 1,Red,Yellow,H,A,Result\nAda,Ben,1,0,2,1.5,3,A", "Ben > Ada"),
        ("Player 1,Player 1 Team,Player 2,Player 2 Team,Winner\nAda,Ajax,Ben,Roma,1", "Ada > Ben"),
        ("red_p1_id,red_p2_id,blue_p1_id,blue_p2_id,red_won\n1,2,3,4,false", "3+4 > 1+2"),
        ("p1,p2,winner,loser\nAda,Ben,Draw,Draw\nAda,Ben,Ben,Ada", "Ada = Ben; Ben > Ada"),
        (
            "Team 1,Team 2,Winning Team,Losing Team\nAda & Ben,Cy & Dot,Team 2,Team 1",
            "Cy+Dot > Ada+Ben",
        ),
        ("White,Black,Winner,Loser\nAda,Ben,White,Black", "Ada > Ben"),
        ("p1,p2,Winner,Loser\nAda,Ben,2,1", "Ben > Ada"),
        ("Challenger,Defender,Winner\nAda,Ben,Defender\nAda,Cy,Ada", "Ben > Ada; Ada > Cy"),
        ("Player 1,Player 2,Winner,First Player\nAda,Ben,Ben,Ben", "Ben > Ada"),
        ("Team 1,Team 2,Winner,First Player\nAda,Ben,Ben,Ben", "Ben > Ada"),
        ("Draw,Winner,Loser\nMain,Ada,Ben\nPlate,Cy,Ben", "Ada > Ben; Cy > Ben"),
        ("Tie,Winner,Loser\n1,Ada,Ben\n2,Cy,Ben", "Ada > Ben; Cy > Ben"),
        ("Tie,Winner,Loser\n1,Ada,Ben\n0,Cy,Ben", "Ada = Ben; Cy > Ben"),
        ("White,Black,Result\nAda,Ben,0-0\nAda,Cy,1-0", "Ada > Cy"),
        ("p1,p2,Result\nAda,Ben,0-0\nAda,Cy,½-½", "Ada = Cy"),
        ("Home,Away,Result\nAda,Ben,0-0\nAda,Cy,1-0", "Ada = Ben; Ada > Cy"),
        ("Black,White,Result\nAda,Ben,W+R\nAda,Cy,B+3.5", "Ben > Ada; Ada > Cy"),
        ("p1,p2,set1,set2,set3\nAda,Ben,6-0,5-7,6-7(4)\nAda,Cy,6-1,6-2,", "Ben > Ada; Ada > Cy"),
        (
            'p1,p2,score\nAda,Ben,"1-3 (11-5, 5-11, 2-11, 9-11)"\nAda,Cy,2½-1½',
            "Ben > Ada; Ada > Cy",
        ),
        ("p1,p2,score1,score2\nAda,Ben,½,½\nAda,Cy,1½,2", "Ada = Ben; Cy > Ada"),
        (
            "Ada Moss,Min Park,Sam Court,Jo Hand\n9,8,7,6",
            "Ada Moss > Min Park > Sam Court > Jo Hand",
        ),
        ("Ada,Min,P,T,Victor\n9,8,7,6,5", "Ada > Min > P > T > Victor"),
        ("A,B,Victor\n9,8,12", "Victor > A > B"),
        ("Ada,Victor,Winner\n9,9,Victor", "Victor > Ada"),
        ("p1,p2,Victor\n101,102,102", "102 > 101"),
        ("Ada,Ben,Winner\n7,9,9", "Ben > Ada"),
        ("Ada,Ben,Ada Total,Duration (min),Hands played,Players\n7,9,70,90,30,2", "Ben > Ada"),
        ("Ada,Ben,Cy\nW,L,L\nL,L,\n,D,D", "Ada > Ben = Cy; Ben = Cy"),
        ("Ada,Ben,Cy\n2nd,1st,3rd\n1st,W,", "Ben > Ada > Cy"),
        ("Ada,Ben,Cy,Dot\n$10,-$7,($3),0 €", "Ada > Dot > Cy > Ben"),
        ("Red,Blue,Winner\n4,10,Blue", "Blue > Red"),
        (",Ada,Ben\n2025-02-01,5,7\n2025-01-01,9,3", "Ada > Ben; Ben > Ada"),
        ("p1,p2,p1 wins,p2 wins\nAda,Ben,2,1\nAda,Ben,2,3", "Ada > Ben; Ben > Ada"),
        ("p1,p2,p1 points,p2 points,p1 sets,p2 sets\nAda,Ben,40,45,2,1", "Ada > Ben"),
        ("p1,place 1,p2,place 2,p3,place 3\nAda,2,Ben,1,Cy,3", "Ben > Ada > Cy"),
        ("home,away,away won\nAda,Ben,yes", "Ben > Ada"),
        ("team1,team2,elo1,elo2,score1,score2\nAda,Ben,1400,1600,3,0", "Ada > Ben"),
        ("Player 1,Score,Player 2,Score\nAda,9,Ben,11", "Ben > Ada"),
        ("Player 1,Team 1,Player 2,Team 2,Goals 1,Goals 2\nAda,Ajax,Ben,Roma,1,0", "Ada > Ben"),
        (
            "white,black,result\nAda,Ben,1-0\nAda,Ben,½-½\nAda,Ben,0:1",
            "Ada > Ben; Ada = Ben; Ben > Ada",
        ),
        ("black,white,result\nAda,Ben,1-0", "Ben > Ada"),
        ("white_id,black_id,winner\nAda,Ben,black", "Ben > Ada"),
        ("player1,player2,winner\nAda,Ben,2\nAda,Ben,1", "Ben > Ada; Ada > Ben"),
        ("player1,player2,winner\nAda,Ben,Player 2", "Ben > Ada"),
        ("player1,player2,winner\n2,1,1", "1 > 2"),
        ("player1,player2,winner\nAda,Draw,draw", "Draw > Ada"),
        ("First player,Second player,Winner\nAda,Ben,Ben", "Ben > Ada"),
        ("p1,p2,result\nAda,Ben,1\nAda,Ben,0.5\nAda,Ben,0", "Ada > Ben; Ada = Ben; Ben > Ada"),
        ("Player,Opponent,W/L\nAda,Ben,W\nAda,Cy,L", "Ada > Ben; Cy > Ada"),
        (
            "Round,Player,Opponent,Score,Opponent score\n1,Ada,Ben,1,2\n1,Cy,Dot,3,0",
            "Ben > Ada; Cy > Dot",
        ),
        ("p1,p2,score\nAda,Ben,15-21\nAda,Ben,7-6(5) 0-6 6-4", "Ben > Ada; Ada > Ben"),
        ("p1,p2,score1,score2,winner\nAda,Ben,1,1,Ben\nAda,Ben,2,1,", "Ben > Ada; Ada > Ben"),
        ("Player1,Deck1,Player2,Deck2,Player3,Winner\nAda,x,Ben,y,Cy,Ben", "Ben > Ada = Cy"),
        ("p1,s,p2,p3,p1 score,p2 score,p3 score\nAda,x,Ben,,10,20,", "Ben > Ada"),
        (
            "Team 1 Player 1,Team 1 Player 2,Team 2 Player 1,Team 2 Player 2,Winner\n"
            "Ada,Ben,Cy,Dot,Team 2\nAda,Ben,Cy,Dot,Ben & Ada",
            "Cy+Dot > Ada+Ben; Ada+Ben > Cy+Dot",
        ),
        (
            "Team 1,,,Team 2,,\nPlayer 1,Player 2,Score,Player 1,Player 2,Score\n"
            "Ada,Ben,4,Cy,Dot,10",
            "Cy+Dot > Ada+Ben",
        ),
        (
            "red defense,red offense,blue defense,blue offense,red score,blue score\nA,B,C,D,10,5",
            "A+B > C+D",
        ),
        ('Players,Winner\n"Ada, Ben, Cy",Ben', "Ben > Ada = Cy"),
        ("Game #,Ada,Ben,Total,Notes\n1,5,7,12,close\nTotal,5,7,12,", "Ben > Ada"),
        ("Ada,Ben,Cy,Winner\n7,7,3,Ben", "Ben > Ada > Cy"),
        ("Ada;Ben\n10,5;10,25\n1.200;950", "Ada > Ben; Ada > Ben"),
        ('Ada,Ben\n"1,200",950\n-3,−2', "Ada > Ben; Ben > Ada"),
        ("sep=;\nwinner;loser\nMoss, Ada;Ben", "Moss, Ada > Ben"),
        (
            "Exported,2025-01-01\nBy,Ada\n\nwinner,loser\nAda,Ben\nwinner,loser\nCy,Ben",
            "Ada > Ben; Cy > Ben",
        ),
    ],
)
def test_kinds_of_header(table: str, matches: str) -> None:
    assert told(table + "\n") == matches


@pytest.mark.parametrize(
    ("rows", "matches"),
    [
        ("Ada & Ben,Cy & Dot", "Ada+Ben > Cy+Dot"),
        ("Ada/Ben,Cy + Dot\nAda,Cy\nBen,Dot", "Ada+Ben > Cy+Dot; Ada > Cy; Ben > Dot"),
        ('"Ada, Ben","Cy, Dot"\n"Ada, Cy","Ben, Dot"', "Ada+Ben > Cy+Dot; Ada+Cy > Ben+Dot"),
        ('"Moss, Ada","Moss, Ben"', "Moss, Ada > Moss, Ben"),
        ("Trinidad and Tobago,Peru\nPeru,Chad", "Trinidad and Tobago > Peru; Peru > Chad"),
        ("C++,Ada", "C++ > Ada"),
        ("R&D,Texas A&M", "R&D > Texas A&M"),
        ("Ben & Lou,Ada\nBen,Cy\nCy,Dot", "Ben+Lou > Ada; Ben > Cy; Cy > Dot"),
    ],
)
def test_the_table_tells_teammates_from_one_name(rows: str, matches: str) -> None:
    assert told(f"winner,loser\n{rows}\n") == matches


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Ada,ADA,1,0", "“Ada” is in the match twice"),
        ("Ada,,1,0", "Nobody is named in “p2”"),
        ("Ada,BYE,1,0", "Nobody is named in “p2”"),
        ("Ada,Ben,1,", "A score is missing"),
        ("Ada,Ben,1,#DIV/0!", "“#DIV/0!” isn't a number"),
        ("Ada,Ben,1,inf", "“inf” isn't a number"),
        ("Total,,9,9", "It is a row of totals"),
        ("(anonymous),(anonymous),1,0", "Every player is anonymous"),
        ("Moss, Ada,Ben,1,0", "The row has 5 cells, and the header only 4"),
        ("x" * 65 + ",Ben,1,0", "is longer than 64 characters"),
        ("<@9223372036854775808>,Ben,1,0", "isn't a Discord id"),
    ],
)
def test_a_bad_row_is_skipped_with_its_line(row: str, reason: str) -> None:
    assert reason in skips(f"p1,p2,score1,score2\nAda,Ben,1,0\n\n{row}\n")[4]


@pytest.mark.parametrize(
    "table",
    [
        "Name,Wins,Losses\nAda,3,4\nBen,2,1",
        ",Ada,Ben,Cy\nAda,,1,0\nBen,0,,1\nCy,1,0,",
        "Club,GF,GA\nAjax,30,12\nRoma,25,20",
        "p1,p2,score,score,score\nAda,Ben,6-4,4-6,1-6",
        "us,them,ours,theirs\nAda,Ben,3,5",
        "p1,p2,p3,p4,score1,score2\nAda,Ben,Cy,Dot,10,4",
        "Player 1,Player 2,Player 1,Player 2,Winner\nAda,Ben,Cy,Dot,1",
        "Ada,Ben\nCy,Dot",
        "Us,Them,Winner,Loser\nAda,Ben,Them,Us",
        "Date,Ada,Ben\n2025-01-01,yes,no",
    ],
)
def test_what_is_unclear_is_refused_with_the_headers(table: str) -> None:
    assert "The headers on line 1 are" in refusal(table + "\n")


def test_a_winning_team_is_not_taken_for_a_player() -> None:
    assert "who was in “Team 1”" in refusal("p1,p2,p3,p4,winner\nAda,Ben,Cy,Dot,Team 1\n")


def test_places_are_not_taken_for_scores() -> None:
    sheet = "Ada,Ben,Cy\n1,2,3\n2,,1\n"
    assert "places or scores" in refusal(sheet)
    assert "places or scores" in refusal("a,b,c,a score,b score,c score\nAda,Ben,Cy,2,1,3\n")
    assert told(sheet, best="lowest") == "Ada > Ben > Cy; Cy > Ada"
    assert told(sheet, best="highest") == "Cy > Ben > Ada; Ada > Cy"


def test_a_winner_of_0_or_1_could_be_either_side() -> None:
    table = "p1,p2,winner\nAda,Ben,0\nAda,Cy,1\n"
    assert {"best": "highest"} in advice(table)
    assert told(table, best="highest") == "Ben > Ada; Ada > Cy"
    assert told(table, best="lowest") == "Ada > Ben; Cy > Ada"


@pytest.mark.parametrize(
    ("table", "options", "matches"),
    [
        (
            "us,them,x,y\nAda,Ben,3,5",
            {"side_a": "us", "side_b": "them", "scores": "x,y"},
            "Ben > Ada",
        ),
        (
            "us,them,how\nAda,Ben,L",
            {"side_a": "us", "side_b": "them", "result": "how"},
            "Ben > Ada",
        ),
        ("us,them,winner,loser\nAda,Ben,Them,Us", {"players": "us,them"}, "Ben > Ada"),
        ("us,away,score\nAda,Ben,2-1", {"side_a": "us"}, "Ada > Ben"),
        ("us,them,winner\nAda,Ben,Ben", {"players": "us,them"}, "Ben > Ada"),
        ("champ,loser\nAda,Ben", {"winners": "champ"}, "Ada > Ben"),
        ("p1,p2,x,y\nAda,Ben,3,5", {"scores": "x,y", "best": "lowest"}, "Ada > Ben"),
        ("on,winner,loser\n20250201,A,B\n20250101,B,A", {"date": "on"}, "B > A; A > B"),
        ("date,winner,loser\nsoon,Ada,Ben", {"date": "none"}, "Ada > Ben"),
        ("Pot,Ada,Ben\n50,4,9", {"players": "Ada,Ben"}, "Ben > Ada"),
        ("Ada,Ben\nBen,Cy", {"winners": "1", "losers": "2"}, "Ada > Ben; Ben > Cy"),
        ("2025-01-01,Ada,Ben", {"winners": "2", "losers": "3"}, "Ada > Ben"),
    ],
)
def test_mappings(table: str, options: dict[str, str], matches: str) -> None:
    assert told(table + "\n", **options) == matches


def test_a_mapping_to_no_column_is_refused() -> None:
    assert "No column is called “when”" in refusal("winner,loser\nAda,Ben\n", date="when")
    assert "takes one column" in refusal("winner,loser\nAda,Ben\n", date="1,2")


def test_a_game_column_of_numbers_counts_matches() -> None:
    assert read("Game,Winner,Loser\n1,Ada,Ben\n").results[0].game is None
    assert read("Game,Winner,Loser\n501,Ada,Ben\n", game="game").results[0].game == "501"


def test_games_keep_their_first_spelling() -> None:
    results = read("game,winner,loser\nAzul,Ada,Ben\n AZUL,Ada,Ben\n").results
    assert [result.game for result in results] == ["Azul", "Azul"]


def test_scores_are_spelled_one_way() -> None:
    results = read("p1;p2;score1;score2\nAda;Ben;7,50;10.0\nAda;Ben;-1;1e1\n").results
    assert [result.score for result in results] == ["10-7.5", "10, -1"]


def test_discord_ids_come_only_from_mentions_and_columns_that_say_so() -> None:
    table = "winner,winner_discord_id,loser,loser_id\nAda,11,<@!22>,33\nAda,,Ben,44\n"
    people = [side.entrants[0] for result in read(table).results for side in result.sides]
    assert people == [Person("Ada", 11), Person("User 22", 22), Person("Ada"), Person("Ben")]


def test_a_fixture_list_keeps_a_club_whole() -> None:
    table = "home,away,score\nBrighton & Hove,Hull,1-0\nHull,York,1-0\n"
    assert told(table) == "Brighton & Hove > Hull; Hull > York"


@pytest.mark.parametrize(
    ("rows", "matches"),
    [
        ("Ada,Ben,W\nBen,Ada,L\nCy,Ben,D\nAda,Cy,\nBen,Cy,D", "Ada > Ben; Cy = Ben"),
        ("Ada,Ben,W\nAda,Ben,W\nBen,Ada,L\nBen,Ada,L", "Ada > Ben; Ada > Ben"),
        ("Ada,Ben,21-5\nBen,Ada,5-21", "Ada > Ben"),
        ("Ada,Ben,21-5\nBen,Ada,9-21", "Ada > Ben; Ada > Ben"),
        ("Ada,Ben,W\nAda,Ben,W", "Ada > Ben; Ada > Ben"),
        ("Ada,Ben,W\nBen,Ada,L\nAda,Cy,W", "Ada > Ben; Ada > Ben; Ada > Cy"),
    ],
)
def test_matches_listed_from_both_sides_count_once(rows: str, matches: str) -> None:
    assert told(f"Player,Opponent,Result\n{rows}\n") == matches


def test_mirrors_need_their_headers_and_one_day() -> None:
    table = "Date,Player,Opponent,Result\n2025-01-01,Ada,Ben,W\n2025-01-01,Ben,Ada,L\n"
    assert "Each match is listed from both sides, and counts once." in read(table).layout
    assert len(read(table.replace("Player,Opponent", "Home,Away")).results) == 2
    assert len(read(table.replace("01,Ben", "02,Ben")).results) == 2


def test_an_empty_game_is_that_of_the_row_above() -> None:
    reading = read("game,winner,loser\n,A,B\nPool,A,B\n,B,A\nDarts,A,\n,A,B\n")
    assert [result.game for result in reading.results] == [None, "Pool", "Pool", "Darts"]
    assert "A row without a game takes the game of the row above." in reading.layout


def test_a_date_can_be_in_three_columns() -> None:
    table = "Day,Month,Year,Winner,Loser\n3,1,2024,A,B\n13,Feb,24,A,B\n,,,A,B\n3,1,,A,B\n"
    played = [result.played for result in read(table).results]
    assert played == [date(2024, 1, 3), date(2024, 2, 13), None]
    assert "isn't a date" in skips(table)[5]


def test_an_unclear_draw_flag_is_skipped() -> None:
    assert "whether it was a draw" in skips("winner,loser,draw\nA,B,no\nA,B,maybe\n")[3]


def test_called_off_matches_and_summary_rows_are_skipped() -> None:
    assert skips("Winner,Loser,Status\nA,B,done\nA,B,Cancelled\n") == {
        3: "Its status is “cancelled”."
    }
    per_player = "match,player,place,status\n1,A,1,ok\n1,B,2,late\n2,A,2,void\n2,B,1,void\n"
    assert told(per_player) == "A > B"
    assert told("Game,Ada,Ben\nAzul,40,71\nWins,0,1\nGames played,1,1\n") == "Ben > Ada"

import pytest

from tests.formats.reading import read, skips, told
from tests.formats.sheets.test_workbook import RESULTS, book_of, saved


def seeds(content, **options):
    reading = read(content, **options)
    assert reading.results == []
    return [(seed.entrant.name, seed.rating) for seed in reading.seeds]


@pytest.mark.parametrize(
    "sheet",
    [
        "name,rating\nAda,1820.5\nBen,1400\n",
        "Club list\n\nElo;Player\n1820,5;Ada\n;\n1.400;Ben\n",
        "#,Player,Current rating,Games,Wins,Losses\n1,Ada,1820.5,9,7,2\n2,Ben,1400,9,2,7\n",
        "rank,name,rating\n1,Ada,1820.5\n2,Ben,1400\n1,ada,1820.5\n",
    ],
)
def test_a_roster_gives_seeds_and_no_matches(sheet):
    assert seeds(sheet) == [("Ada", 1820.5), ("Ben", 1400)]


def test_a_row_without_one_usable_rating_is_skipped():
    sheet = "name,rating\nAda,1500\nBen,\nCy,0\nDot,good\nEli,1200\nEli,1300\n,1400\nFay,9000\n"
    assert seeds(sheet) == [("Ada", 1500)]
    reasons = skips(sheet)
    assert list(reasons) == [3, 4, 5, 6, 7, 8, 9]
    assert reasons[6] == reasons[7] == "“Eli” has different ratings."


def test_a_roster_can_name_games_and_members():
    sheet = "ladder,player,discord_id,rating\nPool,Ada,'12,1600\nDarts,<@12>,,1400\n"
    found = [(it.game, it.entrant.discord_id, it.rating) for it in read(sheet).seeds]
    assert found == [("Pool", 12, 1600), ("Darts", 12, 1400)]


@pytest.mark.parametrize(
    "sheet",
    [
        "match,player,place,rating\n1,Ada,1,1400\n1,Ben,2,1600\n",
        "id,player,score,elo\n1,Ada,9,1400\n1,Ben,2,1600\n",
        "player,opponent,result,rating\nAda,Ben,W,1400\n",
    ],
)
def test_results_with_ratings_beside_them_are_still_results(sheet):
    assert told(sheet) == "Ada > Ben"


def test_a_workbook_is_read_for_its_results_unless_its_roster_is_chosen():
    roster = [["Name", "Rating"], ["Ada", 1600]]
    data = saved(book_of(Ratings=roster, Games=RESULTS))
    assert told(data) == "Ada > Ben"
    assert seeds(data, sheet="Ratings") == seeds(saved(book_of(Ratings=roster))) == [("Ada", 1600)]

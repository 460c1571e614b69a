import csv
import shlex
import zipfile
from pathlib import Path

import pytest
from pytest import approx

from bot.formats.results import EXPORT_HEADER
from tests.support.reference import elo

SAMPLES = Path(__file__).parents[1] / "formats" / "files"
READINGS = {
    "winner_loser.csv": {"Main": ["Zoë > Ben", "Ben > Ada", "Ada > Zoë"]},
    "named_winner.csv": {"Main": ["Cy = Ada Moss", "Ada Moss > Ben", "Ada Moss > Ben", "Ben > Cy"]},
    "teams_by_colour.csv": {"Main": ["Ada+Ben > Cy+Dot", "Ben+Dot > Ada+Cy", "Dot+Ada > Ben+Cy"]},
    "home_away.tsv": {"Main": ["Ada = Ben", "Cy > Ben"]},
    "score_sheet.csv": {"Catan": ["Ada > Ben = Dot", "Ben > Cy > Ada"], "Azul": ["Cy > Ada > Dot"]},
    "club.pgn": {"Main": ["Moss, Ada > Ben", "Cy = Moss, Ada"]},
    "bgstats.json": {
        "Azul": ["Ben > Ada > Cy", "Ada > Ben = ?1 = ?2"],
        "Codenames": ["Ada+Ben > Cy+Dot"],
        "Hearts": ["Dot > Ada > Ben"],
    },
}


@pytest.mark.parametrize("name", READINGS)
def test_rate_and_import_agree_with_the_right_reading(elobot, database, name):
    rated = elobot.json("rate", SAMPLES / name)
    assert not database.exists()
    right = {
        (ladder, player): rating
        for ladder, games in READINGS[name].items()
        for player, rating in elo(*games).items()
        if not player.startswith("?")
    }
    assert {(row["ladder"], row["player"]): row["rating"] for row in rated} == approx(right)
    elobot("import", SAMPLES / name, "--server", 1, "--yes")
    assert elobot.json("standings", "--server", 1) == rated
    assert "Nothing new" in elobot("import", SAMPLES / name, "--server", 1).stdout


async def test_standings_json_has_its_documented_form(club, elobot):
    await club.rank("@Ben > Gus", date="2020-01-01")
    await club.rank("@Cy = @Dot")
    rows = elobot.json("standings", "--server", club.guild.id, "--ladder", "main")
    record = {"ladder": "Main", "games": 1, "draws": 0}
    ben = {"rank": 1, "player": "Ben", "discord_id": str(club.ben.id), "rating": 1516.0}
    assert rows[0] == record | ben | {"wins": 1, "losses": 0}
    assert [(row["rank"], row["discord_id"]) for row in rows[2:]] == [
        (2, str(club.dot.id)),
        (4, None),
    ]


def test_rate_takes_k_a_ladder_and_a_mapping(elobot):
    own = ["rate", SAMPLES / "own_headers.csv"]
    assert "--winners" in elobot(*own, exits=1).stderr
    rows = elobot.json(*own, "--winners", "top_front,top_back", "--losers", "4,5", "--k", 10)
    assert {row["player"]: row["rating"] for row in rows} == elo(
        "Ada+Ben > Cy+Dot", "Cy+Ada > Ben+Dot", k=10
    )
    sheet = ["rate", SAMPLES / "score_sheet.csv", "--ladder"]
    assert sum(row["games"] for row in elobot.json(*sheet, "azul")) == 3
    assert sum(row["games"] for row in elobot.json(*sheet, "Everything")) == 9
    assert "K must be" in elobot(*sheet, "x", "--k", "nan", exits=1).stderr


@pytest.mark.parametrize("command", ["rate", "evaluate"])
def test_co_operative_plays_are_ignored_and_that_is_said(elobot, tmp_path, command):
    said = elobot(command, SAMPLES / "bgstats.json").stderr
    assert "Ratings ignore 1 co-operative or solo play." in said
    solo = tmp_path / "solo.csv"
    solo.write_text(",".join(EXPORT_HEADER) + "\n1,,,Ada,,1,1,,,won,\n2,,,Ben,,1,1,,,lost,\n")
    assert "Every play in the file is co-operative" in elobot(command, solo, exits=1).stderr


def test_skipped_rows_go_to_standard_error(elobot):
    result = elobot("rate", SAMPLES / "named_winner.csv", "--format", "csv")
    assert "line 6" in result.stderr and len(result.stdout.splitlines()) == 4


def test_rate_says_how_it_read_the_file_even_to_a_script(elobot):
    said = elobot("rate", SAMPLES / "team_name_with_ampersand.csv", "--format", "json").stderr
    assert "“Salt & Vinegar” is one name" in said and "--joined teammates" in said


def test_a_question_prints_options_that_answer_it(elobot, tmp_path):
    (tmp_path / "seats.csv").write_text(
        "match,player,rank,final score\n1,Ada,1,6\n1,Ben,2,10\n1,Cy,3,8\n"
    )
    offered = elobot("rate", "seats.csv", exits=1).stderr.splitlines()[-2:]
    answers = [shlex.split(line.partition(": ")[2]) for line in offered]
    leaders = [elobot.json("rate", "seats.csv", *answer)[0]["player"] for answer in answers]
    assert leaders == ["Ada", "Ben"]


def test_names_stay_text_in_a_terminal_and_a_spreadsheet(elobot, tmp_path):
    (tmp_path / "odd.csv").write_text("Winner,Loser\n[red]x[/red] :smile:,=1*1\nA\x9b2JB,Sam\n")
    table = elobot("rate", "odd.csv").stdout
    assert "[red]x[/red] :smile:" in table and "\x9b" not in table
    assert ",'=1*1," in elobot("rate", "odd.csv", "--format", "csv").stdout


def test_import_asks_first(elobot):
    command = ["import", SAMPLES / "club.pgn", "--server", 1]
    assert "Moss, Ada beat Ben" in elobot(*command, typed="n\n", exits=1).stdout
    elobot("standings", "--server", 1, exits=1)
    assert "Imported 2 matches" in elobot(*command, typed="y\n").stdout


def test_a_file_past_the_limit_is_refused(elobot, tmp_path, database):
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(200 * 2**20 + 1)
    assert "200 MiB" in elobot("import", "huge.csv", "--server", 1, "--yes", exits=1).stderr
    assert not database.exists()


def test_export_by_file_ending(elobot, tmp_path):
    elobot("import", SAMPLES / "bgstats.json", "--server", 1, "--yes")
    for server, name in enumerate(["all.json", "matches.csv"], start=2):
        elobot("export", "--server", 1, "--output", name)
        elobot("import", name, "--server", server, "--yes")
        assert elobot.json("standings", "--server", server) == elobot.json(
            "standings", "--server", 1
        )
    elobot("export", "--server", 1, "--output", "all.zip")
    elobot("export", "--server", 1, "--output", "table.csv", "--standings")
    assert (
        zipfile.ZipFile(tmp_path / "all.zip").read("standings.csv")
        == (tmp_path / "table.csv").read_bytes()
    )
    elobot("export", "--server", 1, "--output", "all.txt", exits=2)


def test_evaluate_scores_and_numbers_in_file_order(elobot, tmp_path):
    (tmp_path / "games.csv").write_text(
        "match,date,player,team,place\n"
        "a,2025-01-02,Sam,1,2\na,2025-01-02,Pat,2,1\n"
        "b,2025-01-01,Pat,1,1\nb,2025-01-01,Sam,2,2\n"
    )
    # −ln 0.5, and then −ln 0.5459 at a gap of 32.
    assert "Elo, K 32  0.6492" in elobot("evaluate", "games.csv", "--predictions", "out.csv").stdout
    header, later, first = csv.reader((tmp_path / "out.csv").read_text().splitlines())
    assert header == ["match", "team", "opponent", "expected"]
    assert (
        first == ["2", "1", "2", "0.5"] and later[:3] == ["1", "1", "2"] and float(later[3]) < 0.5
    )


def test_evaluate_tells_a_files_games_apart(elobot, tmp_path):
    rounds = "Chess,Pat,Sam\nDarts,Sam,Pat\nchess,Pat,Sam\nDARTS,Sam,Pat\n" * 10
    (tmp_path / "games.csv").write_text(f"game,winner,loser\n{rounds}")
    result = elobot("evaluate", "games.csv")
    assert "2 games apart. Elo and Glicko-2 rate them all as one ladder." in result.stderr
    losses = dict(line.rsplit(maxsplit=1) for line in result.stdout.splitlines()[1:])
    assert float(losses["Forecast"]) < 0.5 and float(losses["Elo, K 32"]) > 0.6931

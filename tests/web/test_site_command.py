"""`elobot site`, and the folder that it writes."""

import json
import subprocess
import sys
from pathlib import Path

import filelock
import pytest

from bot.web import folder
from tests.support.website import Site

TWO_GAMES = "game,winner,loser\nGo,Ada,Ben\nChess,Ben,Cy\nGo,Cy,Ada\n"
ONE_GAME = "winner,loser\nDot,Eve\n"


@pytest.fixture
def write(elobot):
    def run(results, *options, exits=0):
        Path("results.csv").write_text(results)
        return elobot("site", "results.csv", "--output", "site", *options, exits=exits)

    return run


def written():
    return Site(Path("site"))


def test_a_file_gives_the_ratings_of_rate_and_makes_no_database(write, elobot, database):
    said = write(TWO_GAMES + "Go,Ada,Ada\n", "--k", 20)
    assert "Skipped line 5" in said.stderr
    assert f"Wrote {len(written().addresses)} files" in said.stdout
    published = [json.loads(written().files[f"ladders/{n}/standings.json"]) for n in (1, 2)]
    assert published[0] + published[1] == elobot.json("rate", "results.csv", "--k", 20)
    assert not database.parent.exists()


def test_a_file_with_nothing_to_rate_leaves_no_folder(write):
    write("just some words\n", exits=1)
    assert not Path("site").exists()


def test_a_blank_title_is_refused(write):
    assert "--title" in write(ONE_GAME, "--title", " ", exits=2).stderr
    assert not Path("site").exists()


def test_no_stale_page_is_left_and_the_hosts_own_files_stay(write):
    write(TWO_GAMES)
    for own in ("CNAME", "ladders/2/notes.txt"):
        Path("site", own).write_text("mine")
    write(ONE_GAME)
    assert not Path("site/ladders/0").exists()
    for own in ("CNAME", "ladders/2/notes.txt"):
        Path("site", own).unlink()
    assert not any("Ada" in page for page in written().walk())


def test_another_folder_is_left_alone(write):
    Path("site").mkdir()
    Path("site/index.html").write_text("mine")
    assert "didn't write" in write(ONE_GAME, exits=1).stderr
    assert written().files == {"index.html": b"mine"}


def test_a_file_of_the_hosts_is_never_overwritten(write):
    write(ONE_GAME)
    Path("site/ladders/2").mkdir()
    Path("site/ladders/2/index.html").write_text("mine")
    before = written().files
    assert "Move it away" in write(TWO_GAMES, exits=1).stderr
    assert written().files == before


@pytest.mark.parametrize("step", ["write_bytes", "replace", "unlink"])
def test_a_run_can_be_interrupted_at_any_stage(write, monkeypatch, step):
    write(TWO_GAMES)
    before, real, pages = written().files, getattr(Path, step), []

    def interrupted(path, *args, **options):
        if path.suffix == ".html":
            pages.append(path)
            if len(pages) == 3:
                raise KeyboardInterrupt
        return real(path, *args, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, step, interrupted)
        write(ONE_GAME, exits=1)
    if step == "write_bytes":
        assert written().files == before
    write("winner,loser\nFay,Gus\n")
    assert not any("Ada" in page or "Dot" in page for page in written().walk())


def test_two_runs_do_not_share_a_folder(write):
    write(ONE_GAME)
    with filelock.FileLock(Path("site", folder.OWN, "lock")):
        assert "Another `elobot site`" in write(TWO_GAMES, exits=1).stderr


def test_it_takes_a_file_or_a_server(write, elobot):
    assert "either" in write(ONE_GAME, "--server", 1, exits=2).stderr
    assert "either" in elobot("site", "--output", "site", exits=2).stderr
    assert "for a FILE" in elobot("site", "--server", 1, "--k", 9, "--output", "x", exits=2).stderr


def test_other_commands_do_not_load_jinja():
    check = "import sys, bot.cli.main; sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0

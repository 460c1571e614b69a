import os
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from bot import config
from bot.store import backups
from tests.support.process import ROOT
from tests.support.sql import query


@pytest.fixture
def load(elobot, tmp_path, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "set")

    def load(rows, server=1):
        (tmp_path / "sheet.csv").write_text(f"Winner,Loser\n{rows}\n")
        elobot("import", "sheet.csv", "--server", server, "--yes", "--undated", "new")

    load("Pat,Sam")
    return load


def names(elobot, server=1):
    return {row["player"] for row in elobot.json("standings", "--server", server)}


def test_restore_keeps_what_it_replaces(elobot, load, database):
    elobot("backup", "copy.db")
    assert "already exists" in elobot("backup", "copy.db", exits=1).stderr
    load("Kim,Lou")
    elobot("restore", "copy.db")
    assert names(elobot) == {"Pat", "Sam"}
    [kept] = backups.folder(database).glob("replaced-*.db")
    elobot("restore", kept)
    assert names(elobot) == {"Pat", "Sam", "Kim", "Lou"}


def test_restore_replaces_a_database_too_damaged_to_open(elobot, load, database):
    elobot("backup")
    [copy] = backups.folder(database).iterdir()
    database.write_bytes(b"garbage" * 1000)
    assert f"`elobot restore {copy}`" in elobot("doctor", exits=1).stdout
    elobot("restore", copy)
    assert "No faults" in elobot("doctor").stdout


@pytest.mark.parametrize(
    "spoil",
    [
        lambda _: b"",
        lambda _: b"text" * 99,
        lambda d: d[: len(d) // 2],
        lambda d: d[:-9000] + b"\xff" * 9000,
    ],
)
def test_restore_checks_the_backup_first(elobot, load, database, tmp_path, spoil):
    elobot("backup", "copy.db")
    (tmp_path / "copy.db").write_bytes(spoil((tmp_path / "copy.db").read_bytes()))
    elobot("restore", "copy.db", exits=1)
    assert names(elobot) == {"Pat", "Sam"} and not backups.folder(database).exists()


def test_daily_backups_rotate_and_spare_the_rest(elobot, load, database):
    elobot("backup")
    first = datetime(2026, 1, 1, tzinfo=UTC)
    for hours in range(0, 20 * 24, 12):
        made = backups.daily(database, first + timedelta(hours=hours))
        assert (made is None) == bool(hours % 24)
    kept = sorted(path.name for path in backups.folder(database).iterdir())
    assert kept[:-1] == [f"daily-2026-01-{day:02}.db" for day in range(7, 21)]
    assert kept[-1].startswith("manual-")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE steps SET rating = rating + 0.01",
        "UPDATE standings SET rating = 9",
        "DELETE FROM standings WHERE player = 1",
        "INSERT INTO standings VALUES (1, 1, 77, 0, 0, 1, 0, 0)",
        "UPDATE ladders SET games = 9",
        "UPDATE matches SET status = 'void'",
    ],
)
def test_doctor_finds_and_repairs_a_wrong_cache(elobot, load, database, damage):
    assert "No faults" in elobot("doctor").stdout
    query(database, damage)
    assert "differ from a replay on “Main”" in elobot("doctor", exits=1).stdout
    assert "rebuilt" in elobot("doctor", "--repair").stdout
    assert "equal a replay" in elobot("doctor").stdout


def test_doctor_checks_the_token(elobot, load, monkeypatch, tmp_path):
    monkeypatch.delenv("DISCORD_TOKEN")
    assert "DISCORD_TOKEN is not set" in elobot("doctor", exits=1).stdout
    (tmp_path / ".env").write_text("DISCORD_TOKEN=a.secret\n")
    assert "secret" not in elobot("doctor").output


def test_purge_asks_and_takes_one_server_only(elobot, load, database):
    load("Zorblatt,Lou", server=2)
    elobot("purge", "--server", 2, typed="n\n", exits=1)
    assert names(elobot, 2) == {"Zorblatt", "Lou"}
    elobot("purge", "--server", 2, typed="y\n")
    assert "no data for server 2" in elobot("standings", "--server", 2, exits=1).stderr
    assert names(elobot) == {"Pat", "Sam"} and b"Zorblatt" not in database.read_bytes()
    for (table,) in query(database, "SELECT name FROM sqlite_schema WHERE type = 'table'"):
        assert query(database, f"SELECT * FROM {table} WHERE server_id = 2") == []


def test_a_link_stays_a_link(elobot, load, database, tmp_path):
    elobot("backup", "copy.db")
    load("Kim,Lou")
    real = database.rename(tmp_path / "real.db")
    database.symlink_to(real)
    elobot("restore", "copy.db")
    assert database.is_symlink() and names(elobot) == {"Pat", "Sam"}
    [kept] = backups.folder(database).glob("replaced-*.db")
    assert not kept.is_symlink() and query(kept, "SELECT count(*) FROM matches") == [(2,)]

    for link in ("next.db", ".env", "out.csv"):
        (tmp_path / link).symlink_to(tmp_path / f"real-{link}")
    elobot("backup", "next.db")
    elobot("export", "--server", 1, "--output", "out.csv")
    config.save_token("a.token")
    for link in ("next.db", ".env", "out.csv"):
        assert (tmp_path / link).is_symlink() and (tmp_path / f"real-{link}").stat().st_size


def test_redirected_output_is_utf8_whatever_the_locale(load, tmp_path):
    (tmp_path / "names.csv").write_text("Winner,Loser\n李雷,Łukasz\n", encoding="utf-8")

    def run(*args):
        command = [sys.executable, "-c", "from bot.cli.main import main; main()", *args]
        variables = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(ROOT)}
        return subprocess.run(command, env=variables, capture_output=True, check=False)

    assert "李雷" in run("rate", "names.csv").stdout.decode()
    assert "“李雷”" in run("standings", "--server", "1", "--ladder", "李雷").stderr.decode()

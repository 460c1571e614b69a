"""What differs between the machines that people host on."""

import shlex
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath
from random import Random

import pytest

from bot import text
from bot.cli import starts
from bot.store import database as store
from bot.store import schema
from tests.support.process import ROOT, environment


@pytest.mark.parametrize("shards", [1, 8])
@pytest.mark.parametrize("longest_life", [1, 100, 300])
def test_no_crash_loop_uses_up_a_days_connections(tmp_path, shards, longest_life):
    rng, now, waits = Random(0), 0, []
    while now < 86_400:
        waits.append(starts.record(tmp_path / "elobot.db", now, shards))
        now += waits[-1] + rng.uniform(0, longest_life)
    assert waits[:5] == [0] * 5 and len(waits) * shards < 800
    assert starts.record(tmp_path / "elobot.db", now + 3600 * shards, shards) == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("DISCORD_TOKEN=abc".encode("utf-16"), "isn't UTF-8"),
        (rb'ELOBOT_DATABASE="C:\bots\new\elobot.db"', "Take the quotes off"),
        (rb'ELOBOT_DATABASE="\\srv\share\elo.db"', "Take the quotes off"),
    ],
)
def test_a_windows_env_file_gets_its_cause_named(elobot, tmp_path, monkeypatch, content, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_bytes(content)
    assert cause in elobot("run", exits=78).stderr


def test_a_network_path_is_a_uri_without_a_host(tmp_path):
    assert store.file_uri(PureWindowsPath(r"\\nas\elo bot\a.db")) == "file:////nas/elo%20bot/a.db"
    assert store.file_uri(PureWindowsPath(r"C:\elo\a.db")) == "file:///C:/elo/a.db"
    schema.migrate(path := tmp_path / "50% #1?.db")
    with closing(sqlite3.connect(store.file_uri(path).replace("///", "////"), uri=True)) as opened:
        assert opened.execute("PRAGMA user_version").fetchone() == (4,)


def test_an_old_sqlite_is_named(elobot, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setenv("DISCORD_TOKEN", "t")
    assert "needs 3.37 or later" in elobot("run", exits=78).stderr


def test_a_locked_database_is_worth_a_restart(elobot, database, monkeypatch):
    schema.migrate(database)
    monkeypatch.setenv("DISCORD_TOKEN", "t")
    monkeypatch.setattr(store, "BUSY_TIMEOUT", 0.01)
    with closing(sqlite3.connect(database)) as other:
        other.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        assert "has locked the database" in elobot("run", exits=69).stderr


def test_printed_commands_suit_cmd_and_a_unix_shell():
    assert text.shell_line("--players", "Ada & Ben,Cy") == '--players "Ada & Ben,Cy"'
    words = ["plain", "O'Neil", "$HOME", 'say "hi"', "a\\b", ""]
    assert shlex.split(text.shell_line(*words)) == words


def test_a_folder_is_no_database(elobot, tmp_path, monkeypatch):
    monkeypatch.setenv("ELOBOT_DATABASE", str(tmp_path))
    assert "is a folder. Name a file" in elobot("run", exits=78).stderr


def test_a_panel_sees_the_words_that_end_its_starting_state(database, tmp_path):
    launcher = shutil.copy(ROOT / "app.py", tmp_path)
    finished = subprocess.run(
        [sys.executable, launcher],
        env=environment(database, token=""),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert "change this part" in finished.stdout  # Pterodactyl waits for this.
    assert "change this text 1" in finished.stdout  # Pelican waits for this.

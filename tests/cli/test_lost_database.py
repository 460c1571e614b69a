"""A database that is gone must not be replaced by an empty one, whose backups push out the good."""

import pytest

from bot.cli import serve
from bot.store import backups

LOSSES = {
    "missing": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "one byte": lambda path: path.write_bytes(path.read_bytes()[:1]),
    "part of a page": lambda path: path.write_bytes(path.read_bytes()[:60]),
    "half": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "part of the last page": lambda path: path.write_bytes(path.read_bytes()[:-100]),
}
IMPORT = ("import", "sheet.csv", "--server", 1, "--yes")


@pytest.fixture
def backup(elobot, database, tmp_path, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "set")
    monkeypatch.setattr(serve, "_serve", lambda _: pytest.fail("The bot started"))
    (tmp_path / "sheet.csv").write_text("Winner,Loser\nPat,Sam\n")
    elobot(*IMPORT)
    return backups.snapshot(database, backups.folder(database) / "daily-2026-01-01.db")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.db")}


@pytest.mark.parametrize("loss", LOSSES)
def test_every_command_points_to_restore(elobot, database, backup, loss):
    LOSSES[loss](database)
    before = contents(database.parent)
    for command, code in [(("run",), 78), (IMPORT, 1), (("doctor",), 1), (("backup",), 1)]:
        output = elobot(*command, exits=code).output
        assert f"elobot restore {backup}" in output and "start afresh" in output, command
    assert contents(database.parent) == before
    elobot("restore", backup)
    assert len(elobot.json("standings", "--server", 1)) == 2


def test_the_journal_of_an_emptied_database_is_left_alone(elobot, database, backup):
    database.write_bytes(b"")
    journal = database.with_name("elobot.db-wal")
    journal.write_bytes(b"the latest games")
    elobot("run", exits=78)
    elobot("doctor", exits=1)
    assert journal.read_bytes() == b"the latest games"


def test_moving_the_backups_away_starts_afresh(elobot, database, backup, tmp_path):
    database.unlink()
    elobot(*IMPORT, exits=1)
    backup.parent.rename(tmp_path / "old")
    elobot(*IMPORT)
    assert "No faults" in elobot("doctor").stdout

"""Made-up histories, and the bare SQLite work that elobot is compared with."""

import csv
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import date, timedelta
from random import Random


def pairs(matches, players):
    rng = Random(matches)
    return [rng.sample(range(1, players + 1), 2) for _ in range(matches)]


def write_sheet(path, matches, players):
    """A row for each player, over the last two months, so that nobody has left the board."""
    first = date.today() - timedelta(days=61)  # noqa: DTZ011
    with path.open("w", newline="") as sheet:
        writer = csv.writer(sheet)
        writer.writerow(["match", "date", "player", "team", "place"])
        for number, pair in enumerate(pairs(matches, players)):
            day = first + timedelta(days=number * 60 // matches)
            writer.writerows([number, day, f"<@{p}>", n, n] for n, p in enumerate(pair, start=1))
    return path


def elobot(database, *args):
    """Run a terminal command. Returns its seconds, start-up included."""
    # With compiled bytecode, as an installed copy has.
    bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(database.parents[1])}
    command = [sys.executable, "-c", "from bot.cli.main import main; main()", *map(str, args)]
    started = time.perf_counter()
    subprocess.run(
        command,
        env=os.environ | bytecode | {"ELOBOT_DATABASE": str(database)},
        check=True,
        capture_output=True,
    )
    return time.perf_counter() - started


def _connect(path):
    connection = sqlite3.connect(path)
    connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
    return closing(connection)


def bare_import(sheet, path):
    started = time.perf_counter()
    with _connect(path) as connection, sheet.open(newline="") as rows:
        connection.execute(
            """CREATE TABLE seats (match INTEGER, date, player, team, place INTEGER,
                                   before DEFAULT 0.5, after DEFAULT 0.5)"""
        )
        reader = csv.reader(rows)
        next(reader)
        connection.executemany(
            "INSERT INTO seats (match, date, player, team, place) VALUES (?, ?, ?, ?, ?)", reader
        )
        connection.commit()
    return time.perf_counter() - started


def bare_void(path):
    """Read every row of a bare import but the first match's, replay them, and write them back."""
    started = time.perf_counter()
    with _connect(path) as connection:
        rows = connection.execute("SELECT rowid, * FROM seats WHERE match > 0").fetchall()
        ratings, updates = {}, []
        for winner, loser in zip(rows[::2], rows[1::2], strict=True):
            high, low = ratings.get(winner[3], 1500), ratings.get(loser[3], 1500)
            change = 32 / (1 + 10 ** ((high - low) / 400))
            ratings[winner[3]], ratings[loser[3]] = high + change, low - change
            updates += [(high, high + change, winner[0]), (low, low - change, loser[0])]
        connection.executemany("UPDATE seats SET before = ?, after = ? WHERE rowid = ?", updates)
        connection.commit()
    return time.perf_counter() - started

import gc
import logging
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from bot.charts.pictures import render
from bot.demo.server import simulate_as_stored
from bot.store import schema
from tests.support import speed_ups
from tests.support.club import Club
from tests.support.terminal import Terminal

MEMORY_FOLDER = "/dev/shm"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
speed_ups.install()

# Without bytecode, each bot process that a test starts would compile its libraries again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# The tests commit thousands of transactions, and each would wait for a disk.
if Path(MEMORY_FOLDER).is_dir() and shutil.disk_usage(MEMORY_FOLDER).free > 2**30:
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", MEMORY_FOLDER)


def pytest_xdist_auto_num_workers():
    """One more than the cores, as some tests mostly wait for a process or a browser."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(autouse=True)
def errors():
    """Fails a test in which the bot logged an error, unless the test takes it from this list."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert not [logging.Formatter().format(record) for record in records]


@pytest.fixture
def painted_charts(monkeypatch):
    """Real pictures, for a test that is about charts."""
    monkeypatch.setattr("bot.ui.kit.studio.render", render)


@pytest.fixture
def database(tmp_path):
    """The path of the test's database, which doesn't exist yet."""
    return tmp_path / "data" / "elobot.db"


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """A migrated database with no rows. Copying it is far quicker than migrating for each test."""
    schema.migrate(path := tmp_path_factory.mktemp("empty") / "elobot.db")
    gc.freeze()  # This spares each full collection the libraries and the collected tests.
    return path


@pytest.fixture
async def simulation(database, empty_database):
    # Rare collections are cheaper. This is set for each test, as the `elobot` command resets it.
    gc.set_threshold(200_000)
    if database.exists():
        schema.migrate(database)
    else:
        database.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(empty_database, database)
    async with simulate_as_stored(database) as running:
        yield running


@pytest.fixture
async def club(simulation, database):
    return await Club.open(simulation, database)


@pytest.fixture
def elobot(database, tmp_path, monkeypatch):
    """The command line, in an empty folder and on the test's database."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ELOBOT_DATABASE", str(database))
    for name in ("DISCORD_TOKEN", "ELOBOT_SHARDS", "ELOBOT_WEB_URL", "ELOBOT_WEB_BIND"):
        monkeypatch.delenv(name, raising=False)
    return Terminal()

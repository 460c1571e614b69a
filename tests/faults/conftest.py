import pytest

from tests.support.gateway import Gateway
from tests.support.process import launch


@pytest.fixture
async def discord():
    async with Gateway(servers=(1, 2)) as gateway:
        yield gateway


@pytest.fixture
async def bot(discord, database):
    async with launch(discord, database, is_forked=True) as process:
        yield process


@pytest.fixture
def healthy(elobot, monkeypatch):
    """Asserts that the database is sound, and that its ratings equal a replay."""
    monkeypatch.setenv("DISCORD_TOKEN", "set")
    return lambda: elobot("doctor").stdout

"""A replay gives the same ratings however it is cut into pages and batches."""

from random import Random

from pytest import approx

from bot.services.core import ledger
from bot.store import steps
from tests.support.reference import elo


async def test_a_correction_that_outgrows_memory_is_exact(club, monkeypatch):
    monkeypatch.setattr(ledger, "_PAGE", 3)
    monkeypatch.setattr(steps, "BATCH", 5)
    rng = Random(1)
    games = [rng.sample(["Pat", "Sam", "Kim", "Lou", "Max"], 2) for _ in range(30)]
    await club.load("Winner,Loser\n" + "".join(f"{a},{b}\n" for a, b in games))
    await club.beat(club.ben, club.cy, games="WLWW")
    await club.apply("season start", name="Spring", carry=100)
    await club.wait(60)
    await club.rank("Pat > Max")
    await club.apply("match void", id=1)

    series = ["Ben > Cy", "Cy > Ben", "Ben > Cy", "Ben > Cy"]
    expected = elo(*map(" > ".join, games[1:]), *series, "Pat > Max")
    assert await club.ratings() == approx(expected)
    assert club.sql("SELECT games FROM ladders") == [(34,)]
    assert club.sql("SELECT count(*) FROM steps WHERE match") == [(68,)]

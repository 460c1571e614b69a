"""Where a guest and a member share a name, every view says which is which."""

import pytest


@pytest.fixture
async def twins(club):
    await club.load("Winner,Loser\nben,Gus\nben,Gus\n")
    await club.beat(club.ben, club.cy)
    return club


async def test_boards_and_cards_mark_only_the_guest_with_a_shared_name(twins):
    board = await twins.run(twins.cy, "leaderboard")
    assert " 1 ben (guest) 1531" in board and " 2 Ben 1516" in board and "Gus 1469" in board
    assert "Ben beat ben (guest)" in await twins.rank('@Ben > "ben"')
    assert "ben (guest) 15" in await twins.run(twins.ada, "match void", id=1)


async def test_the_mark_is_never_stored_or_exported(twins):
    await twins.rank('@Ben > "ben"')
    exported = await twins.run(twins.ada, "export")
    for name in ("archive.json", "matches.csv", "standings.csv"):
        assert b"(guest)" not in await exported.file(name)

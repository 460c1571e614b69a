"""Views mark a guest who shares a member's name, and don't single out hidden players."""

import pytest

from tests.support.games import fill_form, open_games, tap_in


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


async def test_lookups_mark_the_guest(twins):
    guest = (await twins.complete(twins.cy, "rating", "player", "ben"))["ben (guest)"]
    assert "ben (guest) · Main" in await twins.run(twins.cy, "rating", player=guest)
    assert "ben (guest)'s matches" in await twins.run(twins.cy, "history", player=guest)
    assert "Ben vs ben (guest)" in await twins.run(twins.ben, "versus", opponent=guest)
    assert "Toughest rival: ben (guest)" in await twins.run(twins.cy, "rating", player="Gus")


async def test_a_hidden_player_is_no_rival_teammate_or_best_win(club):
    for order in ["@Cy > @Ben"] * 2 + ["@Ben > @Cy"] + ["@Ben + @Cy > Gus"] * 2:
        await club.rank(order)
    assert (await club.run(club.ben, "rating")).text.count("Cy") == 3
    await club.run(club.ada, "player hide", player=club.cy)
    card = await club.run(club.ben, "rating")
    assert "Cy" not in card and "Best win: Gus" in card


async def test_a_recap_leaves_out_hidden_players(club):
    await club.seed(Ben=1700)
    await club.run(club.ada, "player hide", player=club.cy)
    panel = await club.run(club.ada, "night start")
    await club.press(club.ben, panel, "Join")
    await club.press(club.cy, panel, "Join")
    await club.press(club.cy, open_games(club)[0], "Cy won")
    recap = await club.run(club.ada, "night end")
    assert "Ben −24.3" in recap and "Cy" not in recap
    assert "Cy" not in recap.message.attachments[0].description


async def test_menus_and_questions_mark_the_guest(twins):
    form = await fill_form(twins, twins.cy, twins.cy, guests=["ben (guest)"])
    assert "ben (guest) beat Cy" in await tap_in(twins, twins.cy, form, "ben (guest)")
    guest = (await twins.complete(twins.cy, "rating", "player", "ben"))["ben (guest)"]
    merge = await twins.run(twins.ada, "player merge", player=guest, into=twins.ben.mention)
    assert "Merge ben (guest) into Ben?" in merge
    panel = await twins.run(twins.ada, "night start")
    await twins.press(twins.ada, panel, "Join")
    adding = await twins.press(twins.ada, panel, "Add a guest")
    assert "ben (guest)" in str(adding.result.modal)


async def test_two_guests_of_one_name_are_numbered(club):
    await club.rank("Gus > Max")
    club.sql("UPDATE players SET name = 'Gus', folded = 'gus' WHERE name = 'Max'")
    rows = (await club.run(club.ben, "leaderboard")).lines[1:3]
    names = [row.split()[1:3] for row in rows]
    assert names[0] != names[1] and all(name == "Gus" and mark[0] == "#" for name, mark in names)


async def test_a_guest_can_be_typed_as_the_cards_show_them(twins):
    assert "ben (guest) beat Ben" in await twins.rank("Ben (Guest) > @Ben")
    assert "Gus beat Cy" in await twins.rank("Gus (guest) > Cy")
    scored = await twins.run(twins.ada, "report scores", scores="ben (guest) 7, Cy 9")
    assert "Cy beat ben (guest)" in scored
    assert "ben (guest)" in await twins.run(twins.cy, "matchup", lineup="ben (guest) vs Cy")
    assert twins.sql("SELECT name FROM players WHERE name LIKE '%guest%'") == []

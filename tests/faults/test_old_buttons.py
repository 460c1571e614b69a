"""Numbers start again after an archive or a restore, and an old button doesn't follow them."""

from bot.demo.server import controls
from tests.support import cups
from tests.support.club import HOUR, plain
from tests.support.games import night, open_games
from tests.support.payloads import User
from tests.support.process import launch, until
from tests.support.sql import query


async def archive_of(club):
    return await (await club.run(club.ada, "export")).file("archive.json")


async def test_after_an_archive_is_undone(club):
    source = await club.neighbour()
    await cups.start(source, "knockout", "Gus, Hal")
    await club.load(await archive_of(source))
    old = cups.to_play(club)["Gus vs Hal"]
    button = old.buttons["Gus won"]
    await club.apply("imports undo")
    assert "has been removed" in old
    await night(club, club.ben, club.cy)
    assert open_games(club)[0].number == 1
    (await club.forge(club.ben, old, button)).refused("restored or replaced")
    assert await club.ratings() == {}


async def test_after_a_files_import_is_undone_while_its_card_is_out_of_reach(club):
    await club.load(f"winner,loser\n{club.ben.mention},{club.cy.mention}\n")
    old = await club.run(club.ben, "match show", id=1)
    club.env.inject_error("PATCH", "/channels/*", status=503, times=None)
    await club.apply("imports undo")
    await club.beat(club.ben, club.dot)
    (await club.press(club.ben, old, "Again")).refused("restored or replaced")
    assert "has been removed" in club.now_shows(old) and not controls(club.message(old.message.id))


async def test_after_a_restore(discord, database, elobot):
    async with launch(discord, database, is_forked=True) as bot:
        await discord.ask("report win", opponent=User(2))
        await until(lambda: query(database, "SELECT * FROM cards"))
        elobot("backup", "copy.db")
        old = await discord.ask("report win", opponent=User(3))
        await bot.stop()
    elobot("restore", "copy.db")
    async with launch(discord, database, is_forked=True):
        new = await discord.ask("report win", opponent=User(4))
        assert "Match 2" in old.text and "Match 2" in new.text
        assert (await (await discord.press(old.button("Undo")))).was_refused
        await until(lambda: discord.posted)  # the first card, with buttons that work
        [undo] = [
            it for it in discord.posted[0]["components"][0]["components"] if it["label"] == "Undo"
        ]
        await (await discord.press(undo["custom_id"]))
    assert query(database, "SELECT status FROM matches") == [("void",), ("counted",)]


async def test_a_waiting_match_from_an_archive_expires_on_its_card(club):
    source = await club.neighbour()
    source.make_community()
    await source.beat(source.ben, source.cy)
    await club.load(await archive_of(source))
    card = await club.run(club.ben, "match show", id=1)
    await club.wait(49 * HOUR)
    assert "Expired" in plain(club.message(card.message.id))

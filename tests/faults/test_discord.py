"""Races, and Discord misbehaving."""

import asyncio

import pytest

from tests.support import payloads
from tests.support.payloads import User
from tests.support.process import launch, until
from tests.support.sql import query


async def test_simultaneous_presses_and_reports(discord, bot, database, healthy):
    card = await discord.ask("report win", opponent=User(3), user=2)
    await asyncio.gather(*[await discord.press(card.button("Undo"), user=2) for _ in range(10)])
    preview = await discord.ask("match restore", id=1)
    await asyncio.gather(*[await discord.press(preview.button("Apply")) for _ in range(10)])
    assert query(database, "SELECT action FROM notes") == [("undone",), ("restored",)]

    panel = await discord.ask("night start")
    await asyncio.gather(*[await discord.press(panel.button("Join"), user=n) for n in (2, 3)])
    async with asyncio.timeout(30):
        while not (dealt := [it for it in discord.posted if "<@3>" in (it.get("content") or "")]):
            await asyncio.sleep(0.05)
    draw = dealt[0]["components"][0]["components"][-1]["custom_id"]
    await asyncio.gather(*[await discord.press(draw, user=n) for n in (2, 3, 2, 3)])
    assert query(database, "SELECT count(*) FROM matches WHERE night") == [(1,)]

    reports = [
        await discord.command("report win", opponent=User(2 + n % 5), server=2) for n in range(100)
    ]
    await asyncio.gather(*reports)
    assert query(database, "SELECT count(*), max(number) FROM matches WHERE server_id = 2") == [
        (100, 100)
    ]
    assert "No faults" in healthy()


async def test_an_interaction_delivered_twice_counts_once_even_across_a_restart(discord, database):
    async with launch(discord, database, is_forked=True):
        first = await discord.command("report win", opponent=User(2))
        await discord.dispatch("INTERACTION_CREATE", first.payload)
        await first
        await discord.ask("leaderboard")
    assert first.callbacks == 1
    async with launch(discord, database, is_forked=True) as bot:
        await discord.dispatch("INTERACTION_CREATE", first.payload)
        await until(lambda: first.callbacks == 2)
        await bot.stop()
    assert query(database, "SELECT count(*) FROM matches") == [(1,)]
    assert "ERROR" not in bot.log and not discord.posted


async def test_a_report_sent_during_a_reconnect_counts_once(discord, bot, database):
    await discord.ask("report win", opponent=User(2))
    await discord.drop_connection()
    assert "Match 2" in (await discord.ask("report win", opponent=User(3))).text
    assert discord.handshakes == {"identify": 1, "resume": 1}


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_a_reply_is_retried_and_counts_once(discord, bot, database, status):
    discord.fail("POST", "/callback", status)
    assert "Match 1" in (await discord.ask("report win", opponent=User(2))).text
    assert query(database, "SELECT count(*) FROM matches") == [(1,)]


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (403, 50001)])
async def test_a_reply_that_fails_after_its_commit_goes_to_the_channel(
    discord, bot, database, status, code
):
    discord.fail("POST", "/callback", status, code)
    await discord.command("report win", opponent=User(2))
    await until(lambda: discord.posted)
    assert discord.posted[0]["embeds"][0]["title"] == "Match 1 · Main"
    assert query(database, "SELECT status FROM matches") == [("counted",)]


async def test_when_no_card_can_be_sent_the_apology_says_that_it_was_saved(discord, bot):
    discord.fail("POST", "/callback", 403, 50001)
    discord.fail("POST", "/channels/", 403, 50013)
    assert "It was saved" in (await discord.ask("report win", opponent=User(2))).text
    assert "Match 2" in (await discord.ask("report win", opponent=User(3))).text


async def test_an_outage_is_no_removal_and_a_removal_keeps_the_data(discord, database, healthy):
    def removed():
        return query(database, "SELECT server_id FROM servers WHERE removed_at")

    async with launch(discord, database, is_forked=True) as bot:
        for server in (1, 2):
            await discord.ask("report win", opponent=User(2), server=server)
        await bot.logs("Ready as")
        await discord.dispatch("GUILD_DELETE", {"id": "1", "unavailable": True})
        await discord.dispatch("GUILD_DELETE", {"id": "2"})
        await until(removed)
        assert removed() == [(2,)] and healthy().count("the bot isn't in it") == 1
        await discord.dispatch("GUILD_CREATE", payloads.guild(2))
        await until(lambda: not removed())
        assert "p1" in (await discord.ask("leaderboard", server=2)).text

    # While the bot is down, one server removes it and the other has an outage.
    discord.servers, discord.unavailable = [1], {1}
    async with launch(discord, database, is_forked=True):
        await until(removed)
    assert removed() == [(2,)]
    assert query(database, "SELECT count(*) FROM matches") == [(2,)]


async def test_a_server_without_the_bot_scope_gets_the_invite_link(
    discord, database, elobot, healthy, tmp_path
):
    (tmp_path / "sheet.csv").write_text("Winner,Loser\nPat,Sam\n")
    elobot("import", "sheet.csv", "--server", 3, "--yes")
    async with launch(discord, database, is_forked=True):
        report = await discord.ask("report win", opponent=User(2), server=3)
        press = await (await discord.press("undo:1", server=3))
        for refusal in (report, press):
            assert refusal.was_refused and "scope=bot+applications.commands" in refusal.text
            assert "https://discord.com/oauth2/authorize?client_id=999999" in refusal.text
        assert not (await discord.ask("help", server=3)).was_refused
        assert not (await discord.ask("calc gaps", server=3)).was_refused
        await until(lambda: query(database, "SELECT * FROM servers WHERE removed_at"))
        assert (
            "the bot isn't in it" in healthy() and "removed" not in healthy().split("Integrity")[1]
        )

        await discord.dispatch("GUILD_CREATE", payloads.guild(3))
        assert "Match 2" in (await discord.ask("report win", opponent=User(2), server=3)).text


async def test_commands_stay_text_when_their_ids_are_unknown(discord, database):
    discord.fail("PUT", "/commands", 503)
    async with launch(discord, database, is_forked=True):
        assert "`/report win opponent:@Ben`" in (await discord.ask("help")).text

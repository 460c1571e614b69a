"""What a running bot has loaded, by Python's own log of imports."""

from tests.support.payloads import User
from tests.support.process import launch


async def test_the_swiss_library_is_loaded_only_to_pair_a_swiss(discord, database):
    async with launch(discord, database, PYTHONPROFILEIMPORTTIME="1") as bot:
        await discord.ask("report win", opponent=User(2))
        await discord.ask("leaderboard")
        assert (await discord.ask("tournament show")).was_refused
        await bot.logs("Ready as")
        assert "gacrux" not in bot.log and "networkx" not in bot.log

        options = {"name": "Open", "format": "swiss", "players": "me, <@2>"}
        panel = await (await discord.command("tournament create", **options))
        await discord.press(panel.button("Start"))
        await bot.logs("gacrux")
        await bot.logs("networkx")

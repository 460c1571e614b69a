"""The least that a bot could do for `/report win`: commit one row, and reply."""

import asyncio
import os

import aiosqlite
import discord
from discord import app_commands


async def serve():
    async with aiosqlite.connect(os.environ["ELOBOT_DATABASE"]) as database:
        await database.executescript(
            """PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
               CREATE TABLE IF NOT EXISTS results (winner, loser)"""
        )
        client = discord.Client(intents=discord.Intents(guilds=True))
        report = app_commands.Group(name="report", description="Report")
        app_commands.CommandTree(client).add_command(report)

        @report.command()
        async def win(interaction: discord.Interaction, opponent: discord.User):
            await database.execute(
                "INSERT INTO results VALUES (?, ?)", (interaction.user.id, opponent.id)
            )
            await database.commit()
            await interaction.response.send_message(embed=discord.Embed(title="Recorded"))

        await client.start(os.environ["DISCORD_TOKEN"])


def main():
    asyncio.run(serve())

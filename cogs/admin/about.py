"""The commands /help and /privacy."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.services.admin.personal_data import privacy
from bot.ui.admin.privacy import question
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Reply, Upload
from bot.ui.views import help as help_cards


class About(commands.Cog, name="Help and your data"):
    """The bot keeps your display name, Discord id and results, apart for each server."""

    data = app_commands.Group(name="privacy", description="Your own data")

    @app_commands.command(description="How to use the bot")
    async def help(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction, private=True)
        await call.send(help_cards.card(call))

    @data.command(description="Download all that this server holds about you")
    async def export(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction, private=True)
        files = await call.read(privacy.export, interaction.filesize_limit)
        uploads = [Upload(name, data) for name, data in files.items()]
        await call.send(Reply("Your data on this server", uploads=uploads, private=True))

    @data.command(description="Remove your name and id from this server's data")
    async def forget(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction, private=True)
        await call.read(privacy.require_known)
        await call.send(question())


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(About())

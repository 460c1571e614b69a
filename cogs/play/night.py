"""The /night commands."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.pairing.dealing import MAX_TABLES
from bot.services.play import nights
from bot.ui.kit import cards
from bot.ui.kit.call import Call
from bot.ui.kit.inputs import bounds
from bot.ui.kit.inputs.options import described
from bot.ui.play import nights as panel
from bot.ui.play.night_cards import NIGHT_FORMAT_CHOICES


class Nights(commands.Cog, name="Game nights"):
    """Each game is dealt as a card, and recording it takes one tap."""

    night = app_commands.Group(name="night", description="Run a game night")

    @night.command(description="Post a panel that deals the games")
    @described(
        format="By default, as this game is usually played",
        tables=f"Games at once, from 1 to {MAX_TABLES}",
    )
    @app_commands.choices(format=NIGHT_FORMAT_CHOICES)
    async def start(
        self,
        interaction: discord.Interaction,
        ladder: str | None = None,
        format: int | None = None,
        tables: bounds.TableCount = 1,
    ) -> None:
        call = Call.of(interaction)
        await panel.start(call, nights.NightPlan(ladder, format, tables))

    @night.command(name="panel", description="Bring the panel to the foot of the channel")
    async def repost(self, interaction: discord.Interaction) -> None:
        await panel.post_panel(Call.of(interaction), None)

    @night.command(description="End the night, with a recap")
    async def end(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        await call.write(nights.end)
        await cards.reply(call)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Nights())

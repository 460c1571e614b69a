"""The /challenge command."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.services.play.challenge_requests import AskForGame
from bot.ui.kit.call import Call, member_of
from bot.ui.kit.inputs import bounds
from bot.ui.kit.inputs.options import described
from bot.ui.play import challenges
from bot.ui.play.night_cards import FORMAT_CHOICES


class Challenges(commands.Cog, name="Challenges"):
    """Ask one person for a game, or anyone. Again, on a result, repeats it."""

    @app_commands.command(description="Ask someone for a game, or anyone")
    @described(
        opponent="Leave it out to be paired by rating, or with whoever joins",
        format="By default, 1v1. With an opponent, you two lead the teams",
        best_of="Play a series of up to so many games",
    )
    @app_commands.choices(format=FORMAT_CHOICES)
    async def challenge(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        format: int = 1,
        ladder: str | None = None,
        best_of: bounds.BestOf = 1,
    ) -> None:
        request = AskForGame(member_of(opponent) if opponent else None, format, best_of, ladder)
        await challenges.submit(Call.of(interaction), request)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Challenges())

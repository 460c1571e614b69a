"""The commands /expected, /matchup and /teams."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.services.views.predicting import odds
from bot.ui.kit.call import Call, member_of
from bot.ui.kit.inputs import options
from bot.ui.kit.inputs.options import described
from bot.ui.views import odds as cards


@app_commands.context_menu(name="Expected score")
async def expected_menu(interaction: discord.Interaction, member: discord.User) -> None:
    call = Call.of(interaction)
    found = await call.read(odds.expected, member_of(interaction.user), member_of(member), None)
    await cards.send(call, found)


class OddsCommands(commands.Cog, name="Before a game"):
    """What is expected, and what is at stake. These store nothing."""

    @app_commands.command(description="The odds of a game, and the points at stake")
    @described(
        opponent="The opponent. For a guest, use /matchup with their name",
        player="The other player. By default, you",
    )
    async def expected(
        self,
        interaction: discord.Interaction,
        opponent: discord.User,
        player: discord.User | None = None,
        ladder: str | None = None,
    ) -> None:
        call = Call.of(interaction)
        first = member_of(player or interaction.user)
        found = await call.read(odds.expected, first, member_of(opponent), ladder)
        await cards.send(call, found)

    @app_commands.command(description="The odds for teams, guests or a free-for-all")
    @described(lineup="One name, to play them. Or: me + @Ben vs @Cy + Dana, or: me, @Ben, Dana")
    async def matchup(
        self, interaction: discord.Interaction, lineup: str, ladder: str | None = None
    ) -> None:
        call = Call.of(interaction)
        typed = await options.lineup(call, lineup, by_word=True)
        await cards.send(call, await call.read(odds.matchup, typed, ladder))

    @app_commands.command(description="Split players into the two fairest teams")
    @described(players="Such as: me @Ben @Cy Dana")
    async def teams(
        self, interaction: discord.Interaction, players: str, ladder: str | None = None
    ) -> None:
        call = Call.of(interaction)
        typed = await options.lineup(call, players, by_word=True)
        found = await call.read(odds.fair_teams, typed, ladder)
        await cards.send(call, found, "Fairest teams")


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(OddsCommands())
    bot.tree.add_command(expected_menu)

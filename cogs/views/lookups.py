"""/leaderboard, /rating, /history and /versus"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.services.views import profiles, standings
from bot.ui.kit import options
from bot.ui.kit.call import Call, member_of
from bot.ui.kit.options import described
from bot.ui.views import leaderboards
from bot.ui.views import profiles as cards

_PLAYER = "Whom to look up. By default, you"


@app_commands.context_menu(name="Rating")
async def rating_menu(interaction: discord.Interaction, member: discord.User) -> None:
    await cards.send_profile(Call.of(interaction), member_of(member), None)


class Lookups(commands.Cog, name="Ratings and records"):
    """For members and guests. A member's rating is also in their menu, under Apps."""

    @app_commands.command(description="Who is on top")
    @described(season="A past season", everyone="Include those who have long been away")
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        ladder: str | None = None,
        season: str | None = None,
        everyone: bool = False,
    ) -> None:
        call = Call.of(interaction)
        await call.send(
            leaderboards.card(await call.read(standings.leaderboard, ladder, 0, season, everyone))
        )

    @app_commands.command(description="A player's rating, form, rivals and chart")
    @described(player=_PLAYER)
    async def rating(
        self,
        interaction: discord.Interaction,
        player: discord.User | None = None,
        ladder: str | None = None,
        guest: str | None = None,
    ) -> None:
        await cards.send_profile(Call.of(interaction), options.who(player, guest), ladder)

    @app_commands.command(description="A player's matches, latest first")
    @described(player=_PLAYER)
    async def history(
        self,
        interaction: discord.Interaction,
        player: discord.User | None = None,
        ladder: str | None = None,
        guest: str | None = None,
    ) -> None:
        call = Call.of(interaction)
        await call.send(
            cards.history(await call.read(profiles.history, options.who(player, guest), ladder))
        )

    @app_commands.command(description="Two players head to head")
    @described(
        opponent="The opponent",
        player="The other player. By default, you",
        opponent_guest="A guest as the opponent",
        guest="A guest as the other player",
    )
    async def versus(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        player: discord.User | None = None,
        ladder: str | None = None,
        opponent_guest: str | None = None,
        guest: str | None = None,
    ) -> None:
        call = Call.of(interaction)
        pair = options.who(player, guest), options.who(opponent, opponent_guest)
        await cards.send_rivalry(call, await call.read(profiles.versus, *pair, ladder))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Lookups())
    bot.tree.add_command(rating_menu)

"""The commands /leaderboard, /rating, /history, /versus and /stats."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.services.views import browsing, past_games, profiles, stats
from bot.ui.kit.call import Call, member_of
from bot.ui.kit.inputs.options import complete_person, completed, described
from bot.ui.kit.inputs.people import person, person_or_asker
from bot.ui.views import leaderboards
from bot.ui.views import profiles as cards
from bot.ui.views import stats as stats_card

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
        view = await call.read(browsing.view, ladder, 0, season, everyone)
        await call.send(leaderboards.card(view))

    @app_commands.command(description="A player's rating, form, rivals and chart")
    @described(player=_PLAYER)
    @completed(player=complete_person)
    async def rating(
        self,
        interaction: discord.Interaction,
        player: str | None = None,
        ladder: str | None = None,
    ) -> None:
        call = Call.of(interaction)
        await cards.send_profile(call, await person_or_asker(call, player), ladder)

    @app_commands.command(description="A player's matches, latest first")
    @described(player=_PLAYER)
    @completed(player=complete_person)
    async def history(
        self,
        interaction: discord.Interaction,
        player: str | None = None,
        ladder: str | None = None,
    ) -> None:
        call = Call.of(interaction)
        who = await person_or_asker(call, player)
        await call.send(cards.history(await call.read(past_games.history, who, ladder)))

    @app_commands.command(description="Two players head to head")
    @described(
        opponent="The opponent",
        player="The other player. By default, you",
    )
    @completed(opponent=complete_person, player=complete_person)
    async def versus(
        self,
        interaction: discord.Interaction,
        opponent: str,
        player: str | None = None,
        ladder: str | None = None,
    ) -> None:
        call = Call.of(interaction)
        pair = await person_or_asker(call, player), await person(call, opponent)
        await cards.send_rivalry(call, await call.read(profiles.versus, *pair, ladder))

    @app_commands.command(description="What was played in a year, a month or a season, and by whom")
    @described(
        period="Such as 2024, march, last month or a season. By default, all time",
        ladder="One game. By default, all of them",
        player="One player. By default, everyone",
    )
    @completed(period=stats_card.complete_period, player=complete_person)
    async def stats(
        self,
        interaction: discord.Interaction,
        period: str | None = None,
        ladder: str | None = None,
        player: str | None = None,
    ) -> None:
        call = Call.of(interaction)
        who = await person(call, player) if player else None
        await stats_card.send(call, await call.read(stats.stats, period, ladder, who))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Lookups())
    bot.tree.add_command(rating_menu)

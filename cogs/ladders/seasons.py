"""The /season, /tier and /board commands."""

import discord
from discord.ext import commands

from bot.services.admin.season_changes import UndoSeason
from bot.services.ladders import tiers
from bot.services.ladders.tiers import Preset, TierChange, TierList
from bot.ui.admin import digests, live_boards, seasons, tier_roles, web_links
from bot.ui.admin.settings import tier_list
from bot.ui.kit.call import Call
from bot.ui.kit.inputs import bounds
from bot.ui.kit.inputs.options import complete_tier, completed, described, for_managers
from bot.ui.ladders import previews
from bot.ui.ladders.previews import propose


class OverTime(commands.Cog, name="Seasons, tiers and boards"):
    """Keeping a ladder alive. These need Manage Server."""

    season = for_managers("season", "Close a season and start the next")
    tier = for_managers("tier", "Named rating thresholds, titles and their roles")
    board = for_managers("board", "A leaderboard that keeps itself up to date")

    @season.command(description="Close the current season, and start a new one")
    @described(
        name="The new season's name. With every, it is named after its period",
        carry="How much of its distance from the start a rating keeps, in percent. By default 50",
        ladder="Which ladder, or Every ladder. By default, this channel's",
        every="Have the next season start by itself, or switch that off",
    )
    @completed(ladder=seasons.complete_ladder_or_every)
    async def start(
        self,
        interaction: discord.Interaction,
        name: bounds.NameText | None = None,
        carry: bounds.WholePercent = 50,
        ladder: str | None = None,
        every: seasons.Choice | None = None,
    ) -> None:
        await seasons.start(Call.of(interaction, private=True), name, carry, ladder, every)

    @season.command(description="Take back the start of the current season")
    @described(ladder="Only this ladder. By default, all whose season began with this channel's")
    @completed(ladder=seasons.complete_ladder_or_every)
    async def undo(self, interaction: discord.Interaction, ladder: str | None = None) -> None:
        await propose(Call.of(interaction, private=True), UndoSeason(ladder))

    @tier.command(description="Add a ready set of tiers")
    @described(preset="club: Bronze to Diamond, around the start rating. fide: the titles CM to GM")
    async def preset(
        self, interaction: discord.Interaction, preset: Preset = "club", ladder: str | None = None
    ) -> None:
        call = Call.of(interaction, private=True)
        found = await call.write(tiers.add_preset, preset, ladder)
        if isinstance(found, TierList):
            await call.send(tier_list(found, interaction.guild))
        else:
            await call.send(previews.card(found))

    @tier.command(name="set", description="Add a tier, or change one")
    @described(
        name="The tier's name",
        rating="The rating at which it starts",
        role="A role that its players get",
        permanent="A title: once reached, it is kept",
    )
    @completed(name=complete_tier)
    async def set_tier(
        self,
        interaction: discord.Interaction,
        name: bounds.NameText,
        rating: bounds.WholeRating | None = None,
        role: discord.Role | None = None,
        permanent: bool | None = None,
        ladder: str | None = None,
    ) -> None:
        wanted = TierChange(name, rating, permanent, role.id if role else None, ladder)
        await tier_roles.change(Call.of(interaction, private=True), wanted, role)

    @tier.command(name="remove", description="Remove a tier, and the roles given for it")
    @described(name="The tier's name")
    @completed(name=complete_tier)
    async def remove_tier(
        self, interaction: discord.Interaction, name: bounds.NameText, ladder: str | None = None
    ) -> None:
        call = Call.of(interaction, private=True)
        found = await call.write(tiers.remove, name, ladder)
        await call.send(tier_list(found, interaction.guild))

    @tier.command(name="list", description="A ladder's tiers")
    @described()
    async def list_tiers(self, interaction: discord.Interaction, ladder: str | None = None) -> None:
        call = Call.of(interaction, private=True)
        found = await call.read(tiers.overview, ladder)
        await call.send(tier_list(found, interaction.guild))

    @board.command(description="Keep a live leaderboard in this channel")
    @described()
    async def post(self, interaction: discord.Interaction, ladder: str | None = None) -> None:
        await live_boards.post(Call.of(interaction, private=True), ladder)

    @board.command(name="remove", description="Remove this channel's live leaderboard")
    @described()
    async def remove_board(
        self, interaction: discord.Interaction, ladder: str | None = None
    ) -> None:
        await live_boards.remove(Call.of(interaction, private=True), ladder)

    @board.command(description="Post the news of each week or month in this channel")
    @described(every="How often, or off", ladder="One game. By default, all of them")
    async def digest(
        self, interaction: discord.Interaction, every: digests.Choice, ladder: str | None = None
    ) -> None:
        await digests.schedule(Call.of(interaction, private=True), every, ladder)

    @board.command(description="Get a link to the ratings on the web, for a screen or a site")
    async def web(self, interaction: discord.Interaction) -> None:
        await web_links.show(Call.of(interaction, private=True))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(OverTime())

"""The /ladder commands."""

import discord
from discord.ext import commands

from bot.services.admin import regrouping
from bot.services.ladders import managing
from bot.services.views.predicting import studies
from bot.ui.admin import settings as cards
from bot.ui.kit.call import Call
from bot.ui.kit.inputs import bounds
from bot.ui.kit.inputs.options import (
    AnyChannel,
    Completer,
    complete_ladder,
    completed,
    described,
    for_managers,
)
from bot.ui.kit.reply import GREEN, Reply, bold, notice
from bot.ui.ladders.previews import propose
from bot.ui.views import study_cards


class Ladders(commands.Cog):
    """One ladder for each game. These need Manage Server. Anyone can browse with `/leaderboard`."""

    ladder = for_managers("ladder", "One ladder for each game")

    @ladder.command(name="list", description="This server's ladders")
    async def list_all(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        await call.send(cards.ladder_list(await call.read(managing.overview)))

    @ladder.command(description="Add a ladder")
    @described(name="The game, such as Table tennis")
    async def create(self, interaction: discord.Interaction, name: bounds.NameText) -> None:
        call = Call.of(interaction)
        made = await call.write(managing.create, name)
        how = (
            "Pick it with a report's `ladder` option, or give it a channel with `/ladder default`."
        )
        await call.send(Reply(lines=[f"{bold(made.name)} is ready.", how], colour=GREEN))

    @ladder.command(description="Rename a ladder")
    @described(name="The new name")
    async def rename(
        self, interaction: discord.Interaction, name: bounds.NameText, ladder: str | None = None
    ) -> None:
        call = Call.of(interaction)
        renamed = await call.write(managing.rename, ladder, name)
        await call.send(notice(f"The ladder is now called {renamed.name}."))

    @ladder.command(description="Close a ladder to new games, and keep its history")
    @described(ladder="Which ladder")
    async def archive(self, interaction: discord.Interaction, ladder: str) -> None:
        call = Call.of(interaction)
        closed = await call.write(managing.archive, ladder)
        await call.send(notice(f"{closed.name} is archived. It can still be looked up."))

    @ladder.command(description="Bring back an archived ladder")
    @described(ladder="Which ladder")
    async def reopen(self, interaction: discord.Interaction, ladder: str) -> None:
        call = Call.of(interaction)
        reopened = await call.write(managing.reopen, ladder)
        await call.send(notice(f"{reopened.name} is open again."))

    @ladder.command(
        description="Choose the ladder that the server, a category or a channel uses by default"
    )
    @described(
        ladder="Which ladder. Leave it out to drop the channel's own default",
        channel="Only for this channel or category, and all within it",
    )
    async def default(
        self,
        interaction: discord.Interaction,
        ladder: str | None = None,
        channel: AnyChannel | None = None,
    ) -> None:
        call = Call.of(interaction)
        chosen = await call.write(managing.set_default, ladder, channel.id if channel else None)
        where = channel.mention if channel else "This server"
        if chosen:
            line = f"{where} now uses {bold(chosen.name)} by default."
        else:
            line = f"{where} now uses the ladder of its category or server by default."
        await call.send(Reply(lines=[line], colour=GREEN))

    @ladder.command(description="Move all of a ladder's matches to another, after a preview")
    @described(ladder="The ladder that goes", into="The ladder that takes its matches")
    @completed(into=complete_ladder)
    async def merge(self, interaction: discord.Interaction, ladder: str, into: str) -> None:
        await propose(Call.of(interaction, private=True), regrouping.MergeLadders(ladder, into))

    @ladder.command(description="Take back a merge of two ladders")
    @described(name="The ladder that was merged into another")
    @completed(name=Completer(regrouping.merged_choices))
    async def unmerge(self, interaction: discord.Interaction, name: bounds.NameText) -> None:
        await propose(Call.of(interaction, private=True), regrouping.UnmergeLadder(name))

    @ladder.command(description="Leave a ladder out of All games, or count it again")
    @described(ladder="Which ladder", include="Whether its matches count in All games")
    async def overall(self, interaction: discord.Interaction, ladder: str, include: bool) -> None:
        await propose(Call.of(interaction, private=True), regrouping.SetInclusion(ladder, include))

    @ladder.command(description="Which K suits a ladder, and how much of its game is luck")
    @described()
    async def insights(self, interaction: discord.Interaction, ladder: str | None = None) -> None:
        call = Call.of(interaction, private=True)
        await call.send(study_cards.insights(await call.read(studies.study, ladder)))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Ladders())

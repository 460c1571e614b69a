"""The /match commands, which explain and correct matches."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.ids import MatchId
from bot.rating.model import Best
from bot.services.admin import reassigning
from bot.services.admin.corrections import Edit, Settle, VoidReports
from bot.ui.kit.call import Call, member_of
from bot.ui.kit.inputs import bounds, options
from bot.ui.kit.inputs.options import Completer, complete_person, completed, described
from bot.ui.kit.inputs.people import person
from bot.ui.ladders.previews import propose
from bot.ui.recording import matches


class Matches(commands.Cog, name="Fixing mistakes"):
    """For 48 hours, use Undo or Dispute on the card. Scorekeepers can fix a match of any age."""

    match = app_commands.Group(name="match", description="Explain or correct a match")

    @match.command(description="A match's arithmetic, and all that happened to it")
    @described()
    async def show(self, interaction: discord.Interaction, id: bounds.Id) -> None:
        await matches.explain(Call.of(interaction), MatchId(id))

    @match.command(description="Reports that wait to be confirmed or ruled on")
    async def pending(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction, private=True)
        await call.send(await matches.waiting(call))

    @match.command(description="Take a match out of the ratings (scorekeepers)")
    @described()
    async def void(self, interaction: discord.Interaction, id: bounds.Id) -> None:
        await propose(Call.of(interaction, private=True), Settle(MatchId(id), counts=False))

    @match.command(description="Make a void or unconfirmed match count (scorekeepers)")
    @described()
    async def restore(self, interaction: discord.Interaction, id: bounds.Id) -> None:
        await propose(Call.of(interaction, private=True), Settle(MatchId(id), counts=True))

    @match.command(description="Change a match's result, players, date or ladder (scorekeepers)")
    @described(
        result="Such as @Ben > @Ada, or Ben 71, Ada 65. Or just: swap, draw, won or lost",
        games="Its games, for the winner: WLLWW or 3-2. For a single game, 1-0",
        best="Which score wins, to order the match by its scores again",
        ladder="The ladder to move it to",
        score="The right score, or - for none",
        counts_for="One of its players' arranged games, or a friendly",
    )
    @completed(counts_for=Completer(reassigning.choices, given=("id",)))
    async def edit(
        self,
        interaction: discord.Interaction,
        id: bounds.Id,
        result: str | None = None,
        games: str | None = None,
        date: str | None = None,
        ladder: str | None = None,
        score: bounds.ScoreText | None = None,
        best: Best | None = None,
        counts_for: str | None = None,
    ) -> None:
        call = Call.of(interaction, private=True)
        typed = await options.lineup(call, result) if result else None
        await propose(call, Edit(MatchId(id), typed, date, ladder, score, best, counts_for, games))

    @match.command(
        name="void-reports",
        description="Void a period's reports by a member, or with a player (scorekeepers)",
    )
    @described(
        member="Whose reports",
        reporter_of="Or a match that they reported, if they have left or been forgotten",
        player="Who played, whoever reported",
        since="The first day on which they were reported, such as friday or 2025-03-04",
        until="The last day. By default, today",
    )
    @completed(player=complete_person)
    async def void_reports(
        self,
        interaction: discord.Interaction,
        since: str,
        member: discord.User | None = None,
        until: str | None = None,
        reporter_of: bounds.Id | None = None,
        player: str | None = None,
    ) -> None:
        match = MatchId(reporter_of) if reporter_of else None
        call = Call.of(interaction, private=True)
        reporter = member_of(member) if member else match
        void = VoidReports(reporter, since, until, await person(call, player) if player else None)
        await propose(call, void)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Matches())

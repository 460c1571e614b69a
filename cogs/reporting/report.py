"""/report"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.rating.model import Best, Outcome
from bot.services.reporting import forms, reports
from bot.services.reporting.details import Details
from bot.ui.kit import bounds, options
from bot.ui.kit.call import Call, member_of
from bot.ui.kit.options import described
from bot.ui.reporting import report_form
from bot.ui.reporting.reports import submit


async def _duel(
    interaction: discord.Interaction,
    outcome: Outcome,
    opponent: discord.User,
    details: Details,
    games: str | None,
) -> None:
    await submit(Call.of(interaction), reports.Duel(details, outcome, member_of(opponent), games))


class Reporting(commands.Cog, name="Reporting games"):
    """Lineups take @mentions, `me` and names. An unknown name can become a guest."""

    report = app_commands.Group(name="report", description="Record a game")

    @report.command(description="You beat someone")
    @described(
        opponent="Who you beat. For a guest, use /report ranking: me > Dana",
        games="A series, as your own results: WLLWW or 3-2",
    )
    async def win(
        self,
        interaction: discord.Interaction,
        opponent: discord.User,
        score: bounds.Score | None = None,
        ladder: str | None = None,
        date: str | None = None,
        games: str | None = None,
    ) -> None:
        await _duel(interaction, "win", opponent, Details(ladder, score, date), games)

    @report.command(description="You lost to someone")
    @described(
        opponent="Who beat you. For a guest, use /report ranking: Dana > me",
        games="A series, as your own results: LWWLL or 2-3",
    )
    async def loss(
        self,
        interaction: discord.Interaction,
        opponent: discord.User,
        score: bounds.Score | None = None,
        ladder: str | None = None,
        date: str | None = None,
        games: str | None = None,
    ) -> None:
        await _duel(interaction, "loss", opponent, Details(ladder, score, date), games)

    @report.command(description="You drew with someone")
    @described(
        opponent="Who you drew with. For a guest, use /report ranking: me = Dana",
        games="A series, as your own results: WDL or 2-2",
    )
    async def draw(
        self,
        interaction: discord.Interaction,
        opponent: discord.User,
        score: bounds.Score | None = None,
        ladder: str | None = None,
        date: str | None = None,
        games: str | None = None,
    ) -> None:
        await _duel(interaction, "draw", opponent, Details(ladder, score, date), games)

    @report.command(description="A game between two sides of any size")
    @described(
        winners="Such as: me @Ben Dana",
        losers="Such as: @Cy, @Dot",
        draw="The two sides drew",
    )
    async def teams(
        self,
        interaction: discord.Interaction,
        winners: str,
        losers: str,
        draw: bool = False,
        score: bounds.Score | None = None,
        ladder: str | None = None,
        date: str | None = None,
    ) -> None:
        call, details = Call.of(interaction), Details(ladder, score, date)
        first, second = await options.lineup(call, winners), await options.lineup(call, losers)
        await submit(call, reports.Teams(details, first, second, draw))

    @report.command(description="A finishing order, with any ties and teams")
    @described(order="Best first, such as: me > @Ben = @Cy > Dana + @Dot")
    async def ranking(
        self,
        interaction: discord.Interaction,
        order: str,
        score: bounds.Score | None = None,
        ladder: str | None = None,
        date: str | None = None,
    ) -> None:
        call, details = Call.of(interaction), Details(ladder, score, date)
        await submit(call, reports.Ranking(details, await options.lineup(call, order)))

    @report.command(description="Everyone's score, from which the order follows")
    @described(
        scores="In any order, such as: Dana 71, @Cy 65, me + @Dot 88",
        best="Which score wins. By default, as before on this ladder, or else the highest",
    )
    async def scores(
        self,
        interaction: discord.Interaction,
        scores: str,
        best: Best | None = None,
        ladder: str | None = None,
        date: str | None = None,
    ) -> None:
        call, details = Call.of(interaction), Details(ladder, date=date)
        await submit(call, reports.Scores(details, await options.lineup(call, scores), best))

    @report.command(description="A co-operative or solo play, which moves no rating")
    @described(players="Such as: me @Ben Dana", won="Whether you beat the game")
    async def coop(
        self,
        interaction: discord.Interaction,
        players: str,
        won: bool,
        ladder: str | None = None,
        date: str | None = None,
    ) -> None:
        call, details = Call.of(interaction), Details(ladder, date=date)
        typed = await options.lineup(call, players)
        await submit(call, reports.Cooperative(details, typed, "won" if won else "lost"))

    @report.command(description="Any game, by taps alone")
    @described()
    async def form(
        self,
        interaction: discord.Interaction,
        score: bounds.Score | None = None,
        ladder: str | None = None,
        date: str | None = None,
    ) -> None:
        call, details = Call.of(interaction, private=True), Details(ladder, score, date)
        await report_form.open_form(call, forms.ReportForm(details))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Reporting())

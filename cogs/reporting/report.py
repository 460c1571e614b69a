"""The /report commands. Each makes a request, and hands it to `submit`."""

from collections.abc import Callable
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.rating.model import Best
from bot.services.ladders import picks
from bot.services.reporting.details import Details
from bot.services.reporting.forms.state import ReportForm
from bot.services.reporting.lineup_reports import Cooperative, Ranking, Scores, Teams
from bot.services.reporting.reports import Duel
from bot.ui.kit.call import Call, member_of
from bot.ui.kit.inputs import bounds, options
from bot.ui.kit.inputs.options import Completer, described
from bot.ui.reporting import duel_form, report_form
from bot.ui.reporting.reports import submit

F = TypeVar("F", bound=Callable[..., Any])


def _with_picks(command: F) -> F:
    """Describe and complete a command's `as` and `against` options."""
    own = Completer(picks.choices, given=("ladder",))
    theirs = Completer(picks.choices, given=("ladder", "opponent"))
    command = options.completed(pick=own, against=theirs)(command)
    app_commands.describe(
        pick="What you played, such as a faction, deck or character", against="What they played"
    )(command)
    return app_commands.rename(pick="as")(command)


@app_commands.context_menu(name="Report a game")
async def report_menu(interaction: discord.Interaction, member: discord.User) -> None:
    call = Call.of(interaction, private=True)
    if member.id == interaction.user.id:
        await report_form.open_form(call, ReportForm(Details(), (member_of(member),)))
    else:
        await duel_form.send(call, member_of(member))


class Reporting(commands.Cog, name="Reporting games"):
    """Lineups take @mentions, `me` and names. An unknown name can become a guest."""

    report = app_commands.Group(name="report", description="Record a game")

    @report.command(description="You beat someone")
    @described(
        opponent="Who you beat. For a guest, use /report ranking: me > Dana",
        games="A series, as your own results: WLLWW or 3-2",
    )
    @_with_picks
    async def win(
        self,
        interaction: discord.Interaction,
        opponent: discord.User,
        score: bounds.ScoreText | None = None,
        ladder: str | None = None,
        date: str | None = None,
        games: str | None = None,
        pick: bounds.NameText | None = None,
        against: bounds.NameText | None = None,
    ) -> None:
        details = Details(ladder, score, date)
        duel = Duel(details, "win", member_of(opponent), games, (pick, against))
        await submit(Call.of(interaction), duel)

    @report.command(description="You lost to someone")
    @described(
        opponent="Who beat you. For a guest, use /report ranking: Dana > me",
        games="A series, as your own results: LWWLL or 2-3",
    )
    @_with_picks
    async def loss(
        self,
        interaction: discord.Interaction,
        opponent: discord.User,
        score: bounds.ScoreText | None = None,
        ladder: str | None = None,
        date: str | None = None,
        games: str | None = None,
        pick: bounds.NameText | None = None,
        against: bounds.NameText | None = None,
    ) -> None:
        details = Details(ladder, score, date)
        duel = Duel(details, "loss", member_of(opponent), games, (pick, against))
        await submit(Call.of(interaction), duel)

    @report.command(description="You drew with someone")
    @described(
        opponent="Who you drew with. For a guest, use /report ranking: me = Dana",
        games="A series, as your own results: WDL or 2-2",
    )
    @_with_picks
    async def draw(
        self,
        interaction: discord.Interaction,
        opponent: discord.User,
        score: bounds.ScoreText | None = None,
        ladder: str | None = None,
        date: str | None = None,
        games: str | None = None,
        pick: bounds.NameText | None = None,
        against: bounds.NameText | None = None,
    ) -> None:
        details = Details(ladder, score, date)
        duel = Duel(details, "draw", member_of(opponent), games, (pick, against))
        await submit(Call.of(interaction), duel)

    @report.command(description="A game between two sides of any size")
    @described(
        winners="Such as: me @Ben Dana",
        losers="Such as: @Cy, @Dot",
        draw="The two sides drew",
        games="A series, as the winners' results: WLLWW or 3-2",
    )
    async def teams(
        self,
        interaction: discord.Interaction,
        winners: str,
        losers: str,
        draw: bool = False,
        score: bounds.ScoreText | None = None,
        ladder: str | None = None,
        date: str | None = None,
        games: str | None = None,
    ) -> None:
        call = Call.of(interaction)
        details = Details(ladder, score, date)
        first = await options.lineup(call, winners)
        second = await options.lineup(call, losers)
        await submit(call, Teams(details, first, second, draw, games))

    @report.command(description="A finishing order, with any ties and teams")
    @described(order="Best first, such as: me > @Ben = @Cy > Dana + @Dot")
    async def ranking(
        self,
        interaction: discord.Interaction,
        order: str,
        score: bounds.ScoreText | None = None,
        ladder: str | None = None,
        date: str | None = None,
    ) -> None:
        call = Call.of(interaction)
        details = Details(ladder, score, date)
        await submit(call, Ranking(details, await options.lineup(call, order)))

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
        call = Call.of(interaction)
        details = Details(ladder, date=date)
        await submit(call, Scores(details, await options.lineup(call, scores), best))

    @report.command(description="A co-operative or solo play, which moves no rating")
    @described(
        players="Such as: me @Ben Dana",
        won="Whether you beat the game",
        score="What you scored together",
    )
    async def coop(
        self,
        interaction: discord.Interaction,
        players: str,
        won: bool,
        score: bounds.ScoreText | None = None,
        ladder: str | None = None,
        date: str | None = None,
    ) -> None:
        call = Call.of(interaction)
        details = Details(ladder, score, date)
        typed = await options.lineup(call, players)
        await submit(call, Cooperative(details, typed, "won" if won else "lost"))

    @report.command(description="Any game, by taps alone")
    @described()
    async def form(
        self,
        interaction: discord.Interaction,
        score: bounds.ScoreText | None = None,
        ladder: str | None = None,
        date: str | None = None,
    ) -> None:
        call = Call.of(interaction, private=True)
        details = Details(ladder, score, date)
        await report_form.open_form(call, ReportForm(details))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Reporting())
    bot.tree.add_command(report_menu)

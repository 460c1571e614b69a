"""The /calc commands."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.services.views.predicting import calculators
from bot.ui.kit.call import Call
from bot.ui.kit.inputs import bounds
from bot.ui.kit.inputs.options import described
from bot.ui.views import calculators as cards

_RATING = "Your rating"
_K = "By default, the K in use here"


class Calculators(commands.Cog):
    """For any ratings, with no stored players. They work in direct messages too."""

    calc = app_commands.Group(name="calc", description="Elo calculators")

    @calc.command(description="One game: the expected score, and what each result is worth")
    @described(rating=_RATING, opponent_rating="Your opponent's rating", k=_K)
    async def game(
        self,
        interaction: discord.Interaction,
        rating: bounds.RatingValue,
        opponent_rating: bounds.RatingValue,
        k: bounds.K | None = None,
    ) -> None:
        call = Call.of(interaction)
        await call.send(cards.game(await call.read(calculators.game, rating, opponent_rating, k)))

    @calc.command(description="What each rating gap means")
    async def gaps(self, interaction: discord.Interaction) -> None:
        await Call.of(interaction).send(cards.gaps(calculators.gaps()))

    @calc.command(description="How long it takes to reach a rating")
    @described(
        rating=_RATING,
        target="The rating that you want",
        score="Your score against equals, in percent, such as 56",
        k=_K,
        games_per_week="By default 20",
    )
    async def climb(
        self,
        interaction: discord.Interaction,
        rating: bounds.RatingValue,
        target: bounds.RatingValue,
        score: bounds.Percent,
        k: bounds.K | None = None,
        games_per_week: bounds.GamesAWeek = 20.0,
    ) -> None:
        call = Call.of(interaction)
        found = await call.read(calculators.climbing, rating, target, score, k, games_per_week)
        await call.send(cards.climb(found))

    @calc.command(description="A FIDE rating period, with the performance and any norm")
    @described(
        rating="Your FIDE rating",
        results="Opponents and results, such as: 1850 win, 1900 draw, 2010 loss",
        k="Your K, if you know it",
        games_played="Your rated games so far. Under 30 makes K 40",
        junior="Until the end of the year of your 18th birthday",
        reached_2400="Whether your rating has ever been 2400",
    )
    async def fide(
        self,
        interaction: discord.Interaction,
        rating: bounds.WholeRating,
        results: str,
        k: bounds.WholeK | None = None,
        games_played: bounds.GameCount = 30,
        junior: bool = False,
        reached_2400: bool = False,
    ) -> None:
        found = calculators.fide_period(rating, results, k, games_played, junior, reached_2400)
        await Call.of(interaction).send(cards.fide_period(found))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Calculators())

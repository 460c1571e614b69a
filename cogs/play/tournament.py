"""The /tournament commands."""

from typing import cast

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.services.play.fixtures import MAX_BEST_OF
from bot.services.play.tournaments import directory, entries, organising
from bot.services.play.tournaments.directory import MAX_ROUNDS, MAX_TEAM_SIZE
from bot.store.records import Format, Pace
from bot.ui.kit.call import Call
from bot.ui.kit.inputs import bounds, options, people
from bot.ui.kit.inputs.options import (
    Completer,
    complete_person,
    complete_player,
    completed,
    described,
)
from bot.ui.ladders.previews import propose
from bot.ui.play import tournament_show, tournaments
from bot.wording.play.tournaments import FORMATS

_NAME = "Which tournament. By default, the one that is open"
_PLAYERS = "Such as me, @Ben, Gus. Put + between teammates"
_LOSSES = {"loses": "They lose", "both-lose": "Both sides lose", "take-back": "Take a forfeit back"}
_PACES = {"automatic": "Once the last result is in", "organiser": "When the organiser says"}
_TournamentName = Range[str, 1, 100]  # The option holds a name, or the label of its suggestion.
_complete_name = Completer(directory.choices)


async def _tournament_id(call: Call, name: str | None) -> int:
    return (await call.read(directory.find, name)).id


class Tournaments(commands.Cog, name="Tournaments"):
    """Seeded by rating. Every game is a rated match, and `/match edit` corrects it.

    Swiss pairings are by Gacrux, https://www.gacrux.no
    """

    tournament = app_commands.Group(name="tournament", description="Run a cup, league or Swiss")

    @tournament.command(description="Post a panel on which people join a new tournament")
    @described(
        name="What it is called",
        format="How it is played",
        players=_PLAYERS,
        rounds="Of a Swiss: by default, what the field needs. In a round robin, 2 is twice round",
        team_size="Players on a side. Those who enter alone are put in even teams",
        best_of="Games in each pairing. By default, 1",
        pace="When a Swiss's next round is paired. By default, at once",
    )
    @app_commands.choices(
        format=[Choice(name=label, value=value) for value, label in FORMATS.items()],
        pace=[Choice(name=label, value=value) for value, label in _PACES.items()],
    )
    async def create(
        self,
        interaction: discord.Interaction,
        name: bounds.NameText,
        format: str,
        players: str | None = None,
        rounds: Range[int, 1, MAX_ROUNDS] | None = None,
        team_size: Range[int, 1, MAX_TEAM_SIZE] | None = None,
        best_of: Range[int, 1, MAX_BEST_OF] = 1,
        pace: str = "automatic",
        ladder: str | None = None,
    ) -> None:
        call = Call.of(interaction)
        typed = await options.typed_people(call, players) if players else None
        plan = entries.TournamentPlan(
            name, cast(Format, format), typed, rounds, team_size, best_of, ladder, cast(Pace, pace)
        )
        await tournaments.create(call, plan)

    @tournament.command(description="Who leads or won, and what is left to play")
    @described(name=_NAME)
    @completed(name=_complete_name)
    async def show(
        self, interaction: discord.Interaction, name: _TournamentName | None = None
    ) -> None:
        await tournament_show.show(Call.of(interaction), name)

    @tournament.command(description="Enter others, add a latecomer, or undo a withdrawal")
    @described(players=_PLAYERS, name=_NAME)
    @completed(name=_complete_name)
    async def add(
        self, interaction: discord.Interaction, players: str, name: _TournamentName | None = None
    ) -> None:
        call = Call.of(interaction, private=True)
        typed = await options.typed_people(call, players)
        await propose(call, organising.Add(await _tournament_id(call, name), typed))

    @tournament.command(description="Leave a tournament, or take someone out of it")
    @described(player="By default, you", name=_NAME)
    @completed(player=complete_person, name=_complete_name)
    async def withdraw(
        self,
        interaction: discord.Interaction,
        player: str | None = None,
        name: _TournamentName | None = None,
    ) -> None:
        call = Call.of(interaction, private=True)
        who = await people.person_or_asker(call, player)
        await propose(call, organising.Withdraw(await _tournament_id(call, name), who))

    @tournament.command(description="Decide a game that won't be played. It isn't rated")
    @described(
        player="Who loses it",
        opponent="Whom they were to play, if they have several games",
        result="By default, they lose",
        name=_NAME,
    )
    @completed(player=complete_player, opponent=complete_player, name=_complete_name)
    @app_commands.choices(
        result=[Choice(name=label, value=value) for value, label in _LOSSES.items()]
    )
    async def forfeit(
        self,
        interaction: discord.Interaction,
        player: str,
        opponent: str | None = None,
        result: str = "loses",
        name: _TournamentName | None = None,
    ) -> None:
        call = Call.of(interaction, private=True)
        loser = await people.person(call, player)
        winner = await people.person_or_asker(call, opponent)
        loss = cast(organising.Loss, result)
        await propose(
            call, organising.Forfeit(await _tournament_id(call, name), loser, winner, loss)
        )

    @tournament.command(description="Stop a tournament early, with the standings as they are")
    @described(name=_NAME)
    @completed(name=_complete_name)
    async def end(
        self, interaction: discord.Interaction, name: _TournamentName | None = None
    ) -> None:
        call = Call.of(interaction, private=True)
        await propose(call, organising.Stop(await _tournament_id(call, name), cancels=False))

    @tournament.command(description="Stop a tournament with no winner. Its games still count")
    @described(name=_NAME)
    @completed(name=_complete_name)
    async def cancel(
        self, interaction: discord.Interaction, name: _TournamentName | None = None
    ) -> None:
        call = Call.of(interaction, private=True)
        await propose(call, organising.Stop(await _tournament_id(call, name), cancels=True))

    @tournament.command(description="Carry on with a tournament that was ended or cancelled")
    @described(name="Which tournament. By default, the last that was stopped")
    @completed(name=_complete_name)
    async def reopen(
        self, interaction: discord.Interaction, name: _TournamentName | None = None
    ) -> None:
        call = Call.of(interaction, private=True)
        if name:
            number = await _tournament_id(call, name)
        else:
            number = (await call.read(directory.last_stopped)).id
        await propose(call, organising.Reopen(number))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Tournaments())

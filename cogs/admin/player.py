"""The /player commands, with which scorekeepers tidy up players."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.errors import Refusal
from bot.rating.model import MAX_PRIOR_GAMES
from bot.services.admin import players
from bot.services.admin.players import Link, Merge, Unadjust, Unlink
from bot.ui.admin import links
from bot.ui.kit.call import Call, member_of
from bot.ui.kit.inputs import bounds
from bot.ui.kit.inputs.options import (
    complete_member,
    complete_merged,
    complete_person,
    complete_player,
    completed,
    described,
    for_managers,
)
from bot.ui.kit.inputs.people import person, person_with_present_name
from bot.ui.kit.reply import notice
from bot.ui.ladders.previews import announce, propose
from bot.wording import players as words

_PLAYER = "A member or a guest"


class Players(commands.Cog, name="Players and guests"):
    """For scorekeepers: those with Manage Server, or the role in `/settings scorekeeper`."""

    player = for_managers("player", "Tidy up players")

    @player.command(description="Give a guest's history to a member. With no options, link many")
    @described(guest="The guest", member="The member who they are")
    @completed(guest=complete_player)
    async def link(
        self,
        interaction: discord.Interaction,
        guest: str | None = None,
        member: discord.User | None = None,
    ) -> None:
        call = Call.of(interaction, private=True)
        if guest and member:
            await propose(call, Link(((guest, member_of(member)),)))
        elif guest or member:
            raise Refusal("Give both a `guest` and a `member`, or neither to link many by taps.")
        else:
            await links.send_form(call)

    @player.command(description="Count two players as one")
    @described(player="The name that goes", into="The name that stays")
    @completed(player=complete_person, into=complete_person)
    async def merge(self, interaction: discord.Interaction, player: str, into: str) -> None:
        call = Call.of(interaction, private=True)
        await propose(call, Merge(await person(call, player), await person(call, into)))

    @player.command(description="Take back a link or a merge")
    @described(player="The name that was linked or merged")
    @completed(player=complete_merged)
    async def unlink(self, interaction: discord.Interaction, player: str) -> None:
        await propose(Call.of(interaction, private=True), Unlink(player))

    @player.command(description="Change the name that a player is shown by")
    @described(name="The new name", player=_PLAYER)
    @completed(player=complete_person)
    async def rename(
        self,
        interaction: discord.Interaction,
        name: bounds.NameText,
        player: str,
    ) -> None:
        call = Call.of(interaction)
        who = await person_with_present_name(call, player)
        await announce(call, lambda ctx: words.renamed(players.rename(ctx, who, name)))

    @player.command(description="Seed or correct a rating")
    @described(
        rating="The rating to set",
        games="How many they played before this ladder, for K and the ?",
        player=_PLAYER,
    )
    @completed(player=complete_person)
    async def adjust(
        self,
        interaction: discord.Interaction,
        player: str,
        rating: bounds.RatingValue | None = None,
        games: app_commands.Range[int, 0, MAX_PRIOR_GAMES] | None = None,
        ladder: str | None = None,
    ) -> None:
        call = Call.of(interaction)
        who = await person(call, player)
        await announce(
            call, lambda ctx: words.adjusted(players.adjust(ctx, who, rating, games, ladder))
        )

    @player.command(description="Take back a player's latest adjustment")
    @described(player=_PLAYER)
    @completed(player=complete_person)
    async def unadjust(
        self,
        interaction: discord.Interaction,
        player: str,
        ladder: str | None = None,
    ) -> None:
        call = Call.of(interaction, private=True)
        await propose(call, Unadjust(await person(call, player), ladder))

    @player.command(description="Mark a junior, for FIDE's K policy")
    @described(player=_PLAYER, junior="False once they no longer are one")
    @completed(player=complete_person)
    async def junior(
        self,
        interaction: discord.Interaction,
        player: str,
        junior: bool = True,
        ladder: str | None = None,
    ) -> None:
        call = Call.of(interaction, private=True)
        done = await call.write(players.mark_junior, await person(call, player), junior, ladder)
        await call.send(notice(words.junior_marked(done), private=True))

    @player.command(description="Take a player off the boards, and keep their games")
    @described(player=_PLAYER, hidden="False to bring them back")
    @completed(player=complete_person)
    async def hide(
        self,
        interaction: discord.Interaction,
        player: str,
        hidden: bool = True,
    ) -> None:
        call = Call.of(interaction, private=True)
        done = await call.write(players.set_hidden, await person(call, player), hidden)
        await call.send(notice(words.hidden_set(done), private=True))

    @player.command(description="Stop a member from reporting and disputing")
    @described(member="The member")
    @completed(member=complete_member)
    async def block(self, interaction: discord.Interaction, member: str) -> None:
        call = Call.of(interaction, private=True)
        done = await call.write(players.set_blocked, await person(call, member), True)
        await call.send(notice(words.block_set(done), private=True))

    @player.command(description="Lift a block")
    @described(member="The member")
    @completed(member=complete_member)
    async def unblock(self, interaction: discord.Interaction, member: str) -> None:
        call = Call.of(interaction, private=True)
        done = await call.write(players.set_blocked, await person(call, member), False)
        await call.send(notice(words.block_set(done), private=True))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Players())

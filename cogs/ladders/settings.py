"""The /settings commands."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.rating.model import MAX_K, MIN_K, Policy, SystemName
from bot.services.ladders import rules, settings
from bot.services.ladders.rules import RuleValues, SetRules
from bot.store.records import Confirmation
from bot.ui.admin import roles
from bot.ui.admin import settings as cards
from bot.ui.kit.call import Call
from bot.ui.kit.inputs import bounds
from bot.ui.kit.inputs.options import complete_zone, completed, described, for_managers
from bot.ui.kit.reply import GREEN, Reply, notice
from bot.ui.ladders import previews

_RULE_OPTIONS = {
    "ladder": "Only for this ladder. By default, for the server",
    "recalculate": "Rate the whole history again with it, after a preview",
}


async def _change_rules(interaction: discord.Interaction, change: SetRules) -> None:
    call = Call.of(interaction, private=True)
    await call.send(previews.card(await call.write(rules.change, change)))


class SettingsCommands(commands.Cog, name="Settings"):
    """All optional. They need Manage Server."""

    group = for_managers("settings", "How this server rates games")

    @group.command(description="List the settings, and any permission that the bot lacks")
    async def show(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction, private=True)
        await call.send(cards.overview(await call.read(settings.overview), interaction))

    @group.command(description="Set K, the most that one game can move a rating")
    @described(value=f"From {MIN_K} to {MAX_K}. It starts at 32", **_RULE_OPTIONS)
    async def k(
        self,
        interaction: discord.Interaction,
        value: bounds.K,
        ladder: str | None = None,
        recalculate: bool = False,
    ) -> None:
        await _change_rules(interaction, SetRules({"k": value}, ladder, recalculate))

    @group.command(description="Set the rating that newcomers start with")
    @described(value="It starts at 1500", **_RULE_OPTIONS)
    async def start(
        self,
        interaction: discord.Interaction,
        value: bounds.RatingValue,
        ladder: str | None = None,
        recalculate: bool = False,
    ) -> None:
        await _change_rules(interaction, SetRules({"start": value}, ladder, recalculate))

    @group.command(description="Choose how K is set: fixed, higher for newcomers, or as FIDE does")
    @described(
        value="fixed: one K. provisional: a higher K at first. fide: 40, 20 or 10",
        provisional_k="The higher K. It starts at 64",
        provisional_games="For how many games. It starts at 10",
        **_RULE_OPTIONS,
    )
    async def policy(
        self,
        interaction: discord.Interaction,
        value: Policy,
        ladder: str | None = None,
        recalculate: bool = False,
        provisional_k: bounds.K | None = None,
        provisional_games: bounds.ProvisionalGames | None = None,
    ) -> None:
        given = {"provisional_k": provisional_k, "provisional_games": provisional_games}
        values: RuleValues = {name: number for name, number in given.items() if number is not None}
        await _change_rules(interaction, SetRules({"policy": value, **values}, ladder, recalculate))

    @group.command(description="Choose Elo or Glicko-2. The whole history is rated again")
    @described(value="The rating system", ladder=_RULE_OPTIONS["ladder"])
    async def system(
        self, interaction: discord.Interaction, value: SystemName, ladder: str | None = None
    ) -> None:
        await _change_rules(interaction, SetRules({"system": value}, ladder))

    @group.command(description="Drop a ladder's own rules, and rate it by the server's")
    @described(ladder="Which ladder")
    async def inherit(self, interaction: discord.Interaction, ladder: str) -> None:
        await _change_rules(interaction, SetRules(None, ladder))

    @group.command(description="Set the time zone that dates are in")
    @described(value="Type a large city near you")
    @completed(value=complete_zone)
    async def timezone(self, interaction: discord.Interaction, value: str) -> None:
        call = Call.of(interaction, private=True)
        zone = await call.write(settings.set_timezone, value)
        await call.send(notice(f"Dates are now in {zone}.", private=True))

    @group.command(description="Choose a role that may correct matches and players")
    @described(role="Leave it out for no role")
    async def scorekeeper(
        self, interaction: discord.Interaction, role: discord.Role | None = None
    ) -> None:
        call = Call.of(interaction, private=True)
        await call.write(settings.set_scorekeeper, role.id if role else None)
        if role is None:
            lines = ["Scorekeepers are those with Manage Server."]
        else:
            lines = [f"Scorekeepers are those with Manage Server, and {role.mention}."]
            if not roles.can_ping(role, interaction):
                lines.append(cards.unpingable(role))
            lines.append(
                "Discord offers `/player` only to managers. To offer it to this role too, add the "
                "role to that command in Server Settings → Integrations, under this bot."
            )
        await call.send(Reply(lines=lines, colour=GREEN, private=True))

    @group.command(description="Choose whether an opponent must confirm a report")
    @described(value="When a report counts")
    @app_commands.choices(
        value=[
            app_commands.Choice(name=text, value=key) for key, text in cards.CONFIRMATION.items()
        ]
    )
    async def confirmation(self, interaction: discord.Interaction, value: str) -> None:
        call = Call.of(interaction, private=True)
        mode: Confirmation = "trust" if value == "trust" else "opponent"
        await call.write(settings.set_confirmation, mode)
        await call.send(notice(f"{cards.CONFIRMATION[mode]}.", private=True))

    @group.command(description="Set how long a player may be away before leaving the boards")
    @described(days="It starts at 90. With 0, everyone stays")
    async def inactivity(self, interaction: discord.Interaction, days: bounds.InactiveDays) -> None:
        call = Call.of(interaction, private=True)
        await call.write(settings.set_inactive_days, days)
        if days:
            text = f"Boards now show those who played within {days} days of the latest match."
        else:
            text = "Boards now show everyone."
        await call.send(notice(text, private=True))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(SettingsCommands())

"""Setting a tier, and the question that a role raises if the bot can't fully check it."""

import discord
from discord import ButtonStyle

from bot.errors import NotAllowed, Outdated, Refusal
from bot.services.ladders import tiers
from bot.services.ladders.tiers import TierChange, TierList
from bot.text import quoted
from bot.ui.admin import roles
from bot.ui.admin.settings import tier_list
from bot.ui.kit.actions import action, button
from bot.ui.kit.call import Call
from bot.ui.kit.questions import cancel
from bot.ui.kit.reply import AMBER, Reply, bold


async def change(call: Call, wanted: TierChange, role: discord.Role | None) -> None:
    if role and call.actor.is_manager:
        roles.require_bindable(role, call.interaction.user)
        if roles.doubt(role.guild):
            draft = await call.write(tiers.hold, wanted)
            await call.send(_question(call, draft, wanted, role))
            return
    await call.send(_listed(call, await call.write(tiers.set_tier, wanted)))


def _question(call: Call, draft: int, wanted: TierChange, role: discord.Role) -> Reply:
    lines = [
        f"I can't fully check {role.mention}. {roles.doubt(role.guild)} If the role has access "
        f"or powers there, whoever reaches {bold(wanted.name)} gets them.",
        "",
        "A fresh role starts with none.",
    ]
    row = [button("Create a fresh role", create_role.id(draft), ButtonStyle.success)]
    if call.actor.manages_roles:
        lines.append("Apply only if you know this one is safe, and will keep it so.")
        row.append(button("Apply", bind.id(draft)))
    else:
        lines.append("Only someone with Manage Roles can choose this one all the same.")
    row.append(button("Cancel", cancel.id(draft)))
    return Reply("Which role should it give?", lines, colour=AMBER, rows=[row], private=True)


def _listed(call: Call, found: TierList) -> Reply:
    return tier_list(found, call.interaction.guild)


@action("tier-bind")
async def bind(call: Call, draft: int) -> None:
    wanted, guild = await call.read(tiers.claim, draft), call.interaction.guild
    role = guild.get_role(wanted.role or 0) if guild else None
    if role is None:
        raise Outdated("That role was deleted. Run `/tier set` again.")
    if not call.actor.manages_roles:
        raise NotAllowed(
            "You need the Manage Roles permission to choose a role that I can't check."
        )
    roles.require_bindable(role, call.interaction.user)
    await call.write(tiers.claim, draft)
    await call.update(_listed(call, await call.write(tiers.set_vouched, wanted, role.id)))


@action("tier-fresh")
async def create_role(call: Call, draft: int) -> None:
    # This comes first, so that two taps make one role.
    wanted = await call.write(tiers.claim, draft)
    guild = call.interaction.guild
    assert guild is not None
    try:
        role = await guild.create_role(
            name=wanted.name, permissions=discord.Permissions.none(), reason=roles.REASON
        )
    except discord.HTTPException as error:
        raise Refusal(
            f"Discord wouldn't create the role: {quoted(error.text)}. The tier is as it was, so "
            "run `/tier set` again once that is mended."
        ) from error
    await call.update(_listed(call, await call.write(tiers.set_vouched, wanted, role.id)))

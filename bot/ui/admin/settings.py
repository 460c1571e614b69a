"""Cards about how a server is set up: settings, ladders and tiers."""

from collections.abc import Iterator
from dataclasses import replace

import discord

from bot.rating import systems
from bot.rating.systems import describe_fully
from bot.services.ladders import days, managing, schedules
from bot.services.ladders.managing import Listing
from bot.services.ladders.settings import Overview
from bot.services.ladders.tiers import TierList
from bot.store.records import Confirmation, Schedule
from bot.text import count, day_text, listing
from bot.ui.admin import roles
from bot.ui.kit import access
from bot.ui.kit.actions import action, pager
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Reply, bold, escape
from bot.ui.kit.timers import run_when_due
from bot.ui.ladders import tier_cards
from bot.wording.ladders import next_season

_SCHEDULES_SHOWN = 12

CONFIRMATION: dict[Confirmation, str] = {
    "trust": "A player's own report counts at once",
    "opponent": "An opponent confirms, except for losses and scorekeepers' reports",
}


def overview(found: Overview, interaction: discord.Interaction) -> Reply:
    server = found.server
    role = f", and <@&{server.scorekeeper_role}>" if server.scorekeeper_role else ""
    away = f"after {server.inactive_days} days away" if server.inactive_days else "never"
    lines = [
        f"**Ratings:** {describe_fully(server.rules)}",
        *(f"• {escape(name)}: {describe_fully(rules)}" for name, rules in found.own_rules[:15]),
        f"**Default ladder:** {escape(found.default_ladder or 'none')}",
        f"**Time zone:** {escape(server.timezone)}",
        f"**Scorekeepers:** those with Manage Server{role}",
        f"**Confirmation:** {CONFIRMATION[found.confirmation]}",
        f"**Off the boards:** {away}",
        *(_scheduled(schedule, ladder) for schedule, ladder in found.schedules[:_SCHEDULES_SHOWN]),
    ]
    problems = [f"⚠ {problem}" for problem in _problems(found, interaction)]
    lines += ["", *(problems or ["I have every permission that your features need."])]
    return Reply("Settings", lines, private=True)


def _scheduled(schedule: Schedule, ladder: str | None) -> str:
    which = escape(ladder or "every ladder")
    if schedule.job == "season":
        return f"**Seasons on {which}:** {next_season(schedule)}"
    day = day_text(schedules.next_day(schedule))
    return f"**Digest of {which}:** The next comes in <#{schedule.channel}> on {day}."


def ladder_list(found: Listing) -> Reply:
    lines = []
    for row in found.rows:
        details = []
        if row.games or not row.coop_plays:
            details.append(count(row.games, "game"))
        if row.coop_plays:
            details.append(count(row.coop_plays, "co-operative play"))
        details.append(systems.describe(row.rules))
        if row.is_default:
            details.append("default")
        if row.is_channel_default:
            details.append("default here")
        if row.ladder.left_out:
            details.append("not counted overall")
        if row.ladder.archived:
            details.append("archived")
        lines.append(f"{bold(row.ladder.name)}\n{' · '.join(details)}")
    empty = ["None yet. The first `/report win` makes one, and `/ladder create` adds more."]
    return Reply("Ladders", lines or empty, rows=[pager(found.page, found.pages, turn_ladders.id)])


def tier_list(found: TierList, guild: discord.Guild | None) -> Reply:
    card = tier_cards.card(found)
    warnings = [f"⚠ {problem}" for problem in _paused(found.unvouched_roles, guild)]
    return replace(card, lines=[*card.lines, *warnings])


@action("ladders-page")
async def turn_ladders(call: Call, page: int) -> None:
    await call.update(ladder_list(await call.read(managing.overview, page)))


def _problems(found: Overview, interaction: discord.Interaction) -> Iterator[str]:
    guild = interaction.guild
    if guild is None:
        return
    if found.has_nights and not interaction.app_permissions.attach_files:
        yield "I lack **Attach Files** here, so a forgotten night's recap has no chart."
    missing = access.lacking_to_look_back(interaction.channel, interaction.app_permissions)
    if missing:
        yield f"I lack **{listing(missing)}** here, so after an outage I may post a card twice."
    barred = Call.of(interaction).host.barred_channels(guild.id)
    why = access.obstacle_here(interaction)
    if why:
        yield f"{why} Without that, I can't post games here or keep cards true."
    elif interaction.channel_id in barred:
        yield "Discord has refused my cards here, and I'm trying again now."
    for channel in sorted({*found.channels, *barred} - {interaction.channel_id}):
        place = guild.get_channel_or_thread(channel)
        permissions = access.permissions_in(place)
        why = None
        if permissions is not None:
            why = access.obstacle(place, permissions, channel)
        if why:
            yield why
        elif channel in barred:
            yield f"Discord refuses my cards in <#{channel}>. Any command there makes me try again."
    for role in map(guild.get_role, sorted(found.tier_roles)):
        if role is None:
            yield "A tier's role was deleted. Give it another with `/tier set`."
            continue
        why = roles.obstacle(role)
        if why:
            yield f"I can't hand out {role.mention}. {why}"
        elif role.id in found.refused_roles:
            yield f"Discord refused to give {role.mention}. Does my owner use 2FA?"
    yield from _paused(found.unvouched_roles, guild)
    scorekeepers = guild.get_role(found.server.scorekeeper_role or 0)
    if scorekeepers and not roles.can_ping(scorekeepers, interaction):
        yield unpingable(scorekeepers)


def _paused(unvouched_roles: set[int], guild: discord.Guild | None) -> Iterator[str]:
    doubt = roles.doubt(guild) if unvouched_roles and guild else None
    if doubt:
        names = listing([f"<@&{role}>" for role in sorted(unvouched_roles)])
        yield (
            f"I've stopped giving {names}. {doubt} A role could have powers there. "
            "Choose the role again with `/tier set` to carry on."
        )


def unpingable(role: discord.Role) -> str:
    return f"Disputes ping the server's owner, until you let anyone **@mention** {role.mention}."


run_when_due(days.LEFT_IN_UTC, lambda ctx, _: days.catch_up(ctx))

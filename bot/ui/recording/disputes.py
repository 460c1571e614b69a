"""A dispute's notice, and the news that it is settled."""

from contextlib import suppress

from bot.errors import NotFound
from bot.ids import DiscordId, MatchId
from bot.services.core.cards import Topic
from bot.services.core.context import Actor, Context
from bot.services.recording import posted
from bot.services.views import disputes
from bot.services.views.series import SeriesView
from bot.ui.admin import roles
from bot.ui.kit import cards
from bot.ui.kit.call import Call, Host
from bot.ui.kit.cards import on_card
from bot.ui.kit.reply import GREY, RED, Reply, bold, escape
from bot.ui.kit.timers import on_timer
from bot.wording import results, series

_STANDING = {
    "counted": "counts",
    "pending": "waits to be confirmed",
    "disputed": "is still disputed",
    "void": "doesn't count",
    "expired": "doesn't count",
}


async def announce(call: Call, seen: SeriesView) -> None:
    view = seen.lead
    guild = call.interaction.guild
    role = guild.get_role(view.scorekeeper_role or 0) if guild else None
    if role and not roles.can_ping(role, call.interaction):
        role = None
    told = [view.reporter.discord_id] if view.reporter else []
    if role is None and guild and guild.owner_id:
        told.append(DiscordId(guild.owner_id))  # the one scorekeeper whom the bot can name
    await cards.send(
        call,
        await call.read(disputes.latest_notice, seen),
        ping_users=list(dict.fromkeys(filter(None, told))),
        ping_role=role.id if role else None,
    )


@on_card(posted.DISPUTE)
def _notice(ctx: Context, topic: Topic) -> Reply:
    dispute = disputes.view(ctx, MatchId(topic.subject), topic.part)
    who, what = dispute.raised.author or "Someone", series.label(dispute.view.games)
    result = f"“{escape(series.headline(dispute.view))}”"
    if dispute.is_open:
        how = f"Settle it on its card, or with `/match edit id:{topic.subject}`."
        about = f". After a correction, that reads {result}" if dispute.outcome else f", {result}"
        return Reply(lines=[f"{bold(who)} disputed {what}{about}. {how}"], colour=RED)
    lines = [bold(f"{who}'s dispute of {what} is settled.")]
    if dispute.outcome:
        lines.append(escape(f"{results.note(dispute.outcome)}."))
    lines.append(f"{result} {_STANDING[dispute.view.lead.state]}.")
    return Reply(lines=lines, colour=GREY)


@on_timer(posted.SETTLED)
async def _tell_the_parties(host: Host, server: int, match: MatchId) -> None:
    with suppress(NotFound):  # its import was undone meanwhile
        if news := await host.app.read(Actor(server), disputes.settlement, match):
            await cards.post(host, server, news.channel, news.notice, ping_users=news.parties)

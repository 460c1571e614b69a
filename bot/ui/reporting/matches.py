"""Posting a match, and the buttons on its card."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord import ButtonStyle

from bot.errors import Outdated
from bot.ids import DiscordId, MatchId
from bot.services.core.app import UseCase
from bot.services.core.context import Actor
from bot.services.core.paging import turn_to
from bot.services.play import nights
from bot.services.reporting import trust
from bot.services.views import matches
from bot.services.views.matches import MatchView
from bot.text import listing
from bot.ui.admin import roles
from bot.ui.kit.actions import action, button, menu, number, pager
from bot.ui.kit.call import Call, Host
from bot.ui.kit.reply import GREY, RED, Control, Reply, bold, escape
from bot.ui.kit.timers import on_timer
from bot.ui.reporting import match_cards
from bot.wording import results

_QUIET_UNDO = 600  # seconds


def buttons(view: MatchView) -> list[Control]:
    match, n = view.match, view.match.number
    players = [button("Dispute", dispute.id(n)), button("Undo", undo.id(n))]
    if view.state == "pending":
        return [button("Confirm", confirm.id(n), ButtonStyle.success), *players]
    rulings = [button("Rule: it stands", rule.id(n, True)), button("Rule: void", rule.id(n, False))]
    if view.grace_end:
        return rulings
    if view.state == "disputed":
        return [button("Retract", retract.id(n), ButtonStyle.primary), *players, *rulings]
    return players if view.state == "counted" and view.is_fresh and not match.is_final else []


def card(view: MatchView) -> Reply:
    return match_cards.card(view, [buttons(view)])


async def announcement(call: Call, match: MatchId) -> Reply:
    """A new match's card, which pings its other players."""
    view = await call.read(matches.view, match)
    return replace(card(view), ping_users=_others(call, view))


def _others(call: Call, view: MatchView) -> list[DiscordId]:
    players = [seat.player.discord_id for side in view.sides for seat in side.seats]
    return [player for player in players if player and player != call.interaction.user.id]


async def explanation(call: Call, match: MatchId, page: int = 0) -> Reply:
    explained = await call.read(matches.explain, match)
    page, pages = turn_to(page, match_cards.explanation_pages(explained), 1)
    rows = [buttons(explained.view), pager(page, pages, lambda to: turn_explanation.id(match, to))]
    return match_cards.explanation(explained, page, rows)


async def waiting(call: Call, page: int = 0) -> Reply:
    found = await call.read(matches.waiting, page)
    if not found.views:
        return Reply(lines=["Nothing is waiting: every report is settled."], private=True)
    lines, options = [], []
    for view in found.views:
        match, headline = view.match.number, results.headline(view.result)
        lines.append(f"**{match}** · {escape(headline)}\n{match_cards.status(view)}")
        options.append((f"{match}: {headline}", match))
    rows = [
        [menu("Open a match to settle it", open_match.id(), options)],
        pager(found.page, found.pages, turn_waiting.id),
    ]
    return Reply("Waiting matches", lines, rows=rows, private=True)


@on_timer(trust.EXPIRY)
async def _tell_of_expiry(host: Host, server: int, match: MatchId) -> None:
    view = await host.app.read(Actor(server), matches.view, match)
    reporter = view.reporter and view.reporter.discord_id
    if view.state == "expired" and view.match.channel and reporter:
        notice = replace(card(view), ping_users=[reporter])
        with suppress(discord.Forbidden, discord.NotFound):  # trying again wouldn't help
            await host.get_partial_messageable(view.match.channel).send(**notice.as_new())


async def _press(
    call: Call, match: MatchId, use_case: UseCase[..., None], *args: object
) -> MatchView:
    try:
        await call.write(use_case, match, *args)
    except Outdated:
        await call.update(card(await call.read(matches.view, match)))  # it was behind
        raise
    view = await call.read(matches.view, match)
    await call.update(card(view))
    return view


@action("confirm")
async def confirm(call: Call, match: MatchId) -> None:
    await _press(call, match, trust.confirm)


@action("undo")
async def undo(call: Call, match: MatchId) -> None:
    view = await _press(call, match, nights.undo)
    # A quick Undo mends a slip. A late one takes back points that people have seen.
    if view.match.accepted_at and call.app.now > view.match.accepted_at + _QUIET_UNDO:
        headline = results.headline(view.result)
        text = f"{call.interaction.user.display_name} undid match {match}, “{headline}”."
        await call.send(Reply(lines=[escape(text)], colour=GREY, ping_users=_others(call, view)))


@action("retract")
async def retract(call: Call, match: MatchId) -> None:
    await _press(call, match, trust.retract)


@action("rule")
async def rule(call: Call, match: MatchId, stands: int) -> None:
    await _press(call, match, trust.rule, bool(stands))


@action("dispute")
async def dispute(call: Call, match: MatchId) -> None:
    view = await _press(call, match, trust.dispute)
    guild = call.interaction.guild
    role = guild.get_role(view.scorekeeper_role or 0) if guild else None
    role = role if role and roles.can_ping(role, call.interaction) else None
    # With no role to ping, the owner is the one scorekeeper whom the bot can name.
    told = [view.reporter and view.reporter.discord_id, None if role else guild and guild.owner_id]
    who = bold(listing([player.name for player in view.disputers]))
    await call.send(
        Reply(
            lines=[
                f"{who} disputed match {match}, “{escape(results.headline(view.result))}”. "
                "Settle it on its card, "
                f"or with `/match edit id:{match}`."
            ],
            colour=RED,
            ping_users=list(
                dict.fromkeys(DiscordId(user) for user in told if isinstance(user, int))
            ),
            ping_role=role.id if role else None,
        )
    )


@action("match-page")
async def turn_explanation(call: Call, match: MatchId, page: int) -> None:
    await call.update(await explanation(call, match, page))


@action("waiting-page")
async def turn_waiting(call: Call, page: int) -> None:
    await call.update(await waiting(call, page))


@action("match-open")
async def open_match(call: Call) -> None:
    await call.send(card(await call.read(matches.view, MatchId(number(call)))))

"""What the bot has to say gets said, whatever is in the way at first."""

import asyncio
from types import SimpleNamespace

import discord
import pytest
from simcord.http.client import FakeHTTPClient

from bot.client import PERMISSIONS
from bot.ui.kit import access, rejections
from tests.support import cups
from tests.support.club import DAY, HOUR, plain
from tests.support.games import night, open_games


def said(channel, words):
    return [it for it in channel.history() if words in plain(it)]


def attempts(club, method):
    return [it for it in club.env.http_requests if it.method == method and "/channels/" in it.path]


def closed_channel(club, **permissions):
    overwrites = {club.guild.default_role: discord.PermissionOverwrite(**permissions)}
    for member in club.members.values():
        overwrites[member] = discord.PermissionOverwrite(**dict.fromkeys(permissions, True))
    club.channel = club.guild.create_text_channel("closed", overwrites=overwrites)


async def thread_in(club, kind=11):
    club.env.backend.create_thread(club.channel.id, "side", club.ben.id, type=kind)
    await club.env.settle()
    club.channel = club.channel.threads[-1]


async def test_an_undo_during_an_outage_reaches_its_card(club):
    card = await club.beat(club.ben, club.cy)
    club.env.inject_error("POST", "/interactions/*", status=503)
    club.env.inject_error("PATCH", "/channels/*", status=503, times=4)
    await club.ben.click(card.message, label="Undo")
    await club.wait(20)
    assert "Void" not in club.now_shows(card)
    await club.wait(120)
    assert "Void" in club.now_shows(card)


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("view_channel", "View Channel"),
        ("send_messages", "Send Messages"),
        ("embed_links", "Embed Links"),
    ],
)
async def test_a_tournament_says_what_to_grant_and_its_games_follow(club, permission, name):
    elsewhere = club.channel
    closed_channel(club, **{permission: False})
    created = await cups.create(club, "knockout", "@Ben, @Cy, @Dot, @Eve")
    assert f"I need {name}" in created and created.private
    assert f"I need {name}" in await club.press(club.ada, created.messages[0], "Start")
    assert f"I need {name}" in await club.run(club.ada, "settings show", where=elsewhere)
    await club.beat(club.ben, club.eve, game="Cup")
    await club.wait(DAY)
    assert not attempts(club, "POST")
    club.env.backend.delete_overwrite(club.channel.id, club.guild.id)
    await club.env.settle()
    assert list(cups.to_play(club)) == ["Cy vs Dot"]


async def test_a_challenge_says_so_too(club):
    closed_channel(club, view_channel=False)
    assert "I need View Channel" in await club.run(club.ben, "challenge", opponent=club.cy)


async def test_a_thread_needs_its_own_permission_and_not_its_channels(club):
    closed_channel(club, send_messages=False)
    await thread_in(club)
    assert "I need" not in await night(club, club.ben, club.cy)
    assert open_games(club)
    closed_channel(club, send_messages_in_threads=False)
    await thread_in(club)
    assert "I need Send Messages in Threads" in await night(club)


async def test_a_private_thread_has_to_have_the_bot_in_it(club):
    await thread_in(club, kind=12)
    thread = club.simulation.bot.get_channel(club.channel.id)
    permissions = thread.permissions_for(thread.guild.me)
    permissions.manage_threads = False
    assert access.obstacle(thread, permissions, "here") is None
    thread.guild._remove_thread(thread)  # as Discord has it for one that the bot isn't in
    assert "mention me" in access.obstacle(thread, permissions, "here")


async def test_a_forgotten_nights_recap_reaches_an_archived_thread_after_an_outage(club):
    await thread_in(club)
    await night(club, club.ben, club.cy)
    await open_games(club)[0].win()
    club.env.backend.edit_channel(club.channel.id, {}, thread_metadata={"archived": True})
    club.env.inject_error("POST", "/channels/*", status=503, times=3)
    await club.wait(7 * HOUR)
    [recap] = said(club.channel, "Game night recap")
    assert club.message(recap.id).attachments


async def test_a_post_that_got_through_unconfirmed_is_not_made_again(club, monkeypatch):
    request = FakeHTTPClient.request

    async def lost(client, route, **kwargs):
        answer = await request(client, route, **kwargs)
        if route.method == "POST":
            raise discord.HTTPException(SimpleNamespace(status=503, reason=""), "")
        return answer

    await cups.start(club, "knockout", "@Ben, @Cy")
    with monkeypatch.context() as patch:
        patch.setattr(FakeHTTPClient, "request", lost)
        await cups.win(club, "Ben")
    await club.simulation.restart()
    await club.wait(HOUR)
    assert len(said(club.channel, "🥇")) == 1


async def test_news_that_is_overtaken_is_dropped(club):
    await cups.start(club, "knockout", "@Ben, @Cy")
    club.env.inject_error("POST", "/channels/*", status=503, times=2)
    [final] = cups.to_play(club).values()
    await club.press(club.ben, final, "Ben won")
    await club.press(club.ben, final, "Undo")
    await club.wait(HOUR)
    assert not said(club.channel, "🥇") and not said(club.channel, "no winner")
    assert len(club.channel.history()) == 2


async def test_a_lost_answer_is_posted_in_the_channel_with_its_ping(club):
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=2)
    await club.ben.slash(club.channel, "report win", opponent=club.cy)
    [card] = said(club.channel, "Ben beat Cy")
    assert card.content == club.cy.mention


async def test_a_post_that_is_barred_holds_up_no_edit_and_goes_with_its_night(club):
    closed_channel(club, send_messages=False)
    card = await club.beat(club.dot, club.eve)
    panel = (await night(club)).messages[0]
    for member in (club.ben, club.cy):
        await club.press(member, panel, "Join")
    await club.apply("match void", id=1)
    assert "Void" in club.now_shows(card)
    await club.run(club.ben, "night end")
    club.env.backend.delete_overwrite(club.channel.id, club.guild.id)
    await club.wait(HOUR)
    assert not open_games(club)


async def test_a_message_that_isnt_the_bots_is_given_up(club):
    first, second = await club.beat(club.ben, club.cy), await club.beat(club.ben, club.dot)
    club.env.inject_error("PATCH", f"*/{second.message.id}", status=403, code=50005, times=None)
    await club.apply("match void-reports", member=club.ben, since="today")
    assert "Void" in club.now_shows(first)


async def test_an_archive_cant_point_a_server_at_anothers_channel(club, elobot):
    await club.beat(club.ben, club.cy)
    await club.run(club.ada, "board post")
    other = await club.neighbour()
    await asyncio.to_thread(elobot, "export", "--server", club.guild.id, "--output", "a.json")
    await asyncio.to_thread(elobot, "import", "a.json", "--server", other.guild.id, "--yes")
    await club.simulation.restart()
    await other.beat(other.dot, other.eve)
    await club.wait(HOUR)
    assert not said(club.channel, "Dot")


async def test_a_dispute_that_is_settled_during_an_outage_is_told_of_once(club):
    card = await club.beat(club.ben, club.cy)
    club.env.inject_error("POST", "/webhooks/*", status=503, times=2)
    club.env.inject_error("POST", "/channels/*", status=503)
    await club.press(club.cy, card, "Dispute")
    await club.press(club.cy, card, "Retract")
    await club.wait(HOUR)
    assert len(said(club.channel, "is settled")) == 1


async def unrelated_update(club):
    club.env.backend.edit_role(club.guild.id, club.managers.id, {"name": f"At {club.env.now()}"})
    await club.env.settle()


async def test_unrelated_updates_dont_retry_a_channel_that_discord_refuses(club):
    club.env.inject_error("POST", "/channels/*", status=403, times=1000)
    await cups.start(club, "knockout", "@Ben, @Cy")
    before = len(attempts(club, "POST"))
    for _ in range(51):
        await unrelated_update(club)
        await club.wait(3)
    assert 1 <= len(attempts(club, "POST")) - before <= 2


async def test_a_change_to_a_channels_own_permissions_ends_its_backing_off(club):
    closed_channel(club, add_reactions=False)
    club.env.inject_error("POST", "/channels/*", status=403, times=2)
    await cups.start(club, "knockout", "@Ben, @Cy")
    club.env.backend.edit_channel(club.channel.id, {"topic": "changed"})
    await club.wait(3)
    assert not cups.to_play(club)
    club.env.backend.delete_overwrite(club.channel.id, club.guild.id)
    await club.wait(3)
    assert len(cups.to_play(club)) == 1


async def test_once_the_budget_is_spent_an_untried_channel_waits(club, monkeypatch):
    monkeypatch.setattr(rejections, "BUDGET", 1)
    monkeypatch.setattr(club.simulation.bot, "refused_requests", rejections.Budget())
    club.env.inject_error("POST", "/channels/*", status=403)
    await cups.start(club, "knockout", "@Ben, @Cy", name="One")
    club.channel = club.guild.create_text_channel("other")
    await cups.start(club, "knockout", "@Dot, @Eve", name="Two")
    assert len(attempts(club, "POST")) == 1
    await club.wait(rejections.WINDOW + 1)
    assert len(cups.to_play(club)) == 1


async def test_late_cards_ping_nobody_and_only_the_awaited_are_posted(club):
    closed_channel(club, send_messages=False)
    for name, players in (("Over", "@Dot, @Eve"), ("Open", "@Ben, @Cy")):
        created = await cups.create(club, "knockout", players, name=name)
        await club.press(club.ada, created.messages[0], "Start")
    await club.beat(club.dot, club.eve, game="Over")
    await club.wait(8 * DAY)
    before = len(club.channel.history())
    club.env.backend.delete_overwrite(club.channel.id, club.guild.id)
    await club.env.settle()
    late = club.channel.history()[before:]
    assert len(cups.to_play(club)) == 1 and not [it for it in late if "Over" in plain(it)]
    pinging = [plain(message) for message in late if message.content]
    assert len(pinging) == 1 and "No result for a week" in pinging[0]  # That fell due today.


async def test_a_games_card_that_discord_rejects_can_be_shown_by_a_tap(club):
    club.env.inject_error("POST", "/channels/*", status=400)
    await night(club, club.ben, club.cy)
    [stand_in] = said(club.channel, "Tap to show it")
    assert club.ben.mention in stand_in.content
    card = await club.press(club.ben, stand_in, "Show the card")
    assert "Match 1" in await club.press(club.ben, card, "Ben won")


async def test_an_edit_brings_back_an_embed_that_a_moderator_removed(club):
    await club.beat(club.ben, club.cy)
    await club.apply("match void", id=1)
    assert [request.json["flags"] for request in attempts(club, "PATCH")] == [0]


async def test_an_edit_waits_for_embed_links_where_sending_is_denied_too(club):
    closed_channel(club, send_messages=False, embed_links=False)
    await club.beat(club.ben, club.cy)
    await club.apply("match void", id=1)
    assert attempts(club, "PATCH") == []


async def test_read_message_history_is_asked_for_and_checked(club):
    assert PERMISSIONS.read_message_history
    closed_channel(club, read_message_history=False)
    assert "I lack Read Message History here" in await club.run(club.ada, "settings show")


async def test_no_option_offers_a_kind_of_channel_that_discord_may_refuse(club):
    commands = club.simulation.bot.tree.walk_commands()
    options = [option for command in commands for option in getattr(command, "parameters", ())]
    kinds = {kind.value for option in options for kind in option.channel_types}
    assert 15 in kinds and 16 not in kinds

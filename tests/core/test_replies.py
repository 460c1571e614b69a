"""How any reply reaches Discord."""

import discord
import pytest

from tests.support.club import HOUR, markdown

DEFERRED_REPLY, DEFERRED_UPDATE = 5, 6


def latest_response(club):
    return [it for it in club.env.http_requests if it.path.endswith("/callback")][-1].json["type"]


@pytest.fixture
async def ids(simulation):
    return {it.name: it.id for it in await simulation.bot.tree.fetch_commands()}


async def test_commands_in_help_hints_and_refusals_are_tappable(club, ids):
    first = await club.run(club.ben, "help")
    assert f"</report win:{ids['report']}> `opponent:@Ben`" in markdown(first.message)
    assert f"</leaderboard:{ids['leaderboard']}>\n" in markdown(first.message)
    topic = await club.choose(club.ben, first, "More commands…", ["Fixing mistakes"])
    assert f"</match void-reports:{ids['match']}> Void" in markdown(topic.message)
    hint = await club.run(club.ada, "ladder list")
    assert f"</ladder create:{ids['ladder']}>" in markdown(hint.message)
    refusal = await club.run(club.ben, "leaderboard", ladder="Chess")
    assert f"</leaderboard:{ids['leaderboard']}>" in markdown(refusal.message)


@pytest.mark.parametrize("name", ["`/help`", "\\`/help`", "``/help``", "/help", "</help:{}>"])
async def test_users_text_never_becomes_a_command(club, ids, name):
    name = name.format(ids["help"])
    joker = club.member(name)
    cards = [
        await club.run(club.ben, "leaderboard", ladder=name),
        await club.run(club.ada, "ladder create", name=name),
        await club.run(club.ada, "ladder create", name=name),
        await club.beat(joker, club.cy, score=name),
        await club.run(joker, "history"),
        await club.run(club.ada, "match void", id=1),
        await club.run(club.ada, "season start", name=name),
        await club.upload(f"Game,Winner,Loser,Date\n{name},A,B,2025-01-01\nX,A,B,{name}\n"),
    ]
    for card in cards:
        assert "</help:" not in card.message.embeds[0].description.replace("\\<", "")


async def test_nothing_is_uploaded_before_the_interaction_is_acknowledged(club):
    await club.beat(club.ben, club.cy)
    for who, command in [(club.ben, "rating"), (club.ada, "export"), (club.cy, "privacy export")]:
        card = await club.run(who, command)
        assert latest_response(club) == DEFERRED_REPLY and card.message.attachments
        assert card.private == (command != "rating") and len(card.messages) == 1
    preview = await club.upload("Winner,Loser\nA,B\n" + "C,C\n" * 30)
    await club.press(club.ada, preview, "Apply")
    assert latest_response(club) == DEFERRED_UPDATE
    assert club.message(preview.message.id).attachments


async def test_a_reply_has_its_chart_without_attach_files(club):
    deny = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    bare = club.guild.create_text_channel("bare", overwrites=deny)
    panel = await club.run(club.ada, "night start", where=bare)
    for player in (club.ben, club.cy):
        await club.press(player, panel, "Join")
    await club.beat(club.ben, club.cy, where=bare)
    for command in ("rating", "night end"):
        who = club.ben if command == "rating" else club.ada
        assert (await club.run(who, command, where=bare)).message.attachments, command
    assert "recap has no chart" in await club.run(club.ada, "settings show", where=bare)


async def test_the_hints_of_previews_and_live_boards_are_tappable(club, ids):
    await club.run(club.ada, "board post")
    await club.wait(HOUR)
    assert f"</report win:{ids['report']}>" in markdown(club.channel.history()[0])
    await club.load("Winner,Loser\nJonathan,Pat\nJonathon,Pat\n")
    merge = await club.run(club.ada, "player merge", player="Jonathon", into="Jonathan")
    assert f"</player unlink:{ids['player']}>" in markdown(merge.message)

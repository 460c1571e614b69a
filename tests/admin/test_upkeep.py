"""Live boards and tier roles."""

import discord
import pytest

from bot.services.admin import live_boards
from bot.services.core.timers import GATHERING
from bot.ui.kit import rejections
from tests.support.club import DAY, plain


def requests(club, method, part):
    return [it for it in club.env.http_requests if it.method == method and part in it.path]


@pytest.fixture
async def board(club):
    await club.run(club.ada, "board post")
    await club.wait(GATHERING)
    return next(it for it in club.channel.history() if "Live" in plain(it))


async def test_edits_are_debounced_and_survive_a_restart(club, board):
    for _ in range(3):
        await club.beat(club.ben, club.cy)
    await club.simulation.restart()
    await club.wait(DAY)
    assert "Ben 1544? · 3W 0L" in plain(club.message(board.id))
    assert len(requests(club, "PATCH", str(board.id))) == 1
    assert (await club.press(club.cy, board, "My rank and the full list")).private


async def test_a_deleted_board_is_dropped(club, board):
    club.env.backend.delete_message(club.channel.id, board.id)
    for _ in range(2):
        await club.beat(club.ben, club.cy)
        await club.wait(DAY)
    assert len(requests(club, "PATCH", str(board.id))) == 1
    assert club.sql("SELECT * FROM cards WHERE kind = 'board'") == []


async def test_a_deleted_channel_is_dropped(club):
    other = club.guild.create_text_channel("board")
    await club.run(club.ada, "board post", where=other)
    club.env.backend.delete_channel(other.id)
    await club.beat(club.ben, club.cy)
    await club.wait(DAY)
    assert club.sql("SELECT * FROM cards WHERE kind = 'board'") == []


async def test_a_forbidden_board_waits_for_a_change_of_permissions(club, board):
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    other = club.guild.create_text_channel("other")
    for _ in range(2):
        await club.beat(club.ben, club.cy, where=other)
        await club.wait(DAY)
    assert len(requests(club, "PATCH", str(board.id))) == 1
    assert "Discord refuses my cards in" in await club.run(club.ada, "settings show", where=other)
    club.env.backend.edit_channel(club.channel.id, {"topic": "changed"})
    await club.wait(DAY)
    assert "2W 0L" in plain(club.message(board.id))


async def test_an_outage_is_sat_out_with_few_requests(club, board):
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=12)
    await club.beat(club.ben, club.cy)
    await club.wait(600)
    assert len(requests(club, "PATCH", str(board.id))) == 6
    await club.wait(DAY)
    assert "1W 0L" in plain(club.message(board.id))


async def test_background_work_outlives_a_bug(club, board, monkeypatch, errors):
    with monkeypatch.context() as patch:
        patch.setattr(live_boards, "outdate", lambda *_: 1 / 0)
        await club.beat(club.ben, club.cy)
        await club.wait(GATHERING)
    assert errors.pop().exc_info[0] is ZeroDivisionError
    await club.wait(60)
    assert "1W 0L" in plain(club.message(board.id))


async def test_posting_needs_permissions_and_removing_deletes(club, board):
    deny = {club.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    bare = club.guild.create_text_channel("bare", overwrites=deny)
    (await club.run(club.ada, "board post", where=bare)).refused("I need Embed Links")
    await club.run(club.ada, "board remove")
    assert board.id not in [message.id for message in club.channel.history()]


@pytest.fixture
async def gold(club):
    role = club.guild.create_role("Gold")
    club.arrange_roles(role, club.managers)
    await club.env.settle()
    assert "Gold from 1510" in await club.run(
        club.ada, "tier set", name="Gold", rating=1510, role=role
    )
    return role


async def holders(club, role):
    await club.wait(GATHERING)
    members = club.env.backend.get_guild(club.guild.id).members
    return {
        name
        for name, it in club.members.items()
        if it.id in members and role.id in members[it.id].role_ids
    }


async def test_roles_follow_reports_corrections_imports_and_downtime(club, gold):
    await club.beat(club.ben, club.cy)
    assert await holders(club, gold) == {"Ben"}
    await club.apply("match edit", id=1, result="swap")
    await club.simulation.restart()
    assert await holders(club, gold) == {"Cy"}
    await club.load(f"Winner,Loser\n{club.dot.mention},Gus\n")
    assert await holders(club, gold) == {"Cy", "Dot"}
    await club.press(club.cy, await club.run(club.cy, "privacy forget"), "Forget me")
    assert await holders(club, gold) == {"Dot"}
    assert club.sql("SELECT discord_id FROM grants") == [(club.dot.id,)]
    await club.run(club.ada, "tier remove", name="Gold")
    assert await holders(club, gold) == set()


async def test_the_bot_removes_only_roles_that_it_gave(club, gold):
    kim = club.member("Kim", gold)
    await club.beat(kim, club.cy)
    await club.wait(GATHERING)
    await club.apply("match void", id=1)
    assert await holders(club, gold) == {"Kim"}


async def test_a_member_who_left_is_asked_after_once(club, gold):
    await club.beat(club.ben, club.cy)
    club.guild.remove_member(club.ben)
    for _ in range(3):
        await club.wait(DAY)
        await club.beat(club.dot, club.eve)
    assert len(requests(club, "GET", f"members/{club.ben.id}")) == 1


async def test_refused_role_changes_are_few_reported_and_block_no_one(club, gold):
    club.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=403, code=50013, times=3)
    await club.rank("@Ada + @Ben + @Cy + @Dot > A1 + B1 + C1 + D1")
    await club.wait(DAY)
    assert len(requests(club, "PUT", "/roles/")) == 3
    assert "Discord refused to give" in await club.run(club.ada, "settings show")
    await club.rank("Gus > Hal")
    assert len(await holders(club, gold)) == 1
    await club.simulation.restart()
    assert await holders(club, gold) == {"Ada", "Ben", "Cy", "Dot"}


async def test_refused_role_changes_spend_the_hosts_budget(club, gold, monkeypatch):
    monkeypatch.setattr(rejections, "BUDGET", 1)
    monkeypatch.setattr(club.simulation.bot, "refused_requests", rejections.Budget())
    club.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=403, code=50013)
    await club.rank("@Ada + @Ben + @Cy + @Dot > A1 + B1 + C1 + D1")
    assert await holders(club, gold) == set()
    assert len(requests(club, "PUT", "/roles/")) == 1
    await club.wait(rejections.WINDOW)
    assert len(await holders(club, gold)) == 3


async def test_roles_that_cant_or_shouldnt_be_bound(club):
    kicker = club.guild.create_role("Kicker", permissions=discord.Permissions(kick_members=True))
    sly, senior, lofty = map(club.guild.create_role, ("Sly", "Senior", "Lofty"))
    club.guild.create_text_channel(
        "x", overwrites={sly: discord.PermissionOverwrite(manage_messages=True)}
    )
    top = club.guild.create_role("Top", permissions=discord.Permissions(manage_guild=True))
    club.arrange_roles(kicker, sly, club.managers, senior, above_bot=[lofty, top])
    boss = club.member("Boss", top)
    for who, role, why in [
        (club.ada, kicker, "moderation powers (kick members)"),
        (club.ada, sly, "moderation powers (manage messages)"),
        (club.ada, senior, "your own highest role"),
        (boss, lofty, "my own highest role"),
        (boss, club.guild.default_role, "Discord decides"),
    ]:
        (await club.run(who, "tier set", name="T", rating=1, role=role)).refused(why)


async def test_a_role_that_gains_powers_is_no_longer_given(club, gold):
    club.env.backend.edit_role(
        club.guild.id, gold.id, {"permissions": discord.Permissions(administrator=True).value}
    )
    await club.beat(club.ben, club.cy)
    assert await holders(club, gold) == set()
    assert "moderation powers" in await club.run(club.ada, "settings show")


async def test_one_failing_board_holds_up_no_other(club, board):
    second = club.guild.create_text_channel("second")
    await club.run(club.ada, "board post", where=second)
    club.env.inject_error(
        "PATCH", f"/channels/*/messages/{board.id}", status=400, code=30046, times=9
    )
    await club.beat(club.ben, club.cy)
    await club.wait(GATHERING)
    assert "1W 0L" in plain(second.history()[0])

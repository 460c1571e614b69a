"""Tier roles on a server with a channel that the bot can't view, and so can't check."""

import json

import discord
import pytest

from tests.admin.test_upkeep import holders
from tests.transfer.test_transfer import archive_of


async def hide_a_channel(club):
    """As Discord sends it: one deny for everyone, in place of its real overwrites."""
    deny = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    channel = club.guild.create_text_channel("staff", overwrites=deny)
    await club.env.settle()
    return channel


async def furnish(club):
    """A role, and Kim, who could hand it out. Ada has Manage Server alone."""
    club.role = club.guild.create_role("Veteran")
    powers = discord.Permissions(manage_guild=True, manage_roles=True)
    club.admins = club.guild.create_role("Admins", permissions=powers)
    club.arrange_roles(club.role, club.managers, club.admins)
    club.kim = club.member("Kim", club.admins)
    await club.env.settle()
    return club


@pytest.fixture
async def guarded(club):
    await hide_a_channel(await furnish(club))
    return club


async def bind(club, who, **options):
    return await club.run(who, "tier set", name="Gold", rating=1510, role=club.role, **options)


async def demote_kim(club):
    only = discord.Permissions(manage_guild=True).value
    club.env.backend.edit_role(club.guild.id, club.admins.id, {"permissions": only})
    await club.env.settle()


def roles_named(club, name):
    return [it for it in club.simulation.bot.get_guild(club.guild.id).roles if it.name == name]


async def test_whoever_could_hand_it_out_binds_it_after_a_preview(guarded):
    club = guarded
    preview = await bind(club, club.kim)
    assert preview.private and "1 channel that I can't view" in preview
    assert preview.buttons == ["Create a fresh role", "Apply", "Cancel"]
    assert club.sql("SELECT * FROM tiers") == []
    await club.simulation.restart()
    assert "Gold from 1510" in await club.press(club.kim, preview, "Apply")
    await club.run(club.ada, "tier set", name="Gold", rating=1505)
    await club.beat(club.ben, club.cy)
    assert await holders(club, club.role) == {"Ben"}


async def test_another_manager_gets_only_a_fresh_role(guarded):
    club = guarded
    offer = await bind(club, club.ada)
    assert "Manage Roles" in offer and offer.buttons == ["Create a fresh role", "Cancel"]
    [(draft,)] = club.sql("SELECT id FROM drafts")
    (await club.forge(club.ada, offer, f"tier-bind:{draft}")).refused("Manage Roles")
    assert "Gold from 1510" in await club.press(club.ada, offer, "Create a fresh role")
    (await club.forge(club.ada, offer, f"tier-fresh:{draft}")).refused("already done")
    [fresh] = roles_named(club, "Gold")
    assert fresh.permissions.value == 0
    await club.beat(club.ben, club.cy)
    assert await holders(club, fresh) == {"Ben"} and await holders(club, club.role) == set()


async def test_a_fresh_role_is_not_made_for_a_tier_that_cant_be(guarded):
    club = guarded
    (await club.run(club.ada, "tier set", name="Gold", role=club.role)).refused("needs a rating")
    offer = await bind(club, club.ada)
    await club.run(club.ada, "tier set", name="Other", rating=1510)
    (await club.press(club.ada, offer, "Create a fresh role")).refused("already starts at 1510")
    assert roles_named(club, "Gold") == []


async def test_discord_may_refuse_the_fresh_role(guarded):
    club = guarded
    club.env.inject_error("POST", "/guilds/*/roles", status=400, code=30005)
    offer = await bind(club, club.ada)
    (await club.press(club.ada, offer, "Create a fresh role")).refused("wouldn't create the role")
    assert club.sql("SELECT * FROM tiers") == []


async def test_rights_are_checked_again_on_apply(guarded):
    preview = await bind(guarded, guarded.kim)
    await demote_kim(guarded)
    (await guarded.press(guarded.kim, preview, "Apply")).refused("Manage Roles")


async def test_a_channel_hidden_later_pauses_the_role_until_someone_vouches(club):
    await furnish(club)
    assert "Gold from 1510" in await bind(club, club.ada)
    await club.beat(club.ben, club.cy)
    assert await holders(club, club.role) == {"Ben"}
    await hide_a_channel(club)
    await club.beat(club.dot, club.eve)
    assert await holders(club, club.role) == {"Ben"}
    for command in ("settings show", "tier list"):
        assert "1 channel that I can't view" in await club.run(club.ada, command)
    await club.apply("match void", id=1)
    assert await holders(club, club.role) == set()
    await club.press(club.kim, await bind(club, club.kim), "Apply")
    assert await holders(club, club.role) == {"Dot"}
    assert "can't view" not in await club.run(club.ada, "settings show")


async def test_a_paused_role_resumes_when_nothing_is_hidden(club):
    await bind(await furnish(club), club.ada)
    channel = await hide_a_channel(club)
    await club.beat(club.ben, club.cy)
    assert await holders(club, club.role) == set()
    club.env.backend.delete_channel(channel.id)
    assert await holders(club, club.role) == {"Ben"}


@pytest.fixture
async def archive(guarded):
    source = await guarded.neighbour()
    await source.rank("Gus > Hal")
    content = json.loads(await archive_of(source))
    content["tiers"] = [{"ladder": 1, "name": "Gold", "threshold": 1510, "role": guarded.role.id}]
    return "archive.json", json.dumps(content).encode()


async def test_an_archive_binds_it_after_a_preview_that_says_so(guarded, archive):
    club = guarded
    preview = await club.run(club.kim, "import", file=archive)
    assert "channels that I can't view" in preview
    await club.press(club.kim, preview, "Apply")
    await club.beat(club.ben, club.cy)
    assert await holders(club, club.role) == {"Ben"}


async def test_an_archive_doesnt_bind_it_for_another_manager(guarded, archive):
    assert "Left without their roles" in await guarded.load(archive[1])
    assert guarded.sql("SELECT role FROM tiers") == [(None,)]


async def test_an_archives_importer_is_checked_again_on_apply(guarded, archive):
    preview = await guarded.run(guarded.kim, "import", file=archive)
    await demote_kim(guarded)
    assert "Left without their roles" in await guarded.press(guarded.kim, preview, "Apply")
    assert guarded.sql("SELECT role FROM tiers") == []

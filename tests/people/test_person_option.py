"""One option for a person, whether guest or member, and whether or not they have played."""

import asyncio

import discord
import pytest

from bot.ui.kit import members


@pytest.fixture
def searches(monkeypatch):
    asked, search = [], discord.Guild.query_members

    async def counted(guild, query, **options):
        asked.append(query)
        return await search(guild, query, **options)

    monkeypatch.setattr(discord.Guild, "query_members", counted)
    return asked


async def test_guests_players_and_newcomers_are_offered_together(club):
    club.member("Dora")
    await club.rank("Don > @Dot")
    offered = await club.complete(club.ben, "rating", "player", "do")
    assert list(offered) == ["Don (guest)", "Dot", "Dora"]
    assert list(await club.complete(club.ada, "player block", "member", "do")) == ["Dot", "Dora"]


async def test_a_newcomer_is_taken_by_choice_label_mention_or_name(club):
    [(label, value)] = (await club.complete(club.ada, "player adjust", "player", "@ev")).items()
    for typed in (value, label, club.eve.mention, "eve", "@Eve"):
        assert "Eve" in await club.run(club.ben, "rating", player=typed)
    assert club.sql("SELECT name FROM players") == []
    await club.run(club.ada, "player adjust", player="eve", rating=1600)
    assert (club.eve.id,) in club.sql("SELECT discord_id FROM players")
    assert await club.ratings() == {"Eve": 1600}


async def test_members_of_one_name_are_told_apart_by_their_usernames(club):
    sams = [club.guild.add_member(club.env.create_user(it), nick="Sam") for it in ("one", "two")]
    await club.env.settle()
    assert set(await club.complete(club.ada, "player hide", "player", "sam")) == {
        "Sam (@one)",
        "Sam (@two)",
    }
    (await club.run(club.ada, "player block", member="Sam")).refused("Several members")
    await club.run(club.ada, "player block", member="Sam (@two)")
    assert club.sql("SELECT discord_id FROM blocks") == [(sams[1].id,)]


async def test_a_guest_cant_be_blocked_and_a_stranger_cant_be_found(club):
    await club.rank("Gus > @Cy")
    (await club.run(club.ada, "player block", member="Gus")).refused("is a guest")
    (await club.run(club.ben, "history", player="<@12345>")).refused("isn't on this server")


async def test_typing_a_name_asks_discord_once(club, searches):
    for typed in ("", "e", "ev", "eve"):
        offered = await club.complete(club.ben, "versus", "opponent", typed)
    assert list(offered) == ["Eve"] and searches == ["e"]


async def test_typing_leaves_searches_for_commands(club, searches):
    for number in range(100, 100 + members.SEARCHES_PER_MINUTE):
        await club.complete(club.ben, "rating", "player", f"x{number}")
    assert len(searches) == members.SEARCHES_PER_MINUTE // 2
    assert "Eve starts" in await club.run(club.ada, "player adjust", player="eve", rating=1600)


async def test_known_players_are_offered_when_discord_is_slow(club, monkeypatch):
    await club.rank("Don > @Dot")
    monkeypatch.setattr(members, "SUGGESTION_DEADLINE", 0.01)
    monkeypatch.setattr(discord.Guild, "query_members", lambda *_, **__: asyncio.sleep(0.5, []))
    assert list(await club.complete(club.ben, "rating", "player", "do")) == ["Don (guest)", "Dot"]

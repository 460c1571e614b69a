"""What Discord's client may send for an option, and what stands in for one left out."""

import discord
import pytest


@pytest.fixture
async def archived(club):
    await club.rank("Gus > @Cy")
    await club.run(club.ada, "ladder create", name="Chess")
    await club.run(club.ada, "tier set", name="Master", rating=2000, ladder="Chess")
    await club.run(club.ada, "ladder archive", ladder="Chess")
    [label] = await club.complete(club.ada, "ladder reopen", "ladder", "Che")
    assert label == "Chess (archived)"
    return label


async def test_a_players_label_is_accepted(club):
    await club.rank("Gus > @Cy")
    await club.rank("Gus Two > @Dot")
    assert "Gus (guest)" in await club.complete(club.ben, "rating", "player", "Gus")
    assert "1516" in await club.run(club.ben, "rating", player="Gus (guest)")
    assert "Gus (guest)" in await club.complete(club.ben, "rating", "player", "Gus (guest)")
    await club.apply("player merge", player="Gus Two (guest)", into="Cy")
    assert set(await club.ratings()) == {"Gus", "Cy", "Dot"}
    await club.apply("player unlink", player="Gus Two (guest)")
    assert set(await club.ratings()) == {"Gus", "Gus Two", "Cy", "Dot"}
    (await club.run(club.ben, "rating", player="Hal (guest)")).refused("No player here")


async def test_a_ladders_label_is_accepted(club, archived):
    assert "Master" in await club.complete(club.ada, "tier remove", "name", ladder=archived)
    assert "Chess is open again" in await club.run(club.ada, "ladder reopen", ladder=archived)


async def test_a_name_that_looks_like_a_label_means_itself(club, archived):
    await club.run(club.ada, "ladder create", name=archived)
    await club.beat(club.ben, club.cy, ladder=archived)
    assert set(await club.ratings(archived)) == {"Ben", "Cy"}


async def test_the_nearest_default_wins_from_thread_to_category(club):
    category = club.guild.create_category("Games")
    inside = club.guild.create_text_channel("inside", category=category)
    await club.env.settle()
    parent = club.simulation.bot.get_channel(inside.id)
    made = await parent.create_thread(name="Final", type=discord.ChannelType.public_thread)
    await club.env.settle()
    [thread] = [it for it in inside.threads if it.id == made.id]
    for name in ("Darts", "Chess", "Go"):
        await club.run(club.ada, "ladder create", name=name)

    async def used():
        places = (club.channel, inside, thread)
        cards = [await club.beat(club.ben, club.cy, where=where) for where in places]
        return [card.message.embeds[0].title.split()[-1] for card in cards]

    await club.run(club.ada, "ladder default", ladder="Chess", channel=category)
    assert await used() == ["Darts", "Chess", "Chess"]
    await club.run(club.ada, "ladder default", ladder="Go", channel=inside)
    assert await used() == ["Darts", "Go", "Go"]


async def test_a_member_and_a_guest_of_one_name_each_have_a_label(club):
    await club.rank("Gus > @Cy")
    await club.beat(club.dot, club.member("Gus"))
    assert set(await club.complete(club.ben, "rating", "player", "Gus")) == {
        "Gus (guest)",
        "Gus (member)",
    }
    assert "1W 0L" in await club.run(club.ben, "rating", player="Gus (guest)")
    assert "0W 1L" in await club.run(club.ben, "rating", player="Gus (member)")

"""Typed names that belong to members who haven't played."""

from bot.ui.members import SEARCHES_PER_MINUTE


async def search(club, *names):
    bot = club.simulation.bot
    found = await bot.member_search.named(bot.get_guild(club.guild.id), names)
    return {name: [member.id for member in members] for name, members in found.items()}


async def test_members_are_found_by_any_of_their_exact_names(club):
    user = club.env.create_user("moss_77", global_name="Moss")
    moss = club.guild.add_member(user, nick="Ben")
    club.member("Cyrus")
    assert await search(club, "BEN", "moss", "Moss_77", "cy", "Do", "elobot", " ") == {
        "ben": [club.ben.id, moss.id],
        "moss": [moss.id],
        "moss_77": [moss.id],
        "cy": [club.cy.id],
    }


async def test_each_server_has_its_own_allowance_of_searches(club):
    other = await club.neighbour()
    strangers = [f"Stranger {n}" for n in range(SEARCHES_PER_MINUTE - 1)]
    assert list(await search(club, *strangers, "Ben", "Cy")) == ["ben"]
    assert await search(club, "Cy") == {}
    assert list(await search(other, "Cy")) == ["cy"]
    await club.wait(61)
    assert list(await search(club, "Cy")) == ["cy"]

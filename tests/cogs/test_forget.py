"""What /privacy forget takes from other people, and what it can't be used to escape."""

import pytest


async def forget(club, member):
    await club.press(member, await club.run(member, "privacy forget"), "Forget me")


@pytest.mark.parametrize("name", ["Al", "Main", "score", "Member", "Sal"])
async def test_forget_spares_drafts_that_are_about_other_people(club, name):
    leaver = club.member(name)
    namesake = club.guild.add_member(club.env.create_user("other"), nick=name)
    await club.beat(leaver, club.dot)
    await club.rank('"Sal Moss" > Sally')
    form = await club.run(club.ben, "report form")
    await club.choose(club.ben, form, "Who won?", [namesake])
    await club.choose(club.ben, form, "Guests who lost", ["Sal Moss"])
    preview = await club.upload("Winner,Loser\nAlice,Sally\n")
    await forget(club, leaver)
    assert "Imported" in await club.press(club.ada, preview, "Apply")
    assert "beat Sal Moss" in await club.press(club.ben, form, "Save")


async def test_forget_takes_the_name_and_id_out_of_everyones_drafts(club):
    zoe = club.member("Zoë Q")
    await club.beat(zoe, club.dot)
    await club.choose(club.ben, await club.run(club.ben, "report form"), "Who won?", [zoe])
    await club.run(club.cy, "report form", score=f"seen by {zoe.mention}")
    await club.run(club.cy, "report ranking", order="ZOË Q > Gus")
    await club.run(club.ada, "match edit", id=1, result="Dot > zoë  q")
    await club.upload("Winner,Loser\nZoë Q,Gus\n")
    await club.upload("Winner,Loser\nZoë Q,Gus\n".encode("utf-16"))
    assert club.sql("SELECT count(*) FROM drafts") == [(6,)]
    await forget(club, zoe)
    assert club.sql("SELECT kind FROM drafts") == []

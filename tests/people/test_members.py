"""Typed names that belong to members who haven't played."""

import pytest

from bot.demo.server import controls
from bot.ui.kit.members import SEARCHES_PER_MINUTE
from tests.support.games import tap_in

BY_TAPS = "Enter it by taps"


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


async def test_a_shards_servers_together_stay_within_its_limit(club):
    found = []
    for server in [club, *[await club.neighbour() for _ in range(4)]]:
        names = [server.member(f"Player {n:02}").name for n in range(SEARCHES_PER_MINUTE)]
        await club.env.settle()
        found.append(len(await search(server, *names)))
    assert found == [40, 30, 15, 8, 4]


def guests(club):
    return [name for [name] in club.sql("SELECT name FROM players WHERE discord_id IS NULL")]


async def test_a_report_offers_the_member_of_that_name_first(club):
    await club.rank("Benn > @Dot")
    question = await club.run(club.cy, "report ranking", order="me > ben")
    assert question.buttons == ["Use @Ben", "Use Benn", "Add ben as a guest", BY_TAPS, "Cancel"]
    await club.simulation.restart()
    assert "Cy beat Ben" in await club.press(club.cy, question, "Use @Ben")
    assert club.pinged() == {club.ben.id}
    assert guests(club) == ["Benn"]


async def test_several_members_take_one_tap_and_guests_another(club):
    question = await club.run(club.cy, "report teams", winners="me, Gus", losers="Ben, Dot")
    assert question.buttons[:3] == ["Use these 2 members", "Use @Ben", "Use @Dot"]
    [both] = [it["custom_id"] for it in controls(question.message)[:1]]
    question = await club.press(club.cy, question, "Use these 2 members")
    (await club.forge(club.cy, question, both)).refused("already done")
    await club.press(club.cy, question, "Add Gus as a guest")
    assert set(await club.ratings()) == {"Cy", "Gus", "Ben", "Dot"}
    assert guests(club) == ["Gus"]


async def test_two_members_of_one_name_have_to_be_mentioned(club):
    club.guild.add_member(club.env.create_user("other"), nick="Ben")
    question = await club.run(club.cy, "report ranking", order="me > Ben")
    assert "Several members are called “Ben”" in question
    assert question.buttons == ["Add Ben as a guest", BY_TAPS, "Cancel"]
    (await club.run(club.cy, "matchup", lineup="me vs Ben")).refused("Several members")


async def test_a_community_server_offers_the_member_but_no_guest(club):
    club.make_community()
    question = await club.run(club.cy, "report ranking", order="Ben > me")
    assert question.buttons == ["Use @Ben", BY_TAPS, "Cancel"]
    [(draft,)] = club.sql("SELECT id FROM drafts")
    (await club.forge(club.cy, question, f"report-answer:{draft}:2")).refused("not on offer")
    assert "Ben beat Cy" in await club.press(club.cy, question, "Use @Ben")


async def test_the_form_offers_the_member(club):
    form = await club.run(club.cy, "report form")
    await club.fill(club.cy, await club.press(club.cy, form, "Type a guest"), name="Ben")
    await club.choose(club.cy, form, "Members who played", [club.cy])
    await club.press(club.cy, await tap_in(club, club.cy, form, "Next", "Cy"), "Use @Ben")
    assert await club.ratings() == {"Cy": 1516, "Ben": 1484}
    assert guests(club) == []


async def test_an_edit_asks_as_a_report_does(club):
    await club.beat(club.cy, club.dot)
    question = await club.run(club.ada, "match edit", id=1, result="Cy > Ben")
    assert question.buttons == ["That's me", "Use @Ben", "Add Ben as a guest", "Cancel"]
    preview = await club.press(club.ada, question, "Use @Ben")
    await club.press(club.ada, preview, "Apply")
    await club.apply("match edit", id=1, result="Eve > Ben")
    assert guests(club) == ["Eve"]


async def test_odds_take_members_who_havent_played(club):
    assert "Ben" in await club.run(club.cy, "matchup", lineup="me vs ben")
    teams = await club.run(club.cy, "teams", players="me ben dot eve")
    assert not teams.private and all(name in teams for name in ("Ben", "Cy", "Dot", "Eve"))
    (await club.run(club.cy, "teams", players="ben, Zed")).refused("called “Zed”")
    assert club.sql("SELECT * FROM players") == []


async def test_a_new_guests_name_isnt_split_into_members(club):
    assert "Ben Cy beat Dot" in await club.rank("Ben Cy > @Dot")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("report ranking", {"order": "me Ben Cy Dot"}),
        ("report ranking", {"order": "me Ben > Cy Dot"}),
        ("report teams", {"winners": "me Ben", "losers": "Cy Dot"}),
    ],
)
async def test_members_who_havent_played_need_no_commas(club, command, options):
    await club.press(club.ada, await club.run(club.ada, command, **options), "Use these 3 members")
    assert set(await club.ratings()) == {"Ada", "Ben", "Cy", "Dot"} and guests(club) == []

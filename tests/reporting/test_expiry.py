"""Reports that nobody confirms."""

import pytest

from bot.services.core.timers import GATHERING
from tests.support.club import DAY, HOUR, plain


@pytest.fixture
async def card(club):
    club.make_community()
    return await club.beat(club.ben, club.cy)


def notices(channel):
    return [message for message in channel.history() if "Expired" in plain(message)]


async def test_the_reporter_is_told_once_where_they_reported(club):
    club.make_community()
    chess = club.guild.create_text_channel("chess")
    await club.beat(club.ben, club.cy, where=chess)
    await club.wait(47 * HOUR)
    await club.simulation.restart()
    assert notices(chess) == []
    await club.wait(HOUR)
    assert club.pinged() == {club.ben.id}
    await club.wait(DAY)
    _, notice = notices(chess)  # the first is the report's own card
    assert "Ben beat Cy" in plain(notice) and "A scorekeeper can still count it" in plain(notice)
    assert notices(club.channel) == []
    (await club.press(club.ben, notice, "Rule: it stands")).refused("Only a scorekeeper")
    await club.press(club.ada, notice, "Rule: it stands")
    assert await club.ratings() == {"Ben": 1516, "Cy": 1484}


@pytest.mark.parametrize(("who", "label"), [("Cy", "Confirm"), ("Cy", "Dispute"), ("Ben", "Undo")])
async def test_an_answered_report_doesnt_expire(club, card, who, label):
    await club.press(club.member(who), card, label)
    await club.wait(GATHERING)
    assert club.sql("SELECT * FROM timers") == []
    await club.wait(3 * DAY)
    assert notices(club.channel) == []


async def test_a_late_retraction_is_no_way_to_bury_a_report(club, card):
    await club.press(club.cy, card, "Dispute")
    await club.wait(30 * DAY)
    await club.press(club.cy, card, "Retract")
    await club.wait(1)
    assert notices(club.channel)[-1].content == club.ben.mention
    assert "Ben beat Cy" in await club.run(club.ada, "match pending")


async def test_scorekeepers_see_it_for_two_weeks(club, card):
    await club.wait(16 * DAY - 1)
    assert "Nothing is waiting" in await club.run(club.cy, "match pending")
    waiting = await club.run(club.ada, "match pending")
    opened = await club.choose(club.ada, waiting, "Open a match to settle it", ["1: Ben beat Cy"])
    assert opened.buttons == ["Rule: it stands", "Rule: void"]
    await club.wait(1)
    assert "Nothing is waiting" in await club.run(club.ada, "match pending")
    assert (await club.run(club.ada, "match show", id=1)).buttons == []


async def test_a_channel_that_is_gone_isnt_tried_again(club, card):
    club.env.backend.delete_channel(club.channel.id)
    await club.wait(2 * DAY + GATHERING)
    assert club.sql("SELECT * FROM timers") == []

"""Hiding and forgetting hold for every name that the bot has known someone by."""

import asyncio

import pytest

from tests.support import cups
from tests.support.club import plain
from tests.transfer.test_reimport import forget


@pytest.fixture
async def zebedee(club):
    member = club.member("Zebedee")
    report = {"opponent": club.cy, "as": "Zebedee's deck", "score": "Zebedee on time"}
    await club.run(member, "report win", **report)
    club.env.backend.get_member(club.guild.id, member.id).nick = "Quill"
    await club.beat(member, club.dot)
    return member


def in_the_channel(club):
    return "\n".join(map(plain, club.channel.history()))


async def test_an_earlier_nickname_is_forgotten_too(club, zebedee):
    assert b"Zebedee" in await (await club.run(zebedee, "privacy export")).file("my-data.json")
    await forget(club, zebedee)
    await club.wait(60)
    assert not [line for line in club.dump() if "Zebedee" in line or "Quill" in line]
    assert "Zebedee" not in in_the_channel(club)


async def test_an_earlier_nickname_is_hidden_on_the_public_pages(club, zebedee, elobot, tmp_path):
    await club.beat(club.eve, club.cy, **{"as": "Zebedee's deck"})
    await club.run(club.ada, "player hide", player=zebedee)
    site = ["site", "--server", club.guild.id, "--output", tmp_path / "site"]
    await asyncio.to_thread(elobot, *site)
    pages = "".join(page.read_text() for page in (tmp_path / "site").rglob("*.html"))
    assert "Cy" in pages and "Zebedee" not in pages


async def test_the_announcement_of_a_correction_loses_a_forgotten_name(club):
    member = club.member("_Zeb*edee", club.managers)
    await club.beat(member, club.cy)
    await club.press(member, await club.run(member, "match void", id=1), "Apply")
    assert "By _Zeb" in repr(
        [embed.footer for card in club.channel.history() for embed in card.embeds]
    )
    await forget(club, member)
    await club.wait(60)
    assert "Match 1 was voided" in in_the_channel(club) and "edee" not in in_the_channel(club)
    assert not [line for line in club.dump() if "edee" in line]


async def test_a_notice_of_a_dispute_that_was_raised_again_is_not_called_settled(club):
    card = await club.beat(club.ben, club.cy)
    for label in ("Dispute", "Retract", "Dispute"):
        await club.press(club.cy, card, label)
    assert "has ended, but another is open" in in_the_channel(club)
    assert "is settled" not in in_the_channel(club)


async def test_adjustments_renames_first_names_and_tournaments_lose_the_name(club):
    member = club.member("Zebedee Moss")
    await club.beat(member, club.cy, **{"as": "Zebedee's deck", "score": "Zebedee on time"})
    await club.run(club.ada, "player adjust", player=member, rating=1700)
    await cups.start(club, "knockout", "@Zebedee Moss, @Cy", name="Zebedee Moss Cup")
    await club.run(club.ada, "player rename", player=member, name="Zebedee Two")
    await forget(club, member)
    await club.wait(60)
    assert "goes from 1516 to 1700" in in_the_channel(club)
    assert "Zebedee" not in in_the_channel(club)
    assert not [line for line in club.dump() if "zebedee" in line.lower()]


async def test_forgetting_leaves_announcements_about_namesakes_alone(club):
    await club.beat(club.member("Ben Moss"), club.cy)
    await club.apply("match void", id=1)
    club.env.backend.get_member(club.guild.id, club.ben.id).nick = "Cy"
    await club.beat(club.ben, club.dot)
    club.env.backend.get_member(club.guild.id, club.ben.id).nick = None
    await forget(club, club.ben)
    await club.wait(60)
    assert "Ben Moss > Cy" in in_the_channel(club)


async def test_a_hidden_players_earlier_name_is_in_no_pick_of_the_stats(club, zebedee):
    assert "Zebedee's deck" in await club.run(club.eve, "stats")
    await club.run(club.ada, "player hide", player=zebedee)
    assert "Zebedee" not in await club.run(club.eve, "stats")

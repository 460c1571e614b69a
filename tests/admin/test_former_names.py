"""Hiding and forgetting hold for every name that the bot has known someone by."""

import asyncio

import pytest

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
    assert "has given way to another" in in_the_channel(club)
    assert "is settled" not in in_the_channel(club)

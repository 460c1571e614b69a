"""Lineups, dates and periods as people say them."""

import pytest

from tests.reporting.test_picks import report
from tests.support.club import HOUR


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("me beat @Eve", "Ada beat Eve"),
        ("me lost to @Eve", "Eve beat Ada"),
        ("me Drew With @Eve", "Ada drew with Eve"),
        ("me and @Ben beat @Cy and @Dot", "Ada + Ben beat Cy + Dot"),
        ("1. @Dot 2. me", "Dot beat Ada"),
        ("2) me, 1) @Dot, 2) @Cy", "Dot won; Ada and Cy tied for 2nd"),
        ("1st @Dot + @Cy 2nd me + @Ben", "Dot + Cy beat Ada + Ben"),
    ],
)
async def test_a_result_in_words(club, text, result):
    assert result in await report(club, text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("me > everyone else", "The others' names are missing"),
        ("1. @Dot 2.", "“1. @member 2.”. A player is missing"),
        ("me beat @Ben and @Cy", "tie, or were they a team?"),
        ("me beat @Eve 3-1", "A score goes in the score option"),
        ("me beat @Ben lost to @Cy", "Put the best first"),
    ],
)
async def test_what_is_missing_or_unclear_is_named(club, text, message):
    assert message in await report(club, text)


async def test_a_player_called_beat_stays_a_player(club):
    await club.rank("me > Beat > Lost To Time")
    assert "Ada won, ahead of Beat and Cy" in await report(club, "me Beat @Cy")


async def test_a_refusal_never_shows_half_a_mention(club):
    for padding in range(0, 24, 6):
        text = f"@Ben > @Cy > @Dot > {'x' * padding} > > @Eve > y{'y' * padding} > @Ada > @Ben"
        assert not any(map(str.isdigit, (await report(club, text)).text))


async def test_last_night_and_this_week(club):
    """It is Thursday, 1 January 2026."""
    assert "Played 31 Dec 2025" in await club.beat(club.ben, club.cy, date="last night")
    await club.wait(HOUR)
    await club.beat(club.ben, club.dot, date="monday")
    await club.beat(club.ben, club.eve, date="sunday")
    assert "2 plays" in await club.run(club.ben, "stats", period="this week")
    last = await club.run(club.ben, "stats", period="Last week")
    assert "Week of 22 Dec 2025" in last and "1 play" in last

"""Release 0.3.0 was frozen with series in every state, a night, a paced Swiss and an outage."""

import msgspec
import pytest
from pytest import approx

from tests.support import cups

pytestmark = pytest.mark.parametrize("format", [3])
from_the_database = pytest.mark.parametrize("source", ["database"])


async def test_all_games_and_every_tournament_stand_as_they_did(release, club):
    overall = msgspec.to_builtins(await club.standings("All games"))
    wanted = release.expected["all games"]
    assert overall == [line | {"rating": approx(line["rating"], abs=1e-9)} for line in wanted]
    for name, lines in release.expected["tournaments"].items():
        shown = await club.run(club.eve, "tournament show", name=name)
        assert (await club.press(club.eve, shown, "As text")).lines == lines


async def test_the_tournaments_carry_on(club, press):
    assert "Ben beat Ivy 2–0" in await press("cup game")
    await press("league game")
    await club.wait(20)
    assert {"Ben", "Dot"} in [game.players for game in cups.to_play(club).values()]
    assert cups.posted(club, "Round 2 is over")


async def test_a_renamed_pick_keeps_its_name(club):
    assert "Kim as Woodland" in await club.run(club.ben, "match show", id=9)


@from_the_database
async def test_what_waited_is_posted_and_what_was_arranged_goes_on(club, press):
    assert "Quy vs Rex" in cups.to_play(club)
    assert "Fay beat Jo 2–0" in await press("series")
    assert "Ben beat Eve" in await press("dealt")
    assert "Cy vs Dot" in await press("start")
    assert "Jo vs Max" in await press("challenge")

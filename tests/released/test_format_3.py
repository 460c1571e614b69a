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
        text = (await club.press(club.eve, shown, "As text")).text
        assert cups.in_one_line_each(text).splitlines() == lines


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


HEADLINES = {
    "in order": "Ben beat Dot 3–2",
    "totals": "Cy beat Eve 3–1 · close",
    "with a draw": "Fay beat Gil 2–1, with 1 draw",
    "disputed": "Eve beat Fay 3–0",
    "one game swapped": "Jo beat Max 2–1",
    "undone": "Ivy beat Jo 2–1",
    "backdated": "Max beat Zoe 2–1",
    "tapped": "Ben beat Cy 2–1",
    "interrupted": "Dot beat Eve 2–0",
    "tapped on Glicko-2": "Ivy beat Zoe 2–0",
    "scored": "Gil beat Max 2–1 · –, 9-11, 11-5",
    "called off": "Cy beat Hal 2–0",
    "semi-final": "Dot beat Gil 2–1",
    "pending": "Cy beat Dot 2–1",
}


async def test_the_number_of_a_series_last_game_leads_to_the_series(release, club):
    for name, headline in HEADLINES.items():
        first, *_, last = release.expected["series"][name]
        shown = await club.run(club.ben, "match show", id=last)
        assert shown.lines[0].startswith(f"Match {first} · ") and shown.lines[1] == headline
        assert ("Only the totals" in shown) == (
            name in ("totals", "undone", "backdated", "pending")
        )
    assert "It was: Jo > Max, 3–0" in await club.run(club.ben, "match show", id=35)
    assert "Match 79" in await club.beat(club.ada, club.ben, ladder="Main")


async def test_a_game_that_was_voided_or_moved_stays_apart(club):
    headlines = {
        31: "Hal beat Ivy 3–0", 33: "Ivy beat Hal", 38: "Gil beat Hal 2–0", 39: "Hal beat Gil"
    }  # fmt: skip
    for number, headline in headlines.items():
        assert (await club.run(club.ben, "match show", id=number)).lines[1] == headline


@pytest.mark.parametrize(
    ("button", "number", "status"),
    [("typed undo", 15, "void"), ("retract", 28, "counted"), ("confirm", 76, "counted")],
)
async def test_a_button_on_an_old_card_acts_on_the_whole_series(
    club, press, button, number, status
):
    assert f"Match {number} · Main" in await press(button)
    assert club.sql("SELECT status FROM matches WHERE number = ?", number) == [(status,)]


async def test_an_old_button_opens_the_picks_of_a_series(press):
    assert "Who played what" in (await press("typed picks")).result.modal["title"]


@from_the_database
async def test_a_series_that_was_half_disputed_carries_on(press):
    (await press("half disputed game")).refused("This series is disputed")
    await press("half disputed retract")
    assert "With match 74, Hal beat Zoe 3–0" in await press("half disputed game")


@from_the_database
async def test_a_series_that_waited_expires_whole(club):
    await club.wait(2 * 86_400)
    assert "Expired" in await club.run(club.ben, "match show", id=78)
    assert len(cups.posted(club, "Cy beat Dot 2–1")) == 2


async def test_todays_export_has_every_game_and_adds_nothing(release, club):
    export = await (await club.run(club.ada, "export")).file("matches.csv")

    def without_numbers(data):
        return [line.partition(b",")[2] for line in data.splitlines()]

    assert without_numbers(export) == without_numbers((release.folder / "matches.csv").read_bytes())
    assert "Nothing new to import" in await club.upload(export)

import pytest

from tests.support.games import fill_form, tap_in

TIE, TEAMMATE = "Tie with the last", "Teammate of the last"


async def type_guests(club, form, names):
    return await club.fill(club.ben, await club.press(club.ben, form, "Type a guest"), name=names)


async def test_one_winner_and_the_rest_lost(club):
    await club.rank("Dana > Gus")
    form = await fill_form(club, club.ben, club.ben, club.cy, club.dot, guests=["Dana"], score="10")
    await club.press(club.ben, form, "Ben")
    await club.simulation.restart()
    card = await club.press(club.ben, form, "The rest lost")
    assert not card.private and "Ben won; Dana, Cy and Dot tied for 2nd · 10" in card


async def test_a_typed_guest_is_in_the_game_with_no_further_tap(club):
    form = await club.run(club.ben, "report form")
    assert "Zoë and Max" in await type_guests(club, form, "Zoë, Max")
    await club.choose(club.ben, form, "Members who played", [club.ben])
    question = await tap_in(club, club.ben, form, "Next", "Ben", "Max")
    await club.press(club.ben, question, "Add 2 guests")
    assert await club.ratings() == {"Ben": 1516, "Max": 1500, "Zoë": 1484}


@pytest.mark.parametrize(
    ("taps", "change"),
    [
        (["Ben", TEAMMATE, "Cy", "The rest lost, as a team"], 16),
        (["Dot", TEAMMATE, "Eve", "Cy", TEAMMATE, "Ben"], -16),
        (["Ben", TEAMMATE, "Cy", TIE, "Dot", TEAMMATE, "Eve"], 0),
    ],
)
async def test_teams(club, taps, change):
    form = await fill_form(club, club.ben, club.ben, club.cy, club.dot, club.eve)
    await tap_in(club, club.ben, form, *taps)
    up, down = 1500 + change, 1500 - change
    assert await club.ratings() == {"Ben": up, "Cy": up, "Dot": down, "Eve": down}


async def test_back_leads_to_who_played_and_the_ladder(club):
    await club.beat(club.dot, club.eve)
    await club.run(club.ada, "ladder create", name="Darts")
    form = await fill_form(club, club.ben, club.ben, club.cy)
    assert "Who played?" in await tap_in(club, club.ben, form, "Back")
    await club.choose(club.ben, form, "Members who played", [club.ben, club.dot])
    await club.choose(club.ben, form, "Game", ["Darts"])
    card = await tap_in(club, club.ben, form, "Next", "Draw")
    assert "Match 2 · Darts" in card and "drew" in card


async def test_nobody_plays_twice(club):
    await club.beat(club.cy, club.dot)
    form = await club.run(club.ben, "report form")
    await club.choose(club.ben, form, "Members who played", [club.cy])
    await type_guests(club, form, "Cy")
    (await club.press(club.ben, form, "Next")).refused("in this match twice")


async def test_more_players_than_buttons_are_picked_from_a_menu(club):
    form = await club.run(club.ben, "report form")
    await type_guests(club, form, "\n".join(f"G{n}" for n in range(25)))
    (await type_guests(club, form, "One more")).refused("holds 25 guests")
    await club.choose(club.ben, form, "Members who played", [club.ben])
    await club.press(club.ben, form, "Next")
    await club.choose(club.ben, form, "G24, …", ["G24"])
    question = await club.press(club.ben, form, "The rest lost")
    assert "G24 won" in await club.press(club.ben, question, "Add 25 guests")

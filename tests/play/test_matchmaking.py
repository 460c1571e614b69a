"""Who is paired with whom, in calls and at nights, and giving a seat to someone else."""

from statistics import fmean

import pytest

from tests.support import cups, nights
from tests.support.games import call, night, open_games, swap


async def test_a_call_takes_the_closest_in_range(club):
    await club.seed(Ben=2100, Cy=1100, Dot=1700, Eve=1880)
    cards = [await call(club, member) for member in (club.ben, club.cy, club.dot)]
    assert not open_games(club) and "After ten minutes" in cards[0]
    await call(club, club.eve)  # 73.8% against Dot, and 22% against Ben
    assert [game.players for game in open_games(club)] == [{"Dot", "Eve"}]
    await club.press(club.ada, cards[1], "Join")
    assert cards[1].players == {"Ada", "Cy"}


@pytest.mark.parametrize(("rating", "minutes"), [(1850, 6), (2500, 10)])
async def test_the_range_widens_as_calls_wait(club, rating, minutes):
    """350 points is 88.2%, which is reached after 5.3 minutes."""
    await club.seed(Ben=rating, Cy=1500)
    await call(club, club.ben)
    await call(club, club.cy)
    for _ in range(minutes):
        assert not open_games(club)
        await club.wait(60)
    [game] = open_games(club)
    assert game.players == {"Ben", "Cy"} and cups.posted(club, "Open call") == [game]
    assert club.ben.mention in game and club.cy.mention in game


async def test_calls_of_different_lengths_play_the_shorter_once_both_have_waited(club):
    longer = await call(club, club.ben, best_of=5)
    assert "any will do, even for a shorter series" in longer
    await club.wait(900)
    await call(club, club.cy, best_of=3)
    for _ in range(10):
        assert not open_games(club)
        await club.wait(60)
    [game] = open_games(club)
    assert game.players == {"Ben", "Cy"} and "Best of 3" in game


async def test_a_call_that_has_waited_takes_anyone_but_not_one_who_left(club):
    await club.seed(Ben=2100, Cy=1100, Dot=1100)
    await call(club, club.ben)
    await club.press(club.cy, await call(club, club.cy), "Leave")
    await club.wait(900)
    assert not open_games(club)
    await call(club, club.dot)
    assert open_games(club)[0].players == {"Ben", "Dot"}


async def test_whoever_is_dealt_a_game_leaves_their_other_calls(club):
    doubles, series = await call(club, club.ben, format=2), await call(club, club.ben, best_of=3)
    await club.press(club.dot, doubles, "Join")
    await night(club, club.ben, club.cy)
    await club.wait(10)
    assert "In: Dot\n" in doubles and "Ben got another game" in series


@pytest.mark.parametrize(("size", "tables", "seed"), [(6, 2, 0), (8, 4, 1)])
async def test_a_night_varies_opponents_and_leaves_nobody_behind(club, size, tables, seed):
    found = await nights.play(club, size, tables, 24, seed)
    assert not found.repeats and found.most_behind <= 2


async def test_a_night_deals_closer_games_than_chance(club):
    found = await nights.play(club, 12, 1, 12, seed=0)
    assert fmean(found.gaps) < 0.8 * fmean(found.random_gaps)


async def test_a_substitute_takes_a_seat_and_their_report_fills_the_game(club):
    await night(club, club.ben, club.cy, club.dot)
    [game] = open_games(club)
    (await club.press(club.eve, game, "Swap a player")).refused("can't change who")
    (await swap(club, club.ben, game, "Cy", member=[club.ben])).refused("already in this game")
    (await swap(club, club.ben, game, "Cy")).refused("Give one person")
    await swap(club, club.ben, game, "Cy", member=[club.dot])
    assert game.players == {"Ben", "Dot"} and club.pinged("Your game is on") == {club.dot.id}
    await club.wait(10)
    assert club.cy.mention not in game
    await club.beat(club.dot, club.ben)
    await club.wait(10)
    assert "Dot beat Ben" in game and "Cy" in open_games(club)[0].players


async def test_a_new_guest_can_take_a_seat_but_nobody_who_is_playing(club):
    await night(club, club.ben, club.cy, club.dot, club.eve, tables=2)
    game, _ = open_games(club)
    (await swap(club, club.ben, game, "Cy", member=[club.dot])).refused("in a game (Table 2)")
    await club.add_guests(club.ben, await swap(club, club.ben, game, "Cy", typed="Gus"))
    await club.wait(10)
    assert game.players == {"Ben", "Gus"}

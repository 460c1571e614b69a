"""The result of a game that everyone agreed to can't be erased by silence, or by Call off."""

import pytest

from tests.support import cups
from tests.support.club import DAY, HOUR
from tests.support.games import call, night, open_games, swap


@pytest.fixture
async def game(club):
    club.make_community()
    card = await call(club, club.ben, opponent=club.cy)
    await club.press(club.cy, card, "Accept")
    return card


async def after_two_days(club):
    await club.wait(2 * DAY + 10)
    return await club.ratings()


async def test_it_counts_after_48_hours_of_silence(club, game):
    await game.win(0, club.ben)
    assert "if nobody disputes it" in game
    await club.simulation.restart()
    await club.wait(47 * HOUR)
    assert not await club.ratings()
    await club.wait(HOUR + 10)
    assert await club.ratings() == {"Ben": 1516, "Cy": 1484} and "1516" in game
    assert "nobody disputed it" in await club.run(club.ben, "match show", id=1)


async def test_a_dispute_stops_it_until_that_is_retracted(club, game):
    await game.win(0, club.ben)
    await club.press(club.cy, game, "Dispute")
    assert not await after_two_days(club)
    await club.press(club.cy, game, "Retract")
    await club.wait(10)
    assert (await club.ratings())["Ben"] == 1516


async def test_what_nobody_agreed_to_expires(club, game):
    await club.beat(club.ben, club.cy, games="5-0")
    await call(club, club.ben, opponent=club.dot)
    await club.beat(club.ben, club.dot)
    await club.press(club.ben, await club.beat(club.ben, club.eve), "Again")
    await club.wait(HOUR)
    await open_games(club)[-1].win(0, club.ben)
    assert club.sql("SELECT count(*) FROM matches") == [(4,)]
    assert not await after_two_days(club)


async def test_a_substitute_has_agreed_to_nothing(club):
    club.make_community()
    game = await call(club, club.ben)
    await club.press(club.cy, game, "Join")
    await swap(club, club.ben, game, "Cy", member=[club.dot])
    await game.win(0, club.ben)
    assert "Expires" in game and not await after_two_days(club)


async def test_leaving_the_night_erases_nothing(club):
    club.make_community()
    panel = await night(club, club.ben, club.cy, starter=club.ada)
    await club.press(club.cy, panel, "Leave")
    await club.beat(club.ben, club.cy)
    assert (await after_two_days(club))["Ben"] == 1516


async def test_a_cup_goes_on_by_silence_among_those_who_joined(club):
    club.make_community()
    panel = await cups.create(club, "knockout")
    for member in (club.ben, club.cy):
        await club.press(member, panel, "Join")
    await club.press(club.ada, panel, "Start")
    await club.beat(club.cy, club.ben, game="Cup")
    await after_two_days(club)
    assert cups.posted(club, "Cy won.")


@pytest.mark.parametrize(("hours", "stands"), [(23, True), (25, False)])
async def test_a_game_that_was_called_off_takes_its_result_for_a_day(club, game, hours, stands):
    await club.press(club.cy, game, "Call off")
    assert "Called off by Cy" in game and "/report" in game
    await club.wait(hours * HOUR)
    await club.beat(club.ben, club.cy, game="Challenge" if stands else None)
    assert bool(await after_two_days(club)) == stands


async def test_on_another_ladder_a_report_asks_whether_it_was_that_game(club):
    for name in ("Darts", "Chess"):
        await club.run(club.ada, "ladder create", name=name)
    await club.run(club.ada, "ladder default", ladder="Darts")
    game = await call(club, club.ben, opponent=club.cy, ladder="Chess")
    await club.press(club.cy, game, "Accept")
    await club.press(club.cy, game, "Call off")
    await club.beat(club.ben, club.cy, game="Challenge · Chess, called off")
    assert (await club.ratings("Chess"))["Ben"] == 1516 and not await club.ratings("Darts")


@pytest.mark.parametrize("leaving", ["Cy", "Ben"])
async def test_a_loser_cant_swap_the_result_away(club, leaving):
    club.make_community()
    game = await call(club, club.ben)
    await club.press(club.cy, game, "Join")
    waiting = await call(club, club.dot)
    await swap(club, club.cy, game, leaving, member=[club.dot])
    await club.wait(10)
    assert "Cy swapped a player" in game and "Dot got another game" in waiting
    await club.beat(club.ben, club.cy, game="Open call")
    assert (await after_two_days(club))["Ben"] == 1516


@pytest.mark.parametrize("command", ["season start", "player block"])
async def test_it_expires_in_a_closed_season_or_against_someone_blocked(club, game, command):
    await club.rank("Pat > Sam")
    await game.win(0, club.ben)
    await club.wait(60)
    if command == "season start":
        await club.apply(command, name="Next")
    else:
        await club.run(club.ada, command, member=club.cy)
    assert "Ben" not in await after_two_days(club) and "Expired" in game


async def test_a_league_doesnt_take_the_result_of_a_game_that_was_called_off(club, game):
    await cups.start(club, "round-robin", "@Ben, @Cy")
    await club.press(club.cy, game, "Call off")
    question = await club.beat(club.ben, club.cy)
    assert question.buttons[:2] == ["Cup · Round 1 · Main", "Challenge · Main, called off"]


async def test_a_bystanders_tap_never_stands_by_silence(club, game):
    await game.win(0, club.eve)
    assert "Expires" in game and not await after_two_days(club)


async def test_someone_who_never_joined_the_call_has_agreed_to_nothing(club):
    club.make_community()
    catan = await call(club, club.ben, format=0)
    await club.press(club.cy, catan, "Join")
    question = await club.run(club.ben, "report ranking", order=f"me > Cy > {club.dot.mention}")
    await club.answer(club.ben, question, "Open call")
    await club.wait(10)
    assert "Expires" in catan and not await after_two_days(club)

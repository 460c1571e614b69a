"""Again, on a result."""

from tests.support.games import Game, night, open_games


async def test_again_makes_one_game_of_the_same_sides_guests_included(club):
    await club.rank("@Ben + Gus > @Cy + @Dot")
    result = await club.run(club.ben, "match show", id=1)
    (await club.press(club.eve, result, "Again")).refused("for the players")
    await club.press(club.ben, result, "Again")
    assert club.pinged() == {club.cy.id, club.dot.id}
    for who in (club.ben, club.cy):
        (await club.press(who, result, "Again")).refused("already on")
    await club.wait(120)
    await club.press(club.dot, result, "Again")
    assert club.pinged() == set()
    [game] = open_games(club)
    assert sorted(map(sorted, game.sides)) == [["Ben", "Gus"], ["Cy", "Dot"]]
    await game.win(1, club.cy)
    assert "Match 2 ·" in game and "Again" in game.buttons


async def test_a_result_that_was_taken_back_offers_none(club):
    result = Game(club, (await club.beat(club.ben, club.cy)).message.id)
    again = result.buttons["Again"]
    await club.press(club.ben, result, "Undo")
    assert "Again" not in result.buttons
    (await club.forge(club.ben, result, again)).refused("can't be played again")


async def test_again_can_go_on_all_evening_but_not_be_used_to_pester(club):
    result = await club.beat(club.ben, club.cy)
    for _ in range(5):
        await club.press(club.ben, result, "Again")
        await club.wait(90)
        [result] = open_games(club)
        await result.win(0, club.ben)
    for _ in range(3):
        await club.press(club.ben, await club.press(club.ben, result, "Again"), "Call off")
    (await club.press(club.ben, result, "Again")).refused("3 times in a day")
    (await club.run(club.ben, "challenge", opponent=club.cy)).refused("3 times in a day")


async def test_a_blocked_member_is_not_brought_back(club):
    result = await club.beat(club.ben, club.cy)
    await club.run(club.ada, "player block", member=club.cy)
    for who in (club.ben, club.cy):
        (await club.press(who, result, "Again")).refused("blocked")


async def test_in_a_night_it_is_an_extra_game_that_displaces_none(club):
    await night(club, club.ben, club.cy, club.dot, club.eve)
    [first] = open_games(club)
    sides, player = first.sides, first.member
    await first.win()
    [dealt] = open_games(club)
    await club.press(player, first, "Again")
    still_dealt, rematch = open_games(club)
    assert still_dealt == dealt and rematch.sides == sides
    await club.wait(90)
    await rematch.win()
    assert open_games(club) == [dealt]
    assert "2 games" in await club.run(club.ben, "night end")


async def test_it_books_nobody_who_is_in_another_game(club):
    await night(club, club.ben, club.cy, club.dot)
    [first] = open_games(club)
    await first.win()
    [dealt] = open_games(club)
    (await club.press(club.ben, first, "Again")).refused("is still in a game (Table 1)")
    assert open_games(club) == [dealt]


async def test_a_night_that_has_dealt_the_same_game_makes_no_other(club):
    await night(club, club.ben, club.cy)
    [first] = open_games(club)
    await first.win()
    (await club.press(club.cy, first, "Again")).refused("already on")
    assert len(open_games(club)) == 1


async def test_a_co_operative_play_has_no_again(club):
    card = await club.run(club.ben, "report coop", players=f"me, {club.cy.mention}", won=True)
    assert "Undo" in card.buttons and "Again" not in card.buttons


async def test_players_who_are_free_take_a_nights_free_table(club):
    await night(club, club.ben, club.cy, club.dot, club.eve, tables=2)
    first, other = open_games(club)
    player = first.member
    await first.win()
    assert open_games(club) == [other]  # the table waits, so that people mix
    assert "Table 1" in await club.press(player, first, "Again")

import json

from bot.demo.server import controls
from tests.support.games import add_people, night, open_games


def guests(club):
    return [name for (name,) in club.sql("SELECT name FROM players WHERE discord_id IS NULL")]


async def test_a_near_name_is_asked_about_and_a_clear_one_is_added(club):
    await club.rank("Ellie > Gus")
    panel = await night(club, format=3)
    question = await add_people(club, club.ben, panel, new="Elli\nMortimer\ngus")
    assert question.private and "did you mean Ellie?" in question
    await club.press(club.ben, question, "Use Ellie")
    assert "Here: Ellie, Mortimer and Gus" in club.now_shows(panel)
    assert sorted(guests(club)) == ["Ellie", "Gus", "Mortimer"]


async def test_a_line_with_several_names_is_asked_about(club):
    panel = await night(club, format=3)
    question = await add_people(club, club.ben, panel, new="Hal, Ivy\nSmith, John\nA & B")
    assert guests(club) == []
    split = controls(question.message)[0]["custom_id"]
    await club.press(club.ben, question, "Add Hal and Ivy")
    await club.press(club.ben, question, "Add Smith, John as a guest")
    (await club.forge(club.ben, question, split)).refused("already done")
    await club.press(club.ben, question, "Skip A & B")
    assert sorted(guests(club)) == ["Hal", "Ivy", "Smith, John"]


async def test_the_member_of_that_name_is_offered_first(club):
    panel = await night(club, club.cy)
    question = await add_people(club, club.cy, panel, new="dot")
    (await club.press(club.cy, question, "Use @Dot")).refused("They can press Join")
    question = await add_people(club, club.ben, panel, new="dot")
    assert question.buttons[0] == "Use @Dot"
    await club.press(club.ben, question, "Use @Dot")
    assert guests(club) == [] and open_games(club)[0].players == {"Cy", "Dot"}


async def test_only_the_starter_adds_members(club):
    panel = await night(club, club.cy)
    form = await club.press(club.cy, panel, "Add a guest")
    assert "members" not in json.dumps(form.result.modal)
    (await club.fill(club.cy, form, new="Ben")).refused("Only whoever started")
    (await club.press(club.eve, panel, "Add a guest")).refused("Press Join first")


async def test_a_blocked_member_cant_join_be_added_or_be_dealt_in(club):
    panel = await night(club, club.cy)
    await club.run(club.ada, "player block", member=club.cy)
    (await club.press(club.cy, panel, "Join")).refused("blocked")
    (await add_people(club, club.ben, panel, members=[club.cy])).refused("blocked")
    await club.press(club.dot, panel, "Join")
    assert not open_games(club)


async def test_a_forgotten_members_game_goes_to_someone_else(club):
    await night(club, club.ben, club.cy, club.dot)
    await club.press(club.cy, await club.run(club.cy, "privacy forget"), "Forget me")
    await club.wait(10)
    assert [game.players for game in open_games(club)] == [{"Ben", "Dot"}]
    assert not any("Cy" in it.embeds[0].description for it in club.channel.history())


async def test_a_guest_who_is_merged_keeps_their_seat_under_the_new_name(club):
    panel = await night(club, club.ben)
    await add_people(club, club.ben, panel, new="Gus")
    [game] = open_games(club)
    await club.press(club.cy, panel, "Join")
    await club.apply("player merge", player="Gus", into="Cy")
    await club.wait(10)
    assert game.players == {"Ben", "Cy"} and "2 players" in club.now_shows(panel)
    await club.beat(club.cy, club.ben)
    assert "Cy beat Ben" in game


async def test_a_game_between_two_who_turn_out_to_be_one_is_dealt_again(club):
    panel = await night(club, club.ben)
    await add_people(club, club.ben, panel, new="Gus")
    await club.press(club.cy, panel, "Join")
    await club.apply("player merge", player="Gus", into="Ben")
    await club.wait(10)
    assert [game.players for game in open_games(club)] == [{"Ben", "Cy"}]

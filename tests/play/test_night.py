from collections import Counter

import discord
import pytest

from tests.support.club import HOUR, plain
from tests.support.games import Game, add_people, night, open_games, set_up, tap_in


def counted(club):
    return club.sql("SELECT count(*) FROM matches WHERE status = 'counted'")[0][0]


async def play(club, games):
    """Finish the oldest game so many times. Returns each one's players."""
    played = []
    for _ in range(games):
        await club.wait(300)
        game = open_games(club)[0]
        played.append(frozenset(game.players))
        await game.win()
    return played


async def test_a_whole_evening_by_taps(club):
    regulars = [club.member(name) for name in ("Ada", "Ben", "Cy", "Dot", "Eve", "Fay", "Hal")]
    panel = await night(club, *regulars, format=2, tables=2)
    await add_people(club, club.cy, panel, new="Gus\nOtto")
    games = await play(club, 12)
    await club.simulation.restart()
    games += await play(club, 12)

    turns = Counter(name for game in games for name in game)
    assert len(turns) == 9 and max(turns.values()) - min(turns.values()) <= 2
    assert counted(club) == 24
    assert len(club.channel.history()) == 1 + 24 + 2  # the panel, the results, the games in play
    (await club.run(club.cy, "night end")).refused("Only whoever started")
    recap = await club.run(club.ben, "night end")
    assert "24 games" in recap and "Best performance" in recap and recap.message.attachments
    for name, rating in (await club.ratings()).items():
        assert f"{name} {rating - 1500:+.1f}".replace("-", "−") in recap
    assert "has ended" in club.now_shows(panel)


async def test_a_game_is_a_card_that_pings_its_players_and_becomes_the_result(club):
    await night(club, club.ben, club.cy)
    [game] = open_games(club)
    assert "Table 1 · Main\nBen vs Cy\nExpected score 50.0% to 50.0%" in game
    assert club.pinged() == {club.ben.id, club.cy.id}
    await game.win(1)
    assert "Match 1 · Main\nCy beat Ben\nCy 1500 → 1516" in game and "Undo" in game.buttons
    assert [it.id for it in open_games(club)] == [club.channel.last_message.id]


async def test_teams_are_evened_out(club):
    await club.seed(Ben=1800, Cy=1700, Dot=1300, Eve=1200)
    await night(club, club.ben, club.cy, club.dot, club.eve, format=2)
    assert {"Ben", "Eve"} in map(set, open_games(club)[0].sides)


async def test_a_late_tap_finds_the_game_recorded(club):
    await night(club, club.ben, club.cy)
    [game] = open_games(club)
    stale = game.buttons
    await game.win()
    for label in ("Ben won", "Cy won", "Call off"):
        (await club.forge(club.cy, game, stale[label])).refused("already recorded, as match 1")
    assert counted(club) == 1


@pytest.mark.parametrize(("answer", "games"), [("Same game", 1), ("Rematch", 2)])
async def test_the_last_result_again_within_a_minute_asks_first(club, answer, games):
    await night(club, club.ben, club.cy)
    await club.wait(600)
    await open_games(club)[0].win(0, club.ben)
    await club.wait(50)
    [game] = open_games(club)
    question = await game.win(0, club.cy)
    assert question.private and "Ben reported this result just now, as match 1" in question
    await club.simulation.restart()
    await club.press(club.cy, question, answer)
    assert counted(club) == games and game.is_open == (games == 1)


async def test_another_result_or_a_later_one_isnt_asked_about(club):
    await night(club, club.ben, club.cy)
    await open_games(club)[0].win(0)
    await open_games(club)[0].win(1)
    await club.wait(61)
    await open_games(club)[0].win(1)
    assert counted(club) == 3


async def test_saying_same_game_confirms_the_result_that_waits(club):
    club.make_community()
    await night(club, club.ben, club.cy)
    [first] = open_games(club)
    assert "needs a Confirm" in await first.win(0, club.ben)
    question = await open_games(club)[0].win(0, club.cy)
    await club.press(club.cy, question, "Same game")
    assert "Ben 1500 → 1516" in first and counted(club) == 1


async def test_only_its_players_or_the_starter_call_a_game_off(club):
    await night(club, club.cy, club.dot, club.eve)
    [game] = open_games(club)
    (await club.press(club.eve, game, "Call off")).refused("can't call this game off")
    await club.press(club.cy, game, "Call off")
    [second] = open_games(club)
    assert "Called off" in game and "Eve" in second.players
    await club.press(club.ben, second, "Call off")
    assert not second.is_open


async def test_a_game_that_is_called_off_isnt_dealt_again_unasked(club):
    panel = await night(club, club.ben, club.cy)
    await club.press(club.cy, open_games(club)[0], "Call off")
    await club.wait(10)
    assert not open_games(club)
    await club.press(club.cy, panel, "Deal")
    assert len(open_games(club)) == 1


async def test_a_table_keeps_its_number_and_doesnt_wait_while_someone_sits_out(club):
    await night(club, club.ben, club.cy, club.dot, club.eve, club.ada, tables=2)
    quick, slow = open_games(club)
    await quick.win()
    assert open_games(club)[0] == slow and "Table 2" in slow
    assert "Table 1" in open_games(club)[1] and "Ada" in open_games(club)[1].players


async def test_with_nobody_sitting_out_tables_wait_to_mix(club):
    await night(club, club.ben, club.cy, club.dot, club.eve, tables=2)
    assert len(set(await play(club, 6))) == 6
    quick, slow = open_games(club)
    await quick.win()
    panel = await club.press(club.ben, quick, "Next games")
    assert open_games(club) == [slow] and "waits to mix" in panel
    await club.press(club.ben, panel, "Deal")
    assert len(open_games(club)) == 2


async def test_twice_as_many_players_as_seats_still_all_meet(club):
    await night(club, club.ben, club.cy, club.dot, club.eve)
    assert len(set(await play(club, 6))) == 6


async def test_a_wave_of_late_arrivals_takes_turns_with_the_rest(club):
    panel = await night(club, club.ben, club.cy, club.dot, club.eve)
    await play(club, 6)
    for name in ("Fay", "Hal", "Ivy", "Jo"):
        await club.press(club.member(name), panel, "Join")
    turns = Counter(name for game in await play(club, 8) for name in game)
    assert len(turns) == 8 and set(turns.values()) == {2}


async def test_a_result_that_is_undone_reopens_its_card_for_good(club):
    panel = await night(club, club.ben, club.cy, club.dot)
    [game] = open_games(club)
    await game.win(0, club.ben)
    [following] = open_games(club)
    await club.press(club.ben, game, "Undo")
    await club.press(club.cy, panel, "Leave")
    assert open_games(club) == [game, following] and "Match 1 was taken back" in game
    assert "Table 1, earlier · Ben vs Cy" in club.now_shows(panel)
    await game.win(1)
    assert await club.ratings() == {"Cy": 1516, "Ben": 1484}
    await club.wait(10)
    assert open_games(club) == [following]


async def test_a_game_outlasts_a_leaver_and_a_change_of_game(club):
    panel = await night(club, club.ben, club.cy, club.dot)
    [game] = open_games(club)
    await club.run(club.ada, "ladder create", name="Darts")
    assert "Still open: Table 1" in await club.press(club.cy, panel, "Leave")
    assert "from the next deal" in await set_up(club, club.dot, panel, ladder=2)
    assert "Match 1 · Main" in await game.win()
    assert "Table 1 · Darts\nBen vs Dot" in open_games(club)[0]


async def test_a_leaver_can_call_their_game_off_and_is_replaced(club):
    panel = await night(club, club.ben, club.cy, club.dot)
    question = await club.press(club.cy, panel, "Leave")
    await club.press(club.cy, question, "Call off Table 1")
    assert [game.players for game in open_games(club)] == [{"Ben", "Dot"}]


async def test_who_is_trusted_with_a_table(club):
    panel = await night(club, club.cy, club.dot)
    assert "→" in await open_games(club)[0].win(0, club.ben)
    await club.press(club.dot, panel, "Leave")
    await add_people(club, club.ben, panel, members=[club.eve])
    assert "Counts once" in await open_games(club)[0].win(1, club.eve)
    assert "Counts once" in await open_games(club)[0].win(0, club.ben)  # Eve never pressed Join


async def test_a_typed_report_takes_the_nights_ladder_and_fills_its_table(club):
    await club.beat(club.dot, club.eve)
    await club.run(club.ada, "ladder create", name="Darts")
    await night(club, club.ben, club.cy, ladder="Darts")
    [game] = open_games(club)
    stale = game.buttons["Ben won"]
    answer = await club.rank("@Ben > @Cy")
    assert "match 2, on Darts.\nSee its card: [Table 1]" in answer and answer.private
    assert "Match 2 · Darts" in game
    (await club.forge(club.cy, game, stale)).refused("already recorded")
    assert "same game" in await open_games(club)[0].win(0, club.cy)
    assert "Match 3 · Darts" in await club.beat(club.eve, club.dot)
    assert "2 games" in await club.run(club.ben, "night end")


async def test_a_typed_report_may_change_the_teams_and_keeps_the_tables_ladder(club):
    panel = await night(club, club.ben, club.cy, club.dot, club.eve, format=2)
    [game] = open_games(club)
    (a, b), (c, d) = game.sides
    await club.run(club.ada, "ladder create", name="Darts")
    await set_up(club, club.ben, panel, format=2, ladder=2)
    await club.press(club.ada, await club.rank(f"@{a} + @{c} > @{b} + @{d}"), "Table 1 · Main")
    assert "Match 1 · Main" in game


async def test_a_report_of_another_day_or_ladder_leaves_the_table_alone(club):
    await club.wait(HOUR)  # the clock starts at midnight, when yesterday has only just ended
    await night(club, club.ben, club.cy)
    [game] = open_games(club)
    await club.run(club.ada, "ladder create", name="Darts")
    await club.beat(club.ben, club.cy, date="yesterday", game="A friendly")
    await club.beat(club.ben, club.cy, ladder="Darts")
    assert game.is_open
    assert club.sql("SELECT night, fixture FROM matches") == [(None, None), (1, None)]


async def test_typing_a_result_that_was_just_tapped_asks_first(club):
    await night(club, club.ben, club.cy)
    await open_games(club)[0].win(0, club.ben)
    assert "same game" in await club.beat(club.ben, club.cy)


async def test_the_end_names_the_games_with_no_result_and_they_can_still_be_recorded(club):
    await night(club, club.ben, club.cy, club.dot, club.eve, tables=2)
    played, unplayed = open_games(club)
    recap = await club.run(club.ben, "night end")
    assert "no result:\nTable 1 · Ben vs Cy\nTable 2 · Dot vs Eve" in recap
    await played.win()
    assert open_games(club) == [unplayed] and club.sql("SELECT night FROM matches") == [(1,)]
    await club.wait(12 * HOUR)
    await club.wait(10)
    assert "Lapsed" in unplayed
    assert "Match 2" in await club.beat(club.dot, club.eve, game="Table 2 · Main, lapsed")


async def test_a_new_nights_report_doesnt_fill_the_last_nights_game_unasked(club):
    await night(club, club.ben, club.cy)
    await club.run(club.ben, "night end")
    await night(club, club.ben, club.cy)
    question = await club.beat(club.ben, club.cy)
    assert question.buttons[:2] == ["Table 1 · Main, earlier", "Table 1 · Main"]
    await club.press(club.ben, question, "Table 1 · Main")
    assert club.sql("SELECT night FROM matches") == [(2,)]


async def test_a_free_for_all_takes_a_finishing_order(club):
    panel = await night(club, club.ben, club.cy, club.dot, club.eve, club.ada, format=0)
    assert not open_games(club)
    await club.press(club.cy, panel, "Deal")
    [game] = open_games(club)
    await tap_in(club, club.cy, game, "Dot", "Eve", "Back", "Ben", "Tie with the last")
    assert "Who tied with Ben?\n1st Dot\n2nd Ben" in game
    await club.simulation.restart()
    await tap_in(club, club.cy, game, "Cy", "The rest lost")
    # Dot scored 4 of 4, Ben and Cy 2.5, and Eve and Ada 0.5, against 2 expected, at K / 4 each.
    expected = {"Dot": 1516, "Ben": 1504, "Cy": 1504, "Eve": 1488, "Ada": 1488}
    assert await club.ratings() == expected


async def test_two_people_who_tap_an_order_at_once_place_one_name(club):
    panel = await night(club, club.ben, club.cy, club.dot, format=0)
    await club.press(club.cy, panel, "Deal")
    [game] = open_games(club)
    seen_by_both = game.buttons
    await club.forge(club.ben, game, seen_by_both["Dot"])
    for name in ("Dot", "Cy"):
        (await club.forge(club.cy, game, seen_by_both[name])).refused("The order changed")
    await tap_in(club, club.ben, game, "Ben")
    assert "Dot won, ahead of Ben and Cy" in game


@pytest.mark.parametrize(("format", "tables", "games"), [(1, 12, 12), (0, 1, 1), (8, 3, 3)])
async def test_the_largest_nights_fit_in_their_messages(club, format, tables, games):
    panel = await night(club, starter=club.ada, format=format, tables=tables)
    names = [f"{'n' * 58} {n}" for n in range(60)]
    await club.rank(" > ".join(f'"{name}"' for name in names))
    for start in range(0, 60, 15):
        await add_people(club, club.ada, panel, new="\n".join(names[start : start + 15]))
    if format == 0:
        await club.press(club.ada, panel, "Deal")
    assert "60 players" in club.now_shows(panel) and len(open_games(club)) == games
    (await club.press(club.ben, panel, "Join")).refused("room for 60")


async def test_the_panel_and_a_games_card_can_be_brought_down(club):
    await night(club, club.ben, club.cy)
    (await club.run(club.cy, "night start")).refused("A night is on")
    await club.press(club.cy, open_games(club)[0], "Join or leave")
    panel = await club.run(club.dot, "night panel")
    card = await club.choose(club.cy, panel, "Bring down a game's card", ["Table 1 · Ben vs Cy"])
    assert [it.id for it in club.channel.history()] == [panel.message.id, card.message.id]
    assert "Match 1" in await Game(club, card.message.id).win()


async def test_a_night_works_where_the_bot_cant_post_by_itself(club):
    deny = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    deny[club.managers] = discord.PermissionOverwrite(send_messages=True)
    quiet = club.guild.create_text_channel("quiet", overwrites=deny)
    started = await club.run(club.ada, "night start", where=quiet)
    assert "I need Send Messages" in started
    await club.press(club.ada, started.messages[0], "Join")
    panel = await add_people(club, club.ada, started.messages[0], new="Gus")
    card = await club.choose(club.ada, panel, "Bring down a game's card", ["Table 1 · Ada vs Gus"])
    assert "Gus beat Ada" in await club.press(club.ada, card, "Gus won")


async def test_a_forgotten_night_closes_by_itself_after_a_restart(club):
    panel = await night(club, club.ben, club.cy)
    await club.wait(5 * HOUR)
    await open_games(club)[0].win()
    await club.simulation.restart()
    await club.wait(5 * HOUR)
    assert "has ended" not in club.now_shows(panel)
    await club.wait(HOUR + 1)
    assert "Game night recap" in plain(club.channel.last_message)
    await club.wait(10)
    assert "has ended" in club.now_shows(panel)


async def test_a_tap_whose_reply_fails_still_gets_its_card(club):
    await night(club, club.ben, club.cy)
    [game] = open_games(club)
    club.env.inject_error("POST", "/interactions/*/*/callback", status=404, code=10062, times=2)
    await club.ben.click(game.message, label="Draw")
    assert "Match 1" in game and len(open_games(club)) == 1


async def test_typing_the_result_that_one_has_just_tapped_asks_first(club):
    await night(club, club.ben, club.cy, club.dot)
    await open_games(club)[0].win(0, club.ben)
    await club.press(club.ben, await club.beat(club.ben, club.cy), "Same game")
    assert counted(club) == 1


async def test_the_next_games_expected_score_follows_an_undo(club):
    earlier = await club.beat(club.ben, club.dot)
    await night(club, club.ben, club.cy)
    [game] = open_games(club)
    assert "50.0% to 50.0%" not in game
    await club.press(club.ben, earlier, "Undo")
    await club.wait(10)
    assert "50.0% to 50.0%" in game


@pytest.mark.parametrize(
    ("played", "format"),
    [("A1 > B1 > C1 > D1", "Free-for-all"), ("A1 + B1 > C1 + D1", "2v2"), ("A1 > B1", "1v1")],
)
async def test_a_night_is_dealt_as_its_ladder_is_usually_played(club, played, format):
    await club.rank(played)
    assert format in await club.run(club.ben, "night start")

"""Slips and late taps at a night."""

import pytest

from tests.support.club import plain
from tests.support.games import (
    Game,
    add_people,
    call,
    fill_form,
    night,
    open_games,
    own_table,
    swap,
    tap_in,
)


def counted(club):
    return club.sql("SELECT count(*) FROM matches WHERE status = 'counted'")[0][0]


async def test_a_reopened_game_keeps_its_players_out_of_later_deals(club):
    await night(club, club.ben, club.cy, club.dot, club.eve)
    [slipped] = open_games(club)
    await slipped.win(who=club.ben)
    await club.press(club.ben, slipped, "Undo")
    await open_games(club)[1].win()
    await club.press(club.dot, await club.run(club.dot, "night panel"), "Deal")
    assert [game.players for game in open_games(club)] == [{"Ben", "Cy"}, {"Dot", "Eve"}]


async def test_an_undo_after_its_players_moved_on_holds_up_nobody(club):
    await night(club, club.ben, club.cy, club.dot)
    [slipped] = open_games(club)
    await slipped.win(who=club.ben)
    await club.press(club.ben, slipped, "Undo")
    for _ in range(3):
        await club.wait(900)
        reopened, current = open_games(club)
        assert reopened == slipped
        await current.win()
    await club.press(club.cy, slipped, "Cy won")
    assert "Cy beat Ben" in slipped and counted(club) == 4 and len(open_games(club)) == 1


async def test_a_swap_in_a_game_that_was_left_behind_books_nobody(club):
    await night(club, club.ben, club.cy, club.dot)
    [slipped] = open_games(club)
    await slipped.win(who=club.ben)
    [current] = open_games(club)
    await club.press(club.ben, slipped, "Undo")
    await swap(club, club.ben, slipped, "Cy", member=[club.dot])
    await current.win()
    assert slipped.players == {"Ben", "Dot"} and len(open_games(club)) == 2


async def test_a_void_of_an_earlier_game_reopens_nothing(club):
    await night(club, club.ben, club.cy, club.dot)
    [first] = open_games(club)
    await first.win()
    [current] = open_games(club)
    await club.apply("match void", id=1)
    await club.wait(10)
    assert open_games(club) == [current] and "Match 1 is void" in first
    await current.win()
    assert len(open_games(club)) == 1 and counted(club) == 1


async def test_a_ruling_leaves_no_card_that_would_count_the_game_again(club):
    await night(club, club.ben, club.cy, club.dot, club.eve)
    [game] = open_games(club)
    tap = game.buttons["Cy won"]
    await club.press(club.ben, game, "Ben won")
    await club.press(club.cy, game, "Dispute")
    await club.beat(club.cy, club.ben, game="A friendly")
    await club.press(club.ada, game, "Rule: void")
    assert not game.is_open
    (await club.forge(club.cy, game, tap)).refused("called off")
    assert await club.ratings() == {"Cy": 1516, "Ben": 1484}


async def accepted_at_a_night(club):
    """Dot and Eve sit out, and play a challenge while Ben and Cy have the table."""
    panel = await night(club, club.ben, club.cy, club.dot, club.eve)
    [table] = open_games(club)
    challenge = await call(club, club.dot, opponent=club.eve)
    await club.press(club.eve, challenge, "Accept")
    return panel, table, challenge


async def test_those_in_a_challenge_are_dealt_again_once_it_is_over(club):
    panel, table, challenge = await accepted_at_a_night(club)
    await club.wait(10)
    assert "Challenge · Dot vs Eve" in club.now_shows(panel)
    await table.win()
    assert [game.players for game in open_games(club)] == [{"Dot", "Eve"}, {"Ben", "Cy"}]
    await club.press(club.ben, open_games(club)[1], "Call off")
    await challenge.win()
    [dealt] = open_games(club)
    assert "Table 1" in dealt


async def test_those_in_a_challenge_take_no_seat_no_table_and_no_call(club):
    panel, table, _ = await accepted_at_a_night(club)
    busy = "“Dot” is still in a game (Challenge)"
    (await swap(club, club.ben, table, "Cy", member=[club.dot])).refused(busy)
    own = await own_table(club, club.ada, panel, club.dot, typed="Main")
    (await club.press(club.ada, own, "Start")).refused(busy)
    (await club.run(club.dot, "challenge", format=2)).refused(busy)
    doubles = await call(club, club.member("Fay"), format=2)
    (await club.press(club.dot, doubles, "Join")).refused(busy)
    (await club.press(club.ada, doubles, "Join")).refused("“Ada” sits at Table A")


async def test_sitting_at_a_table_gives_up_a_call(club):
    panel = await night(club)
    doubles = await call(club, club.cy, format=2)
    await own_table(club, club.ben, panel, club.cy, typed="Main")
    await club.wait(10)
    assert "Cy got another game" in doubles


async def test_a_game_that_a_result_deals_closes_its_players_calls(club):
    await night(club, club.ben, club.cy, club.dot)
    [first] = open_games(club)
    waiting = await call(club, club.dot)
    await first.win()
    await club.wait(10)
    assert "Dot" in open_games(club)[0].players and "Dot got another game" in waiting


async def test_the_recap_follows_a_late_tap_and_a_correction(club, painted_charts):
    await night(club, club.ben, club.cy)
    recap = Game(club, (await club.run(club.ben, "night end")).message.id)
    assert "Dealt, with no result" in recap
    await open_games(club)[0].win()
    await club.wait(10)
    assert "Ben +16.0 in 1 game" in recap and "no result" not in recap
    assert [it.filename for it in recap.message.attachments] == ["chart.png"]
    await club.apply("match edit", id=1, result="swap")
    await club.wait(10)
    assert "Cy +16.0 in 1 game" in recap


async def test_the_recap_has_the_challenges_that_were_played_in_its_channel(club):
    await night(club)
    card = await club.run(club.dot, "challenge", opponent=club.eve)
    await club.press(club.eve, card, "Accept")
    await club.press(club.dot, card, "Dot won")
    assert "Dot +16.0 in 1 game" in await club.run(club.ben, "night end")


async def test_the_starter_confirms_a_game_between_guests(club):
    await add_people(club, club.ben, await night(club), new="Gus\nHal")
    [game] = open_games(club)
    await game.win(who=club.cy)
    assert "Counts once Ben or a scorekeeper confirms" in game
    [reminder] = [it for it in club.channel.history() if "needs a Confirm" in plain(it)]
    assert reminder.content == club.ben.mention
    (await club.press(club.dot, game, "Confirm")).refused("needs a Confirm")
    await club.press(club.ben, game, "Confirm")
    assert counted(club) == 1


async def test_two_members_of_one_name_have_buttons_that_differ(club):
    other = club.guild.add_member(club.env.create_user("ben2"), nick="Ben")
    await night(club, club.ben, other)
    [game] = open_games(club)
    assert f"Ben #2 is {other.mention}." in game
    await club.press(other, game, "Ben #2 won")
    assert "Ben #2 beat Ben #1" in game
    form = await fill_form(club, club.ben, club.ben, other)
    assert Game(club, form.message.id).buttons.keys() >= {"Ben (1)", "Ben (2)"}


@pytest.mark.parametrize("format", [1, 0])
async def test_two_names_with_a_long_common_start_have_buttons_that_differ(club, format):
    start = "Maximiliane Theodora von und zu Hohenzollern-"
    panel = await night(club, format=format)
    await add_people(club, club.ben, panel, new=f"{start}Ost\n{start}West" + "\nGus" * (not format))
    if not format:
        await club.press(club.ben, panel, "Deal")
    ends = [label.removesuffix(" won")[-4:] for label in open_games(club)[0].buttons]
    assert {"-Ost", "West"} <= set(ends)


@pytest.fixture
async def table(club):
    panel = await night(club, club.ben, club.cy, club.dot, club.eve, format=0)
    await club.press(club.ben, panel, "Deal")
    return open_games(club)[0]


@pytest.mark.parametrize(
    ("taps", "headline"),
    [
        (["Dot", "Ben", "Eve"], "Dot won, ahead of Ben, Eve and Cy"),
        (
            ["Dot", "Ben", "Tie with the last", "Eve"],
            "Dot won; Ben and Eve tied for 2nd; Cy came 4th",
        ),
        (["Dot", "Ben", "The rest lost"], "Dot won; Ben came 2nd; Cy and Eve tied for 3rd"),
        (
            [
                "Ben",
                *("Tie with the last", "Cy"),
                *("Tie with the last", "Dot"),
                "Tie with the last",
                "Eve",
            ],
            "drew",
        ),
    ],
)
async def test_the_last_name_needs_no_tap_unless_all_may_have_drawn(club, table, taps, headline):
    await tap_in(club, club.cy, table, *taps)
    assert headline in table and "Reported by Cy" in table


async def test_an_order_is_one_persons(club, table):
    await tap_in(club, club.cy, table, "Dot", "Ben")
    assert "Cy is entering the order" in table
    (await club.press(club.eve, table, "Eve")).refused("“Cy” is entering this order")
    await tap_in(club, club.eve, table, "Back", "Eve", "Dot", "Ben")
    assert "Eve won, ahead of Dot, Ben and Cy" in table and "Reported by Eve" in table

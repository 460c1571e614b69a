"""Slips and late taps at a night."""

import pytest

from tests.support.club import plain
from tests.support.games import Game, add_people, fill_form, night, open_games, tap_in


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


@pytest.mark.parametrize("names", [("Ben", "Cy"), ("Ben", "Cy", "Dot")])
async def test_the_game_that_a_slip_dealt_waits_for_the_one_that_is_reopened(club, names):
    await night(club, *map(club.member, names))
    [slipped] = open_games(club)
    await slipped.win(who=club.ben)
    [following] = open_games(club)
    players, tap = following.players, following.buttons["Draw"]
    await club.press(club.ben, slipped, "Undo")
    assert open_games(club) == [slipped] and "still in an earlier game" in following
    (await club.forge(club.ada, following, tap)).refused("earlier game")

    await club.wait(900)
    await club.beat(club.cy, club.ben)
    assert "Cy beat Ben" in slipped and counted(club) == 1
    assert open_games(club) == [following] and following.players == players


async def test_a_waiting_game_leads_to_the_earlier_one_which_can_be_called_off(club):
    await night(club, club.ben, club.cy, club.dot)
    await open_games(club)[0].win()
    [following] = open_games(club)
    await club.apply("match void", id=1)
    await club.wait(10)
    earlier = await club.press(club.dot, following, "Earlier game")
    await club.press(club.ben, earlier, "Call off")
    await club.wait(10)
    assert open_games(club) == [following]


async def test_the_recap_follows_a_late_tap_and_a_correction(club):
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


async def test_a_scorekeepers_void_of_an_old_game_leaves_the_one_being_played(club):
    await night(club, club.ben, club.cy, club.dot)
    await open_games(club)[0].win()
    await club.wait(1800)
    [live] = open_games(club)
    await club.apply("match void", id=1)
    await club.wait(10)
    assert live.is_open and len(open_games(club)) == 2

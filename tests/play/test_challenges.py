"""/challenge: with an opponent, and as an open call."""

import json

import pytest

from tests.support.club import DAY, HOUR
from tests.support.games import Game, open_games, tap_in


async def challenge(club, who, **options):
    return Game(club, (await club.run(who, "challenge", **options)).message.id)


async def join(club, card, *members):
    for member in members:
        await club.press(member, card, "Join")


async def test_a_challenge_shows_the_stakes_and_its_card_becomes_the_game_and_the_result(club):
    await club.seed(Ben=1600, Cy=1400)
    card = await challenge(club, club.ben, opponent=club.cy)
    assert "Ben challenges Cy" in card and club.pinged() == {club.cy.id}
    assert "Win +7.7 · draw −8.3 · loss −24.3" in card  # 32 × (score − 0.76)
    accept = card.buttons["Accept"]
    for outsider in (club.ben, club.dot):
        (await club.press(outsider, card, "Accept")).refused("Only “Cy”")
        (await club.press(outsider, card, "Decline")).refused("Only “Cy”")
    (await club.press(club.dot, card, "Withdraw")).refused("Only whoever made")
    await club.simulation.restart()
    await club.press(club.cy, card, "Accept")
    assert club.pinged() == {club.ben.id}
    (await club.forge(club.cy, card, accept)).refused("already has its players")
    assert open_games(club) == [card]
    await card.win(1, club.cy)
    assert "Cy beat Ben" in card and "1424" in card


async def test_the_stakes_follow_the_ratings(club):
    card = await challenge(club, club.ben, opponent=club.cy)
    assert "Win +16.0" in card
    await club.beat(club.ben, club.dot)
    await club.wait(10)
    assert "Ben 1516" in card and "Win +15.3" in card


async def test_an_accepted_challenge_follows_the_rules_for_reports(club):
    club.make_community()
    card = await challenge(club, club.ben, opponent=club.cy)
    await club.press(club.cy, card, "Accept")
    await card.win(0, club.ben)
    assert "Counts once Cy" in card


async def test_nobody_challenges_themselves_or_asks_for_a_free_for_all_series(club):
    (await club.run(club.ben, "challenge", opponent=club.ben)).refused("can't play yourself")
    (await club.run(club.ben, "challenge", format=0, best_of=3)).refused("takes two sides")
    assert club.sql("SELECT * FROM challenges") == []


async def test_asking_twice_moves_the_card_and_asking_back_accepts(club):
    await challenge(club, club.ben, opponent=club.cy)
    await challenge(club, club.ben, opponent=club.cy)
    assert club.pinged() == set() and len(club.channel.history()) == 1
    game = await challenge(club, club.cy, opponent=club.ben)
    assert game.is_open and club.pinged() == {club.ben.id} and len(club.channel.history()) == 1


async def test_two_who_each_ask_anyone_for_a_game_get_one(club):
    await challenge(club, club.ben)
    game = await challenge(club, club.cy)
    assert game.sides == [["Ben"], ["Cy"]] and club.pinged() == {club.ben.id}


async def test_a_challenge_lapses_after_a_day_and_a_call_after_two_hours(club):
    direct = await challenge(club, club.ben, opponent=club.cy)
    call = await challenge(club, club.dot)
    late = call.buttons["Join"]
    await club.simulation.restart()
    await club.wait(2 * HOUR - 60)
    assert "Join" in call.buttons
    await club.wait(90)
    await club.wait(10)
    assert "Lapsed: no game in two hours. It had Dot." in call and not call.buttons
    (await club.forge(club.eve, call, late)).refused("lapsed")
    assert "Accept" in direct.buttons
    await club.wait(DAY - 2 * HOUR)
    await club.wait(10)
    assert "Lapsed: no answer in a day" in direct and not direct.buttons


async def test_a_full_call_deals_the_fairest_teams_and_pings_everyone(club):
    # Only 1 + 2 + 4 + 8 + 241 equals 16 + 32 + 48 + 64 + 96.
    offsets = [1, 16, 2, 32, 4, 48, 8, 64, 241, 96]
    await club.seed(**{f"P{n}": 1500 + n for n in offsets})
    first, *others, last = people = [club.members[f"P{n}"] for n in offsets]
    card = await challenge(club, first, format=5)
    await join(club, card, club.ben, *others[:3])
    (await club.press(club.ben, card, "Join")).refused("already in")
    await club.press(club.ben, card, "Leave")
    (await club.press(club.ben, card, "Leave")).refused("aren't in")
    await join(club, card, *others[3:])
    assert "5v5: 1 more player needed" in card
    late = card.buttons["Join"]
    await join(club, card, last)
    assert club.pinged() == {it.id for it in people[:-1]}
    assert {"P1", "P2", "P4", "P8", "P241"} in map(set, card.sides)
    (await club.forge(club.ben, card, late)).refused("already has its players")
    assert open_games(club) == [card]


async def test_a_call_outlasts_its_starter_and_ends_when_it_is_empty(club):
    card = await challenge(club, club.ben, format=2)
    await join(club, card, club.cy)
    await club.press(club.ben, card, "Leave")
    assert "3 more players needed" in card
    await club.press(club.cy, card, "Leave")
    assert "Everyone left" in card and not card.buttons


async def test_a_challenger_and_their_opponent_lead_the_teams(club):
    await club.seed(Ben=1800, Cy=1200, Dot=1550, Eve=1450)  # the fairest would pair Ben and Cy
    card = await challenge(club, club.ben, opponent=club.cy, format=2)
    assert "Join" not in card.buttons
    await club.press(club.cy, card, "Accept")
    await join(club, card, club.dot, club.eve)
    assert card.sides == [["Ben", "Eve"], ["Cy", "Dot"]]


async def test_a_free_for_all_is_dealt_when_one_of_its_players_says(club):
    card = await challenge(club, club.ben, format=0)
    assert "Deal" not in card.buttons
    await join(club, card, club.cy, club.dot)
    (await club.press(club.eve, card, "Deal")).refused("Press Join first")
    await club.press(club.ben, card, "Deal")
    assert club.pinged() == {club.cy.id, club.dot.id}
    await tap_in(club, club.ben, card, "Dot", "Ben")
    assert list(await club.ratings()) == ["Dot", "Ben", "Cy"]


async def test_a_member_has_five_open_at_most(club):
    cards = [await challenge(club, club.ben, format=size) for size in range(1, 6)]
    (await club.run(club.ben, "challenge", opponent=club.cy)).refused("5 challenges and calls")
    await club.press(club.ben, cards[0], "Leave")
    assert "Accept" in (await challenge(club, club.ben, opponent=club.cy)).buttons


async def forget(club, who):
    question = await club.run(who, "privacy forget")
    await club.press(who, question, question.buttons[0])


async def test_taking_a_challenge_back_gives_no_more_pings(club):
    for who, label in [(club.ben, "Withdraw"), (club.cy, "Decline"), (club.ben, "Withdraw")]:
        card = await challenge(club, club.ben, opponent=club.cy)
        await club.press(who, card, label)
        assert ("Cy declined" if who is club.cy else "Withdrawn") in card
    (await club.run(club.ben, "challenge", opponent=club.cy, best_of=3)).refused("in 24 h")
    assert "Accept" in (await challenge(club, club.dot, opponent=club.cy)).buttons
    await forget(club, club.ben)
    (await club.run(club.ben, "challenge", opponent=club.cy)).refused("3 times in a day")
    await club.wait(DAY)
    assert "Accept" in (await challenge(club, club.ben, opponent=club.cy)).buttons


async def test_challenges_that_are_accepted_have_no_limit(club):
    for _ in range(4):
        await club.press(club.cy, await challenge(club, club.ben, opponent=club.cy), "Accept")
    assert len(open_games(club)) == 4


@pytest.mark.parametrize("how", ["blocked", "forgotten"])
async def test_whoever_can_no_longer_play_is_taken_out(club, how):
    direct = await challenge(club, club.ben, opponent=club.cy)
    call = await challenge(club, club.cy, format=2)
    await join(club, call, club.dot)
    if how == "blocked":
        await club.run(club.ada, "player block", member=club.cy)
        (await club.press(club.cy, call, "Join")).refused("blocked")
        (await club.run(club.cy, "challenge")).refused("blocked")
        (await club.run(club.dot, "challenge", opponent=club.cy)).refused("is blocked")
    else:
        await forget(club, club.cy)
    await club.wait(10)
    assert "Withdrawn" in direct and "In: Dot\n" in call
    assert ("Cy" in direct) == (how == "blocked")


async def test_challenges_are_in_a_members_data_and_forgetting_calls_their_game_off(club):
    card = await challenge(club, club.ben, opponent=club.cy)
    data = json.loads(await (await club.run(club.cy, "privacy export")).file("my-data.json"))
    assert [it["made_by_you"] for it in data["challenges"]] == [False]
    assert [it["sent_by_you"] for it in data["unanswered_pings"]] == [False]
    await club.press(club.cy, card, "Accept")
    await forget(club, club.cy)
    await club.wait(10)
    assert "Called off" in card and "Cy" not in card


async def test_with_no_default_ladder_it_asks_which_game(club):
    for name in ("Chess", "Darts"):
        await club.run(club.ada, "ladder create", name=name)
    await club.beat(club.ben, club.cy, ladder="Chess")
    await club.beat(club.ben, club.cy, ladder="Darts")
    await club.run(club.ada, "ladder default", ladder="All games")
    question = (await club.run(club.ben, "challenge", opponent=club.cy)).refused("Which game?")
    card = await club.choose(club.ben, question, "Game", ["Darts"])
    assert "Challenge · Darts" in card and not card.private and club.pinged() == {club.cy.id}


async def test_best_of_keeps_the_score_on_one_card(club):
    card = await challenge(club, club.ben, opponent=club.cy, best_of=3)
    await club.press(club.cy, card, "Accept")
    for side, score in [(0, "Ben leads Cy 1–0"), (1, "1–1"), (1, "Cy beat Ben 2–1")]:
        assert card.is_open and "Again" not in card.buttons
        await club.wait(90)
        await card.win(side)
        assert score in card
    # 1516, then 1498.5, then 1482.7: the card has the whole series' change.
    assert not card.is_open and "Ben 1500 → 1483" in card and "Cy's games: L W W" in card
    again = await club.press(club.ben, card, "Again")
    assert "Best of 3" in again


async def test_a_series_is_confirmed_on_its_card(club):
    club.make_community()
    card = await challenge(club, club.ben, opponent=club.cy, best_of=3)
    await club.press(club.cy, card, "Accept")
    for _ in range(2):
        await club.wait(90)
        await card.win(0, club.ben)
    assert "Counts once Cy" in card
    await club.press(club.cy, card, "Confirm")
    assert "Ben 1500 → 1531" in card


async def test_a_typed_series_fills_a_best_of(club):
    card = await challenge(club, club.ben, opponent=club.cy, best_of=5)
    await club.press(club.cy, card, "Accept")
    await club.beat(club.ben, club.cy, games="3-2")
    assert card.text.count("Ben beat Cy 3–2") == 1 and not card.is_open


async def test_a_series_says_why_its_winner_lost_points(club):
    await club.seed(Ben=1600, Cy=1450)
    why = "expected a wider margin"
    assert why in await club.beat(club.ben, club.cy, games="WLW")
    assert why not in await club.beat(club.ben, club.dot, games="WW")


async def test_a_report_with_no_ladder_asks_before_repeating_a_tapped_game(club):
    for name in ("Chess", "Darts"):
        await club.run(club.ada, "ladder create", name=name)
    await club.run(club.ada, "ladder default", ladder="Chess")
    card = await challenge(club, club.ben, opponent=club.cy, ladder="Darts")
    await club.press(club.cy, card, "Accept")
    await card.win(0, club.ben)
    assert "Same game" in (await club.run(club.cy, "report loss", opponent=club.ben)).buttons
    question = await club.run(club.cy, "report loss", opponent=club.ben, ladder="Chess")
    assert "Match 2 · Chess" in await club.press(club.cy, question, "Rematch")


async def test_a_new_challenge_clears_away_old_ones_and_their_pings(club):
    declined = await challenge(club, club.ben, opponent=club.cy)
    late = declined.buttons["Accept"]
    await club.press(club.cy, declined, "Decline")
    await club.wait(8 * DAY)
    await challenge(club, club.dot, opponent=club.cy)
    assert club.sql("SELECT id FROM challenges") == [(2,)]
    assert len(club.sql("SELECT * FROM pings")) == 1
    (await club.forge(club.cy, declined, late)).refused("no longer here")
    await club.run(club.ada, "player rename", player=club.dot, name="Dorothy")
    await club.wait(10)
    assert "Cy declined" in declined


async def accepted(club, **options):
    card = await challenge(club, club.ben, opponent=club.cy, **options)
    await club.press(club.cy, card, "Accept")
    return card


def in_channel(club):
    return [Game(club, message.id) for message in club.channel.history()]


@pytest.mark.parametrize("is_typed", [False, True])
async def test_the_pings_of_a_game_go_once_they_have_served_and_leave_one_message(club, is_typed):
    club.make_community()
    card = await accepted(club)
    await club.wait(60)
    assert "Your game is on" in in_channel(club)[-1]
    await (club.beat(club.ben, club.cy) if is_typed else card.win(0, club.ben))
    assert club.pinged() == {club.cy.id}
    await club.simulation.restart()
    await club.wait(10)
    _, reminder = in_channel(club)
    assert "Ben beat Cy needs a Confirm" in reminder
    await club.press(club.cy, reminder if is_typed else card, "Confirm")
    await club.wait(10)
    assert in_channel(club) == [card] and "Ben 1500 → 1516" in card


async def test_a_typed_result_brings_down_a_card_that_is_out_of_sight(club):
    await accepted(club)
    await club.wait(2 * HOUR)
    await club.beat(club.ben, club.cy)
    [card] = in_channel(club)
    assert "Challenge · Reported by Ben" in card and club.pinged() == {club.cy.id}
    await club.press(club.ben, card, "Undo")
    assert card.is_open


async def test_a_loser_who_taps_the_result_that_waits_for_them_is_asked_however_late(club):
    club.make_community()
    card = await accepted(club, best_of=3)
    await card.win(0, club.ben)
    await club.wait(300)
    await club.press(club.cy, await card.win(0, club.cy), "Same game")
    assert "Ben leads Cy 1–0" in card and "Confirm" not in card.buttons


async def test_a_challenge_that_is_played_without_an_accept_takes_its_result(club):
    await club.run(club.ada, "ladder create", name="Chess")
    await club.run(club.ada, "ladder create", name="Darts")
    card = await challenge(club, club.ben, opponent=club.cy, ladder="Darts")
    late = card.buttons["Accept"]
    await club.beat(club.ben, club.cy, ladder="Chess")
    assert "Accept" in card.buttons
    await club.beat(club.cy, club.ben, game="Challenge · Darts")
    assert "Match 2 · Darts\nCy beat Ben" in card
    (await club.forge(club.cy, card, late)).refused("already has its players")

"""Absences and corrections: what they do to places, pairings and announcements."""

import pytest

from tests.support.club import DAY
from tests.support.cups import posted, show, start, to_play, win

FOUR = "@Ben, @Cy, @Dot, @Eve"


async def withdraw(club, *names):
    for name in names:
        done = await club.apply("tournament withdraw", player=name)
    await club.wait(10)
    return done


async def test_two_who_withdraw_from_one_game_take_no_medal(club):
    await start(club, "knockout", FOUR)
    await withdraw(club, "Ben", "Eve")
    assert (await show(club)).lines[1] == "2 of 4 are still in: Cy and Dot."
    await win(club, "Cy")
    [podium] = posted(club, "🥇")
    assert podium.text.splitlines()[-5:-2] == ["Cy won.", "🥇 Cy", "🥈 Dot"]


async def test_a_finalist_who_played_their_way_there_keeps_silver(club):
    await start(club, "knockout", FOUR)
    await win(club, "Ben", "Cy")
    await withdraw(club, "Ben")
    assert "🥇 Cy\n🥈 Ben (withdrew)\n🥉 Dot\n🥉 Eve" in posted(club, "🥇")[0]


async def test_a_walkover_lifts_nobody_who_then_leaves(club):
    await start(club, "knockout", "A1, B2, C3, D4, E5, F6, G7, H8")
    await win(club, "A1", "D4", "B2", "C3")
    await withdraw(club, "D4", "A1")
    await win(club, "B2")
    assert "🥇 B2\n🥈 C3\n🥉 A1 (withdrew)\n🥉 D4 (withdrew)" in posted(club, "🥇")[0]


@pytest.mark.parametrize("format", ["knockout", "double-elimination"])
async def test_both_sides_can_lose_in_a_bracket(club, format):
    await start(club, format, FOUR)
    done = await club.apply("tournament forfeit", player="Ben", result="both-lose")
    assert "Knocked out: Ben and Eve" in done
    await win(club, "Cy", *["Cy"] * (format != "knockout"))
    assert "🥇 Cy\n🥈 Dot" in posted(club, "🥇")[0] and not posted(club, "🥉")
    other = await club.neighbour()
    await other.load(await (await club.run(club.ada, "export")).file("archive.json"))
    assert (await show(other)).text == (await show(club)).text


async def test_a_final_that_both_lose_has_no_winner_until_that_is_taken_back(club):
    await start(club, "knockout", "@Ben, @Cy")
    done = await club.apply("tournament forfeit", player="Ben", result="both-lose")
    assert "That ends it, with no winner." in done
    assert (await show(club)).lines[1] == "Ended with no winner."
    await club.apply("tournament forfeit", player="Ben", result="take-back")
    await win(club, "Cy")
    assert (await show(club)).lines[1] == "Cy won."


async def test_a_forfeit_point_lifts_nobody_who_never_came(club):
    await start(club, "swiss", FOUR, rounds=2)
    await withdraw(club, "Dot", "Ben")
    await win(club, "Cy")
    assert "1. Cy 1\n2. Eve 0\n3. Ben 1 (withdrew)" in await show(club)


async def test_a_swiss_goes_on_where_only_forfeit_wins_bar_the_bye(club):
    await start(club, "swiss", "A1, B2, C3, D4, E5, F6")
    await withdraw(club, "D4", "E5")
    preview = await club.run(club.ada, "tournament withdraw", player="F6")
    assert "(Round 2)" in preview and "C3 has the bye. A win by forfeit usually bars" in preview
    await club.press(club.ada, preview, "Apply")
    await club.wait(10)
    assert [game.players for game in to_play(club).values()] == [{"A1", "B2"}]
    assert posted(club, "C3 has the bye, for 1 point. A win by forfeit") and not posted(club, "🥇")


async def test_a_preview_says_that_a_swiss_will_end(club):
    await start(club, "swiss", FOUR)
    await withdraw(club, "Dot")
    await win(club, "Cy")
    await withdraw(club, "Eve")
    preview = await club.run(club.ada, "tournament withdraw", player="Ben")
    assert "No further round can be paired.\nThat ends it." in preview and "Winner: Cy" in preview
    assert "the next is paired" not in preview


@pytest.mark.parametrize("format", ["knockout", "round-robin", "swiss"])
async def test_a_game_that_a_correction_reopens_is_announced_again(club, format):
    await start(club, format, FOUR)
    [first] = [game for game in to_play(club).values() if "Ben" in game.players]
    players = first.players
    await win(club, "Ben")
    await club.wait(DAY)
    await club.apply("match void", id=1)
    assert club.pinged() == {club.members[name].id for name in players}
    await club.wait(10)
    [card] = [game for game in posted(club, "Ben") if "Ben won" in game.buttons]
    assert card.id > first.id
    [opponent] = players - {"Ben"}
    assert "That is match 2" in await club.beat(club.ben, club.members[opponent], game="Cup")


async def test_an_undo_only_turns_the_card_back(club):
    await start(club, "knockout", FOUR)
    game = to_play(club)["Ben vs Eve"]
    await game.win(who=club.ben)
    await club.press(club.ben, game, "Undo")
    await club.wait(10)
    assert to_play(club)["Ben vs Eve"] == game


async def both_forfeit(club, player):
    await club.apply("tournament forfeit", player=player, result="both-lose")


async def test_a_semi_final_that_now_decides_the_cup_tells_its_players(club):
    await start(club, "knockout", "@Ben, @Cy, @Dot, @Eve")
    await both_forfeit(club, "Ben")
    [card] = posted(club, "this game decides the tournament")
    assert club.cy.mention in card and club.dot.mention in card
    assert "that game decides the tournament" in await show(club)
    await club.apply("tournament forfeit", player="Ben", result="take-back")
    assert not posted(club, "this game decides the tournament")


async def test_a_semi_final_that_turns_out_to_have_decided_the_cup_tells_its_players(club):
    await start(club, "knockout", "@Ben, @Cy, @Dot, @Eve")
    await win(club, "Cy")
    await both_forfeit(club, "Ben")
    [podium] = posted(club, "🥇 Cy")
    assert "Nobody was left to meet the winner of Cy 1–0 Dot" in podium
    assert club.cy.mention in podium and club.dot.mention in podium


async def test_a_final_that_both_forfeit_leaves_standings(club):
    await start(club, "knockout", "@Ben, @Cy, @Dot, @Eve")
    await win(club, "Ben", "Cy")
    await both_forfeit(club, "Ben")
    [podium] = posted(club, "Ended with no winner")
    for seen in (podium, await show(club)):
        assert "1. Ben\n1. Cy\n3. Dot\n3. Eve" in seen


async def test_a_game_that_a_correction_sets_aside_says_so_until_it_is_back(club):
    await start(club, "knockout", "@Ben, @Cy, @Dot, @Eve")
    await win(club, "Ben", "Cy", "Ben")
    await club.apply("match void", id=1)
    [final] = posted(club, "Cup · Final, set aside")
    assert "Ben beat Cy" in final
    await club.apply("match restore", id=1)
    assert not posted(club, "set aside") and posted(club, "Cup · Final")

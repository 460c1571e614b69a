"""Corrections, changes to players and ladders, and the archive."""

import json

import pytest

from tests.support.cups import create, posted, show, start, to_play, win

FOUR = "@Ben, @Cy, @Dot, @Eve"


async def test_correcting_a_winner_reopens_what_followed_and_correcting_it_back_restores_it(club):
    await start(club, "knockout", FOUR)
    await win(club, "Ben", "Cy", "Ben")
    preview = await club.run(club.ada, "match edit", id=1, result="swap")
    assert (
        "In Cup\nNo longer the winner: Ben.\nKnocked out: Ben.\nBack in: Cy and Eve.\n"
        "To be played: Eve vs Cy (Final).\nOut of the bracket, but still rated: Ben vs Cy (Final)."
    ) in preview
    assert not to_play(club)
    await club.press(club.ada, preview, "Apply")
    await club.wait(60)
    assert list(to_play(club)) == ["Eve vs Cy"] and posted(club, "It has been reopened")
    assert club.sql("SELECT status FROM matches WHERE number = 3") == [("counted",)]

    await club.apply("match edit", id=1, result="swap")
    await club.wait(60)
    assert not to_play(club) and (await show(club)).lines[1] == "Ben won."


async def test_a_corrected_swiss_result_moves_points_and_no_paired_round(club):
    await start(club, "swiss", FOUR)
    await win(club, "Ben", "Cy")
    paired = list(to_play(club))
    applied = await club.apply("match edit", id=1, result="swap")
    assert "Points: Dot 0 → 1 and Ben 1 → 0.\nThe rounds that are already paired stay" in applied
    assert list(to_play(club)) == paired
    assert "In Cup" not in await club.run(club.ada, "match edit", id=1, score="2-1")


async def test_a_pairing_goes_to_the_game_that_first_decided_it(club):
    await start(club, "knockout", "@Ben, @Cy")
    await club.press(club.ben, to_play(club)["Ben vs Cy"], "Draw")
    await win(club, "Cy")
    assert "Winner: Ben." in await club.apply("match edit", id=1, result="Ben > Cy")

    await start(club, "swiss", "@Dot, @Eve")
    await win(club, "Dot")
    await club.apply("match void", id=3)
    await win(club, "Eve")
    assert "Points: Dot 0 → 1 and Eve 1 → 0." in await club.apply("match restore", id=3)


async def test_a_match_edited_to_other_players_gives_its_pairing_back(club):
    await start(club, "round-robin", FOUR)
    await win(club, "Ben")
    applied = await club.apply("match edit", id=1, result="Ben > Gus")
    assert "To be played: Ben vs Eve (Round 1)." in applied
    assert "Cup · Round 1" in await club.beat(club.eve, club.ben, game="Cup")


async def test_a_dispute_holds_the_final_until_it_is_settled(club):
    await start(club, "knockout", FOUR)
    card = to_play(club)["Ben vs Eve"]
    await club.press(club.ben, card, "Ben won")
    await win(club, "Cy")
    await club.press(club.eve, card, "Dispute")
    await club.wait(60)
    assert not to_play(club) and "match 1 is disputed" in await show(club)
    await club.press(club.eve, card, "Retract")
    await club.wait(60)
    assert list(to_play(club)) == ["Ben vs Cy"]


async def test_a_linked_or_hidden_entrant_plays_on(club):
    await start(club, "knockout", "@Ben, Gus")
    await club.apply("player link", guest="Gus", member=club.cy)
    await club.run(club.ada, "player hide", player=club.ben)
    assert "Cup · Final" in await club.beat(club.cy, club.ben, game="Cup")
    assert (await show(club)).lines[1] == "Cy won."


@pytest.mark.parametrize("format", ["knockout", "double-elimination", "round-robin", "swiss"])
async def test_two_entrants_who_turn_out_to_be_one_keep_one_entry(club, format):
    await start(club, format, "@Ben, @Cy, @Dot, Gus")
    assert "Withdrawn: Ben." in await club.apply("player link", guest="Gus", member=club.ben)
    for _ in range(8):
        await club.wait(120)
        for game in list(to_play(club).values())[:1]:
            assert len(game.players) == 2
            await game.win(who=club.ada)
    assert posted(club, "🥇")


async def test_a_merge_before_the_start_leaves_one_entry(club):
    panel = await create(club, "swiss", "@Ben, Gus, @Cy")
    await club.apply("player link", guest="Gus", member=club.ben)
    await club.wait(60)
    assert "2 entered: Ben and Cy" in club.now_shows(panel)


async def test_a_forgotten_entrant_withdraws_and_leaves_no_name(club):
    zoe = club.member("Zoltana")
    await start(club, "swiss", f"{FOUR}, @Zoltana")
    await club.press(zoe, await club.run(zoe, "privacy forget"), "Forget me")
    await club.wait(60)
    await win(club, "Ben", "Cy")
    assert not posted(club, "Zoltana") and "(withdrew)" in await show(club)
    assert set.union(*(it.players for it in to_play(club).values())) == {"Ben", "Cy", "Dot", "Eve"}


async def test_nobody_waits_for_a_player_who_was_forgotten_while_it_was_over(club):
    await start(club, "knockout", FOUR)
    await win(club, "Ben", "Cy", "Ben")
    await club.press(club.eve, await club.run(club.eve, "privacy forget"), "Forget me")
    assert "Winner: Cy." in await club.apply("match edit", id=1, result="swap")


async def test_a_forgotten_member_comes_off_the_list_before_the_start(club):
    panel = await create(club, "knockout", "@Ben + @Eve, @Cy + @Dot")
    await club.press(club.eve, await club.run(club.eve, "privacy forget"), "Forget me")
    await club.wait(60)
    assert "3 entered: Ben and Cy + Dot" in club.now_shows(panel)


async def test_a_tournament_follows_its_ladder_into_a_merge_and_out_again(club):
    await club.beat(club.ben, club.cy)
    await club.run(club.ada, "ladder create", name="Darts")
    await start(club, "knockout", FOUR, ladder="Darts")
    await win(club, "Ben")
    await club.apply("ladder merge", ladder="Darts", into="Main")
    assert "Cup · Semi-final" in await club.beat(club.cy, club.dot, ladder="Main", game="Cup")
    await club.apply("ladder unmerge", name="Darts")
    assert "Cup · Final" in await club.beat(club.cy, club.ben, ladder="Darts", game="Cup")
    assert (await show(club)).lines[:2] == ["Cup · Darts", "Cy won."]


async def archive_of(club):
    return await (await club.run(club.ada, "export")).file("archive.json")


@pytest.mark.parametrize("format", ["double-elimination", "round-robin", "swiss"])
async def test_an_archive_carries_a_tournament_on_in_the_channel_of_its_import(club, format):
    night = await club.run(club.ben, "night start")
    for member in (club.ada, club.ben):
        await club.press(member, night, "Join")
    await win(club, "Ada")
    await club.run(club.ben, "night end")
    await club.wait(120)
    for leftover in to_play(club).values():
        await club.press(club.ada, leftover, "Call off")
    await start(club, format, "Gus, Hal, Ivy, Jo")
    first, second = to_play(club).values()
    await first.win(who=club.ada)

    other = await club.neighbour()
    await other.load(await archive_of(club))
    assert (await show(other)).text == (await show(club)).text
    [card] = to_play(other).values()
    assert card.sides == second.sides
    said = len(club.channel.history())
    question = await other.rank(" > ".join(side[0] for side in second.sides))
    assert "Cup" in await other.answer(other.ada, question, "Cup")
    assert len(to_play(other)) == 2 and len(club.channel.history()) == said


@pytest.mark.parametrize(
    ("section", "field", "value"),
    [
        ("tournaments", "creator", 99),
        ("tournaments", "started_at", None),
        ("tournaments", "name", ""),
        ("pairings", "second", 9),
        ("pairings", "stage", 7),
        ("pairings", "forfeited", [2]),
        ("fixtures", "origin", "night"),
        ("fixtures", "sides", [[1]]),
        ("matches", "fixture", 99),
    ],
)
async def test_an_archive_with_an_impossible_tournament_is_refused(club, section, field, value):
    await start(club, "knockout", FOUR)
    await win(club, "Ben")
    archive = json.loads(await archive_of(club))
    archive[section][0][field] = value
    other = await club.neighbour()
    (await other.upload(json.dumps(archive))).refused("The archive is damaged")

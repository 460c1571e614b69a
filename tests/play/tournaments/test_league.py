"""A league that runs for weeks."""

import re
from collections import Counter
from random import Random

import pytest

from bot.services.core.context import Actor
from bot.services.play.tournaments import views
from tests.support.club import DAY
from tests.support.cups import create, posted, show, start, to_play, win

WEEK = 7 * DAY
FOUR = "@Ben, @Cy, @Dot, @Eve"


async def state(club):
    return await club.simulation.bot.app.read(Actor(club.guild.id), views.view, "Cup")


async def play_round(club, rng):
    view = await state(club)
    for game in view.left:
        one, other = (club.members[view.name(seed)] for seed in rng.sample(game.seeds, 2))
        seen = await club.run(one, rng.choice(["report win", "report draw"]), opponent=other)
        if "Rematch" in seen.buttons:
            seen = await club.press(one, seen, "Rematch")
        await club.answer(one, seen, "Cup")


async def test_ten_weeks_with_skips_a_latecomer_and_friendlies(club, export, checked):
    rng, people = Random(1), [club.member(f"P{n}") for n in range(15)]
    field = ", ".join(member.mention for member in people[:14])
    panel = await start(club, "swiss", field, rounds=10, pace="organiser")
    skips = {2: ["P0", "P5"], 3: ["P0"], 5: ["P0", "P7"], 10: ["P5"]}
    for week in range(1, 11):
        await club.wait(2 * DAY)
        view = await state(club)
        one, other = (club.members[view.name(seed)] for seed in view.left[0].seeds)
        await club.beat(one, other, game="A friendly")
        await club.wait(DAY)
        await play_round(club, rng)
        await club.wait(4 * DAY)
        if week == 3:
            await club.apply("tournament add", players=people[14].mention)
        if week < 10:
            assert len((await state(club)).stages) == week
            for name in skips.get(week + 1, []):
                await club.press(club.members[name], panel, "Skip the next round")
            [pause] = posted(club, f"Round {week} is over")
            await club.press(club.ada, pause, "Pair the next round")
    view = await state(club)
    assert view.tournament.state == "finished" and not view.tournament.has_run_out
    skipped = [
        (view.name(it.seeds[0]), it.result.first) for it in view.games if it.status == "skip"
    ]
    assert Counter(skipped) == {
        ("P0", 0.5): 2,
        ("P0", 0): 1,
        ("P5", 0.5): 1,
        ("P5", 0): 1,
        ("P7", 0.5): 1,
    }
    assert club.sql("SELECT count(*) FROM matches WHERE fixture IS NULL") == [(10,)]
    text = (await club.press(club.ben, await show(club), "As text")).text
    assert "absent absent absent" in text and "skip½ skip½" in text
    path = export(club.guild.id, "cup.trf")
    assert path.read_text().count("0000 - H") == 4 and checked(path) == [True] * 10


@pytest.mark.parametrize("rounds", [1, 2])
async def test_an_odd_round_robin_passes_the_checker(club, export, checked, rounds):
    await start(club, "round-robin", f"@Ada, {FOUR}", rounds=rounds)
    for game in (await state(club)).left:
        view = await state(club)
        winner, loser = (club.members[view.name(seed)] for seed in game.seeds)
        await club.wait(3600)
        await club.beat(winner, loser, game="Cup")
    assert checked(export(club.guild.id, "cup.trf")) == [True] * 5 * rounds


async def test_a_skip_can_be_taken_back_until_the_round_is_paired(club):
    panel = await start(club, "swiss", FOUR)
    for _ in range(2):
        skipped = await club.press(club.ben, panel, "Skip the next round")
    assert "Ben skips round 2, for half a point" in skipped and skipped.private
    assert "Ben plays round 2" in await club.press(club.ben, skipped, "Take that back")
    asked = await club.press(club.ada, panel, "Skip the next round")
    skipped = await club.choose(club.ada, asked, "Who", ["Cy"])
    assert "Skipping round 2: Cy." in await show(club)
    (await club.forge(club.ben, panel, "tournament-unskip:1:2:2")).refused("for someone else")
    await win(club, "Ben", "Cy")
    assert posted(club, "Cy skips it, for half a point") and len(to_play(club)) == 1
    (await club.press(club.ada, skipped, "Take that back")).refused("already paired")


async def test_a_round_that_everyone_skips_waits_and_doesnt_end_the_event(club):
    panel = await start(club, "swiss", FOUR)
    skips = [
        await club.press(it, panel, "Skip the next round") for it in (club.ben, club.cy, club.dot)
    ]
    await win(club, "Ben", "Cy")
    [pause] = posted(club, "Round 2 has to wait")
    assert "Pair the next round" not in pause.buttons
    (await club.forge(club.ada, pause, "tournament-pair:1:2")).refused("more of those who skip")
    await club.press(club.cy, skips[1], "Take that back")
    await club.press(club.ben, skips[0], "Take that back")
    await club.wait(10)
    assert to_play(club) and not posted(club, "has to wait")


async def test_only_the_organiser_pairs_and_only_once(club):
    (await create(club, "knockout", FOUR, pace="organiser")).refused("Only a Swiss")
    await start(club, "swiss", FOUR, pace="organiser")
    await win(club, "Ben", "Cy")
    [pause] = posted(club, "Round 1 is over")
    assert club.ada.mention in pause and not to_play(club)
    (await club.press(club.ben, pause, "Pair the next round")).refused("Only “Ada”")
    pair, seen = pause.buttons["Pair the next round"], await show(club)
    await club.simulation.restart()
    await club.press(club.ada, pause, "Pair the next round")
    (await club.forge(club.ada, seen, pair)).refused("Round 2 is already paired")


async def test_my_games_has_every_opponent_and_for_the_organiser_every_game(club):
    panel = await start(club, "round-robin", f"{FOUR}, Gus, Hal")
    mine = await club.press(club.ben, panel, "My games")
    assert mine.private and sorted(mine.buttons) == ["Cy", "Dot", "Eve", "Gus", "Hal"]
    card = await club.press(club.ben, mine, "Eve")
    assert not card.private and {"Ben won", "Eve won"} <= set(card.buttons)
    every = await club.press(club.ada, panel, "My games")
    [label] = [it for it in every.buttons if "Gus" in it and "Hal" in it]
    await club.press(club.ada, await club.press(club.ada, every, label), "Gus won")
    assert (await club.ratings())["Gus"] == 1516
    text = await club.press(club.eve, await show(club), "As text")
    assert text.text.count(" vs ") == 14


async def test_a_quiet_event_reminds_three_times_and_a_result_starts_that_again(club):
    await start(club, "swiss", FOUR)
    await win(club, "Ben")

    async def reminders(weeks):
        before = len(club.env.http_requests)
        for _ in range(weeks):
            await club.wait(WEEK + 1)
        sent = club.env.http_requests[before:]
        return sum(it.method == "POST" and "No result for a week" in str(it.json) for it in sent)

    assert await reminders(1) == 1 and club.pinged() == {club.cy.id, club.eve.id}
    assert await reminders(5) == 2
    await win(club, "Cy")
    assert not posted(club, "No result for a week") and await reminders(5) == 3


async def test_the_chances_allow_for_a_skip(club):
    panel = await start(club, "swiss", FOUR, rounds=2, pace="organiser")
    await win(club, "Ben", "Cy")
    assert "for no points" in await club.press(club.cy, panel, "Skip the next round")
    # On one point, she can at best share the lead.
    assert int(re.search(r"\nCy (?:under )?(\d+)%", (await show(club)).text)[1]) < 25

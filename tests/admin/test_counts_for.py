"""`/match edit counts_for` puts a match on an arranged game, or takes it off one."""

import pytest

from tests.support.club import DAY
from tests.support.cups import posted, show, start, win
from tests.support.games import Game

FOUR = "@Ben, @Cy, @Dot, @Eve"


@pytest.fixture
async def league(club):
    for name in ("Main", "Chess"):
        await club.run(club.ada, "ladder create", name=name)
    await start(club, "round-robin", FOUR, ladder="Chess")


async def test_a_friendly_is_put_in_the_league_and_taken_out_again(club, league):
    await club.beat(club.ben, club.cy, game="A friendly")
    offered = await club.complete(club.ada, "match edit", "counts_for", id=1)
    assert list(offered) == ["Cup · Round 2 · Chess", "A friendly"]
    done = await club.apply("match edit", id=1, counts_for=offered["Cup · Round 2 · Chess"])
    assert "It counts for Cup · Round 2." in done and "Points: Ben 0 → 1." in done
    assert await club.ratings("Chess") == {"Ben": 1516, "Cy": 1484}

    done = await club.apply("match edit", id=1, counts_for="A friendly")
    assert "It is a friendly, and not Cup · Round 2." in done and "Ben 1 → 0" in done
    assert await club.ratings("Chess") == {"Ben": 1516, "Cy": 1484}
    assert "Cup · Round 2 · Chess" in (await club.beat(club.cy, club.ben)).buttons
    assert "Ada changed which game it counts for" in await club.run(club.ben, "match show", id=1)


@pytest.mark.parametrize("typed", ["Cup · Round 2", "cup", "round 2"])
async def test_a_label_or_a_part_of_it_will_do(club, league, typed):
    await club.beat(club.ben, club.cy, game="A friendly")
    await club.apply("match edit", id=1, counts_for=typed)
    assert "Ben leads" in await show(club)


async def test_two_games_that_fit_are_asked_about_and_none_is_refused(club):
    await start(club, "round-robin", "@Ben, @Cy", rounds=2)
    await club.wait(DAY)
    await club.beat(club.ben, club.cy, game="A friendly")
    await club.beat(club.ben, club.dot)
    assert "Cup · Round 2" in await club.apply(
        "match edit", "Cup · Round 2 · Main", id=1, counts_for="cup"
    )
    (await club.run(club.ada, "match edit", id=2, counts_for="cup")).refused(
        "count for “A friendly”"
    )
    (await club.run(club.ben, "match edit", id=1, counts_for="friendly")).refused("scorekeeper")


async def test_a_game_that_is_played_after_its_forfeit_is_put_in(club, league):
    await club.apply("tournament forfeit", player="Ben", opponent="Eve")
    question = await club.beat(club.ben, club.eve)
    assert "“Cup · Round 1”, which was forfeited" in question and "counts_for" in question
    assert question.buttons == ["A friendly · Main", "A friendly · Chess", "Cancel"]
    await club.press(club.ben, question, "A friendly · Main")
    assert "Ben 0 → 1 and Eve 1 → 0" in await club.apply("match edit", id=1, counts_for="Round 1")


async def test_so_is_one_that_was_forfeited_as_it_was_paired(club):
    await start(club, "knockout", FOUR)
    await win(club, "Ben")
    await club.apply("tournament withdraw", player="Ben")
    await win(club, "Cy")
    await club.beat(club.ben, club.cy, game="A friendly")
    await club.apply("match edit", id=3, counts_for="Final")
    await club.wait(10)
    assert "🥇 Ben" in posted(club, "🥇")[0]


async def test_a_series_goes_whole_if_there_is_room_for_it(club):
    await club.beat(club.ben, club.cy, games="WLW")
    await club.beat(club.ben, club.cy, games="WWLW")
    card = await club.run(club.ben, "challenge", opponent=club.cy, best_of=3)
    await club.press(club.cy, card, "Accept")
    (await club.run(club.ada, "match edit", id=2, counts_for="Challenge")).refused("no room")
    await club.apply("match edit", id=1, counts_for="Challenge")
    await club.wait(10)
    assert "Match 1 · Main\nBen beat Cy 2–1" in Game(club, card.message.id)


async def test_a_series_that_has_begun_takes_no_second_match(club):
    await club.beat(club.ben, club.cy)
    await start(club, "knockout", "@Ben, @Cy", best_of=3)
    await win(club, "Cy")
    refusal = await club.run(club.ada, "match edit", id=1, counts_for="Final")
    refusal.refused("has begun, as match 2")


async def test_a_move_to_another_ladder_frees_the_pairing(club, league):
    await win(club, "Ben")
    preview = await club.run(club.ada, "match edit", id=1, ladder="Main")
    assert "It is a friendly, and not Cup · Round 1." in preview
    assert "To be played: Ben vs Eve (Round 1)." in preview and "Ben 1 → 0" in preview
    await club.press(club.ada, preview, "Apply")
    assert "Nobody leads" in await show(club)
    assert await club.ratings("Main") == {"Ben": 1516, "Eve": 1484}
    back = await club.run(club.ada, "match edit", id=1, ladder="Main", counts_for="Round 1")
    back.refused("is played on “Chess”")

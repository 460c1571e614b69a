"""A series is one thing, whether it was typed or tapped."""

import pytest
from pytest import approx

from tests.support import reference
from tests.support.games import Game, night, open_games

WHOLE = "The whole series"


def statuses(club):
    return [status for (status,) in club.sql("SELECT status FROM matches ORDER BY number")]


def rated(letters, opponent="Cy"):
    games = [f"Ben > {opponent}" if it == "W" else f"{opponent} > Ben" for it in letters]
    return approx(reference.elo(*games))


async def accepted(club, best_of=3):
    card = await club.run(club.ben, "challenge", opponent=club.cy, best_of=best_of)
    await club.press(club.cy, card, "Accept")
    return Game(club, card.message.id)


async def tap(club, card, letters):
    for letter in letters:
        await club.wait(300)
        await club.press(club.ben, card, "Ben won" if letter == "W" else "Cy won")


@pytest.fixture(params=["typed", "tapped"])
async def card(request, club):
    """Ben has beaten Cy 3–2."""
    if request.param == "typed":
        return Game(club, (await club.beat(club.ben, club.cy, games="WLLWW")).message.id)
    card = await accepted(club, best_of=5)
    await tap(club, card, "WLLWW")
    return card


async def test_a_correction_offers_the_whole_series_or_that_game(club, card):
    question = await club.run(club.ada, "match void", id=2)
    assert "Match 2 is one game of “Ben beat Cy 3–2”, matches 1–5." in question
    assert question.buttons == [WHOLE, "Only match 2", "Cancel"]
    assert "Matches 1–5 were voided" in await club.apply("match void", WHOLE, id=2)
    assert await club.ratings() == {}
    await club.apply("match restore", WHOLE, id=4)
    await club.wait(10)
    assert await club.ratings() == rated("WLLWW") and "Ben beat Cy 3–2" in card


async def test_a_void_of_one_game_makes_no_draw_of_it(club, card):
    done = await club.apply("match void", "Only match 5", id=5)
    assert "what counts is “Ben is level with Cy 2–2”" in done
    await club.wait(10)
    assert "Ben is level with Cy 2–2" in card and "drew" not in card


@pytest.mark.parametrize(
    ("result", "ratings"),
    [("swap", rated("LWWLL")), ("Cy > Ben", rated("LWWLL")), ("Ben > Gus", rated("WLLWW", "Gus"))],
)
async def test_an_edit_of_the_whole_series_keeps_the_order_of_its_games(
    club, card, result, ratings
):
    await club.rank("Gus > Hal")
    await club.apply("match void", id=6)
    await club.apply("match edit", WHOLE, id=2, result=result)
    assert await club.ratings() == ratings


async def test_a_whole_series_moves_to_another_ladder(club, card):
    await club.run(club.ada, "ladder create", name="Chess")
    await club.apply("match edit", WHOLE, id=1, ladder="Chess")
    assert await club.ratings("Chess") == rated("WLLWW")


async def test_the_card_of_a_disputed_series_says_which_game_was_made_to_count(club):
    card = Game(club, (await club.beat(club.ben, club.cy, games="WLLWW")).message.id)
    await club.press(club.cy, card, "Dispute")
    done = await club.apply("match edit", "Only match 1", id=1, result="swap")
    assert "Still to be settled on its card: matches 2–5." in done
    await club.wait(10)
    assert "Only match 1 counts.\nMatches 2–5: Disputed by Cy" in card and "Cy 1500 → 1516" in card
    await club.press(club.ada, card, "Rule: it stands")
    assert await club.ratings() == rated("LLLWW") and "Only" not in card


async def test_one_confirm_is_for_every_game_that_waits_for_that_player(club):
    club.make_community()
    card = await accepted(club, best_of=5)
    await tap(club, card, "WW")
    await club.press(club.cy, card, "Cy won")
    await club.press(club.cy, card, "Confirm")
    assert statuses(club) == ["counted", "counted", "pending"]
    assert "Only matches 1–2 count.\nMatch 3: Counts once Ben" in card


async def test_a_second_undo_asks_before_it_takes_an_earlier_game(club):
    card = await accepted(club)
    await tap(club, card, "WW")
    await club.press(club.ben, card, "Undo")
    question = await club.press(club.ben, card, "Undo")
    assert "Match 2 is already undone" in question and statuses(club) == ["counted", "void"]
    await club.press(club.ben, question, "Undo match 1")
    assert statuses(club) == ["void", "void"] and "leads" not in card


async def test_a_tapped_series_is_one_meeting_to_the_farming_guard(club, monkeypatch):
    monkeypatch.setattr("bot.services.recording.pacing.MEETINGS_A_DAY", 2)
    club.make_community()
    for _ in range(3):
        await tap(club, await accepted(club), "LL")
    assert statuses(club) == ["counted"] * 4 + ["pending"] * 2


async def test_again_keeps_best_of_during_a_night(club):
    await night(club)
    card = await accepted(club)
    await tap(club, card, "WW")
    await club.press(club.cy, card, "Again")
    assert "Best of 3" in open_games(club)[0]


@pytest.mark.parametrize(
    ("tapped", "score"),
    [("", "11-7, 9-11, 11-5"), ("", "7:11 11:9 5:11"), ("", "2-1"), ("W", "11-7, 9-11, 11-5")],
)
async def test_a_score_of_several_games_may_be_the_whole_series(club, tapped, score):
    card = await accepted(club)
    await tap(club, card, tapped)
    await club.wait(300)
    question = await club.beat(club.ben, club.cy, score=score)
    assert question.lines[0] == "Is that the whole series?" and "2–1" in question
    await club.press(club.ben, question, WHOLE)
    assert "Ben beat Cy 2–1" in card and await club.ratings() == rated("WLW")


async def test_it_may_also_be_the_sets_of_one_game(club):
    card = await accepted(club)
    await club.beat(club.ben, club.cy, score="6-4, 3-6, 6-2", game="One game")
    await club.wait(300)
    assert "Ben leads Cy 1–0" in card
    await club.beat(club.ben, club.cy, score="11-7")
    assert "Ben beat Cy 2–0" in card


@pytest.mark.parametrize(
    "told", [{"games": "LWW"}, {"score": "2-1 (9-11, 11-7, 11-5)"}, {"score": "9/11 11/7 11/5"}]
)
@pytest.mark.parametrize("tapped", ["", "L"])
async def test_a_typed_series_adds_only_the_games_that_its_card_lacks(club, told, tapped):
    card = await accepted(club)
    if tapped:
        await club.press(club.cy, card, "Cy won")
    seen = await club.beat(club.ben, club.cy, **told)
    if tapped or "score" in told:
        assert "Is that the whole series?" in seen
        seen = await club.press(club.ben, seen, WHOLE)
    assert "Ben beat Cy 2–1" in seen and await club.ratings() == rated("LWW")


async def test_games_that_a_begun_series_has_room_for_may_be_further_ones(club):
    await tap(club, await accepted(club, best_of=5), "W")
    await club.wait(900)
    question = await club.beat(club.ben, club.cy, games="WW")
    assert question.buttons == [WHOLE, "2 more games", "Cancel"]
    assert "Ben beat Cy 3–0" in await club.press(club.ben, question, "2 more games")


async def test_games_that_a_begun_series_cant_have_had_are_refused(club):
    await tap(club, await accepted(club), "L")
    (await club.beat(club.ben, club.cy, games="3-0")).refused("doesn't fit the 1 game")


async def test_the_opponents_own_telling_confirms_a_series_typed_as_a_score(club):
    club.make_community()
    await accepted(club)
    await club.press(club.ben, await club.beat(club.ben, club.cy, score="11-7, 9-11, 11-5"), WHOLE)
    question = await club.run(club.cy, "report loss", opponent=club.ben, score="7-11, 11-9, 5-11")
    await club.press(club.cy, question, "Same game")
    assert statuses(club) == ["counted"] * 3


async def test_a_score_that_is_one_game_after_all_may_be_the_game_just_tapped(club):
    await club.press(club.ben, await accepted(club), "Ben won")
    question = await club.run(club.cy, "report loss", opponent=club.ben, score="1-2")
    question = await club.press(club.cy, question, "One game")
    assert "For the next game of the series, press Rematch" in question
    await club.press(club.cy, question, "Same game")
    assert statuses(club) == ["counted"]


async def test_a_preview_says_of_a_series_what_its_card_will(club):
    card = await accepted(club)
    await tap(club, card, "WL")
    done = await club.apply("match edit", id=1, counts_for="friendly")
    await club.wait(10)
    assert "what counts is “Cy leads Ben 1–0”" in done and "Cy leads Ben 1–0" in card

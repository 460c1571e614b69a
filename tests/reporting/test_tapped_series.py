"""A series that is arranged, and gets its games one by one."""

import pytest
from pytest import approx

from bot.services.core.context import Actor
from bot.store.ratings import FIRST
from tests.support import cups, reference
from tests.support.club import DAY
from tests.support.games import Game, night, open_games

WHOLE = "The whole series"


def statuses(club):
    return [status for (status,) in club.sql("SELECT status FROM matches ORDER BY number")]


def rated(letters):
    return approx(reference.elo(*({"W": "Ben > Cy", "L": "Cy > Ben"}[game] for game in letters)))


async def accepted(club, best_of=3):
    card = await club.run(club.ben, "challenge", opponent=club.cy, best_of=best_of)
    await club.press(club.cy, card, "Accept")
    return Game(club, card.message.id)


async def tap(club, card, letters, who=None):
    for letter in letters:
        await club.wait(700)
        await club.press(who or club.ben, card, "Ben won" if letter == "W" else "Cy won")


async def test_each_game_is_rated_when_it_was_played(club):
    card = await accepted(club)
    await tap(club, card, "W")
    await club.beat(club.dot, club.ben)
    await tap(club, card, "LW")
    order = ["Ben > Cy", "Dot > Ben", "Cy > Ben", "Ben > Cy"]
    assert (
        await club.ratings() == approx(reference.elo(*order)) and statuses(club) == ["counted"] * 2
    )
    assert "Match 1 · Main\nBen beat Cy 2–1" in card and "Cy 1500 → 1484 (−16.1)" in card
    assert "\nBen 1499 (+16.1)" in card  # His other game came in between.
    history = await club.run(club.ben, "history")
    assert history.lines[1] == "W 1499 (+16.1) Ben beat Cy 2–1"
    await club.apply("match void", id=2)
    assert await club.ratings() == rated("WLW")


async def test_the_log_read_in_batches_has_each_game_of_a_series_in_its_place(club):
    card = await accepted(club)
    for letter in "WLW":
        await tap(club, card, letter)
        for _ in range(2):
            await club.beat(club.dot, club.eve)

    def in_batches(ctx):
        numbers, start = [], FIRST
        while batch := ctx.snapshot.games(1, start, limit=2):
            numbers += [game.number for game in batch]
            start = (batch[-1].at, batch[-1].seq + 1)
        return numbers

    app = club.simulation.bot.app
    assert await app.read(Actor(club.guild.id), in_batches) == [1, 2, 3, 1, 4, 5, 1, 6, 7]


async def test_a_dispute_takes_out_the_whole_series_and_holds_it(club):
    card = await accepted(club, best_of=5)
    await tap(club, card, "WW")
    await club.press(club.cy, card, "Dispute")
    assert await club.ratings() == {} and "Disputed by Cy" in card
    (await club.press(club.ben, card, "Cy won")).refused("This series is disputed")
    await club.press(club.cy, card, "Take back game 2")
    assert await club.ratings() == {}
    await club.press(club.cy, card, "Retract")
    assert await club.ratings() == rated("W")


async def test_taking_back_restores_what_had_counted_and_concedes_nothing(club):
    club.make_community()
    card = await accepted(club, best_of=7)
    await tap(club, card, "W", who=club.cy)
    await tap(club, card, "WW")
    stale = card.buttons["Confirm"]
    await club.press(club.cy, card, "Take back game 3")
    assert await club.ratings() == {} and "Counts once Cy" in card
    (await club.forge(club.cy, card, stale)).refused("The score changed")
    await club.press(club.ben, card, "Take back game 2")
    assert await club.ratings() == rated("W")


async def test_a_loser_cant_take_back_typed_games_until_they_lead(club):
    club.make_community()
    card = await accepted(club, best_of=5)
    await club.run(club.cy, "report loss", opponent=club.ben, games="WLL")
    await club.wait(10)
    for label in ("Take back game 3", "Take back game 2"):
        await club.press(club.cy, card, label)
    assert await club.ratings() == {} and "Counts once Ben" in card


async def test_a_bystander_adds_nothing_to_a_series_that_has_begun(club):
    card = await accepted(club, best_of=5)
    await tap(club, card, "WW")
    (await club.press(club.dot, card, "Cy won")).refused("only its players")
    assert await club.ratings() == rated("WW")


async def test_a_loser_who_taps_last_can_take_back_only_that_game(club):
    card = await accepted(club)
    await tap(club, card, "W")
    await tap(club, card, "W", who=club.cy)
    (await club.press(club.cy, card, "Undo")).refused("Press Take back")
    (await club.press(club.ben, card, "Take back game 2")).refused("press Dispute")
    await club.press(club.cy, card, "Take back game 2")
    assert await club.ratings() == rated("W") and card.is_open
    await tap(club, card, "L", who=club.cy)
    await tap(club, card, "W")
    assert "Ben undid match 1" in await club.press(club.ben, card, "Undo")
    assert await club.ratings() == {}


async def test_a_further_game_cancels_no_ruling(club):
    card = await accepted(club, best_of=5)
    await tap(club, card, "WW")
    await club.press(club.cy, card, "Dispute")
    await club.press(club.ada, card, "Rule: it stands")
    await tap(club, card, "L", who=club.cy)
    await club.press(club.cy, card, "Take back game 3")
    (await club.press(club.cy, card, "Take back game 2")).refused("that is final")
    await tap(club, card, "LLL", who=club.cy)
    assert "Cy beat Ben 3–2" in card and "Ada ruled" not in card
    (await club.press(club.cy, card, "Undo")).refused("you didn't enter all")


async def test_silence_erases_no_game_that_was_conceded(club):
    club.make_community()
    await cups.start(club, "round-robin", "@Ben, @Cy", best_of=5)
    [card] = cups.to_play(club).values()
    await tap(club, card, "W", who=club.cy)
    await tap(club, card, "W")
    await club.wait(2 * DAY + 10)
    assert await club.ratings() == rated("WW")


async def test_a_series_that_was_begun_again_or_edited_to_others_stays_apart(club):
    card = await accepted(club, best_of=5)
    await tap(club, card, "WW")
    await club.apply("match void", id=1)
    await club.wait(10)
    await tap(club, card, "L")
    assert "since Challenge was played again" in await club.apply("match restore", id=1)
    await club.wait(10)
    assert "Cy leads Ben 1–0" in card
    assert "It is a friendly" in await club.apply("match edit", id=2, result="Cy > Gus")


async def test_a_false_deciding_tap_is_disputed_with_the_rest(club):
    card = await accepted(club)
    await tap(club, card, "WW")
    await club.press(club.cy, card, "Dispute")
    assert await club.ratings() == {}
    await club.apply("match edit", "Cy won 2–1", id=1, games="WLL")
    await club.wait(10)
    assert await club.ratings() == rated("WLL") and "Cy beat Ben 2–1" in card


async def test_either_side_takes_back_the_last_game_once(club):
    card = await accepted(club, best_of=5)
    await tap(club, card, "WLW")
    third = card.buttons["Take back game 3"]
    assert "Undo" not in card.buttons
    (await club.press(club.eve, card, "Take back game 3")).refused("Only its players")
    await club.press(club.cy, card, "Take back game 3")
    assert "Cy took back game 3." in card and "Ben is level with Cy 1–1" in card
    (await club.forge(club.ben, card, third)).refused("The score changed")
    assert await club.ratings() == rated("WL")
    for label in ("Take back game 2", "Take back game 1"):
        await club.press(club.ben, card, label)
    assert await club.ratings() == {} and "Ben took back game 1." in card
    await tap(club, card, "LLL")
    assert await club.ratings() == rated("LLL") and statuses(club) == ["void", "counted"]


async def test_taking_back_has_a_limit_and_stops_at_a_ruling(club, monkeypatch):
    monkeypatch.setattr("bot.services.play.taking_back.MAX_TAKEN_BACK", 1)
    card = await accepted(club, best_of=7)
    await tap(club, card, "WWW")
    await club.press(club.cy, card, "Take back game 3")
    (await club.press(club.cy, card, "Take back game 2")).refused("Ask a scorekeeper")
    await club.apply("match edit", id=1, games="WLW")
    await club.wait(10)
    (await club.press(club.ben, card, "Take back game 3")).refused("that is final")


@pytest.mark.parametrize("is_community", [False, True])
async def test_one_that_is_abandoned_counts_as_far_as_it_got(club, is_community):
    if is_community:
        club.make_community()
    card = await accepted(club, best_of=5)
    await tap(club, card, "WLW")
    assert statuses(club) == ["pending" if is_community else "counted"]
    await club.wait(2 * DAY)
    await club.wait(30)
    assert await club.ratings() == rated("WLW") and "It counts as far as it got" in card


async def test_on_a_community_server_the_last_tap_says_who_must_confirm(club):
    club.make_community()
    card = await accepted(club, best_of=5)
    await tap(club, card, "WW")
    assert "Counts once Cy" in card
    await tap(club, card, "L", who=club.cy)  # He is behind, so this is a loser's report.
    assert await club.ratings() == rated("WWL")
    await tap(club, card, "W")
    assert await club.ratings() == {}
    await club.press(club.cy, card, "Confirm")
    assert await club.ratings() == rated("WWLW")


async def test_a_bracket_waits_for_the_whole_series(club):
    await cups.start(club, "knockout", "@Ben, @Cy", best_of=3)
    [card] = cups.to_play(club).values()
    await tap(club, card, "WLW")
    await club.press(club.cy, card, "Dispute")
    assert "match 1 is disputed" in await cups.show(club)
    await club.press(club.ada, card, "Rule: void")
    await club.wait(10)
    [card] = cups.to_play(club).values()
    assert await club.ratings() == {} and "leads" not in card


async def test_its_games_count_for_the_farming_guard(club, monkeypatch):
    monkeypatch.setattr("bot.services.recording.pacing.GAMES_A_DAY", 5)
    club.make_community()
    for _ in range(3):
        await tap(club, await accepted(club), "LL")
    assert statuses(club) == ["counted", "counted", "pending"]


async def test_again_keeps_best_of_during_a_night(club):
    await night(club)
    card = await accepted(club)
    await tap(club, card, "WW")
    await club.press(club.cy, card, "Again")
    assert "Best of 3" in open_games(club)[0]


async def test_a_link_in_mid_series_keeps_it_one_match(club):
    await cups.start(club, "knockout", "@Ben, Gus", best_of=3)
    await cups.win(club, "Gus")
    await club.apply("player link", guest="Gus", member=club.cy)
    await club.wait(2 * DAY)
    assert "Cy beat Ben 2–0" in await club.beat(club.cy, club.ben, game="Cup")


async def test_a_series_that_is_moved_goes_on_where_it_is_now(club):
    card = await accepted(club)
    await tap(club, card, "W")
    await club.run(club.ada, "ladder create", name="Chess")
    await club.apply("match edit", id=1, ladder="Chess")
    await club.wait(10)
    assert "Challenge · Chess" in card
    await tap(club, card, "W")
    assert await club.ratings("Chess") == rated("WW")


async def test_a_new_season_leaves_the_earlier_games_in_the_old_one(club):
    card = await accepted(club)
    await tap(club, card, "W")
    await club.apply("season start", name="Spring", carry=0)
    await tap(club, card, "W")
    assert await club.ratings() == {"Ben": 1516, "Cy": 1484} and "Ben beat Cy 2–0" in card
    assert "Cy disputed" in await club.press(club.cy, card, "Dispute")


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
    assert ("2–1 · 11-7, 9-11, 11-5" in card) == ("," in score)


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
    assert statuses(club) == ["counted"]


async def test_a_score_that_is_one_game_after_all_may_be_the_game_just_tapped(club):
    await club.press(club.ben, await accepted(club), "Ben won")
    question = await club.run(club.cy, "report loss", opponent=club.ben, score="1-2")
    question = await club.press(club.cy, question, "One game")
    assert question.buttons == ["Same game", "Next game"]
    await club.press(club.cy, question, "Same game")
    assert statuses(club) == ["counted"]

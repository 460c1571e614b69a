"""Several games in one report."""

import pytest

from tests.support.club import DAY, plain
from tests.support.games import night, open_games

SOON = 11


def after(games):
    """Ben's rating, by Elo's formula with K = 32, against one opponent who also starts at 1500."""
    ben = 1500
    for game in games:
        expected = 1 / (1 + 10 ** ((3000 - 2 * ben) / 400))
        ben += 32 * ({"W": 1, "D": 0.5, "L": 0}[game] - expected)
    return pytest.approx({"Ben": ben, "Dot": 3000 - ben}, abs=0.06)


def statuses(club):
    return [status for (status,) in club.sql("SELECT status FROM matches ORDER BY number")]


@pytest.fixture
async def card(club):
    return await club.beat(club.ben, club.dot, games="WLLWW")


async def test_a_series_is_one_card_and_a_match_for_each_game(club, card):
    assert card.lines[1:] == [
        "Matches 1–5 · Main",
        "Ben beat Dot 3–2",
        "Ben's games: W L L W W",
        "Ben 1500 → 1516 (+16.2) · 1st",
        "Dot 1500 → 1484 (−16.2) · 2nd",
        "Reported by Ben",
    ]
    assert card.buttons[:2] == ["Dispute", "Undo"] and club.pinged() == {club.dot.id}
    assert await club.ratings() == after("WLLWW")
    shown = await club.run(club.cy, "match show", id=2)
    assert "Dot beat Ben" in shown and "Game 2 of a series" in shown


@pytest.mark.parametrize(
    ("outcome", "typed", "played"),
    [
        ("win", "3-1", "WLWW"),
        ("win", "3 – 2", "WLWLW"),
        ("win", "4:2", "WLWLWW"),
        ("win", "w, d, l, w", "WDLW"),
        ("win", "25-0", "W" * 25),
        ("win", "1-0", "W"),
        ("loss", "1-2", "LWL"),
        ("draw", "WL", "WL"),
    ],
)
async def test_the_games_are_rated_in_order(club, outcome, typed, played):
    await club.run(club.ben, f"report {outcome}", opponent=club.dot, games=typed)
    assert await club.ratings() == after(played)


@pytest.mark.parametrize(
    ("outcome", "typed", "cause"),
    [
        ("win", "WLL", "won 1 and lost 2, which is a loss"),
        ("loss", "3-2", "put your own games first: games:2-3"),
        ("win", "2-2", "use /report draw"),
        ("win", "21-19", "1 to 25 games, and that is 40"),
        ("win", "W" * 26, "1 to 25 games"),
        ("draw", "0-0", "1 to 25 games"),
        ("win", "three", "I can't read"),
    ],
)
async def test_a_series_that_cant_be_right_is_refused(club, outcome, typed, cause):
    (await club.run(club.ben, f"report {outcome}", opponent=club.dot, games=typed)).refused(cause)
    assert statuses(club) == []


async def test_one_undo_takes_back_every_game(club, card):
    assert "Ben undid it" in await club.press(club.ben, card, "Undo")
    assert statuses(club) == ["void"] * 5
    assert "Matches 6–10" in await club.beat(club.ben, club.dot, games="WLLWW")


async def test_one_dispute_and_one_ruling_cover_every_game(club, card):
    notice = await club.press(club.dot, card, "Dispute")
    assert "Dot disputed matches 1–5, “Ben beat Dot 3–2”" in notice
    assert statuses(club) == ["disputed"] * 5
    waiting = await club.run(club.ada, "match pending")
    assert waiting.text.count("Disputed by") == 1 and "1–5 · Ben beat Dot 3–2" in waiting
    await club.apply("match void", id=1)
    await club.wait(SOON)
    assert "Settle it" in club.now_shows(notice)
    posted = len(club.channel.history())
    await club.press(club.ada, card, "Rule: it stands")
    assert await club.ratings() == after("LLWW")
    assert "is settled" in club.now_shows(notice) and len(club.channel.history()) == posted + 1


async def test_a_lost_series_with_a_won_game_waits_for_one_confirm(club):
    club.make_community()
    card = await club.run(club.ben, "report loss", opponent=club.dot, games="LWL")
    assert statuses(club) == ["pending"] * 3
    await club.press(club.dot, card, "Confirm")
    assert await club.ratings() == after("LWL")
    await club.run(club.ben, "report loss", opponent=club.dot, games="0-2")
    assert statuses(club) == ["counted"] * 5


async def test_an_expired_series_is_told_once(club):
    club.make_community()
    card = await club.beat(club.ben, club.dot, games="2-1")
    await club.wait(2 * DAY + SOON)
    assert ["Expired" in plain(it) for it in club.channel.history()] == [True, True]
    await club.press(club.ada, card, "Rule: it stands")
    assert await club.ratings() == after("WLW")


async def test_a_correction_of_one_game_shows_and_outlasts_an_undo(club, card):
    await club.apply("match edit", id=2, result="swap")
    await club.apply("match void", id=3)
    await club.apply("match edit", id=4, result=f"{club.cy.mention} > {club.dot.mention}")
    await club.wait(SOON)
    shown = club.now_shows(card)
    assert "Ben beat Dot 3–0" in shown and "Match 2: Ada edited it" in shown
    assert "Match 3: Ada voided it" in shown and "stands apart: Cy beat Dot" in shown
    await club.press(club.ben, card, "Undo")
    assert statuses(club) == ["void", "counted", "void", "counted", "void"]


async def test_a_series_is_one_report_against_both_limits(club, monkeypatch):
    monkeypatch.setattr("bot.services.recording.pacing.RATE_LIMIT", 3)
    monkeypatch.setattr("bot.services.recording.pacing.MEETINGS_A_DAY", 2)
    club.make_community()
    posted = [await club.beat(club.ben, club.dot, games="3-2") for _ in range(4)]
    assert ["Counts once Dot" in it for it in posted[:3]] == [True, True, False]
    posted[3].refused("which is the limit")


@pytest.mark.parametrize(("told", "status"), [("2-3", "counted"), ("0-2", "pending")])
async def test_the_same_series_told_again_confirms_it_if_the_score_agrees(club, told, status):
    club.make_community()
    await club.beat(club.ben, club.dot, games="WLLWW")
    asked = await club.run(club.dot, "report loss", opponent=club.ben, games=told)
    assert "Ben reported “Ben beat Dot 3–2” just now, as a series from match 1" in asked
    await club.press(club.dot, asked, "Same game")
    assert statuses(club) == [status] * 5


async def test_a_rematch_is_another_series(club, card):
    asked = await club.run(club.dot, "report loss", opponent=club.ben, games="1-2")
    assert "Matches 6–8" in await club.press(club.dot, asked, "Rematch")
    assert await club.ratings() == after("WLLWW" + "WLW")


async def test_a_series_typed_in_a_night_fills_its_table_once(club):
    await night(club, club.ben, club.dot)
    [game] = open_games(club)
    await club.beat(club.ben, club.dot, games="WLW")
    assert "Ben beat Dot 2–1" in game and await club.ratings() == after("WLW")
    await club.press(club.ben, game, "Undo")
    assert statuses(club) == ["void"] * 3

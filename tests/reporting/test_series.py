"""A series that is typed: one number, one state and one card."""

import json

import pytest

from tests.support import reference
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


async def test_a_series_is_one_match_whose_games_are_each_rated(club, card):
    assert card.lines[1:] == [
        "Match 1 · Main",
        "Ben beat Dot 3–2",
        "Ben's games: W L L W W",
        "Ben 1500 → 1516 (+16.2) · 1st",
        "Dot 1500 → 1484 (−16.2) · 2nd",
        "Reported by Ben",
    ]
    assert card.buttons[:2] == ["Dispute", "Undo"] and club.pinged() == {club.dot.id}
    assert await club.ratings() == after("WLLWW")
    [ben, _] = await club.standings()
    assert (ben.games, ben.wins, ben.losses) == (5, 3, 2)
    assert "5 plays" in await club.run(club.ben, "stats")
    assert "Ben leads 3–2" in await club.run(club.ben, "versus", opponent=club.dot)
    assert "Match 2" in await club.beat(club.cy, club.eve)


async def test_its_explanation_has_the_arithmetic_of_each_game(club, card):
    shown = await club.run(club.cy, "match show", id=1)
    assert [line for line in shown.lines if line.startswith("Game")] == [
        "Game 1: Ben beat Dot",
        "Game 2: Dot beat Ben",
        "Game 3: Dot beat Ben",
        "Game 4: Ben beat Dot",
        "Game 5: Ben beat Dot",
    ]
    assert "Ben 1516 → 1499: 32 × (0 − 0.546) = −17.5" in shown


async def test_history_has_it_on_one_line(club, card):
    await club.beat(club.cy, club.ben)
    history = await club.run(club.ben, "history")
    assert history.lines[3:5] == ["W 1516 (+16.2) Ben beat Dot 3–2", "Match 1 · 1 Jan 2026"]
    assert history.text.count("Match ") == 2


@pytest.mark.parametrize(
    ("outcome", "typed", "played"),
    [
        ("win", "3-1", "WLWW"),
        ("win", "3 – 2", "WLWLW"),
        ("win", "4:2", "WLWLWW"),
        ("win", "w, d, l, w", "WDLW"),
        ("win", "W" * 25, "W" * 25),
        ("win", "9-11, 11-7, 11-5", "LWW"),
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


@pytest.mark.parametrize(
    ("answer", "headline", "games"),
    [("One game, 11-7", "Ben beat Dot · 11-7", 1), ("18 games", "Ben beat Dot 11–7", 18)],
)
async def test_totals_that_look_like_points_are_asked_about(club, answer, headline, games):
    question = await club.beat(club.ben, club.dot, games="11-7")
    assert question.lines[0] == "Was that 18 games?" and statuses(club) == []
    assert headline in (await club.press(club.ben, question, answer)).lines
    assert (await club.standings())[0].games == games


async def test_a_tally_in_the_score_must_agree_with_the_games(club):
    (await club.beat(club.ben, club.dot, games="3-0", score="3-2")).refused("different tallies")
    assert (
        "Ben beat Dot 3–2" in (await club.beat(club.ben, club.dot, games="3-2", score="3-2")).lines
    )


async def test_teams_play_series_too(club):
    sides = {"winners": f"me {club.cy.mention}", "losers": f"{club.dot.mention} {club.eve.mention}"}
    (await club.run(club.ben, "report teams", games="1-2", **sides)).refused("won 1 and lost 2")
    card = await club.run(club.ben, "report teams", games="LWW", **sides)
    assert "Ben + Cy beat Dot + Eve 2–1" in card
    won, lost = "Ben + Cy > Dot + Eve", "Dot + Eve > Ben + Cy"
    assert await club.ratings() == pytest.approx(reference.elo(lost, won, won))


@pytest.mark.parametrize(
    ("options", "is_made_up", "scores"),
    [
        ({"games": "2-1"}, True, [None] * 3),
        ({"games": "WLW"}, False, [None] * 3),
        ({"games": "3-0", "score": "close"}, False, [None] * 3),
        ({"games": "2-1", "score": "9-11, 11-7, 11-5"}, False, ["9-11", "11-7", "11-5"]),
    ],
)
async def test_it_stores_whether_the_order_was_given_and_each_score(
    club, options, is_made_up, scores
):
    await club.beat(club.ben, club.dot, **options)
    [(stored, games)] = club.sql("SELECT is_order_made_up, games FROM matches")
    assert stored == is_made_up and [game["score"] for game in json.loads(games)] == scores
    assert ("Only the totals" in await club.run(club.ben, "match show", id=1)) == is_made_up
    has_upset = "upset" in await club.run(club.ben, "stats")
    assert has_upset == (not is_made_up and options["games"] != "3-0")


async def test_one_undo_takes_back_every_game(club, card):
    assert "Ben undid it" in await club.press(club.ben, card, "Undo")
    assert statuses(club) == ["void"] and await club.ratings() == {}
    await club.apply("match restore", id=1)
    assert await club.ratings() == after("WLLWW")


async def test_one_dispute_and_one_ruling_cover_every_game(club, card):
    notice = await club.press(club.dot, card, "Dispute")
    assert "Dot disputed match 1, “Ben beat Dot 3–2”" in notice and "the right games" in notice
    assert await club.ratings() == {}
    assert "1 · Ben beat Dot 3–2\nDisputed by Dot" in await club.run(club.ada, "match pending")
    await club.press(club.ada, card, "Rule: it stands")
    assert await club.ratings() == after("WLLWW") and "is settled" in club.now_shows(notice)


async def test_who_must_confirm_follows_from_who_won_it(club):
    club.make_community()
    await club.run(club.ben, "report loss", opponent=club.dot, games="1-2")
    assert await club.ratings() == after("LWL")
    card = await club.beat(club.ben, club.dot, games="WLW")
    assert statuses(club) == ["counted", "pending"]
    await club.press(club.dot, card, "Confirm")
    assert await club.ratings() == after("LWL" + "WLW")


async def test_an_expired_series_is_told_once(club):
    club.make_community()
    card = await club.beat(club.ben, club.dot, games="2-1")
    await club.wait(2 * DAY + SOON)
    assert ["Expired" in plain(it) for it in club.channel.history()] == [True, True]
    await club.press(club.ada, card, "Rule: it stands")
    assert await club.ratings() == after("WLW")


async def test_the_guard_counts_games_and_lets_three_best_of_fives_through(club):
    club.make_community()
    for _ in range(4):
        await club.run(club.ben, "report loss", opponent=club.dot, games="2-3")
    farmed = await club.run(club.cy, "report loss", opponent=club.eve, games="L" * 25)
    assert statuses(club) == ["counted"] * 3 + ["pending"] * 2
    assert "over 15 games in a day. Counts once a scorekeeper confirms" in farmed


@pytest.mark.parametrize(("told", "status"), [("2-3", "counted"), ("0-2", "pending")])
async def test_the_same_series_told_again_confirms_it_if_the_score_agrees(club, told, status):
    club.make_community()
    await club.beat(club.ben, club.dot, games="WLLWW")
    asked = await club.run(club.dot, "report loss", opponent=club.ben, games=told)
    assert "Ben reported a series of 3–2 just now, as match 1" in asked
    await club.press(club.dot, asked, "Same game")
    assert statuses(club) == [status]


async def test_a_rematch_is_another_series(club, card):
    asked = await club.run(club.dot, "report loss", opponent=club.ben, games="1-2")
    assert "Match 2" in await club.press(club.dot, asked, "Rematch")
    assert await club.ratings() == after("WLLWW" + "WLW")


async def test_a_series_typed_in_a_night_fills_its_table_once(club):
    await night(club, club.ben, club.dot)
    [game] = open_games(club)
    await club.beat(club.ben, club.dot, games="WLW")
    assert "Ben beat Dot 2–1" in game and await club.ratings() == after("WLW")
    assert "3 games" in await club.run(club.ben, "night end")


async def test_it_goes_through_an_export_and_an_archive(club, card):
    files = await club.run(club.ada, "export")
    games = await files.file("matches.csv")
    assert "Nothing new to import" in await club.upload(games)
    for data in (games, await files.file("archive.json")):
        other = await club.neighbour()
        await other.load(data)
        assert await other.ratings() == after("WLLWW")
    await club.apply("match edit", id=1, games="1-0")
    assert "Nothing new to import" in await club.upload(games)


@pytest.mark.parametrize(
    "damage",
    [
        lambda match: match["games"].reverse(),
        lambda match: match["games"][0].update(sides=[[1, [1]], [2, [99]]]),
        lambda match: match["games"][1].update(sides=match["sides"][::-1]),
        lambda match: [game.update(sides=match["games"][1]["sides"]) for game in match["games"]],
        lambda match: match["games"][0].update(score="\u202e"),
    ],
)
async def test_an_archive_with_an_impossible_series_is_refused(club, card, damage):
    archive = json.loads(await (await club.run(club.ada, "export")).file("archive.json"))
    damage(archive["matches"][0])
    (await (await club.neighbour()).upload(json.dumps(archive))).refused("The archive is damaged")


async def test_forgetting_reaches_each_game(club):
    card = await club.run(club.ben, "challenge", opponent=club.dot, best_of=3)
    await club.press(club.dot, card, "Accept")
    for options in ({"score": "Dot slipped", "against": "Dot's deck"}, {}):
        await club.wait(900)
        await club.beat(club.ben, club.dot, **options)
    data = await (await club.run(club.dot, "privacy export")).file("my-data.json")
    assert json.loads(data)["matches"][0]["games"][0]["score"] == "Dot slipped"
    await club.press(club.dot, await club.run(club.dot, "privacy forget"), "Forget me")
    assert "Dot" not in repr(club.sql("SELECT * FROM matches"))

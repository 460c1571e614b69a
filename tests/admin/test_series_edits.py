"""`/match edit` on a series, and on a single game that should have been one."""

import pytest
from pytest import approx

from tests.support import reference


def rated(letters, opponent="Cy", before=(), after=()):
    games = {"W": f"Ben > {opponent}", "L": f"{opponent} > Ben", "D": f"Ben = {opponent}"}
    return approx(reference.elo(*before, *(games[letter] for letter in letters), *after))


@pytest.mark.parametrize(
    ("answers", "options", "games"),
    [
        ((), {"games": "3-2"}, "WLWLW"),
        ((), {"games": "WLW"}, "WLW"),
        ((), {"games": "1-0"}, "W"),
        ((), {"games": "WDL"}, "WDL"),
        (("Cy won 3–2",), {"games": "2-3"}, "LWLWL"),
        (("Ben won 2–1",), {"games": "WLL"}, "LWW"),
        ((), {"result": "swap"}, "LLL"),
        ((), {"result": "Cy > Ben", "games": "LWW"}, "WLL"),
        ((), {"result": "draw", "games": "D"}, "D"),
        (("The games",), {"result": "3-2"}, "WLWLW"),
        (("The games",), {"score": "3-2"}, "WLWLW"),
        (("The games",), {"score": "9-11, 11-7, 11-5"}, "LWW"),
        (("The games",), {"result": "Cy 3, Ben 1"}, "LWLL"),
        (("One game",), {"result": "Cy 11, Ben 7"}, "L"),
    ],
)
async def test_a_disputed_series_gets_its_real_games(club, answers, options, games):
    await club.beat(club.cy, club.dot)
    card = await club.beat(club.ben, club.cy, games="3-0")
    await club.beat(club.dot, club.ben)  # In the very same second, and rated after it.
    await club.press(club.cy, card, "Dispute")
    done = await club.apply("match edit", *answers, id=2, **options)
    assert "Was: Ben > Cy, 3–0 (WWW)" in done and "This makes it count" in done
    assert await club.ratings() == rated(games, before=["Cy > Dot"], after=["Dot > Ben"])
    assert " · 3-2" not in club.now_shows(card)


@pytest.mark.parametrize(
    ("answers", "options"), [((), {"games": "WLW"}), (("The games",), {"score": "2-1"})]
)
async def test_a_single_game_becomes_a_series_and_goes_back(club, answers, options):
    card = await club.beat(club.ben, club.cy, score="2-1", date="yesterday", **{"as": "Fox"})
    await club.beat(club.cy, club.dot, date="yesterday")
    await club.apply("match edit", *answers, id=1, **options)
    assert await club.ratings() == rated("WLW", after=["Cy > Dot"])
    await club.wait(10)
    assert "Ben beat Cy 2–1\nBen's games: W L W\nBen as Fox" in club.now_shows(card)
    await club.run(club.ada, "settings timezone", value="Asia/Tokyo")
    assert await club.ratings() == rated("WLW", after=["Cy > Dot"])
    await club.apply("match edit", id=1, games="W")
    assert await club.ratings() == rated("W", after=["Cy > Dot"])


async def test_a_score_that_is_only_a_score_changes_no_game(club):
    await club.beat(club.ben, club.cy)
    question = await club.run(club.ada, "match edit", id=1, score="3-2")
    assert question.buttons == ["The games", "Only a score", "Cancel"]
    assert "Now: Ben > Cy · 3-2" in await club.press(club.ada, question, "Only a score")


async def test_one_game_is_mended_and_the_others_keep_their_scores(club):
    await club.beat(club.ben, club.cy, games="WLW")
    scored = await club.apply("match edit", id=1, score="11-7, 9-11, 11-5")
    assert "final" not in scored
    (await club.run(club.ada, "match edit", id=1, games="2-1")).refused("as it is")
    assert "Now: Ben > Cy, 3–0 (WWW) · 11-7, –, 11-5" in await club.apply(
        "match edit", id=1, games="WWW"
    )


@pytest.mark.parametrize(
    ("result", "ratings"),
    [("swap", rated("LWWLL")), ("Cy > Ben", rated("LWWLL")), ("Ben > Gus", rated("WLLWW", "Gus"))],
)
async def test_new_sides_keep_the_order_of_the_games(club, result, ratings):
    await club.beat(club.ben, club.cy, games="WLLWW")
    await club.apply("match edit", id=1, result=result)
    assert await club.ratings() == ratings


async def test_a_swap_turns_a_drawn_series_round_too(club):
    await club.run(club.ben, "report draw", opponent=club.cy, games="WL")
    await club.apply("match edit", id=1, result="swap")
    assert await club.ratings() == rated("LW")
    await club.apply("match edit", id=1, result="Gus = Ben")
    assert await club.ratings() == rated("LW", "Gus")


async def test_a_series_moves_whole_to_another_ladder_and_day(club):
    await club.run(club.ada, "ladder create", name="Chess")
    await club.run(club.ada, "ladder create", name="Go")
    await club.beat(club.dot, club.ben, ladder="Go")
    await club.beat(club.ben, club.cy, games="WLLWW", ladder="Chess")
    await club.apply("match edit", id=2, ladder="Go", date="yesterday")
    assert await club.ratings("Go") == rated("WLLWW", after=["Dot > Ben"])
    assert await club.ratings("Chess") == {}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"result": "draw"}, "its games say who won"),
        ({"result": "Ben > Cy > Ada"}, "which has two sides"),
        ({"result": "Cy > Ben", "games": "1-2"}, "disagree"),
        ({"games": "lots"}, "I can't read"),
    ],
)
async def test_an_edit_that_no_series_fits_is_refused(club, options, cause):
    await club.beat(club.ben, club.cy, games="2-1")
    await club.beat(club.ada, club.eve)
    (await club.run(club.ada, "match edit", id=1, **options)).refused(cause)


async def test_a_free_for_all_has_no_games(club):
    await club.rank("@Ben > @Cy > @Dot")
    (await club.run(club.ada, "match edit", id=1, games="2-1")).refused("between two sides")


async def test_an_imported_game_that_became_a_series_outlasts_its_file(club):
    sheet = "Date,Winner,Loser\n2025-02-04,Pat,Sam\n2025-02-04,Sam,Kim\n"
    await club.load(sheet)
    await club.apply("match edit", id=1, games="2-1")
    assert "Nothing new to import" in await club.upload(sheet)
    order = ["Pat > Sam", "Sam > Pat", "Pat > Sam", "Sam > Kim"]
    assert await club.ratings() == approx(reference.elo(*order))
    assert "Nothing new" in await club.upload(
        await (await club.run(club.ada, "export")).file("matches.csv")
    )
    await club.apply("imports undo")
    assert club.sql("SELECT count(*) FROM steps") == [(0,)]

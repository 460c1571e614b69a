"""The forecast on a server with several games."""

from itertools import count

import pytest

from bot.services.views import careers
from bot.services.views.predicting import forecasts
from bot.store.database import LongWork
from tests.support.games import forecast
from tests.views.test_odds import pats_chance

PAT, SAM = "Pat,Sam", "Sam,Pat"
GAMES = ["Hive", "Azul", "Catan", "Jaipur", "Onitama", "Qwinto", "Root", "Scout", "Tak", "Uno"]


def plays(*rows):
    return "Game,Winner,Loser\n" + "".join(f"{game},{result}\n" for game, result in rows)


def pat_wins_many_games(*later):
    return plays(*[(game, PAT) for game in GAMES * 3], *later)


async def ask(club, ladder):
    return await forecast(club, lineup="Pat vs Sam", ladder=ladder)


async def test_a_rarely_played_game_borrows_from_the_others(club):
    await club.load(pat_wins_many_games())
    await club.run(club.ada, "ladder create", name="Go")
    rare, unplayed = await ask(club, "Azul"), await ask(club, "Go")
    assert "It has predicted your rarely played games better" in rare
    assert "The ratings are level" in unplayed
    assert pats_chance(rare) >= pats_chance(unplayed) > 70
    teams = await forecast(club, "teams", players="Pat, Sam", ladder="Go")
    assert pats_chance(teams) == pats_chance(unplayed)
    overall = await ask(club, "All games")
    assert "this ladder better" in overall and pats_chance(overall) > 70


async def test_a_record_at_one_game_proves_nothing_about_borrowing(club):
    await club.load(plays(*[("Chess", PAT)] * 30, ("Darts", PAT)))
    assert "It has predicted" in await ask(club, "Chess")
    assert "hasn't proved better" in await ask(club, "Darts")


async def test_a_much_played_game_answers_for_itself(club):
    await club.load(pat_wins_many_games(*[("Dice", PAT), ("Dice", SAM)] * 10))
    assert "It has predicted" in await ask(club, "Azul")
    assert "hasn't proved better" in await ask(club, "Dice")


async def test_each_game_has_its_own_favourite(club):
    await club.load(plays(*[("Chess", PAT), ("Darts", SAM)] * 30))
    assert pats_chance(await ask(club, "Chess")) > 85
    assert pats_chance(await ask(club, "Darts")) < 15


@pytest.mark.parametrize("ladder", ["Azul", "All games"])
async def test_it_follows_reports_and_corrections_at_other_games(club, ladder):
    await club.load(pat_wins_many_games())
    before = pats_chance(await ask(club, ladder))
    await club.rank("Sam > Pat", ladder="Catan")
    assert pats_chance(await ask(club, ladder)) < before
    await club.apply("match void", id=31)
    assert pats_chance(await ask(club, ladder)) == before


async def test_a_games_recalculation_reopens_the_proof(club):
    await club.load(plays(*[("Chess", PAT), ("Darts", PAT)] * 30))
    assert "It has predicted" in await ask(club, "Chess")
    await club.apply("settings k", value=200, ladder="Chess", recalculate=True)
    assert "hasn't proved better" in await ask(club, "Chess")


async def test_a_game_that_is_left_out_neither_lends_nor_borrows(club):
    await club.load(pat_wins_many_games())
    without_darts = pats_chance(await ask(club, "Azul"))
    await club.load(plays(*[("Darts", SAM)] * 10), "Add as new games")
    assert pats_chance(await ask(club, "Azul")) < without_darts
    await club.apply("ladder overall", ladder="Darts", include=False)
    assert pats_chance(await ask(club, "Azul")) == without_darts
    assert "hasn't proved better" in await ask(club, "Darts")


async def test_many_games_are_learned_a_press_at_a_time(club, monkeypatch):
    await club.load(pat_wins_many_games())
    at_once = await ask(club, "Azul")
    await club.simulation.restart()
    monkeypatch.setattr(forecasts, "_WORK_AT_ONCE", 20)
    with monkeypatch.context() as patch:
        patch.setattr("bot.ui.views.forecasts._LESSONS_A_PRESS", 1)
        assert "still learning" in await ask(club, "Azul")
    assert (await ask(club, "Azul")).text == at_once.text


async def test_a_query_that_runs_out_of_time_teaches_no_match_twice(club, monkeypatch):
    await club.load(plays(*[("Chess", PAT), ("Darts", PAT)] * 20, ("Chess", SAM)))
    undisturbed = await ask(club, "Chess")
    await club.simulation.restart()
    calls, query = count(1), careers.teams_going_in

    def too_slow_for_the_last_match(*args):
        if next(calls) == 82:
            raise LongWork
        return query(*args)

    # Only the staged overrun may happen, since the long lane has no budget to run out of.
    monkeypatch.setattr("bot.store.database.QUICK_BUDGET", 60)
    monkeypatch.setattr(careers, "teams_going_in", too_slow_for_the_last_match)
    assert (await ask(club, "Chess")).text == undisturbed.text
    assert next(calls) > 83

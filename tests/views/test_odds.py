"""/expected, /matchup and /teams"""

import re
from itertools import pairwise

from bot.services.views.predicting import forecasts
from tests.support.club import DAY
from tests.support.games import forecast
from tests.support.sheets import sheet


async def test_matchup_for_teams_and_free_for_alls(club):
    await club.seed(Ben=1700, Cy=1500, Dot=1500, Eve=1500)
    teams = await club.run(club.ben, "matchup", lineup="me + Cy vs Dot + Eve")
    assert "Ben + Cy 64.0% · Dot + Eve 36.0%" in teams and "Win +11.5" in teams
    free = await club.run(club.ben, "matchup", lineup="Cy, me, Dot")
    assert "Ben 1700? · 76.0% · first +7.7, last −24.3" in free
    assert "Cy 1500? · 37.0%" in free
    (await club.run(club.ben, "matchup", lineup="me, Zed")).refused("No player here is called")


async def test_teams_gives_the_fairest_split(club):
    await club.seed(Ben=1800, Cy=1600, Dot=1500, Eve=1300)
    card = await club.run(club.ben, "teams", players="me cy dot eve")
    assert "Ben + Eve 50.0% · Cy + Dot 50.0%" in card


def pats_chance(seen):
    return int(re.search(r"Pat (?:wins )?(\d+)%", seen.text)[1])


async def test_the_forecast_learns_and_follows_corrections(club):
    await club.load(sheet([("Pat", "Sam")] * 30))
    assert pats_chance(await forecast(club, lineup="Pat vs Sam")) > 85
    await club.apply("imports undo")
    await club.load(sheet([("Sam", "Pat")] * 30))
    before = pats_chance(await forecast(club, lineup="Pat vs Sam"))
    await club.rank("Pat > Sam")
    assert before < pats_chance(await forecast(club, lineup="Pat vs Sam")) < 30


async def test_a_long_history_is_learned_a_press_at_a_time(club, monkeypatch):
    await club.load(sheet(([("Pat", "Sam")] * 9 + [("Sam", "Pat")]) * 6))
    at_once = await forecast(club, lineup="Pat vs Sam")
    assert "It has predicted" in at_once
    await club.simulation.restart()
    monkeypatch.setattr(forecasts, "_WORK_AT_ONCE", 10)
    with monkeypatch.context() as patch:
        patch.setattr("bot.ui.views.forecasts._LESSONS_A_PRESS", 1)
        assert "still learning" in await forecast(club, lineup="Pat vs Sam")
    assert (await forecast(club, lineup="Pat vs Sam")).text == at_once.text


async def test_warnings_for_closed_pools_and_long_absence(club):
    await club.beat(club.ben, club.cy)
    await club.beat(club.dot, club.eve)
    assert "never met" in await forecast(club, "expected", opponent=club.dot)
    await club.wait(100 * DAY)
    await club.beat(club.cy, club.dot)
    odds = await forecast(club, "expected", opponent=club.dot)
    assert "never met" not in odds and "Ben has long been away" in odds


async def pat_vs_sam(club):
    return await forecast(club, lineup="Pat vs Sam")


async def test_the_forecast_waits_for_twenty_games_and_is_in_whole_percents(club):
    await club.load(sheet([("Pat", "Sam")] * 19))
    assert "hasn't proved better" in await pat_vs_sam(club)
    await club.rank("Pat > Sam")
    card = await pat_vs_sam(club)
    win, loss = re.search(r"Pat wins (\d+)%, Sam (\d+)%", card.text).groups()
    assert int(win) + int(loss) == 100 and "favour" not in card


async def test_no_forecast_while_a_coin_does_better(club):
    # Whoever learns from the last game is wrong about the next, and a high K most of all.
    await club.run(club.ada, "settings k", value=200)
    await club.load(sheet([("Pat", "Sam"), ("Sam", "Pat")] * 20))
    assert "hasn't proved better" in await pat_vs_sam(club)


async def test_no_forecast_while_the_ladders_own_ratings_do_better(club):
    await club.run(club.ada, "settings k", value=200)
    await club.load(sheet([("Pat", "Sam")] * 30))
    assert "hasn't proved better" in await pat_vs_sam(club)
    await club.apply("settings k", value=8, recalculate=True)
    assert "It has predicted" in await pat_vs_sam(club)


async def test_a_different_favourite_is_said_in_words(club):
    await club.load(sheet([("Pat", "Sam"), ("Pat", "Kim")] * 15))
    await club.run(club.ada, "player adjust", player="Sam", rating=2000)
    for lineup in ("Pat vs Sam", "Sam vs Pat", "Kim, Pat, Sam"):
        card = await forecast(club, lineup=lineup)
        assert card.private and card.lines[1].startswith("Pat wins")
        assert card.lines[2] == "The ratings favour Sam."
        assert "wins" not in await club.run(club.ben, "matchup", lineup=lineup)


async def test_one_name_is_a_matchup_against_the_asker(club):
    await club.rank("Eli > Gus")
    assert "Ben 47.7% · Eli 52.3%" in await club.run(club.ben, "matchup", lineup="Eli")
    assert "Ben 50.0% · Cy" in await club.run(club.ben, "matchup", lineup=club.cy.mention)
    (await club.run(club.ben, "matchup", lineup="me")).refused("can't play yourself")
    (await club.run(club.ben, "matchup", lineup="Eli + Gus")).refused("That is one side")


async def test_a_member_picker_names_a_command_that_works_for_a_guest(club):
    await club.rank("Dana > Gus")
    tree = club.simulation.bot.tree
    assert "/matchup" in tree.get_command("expected").get_parameter("opponent").description
    results = {"win": "Ben beat Dana", "loss": "Dana beat Ben", "draw": "drew with"}
    for name, headline in results.items():
        hint = tree.get_command("report").get_command(name).get_parameter("opponent").description
        command, order = re.search(r"/(.+): (.+)", hint).groups()
        assert headline in await club.run(club.ben, command, order=order)


async def test_teams_shows_everyone_however_long_their_names(club):
    names = [f"{'a_' * 27}{number:03}" for number in range(100)]
    await club.load(sheet(zip(names[::2], names[1::2], strict=True)))
    card = await club.run(club.ben, "teams", players=", ".join(names))
    assert card.text.count("team, mean") == 2
    assert sorted(re.findall(r"\w+(?= \d{4}\?)", card.text)) == names


async def test_only_the_button_teaches_the_forecast_and_it_outlasts_a_restart(club, monkeypatch):
    await club.load(sheet([("Pat", "Sam")] * 30))
    with monkeypatch.context() as patch:
        patch.delattr(forecasts.Learner, "learn_some")
        card = await club.run(club.ben, "matchup", lineup="Pat vs Sam")
    await club.simulation.restart()
    assert pats_chance(await club.press(club.cy, card, "Forecast")) > 85
    newcomers = await club.run(club.dot, "expected", opponent=club.eve)
    assert "? means fewer than 10 games" in newcomers
    assert "never played here" in await club.press(club.dot, newcomers, "Forecast")


async def test_a_lineup_too_long_for_a_button_says_so(club):
    names = [f"Player{n}" for n in range(30)]
    await club.load(sheet(list(pairwise(names))))
    assert "too many players" in await forecast(club, lineup=", ".join(names))

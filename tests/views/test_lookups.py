import asyncio
import io
import re
from random import Random

import pytest
from PIL import Image

from tests.support.club import Seen
from tests.support.games import open_games
from tests.support.sheets import sheet

pytestmark = pytest.mark.usefixtures("painted_charts")


async def test_expected_works_for_strangers_and_stores_nothing(club):
    before = club.dump()
    odds = await club.run(club.ben, "expected", opponent=club.cy, player=club.dot)
    assert "Dot 50.0% · Cy 50.0%" in odds and "Win +16.0 · draw ±0.0 · loss −16.0" in odds
    assert "Forecast" not in odds
    assert "No games here yet" in await club.run(club.ben, "rating")
    assert "No games here yet" in await club.run(club.ben, "history")
    assert "haven't played" in await club.run(club.ben, "versus", opponent=club.cy)
    assert club.dump() == before


async def test_rating_answers_the_usual_questions(club):
    await club.seed(Cy=1700)
    for order in [
        "@Dot > @Ben",
        "@Dot > @Ben",
        "@Ben > @Cy",
        "@Ben + @Eve > @Ada",
        "@Ben + @Eve > Gus",
    ]:
        await club.rank(order)
    await club.run(club.ada, "ladder create", name="Chess")
    await club.beat(club.ben, club.cy, ladder="Chess", game="Rematch")
    card = Seen(await club.cy.context_menu(club.channel, "Rating", club.ben))
    for line in [
        "4th of 6",
        "3W 2L",
        "Form: LLWWW · 3 wins in a row",
        "Scored 3.0 against 2.2 expected",
        "Best win: Cy (1700), match 3",
        "Toughest rival: Dot (0–2)",
        "Best teammate: Eve (2W 0L)",
        "All games: 1509?",
        "Best games: Main 1511?, Chess 1516?",
        "off either way",
    ]:
        assert line in card
    assert "Gus · Main" in await club.run(club.ben, "rating", player="gus")
    (await club.run(club.ben, "rating", player="Guss")).refused("Did you mean “Gus”?")


@pytest.mark.parametrize("name", ["$x_$", "_bob", "王小明 🎲", "مريم", "x" * 64])
async def test_charts_survive_any_name_and_have_alt_text(club, name, recwarn):
    await club.rank(f'"{name}" > @Ben')
    panel = await club.run(club.ada, "night start")
    await club.press(club.ben, panel, "Join")
    await club.fill(club.ben, await club.press(club.ben, panel, "Add a guest"), new=name)
    await club.press(club.ben, open_games(club)[0], "Draw")
    for card in (
        await club.run(club.ben, "rating", player=name),
        await club.run(club.ben, "versus", opponent=name),
        await club.run(club.ada, "night end"),
    ):
        assert Image.open(io.BytesIO(await card.file("chart.png"))).width == 676
        assert name in card.message.attachments[0].description
    assert not [warning for warning in recwarn if "Glyph" in str(warning.message)]


async def test_a_chart_falls_back_to_text_when_too_many_wait(club, monkeypatch):
    monkeypatch.setattr("bot.ui.kit.studio.MAX_WAITING", 0)
    await club.beat(club.ben, club.cy)
    card = await club.run(club.ben, "rating")
    assert not card.message.attachments and "Ben: 1500 ▁█ 1516" in card


async def test_history_pages_latest_first(club):
    await club.load(sheet([("Pat", f"Rival {n}") for n in range(1, 11)]))
    page = await club.run(club.ben, "history", player="Pat")
    assert page.lines[1].endswith("Pat beat Rival 10")
    await club.simulation.restart()
    assert "W 1516 (+16.0) Pat beat Rival 1\nMatch 1" in await club.press(club.cy, page, "Next ▶")


async def test_versus_compares_the_record_with_what_was_expected(club):
    await club.seed(Ben=1500, Cy=1600)
    await club.rank("@Dot > @Ben > @Cy")  # 36.0%, and then the gap is 77.3
    await club.rank("@Ben = @Cy")  # 39.1%
    await club.rank("@Ben + @Cy > @Dot")
    card = await club.run(club.ben, "versus", opponent=club.cy)
    assert "Ben leads 1–0, with 1 draw" in card
    assert "Ben scored 1.5 against 0.8 expected" in card
    assert "As teammates: 1W 0L" in card


async def test_insights_tell_luck_from_skill(club):
    rng = Random(3)
    pairs = [rng.sample(["Pat", "Sam", "Kim", "Lou", "Max"], 2) for _ in range(200)]
    assert "no better than a coin yet" in await club.run(club.ada, "ladder insights")
    await club.load(sheet(pairs), ladder="Dice")
    await club.load(sheet(map(sorted, pairs)), ladder="Chess")
    assert "no better than a coin yet" in await club.run(club.ada, "ladder insights", ladder="Dice")
    skill = await club.run(club.ada, "ladder insights", ladder="Chess")
    assert "K 128 would have predicted better than K 32" in skill


async def test_an_empty_lookup_points_to_the_ladder_that_has_the_games(club):
    await club.load("Game,Winner,Loser\nAzul,Pat,Sam\nCatan,Kim,Pat\n")
    await club.run(club.ada, "ladder default", ladder=(await club.standings())[0].ladder)
    assert "option: Catan" in await club.run(club.ben, "history", player="Kim")
    assert "option: Catan" in await club.run(club.ben, "versus", player="Kim", opponent="Pat")


async def test_the_likely_range_follows_k(club):
    widths = []
    await club.load(sheet([("Pat", "Sam"), ("Sam", "Pat")] * 50))
    for k in (1, 32, 200):
        await club.apply("settings k", value=k, recalculate=True)
        card = await club.run(club.ben, "rating", player="Pat")
        widths.append(2 * int(re.search(r"could be (\d+) points off", card.text)[1]))
    # K 1 has hardly left the start, and K 200 jumps about.
    assert widths[0] > 500 and widths[1] <= 160 and widths[2] > 400


async def test_versus_uses_the_ladders_own_curve_in_a_free_for_all(club):
    await club.run(club.ada, "settings system", value="glicko2")
    await club.seed(Ben=1900, Cy=1500)
    # Two deviations of 350 flatten a gap of 400 to 215, which expects 77.5%. Elo says 90.9%.
    assert "Ben 77.5%" in await club.run(club.ben, "expected", opponent=club.cy)
    await club.rank("@Ben > @Cy > @Dot")
    assert "scored 1.0 against 0.8 expected" in await club.run(club.ben, "versus", opponent=club.cy)


async def test_a_slow_chart_follows_the_answer(club, monkeypatch):
    draw = club.simulation.bot.studio.draw

    async def slowly(*args):
        await asyncio.sleep(0.4)
        return await draw(*args)

    monkeypatch.setattr(club.simulation.bot.studio, "draw", slowly)
    await club.beat(club.ben, club.cy)
    sent = len(club.env.http_requests)
    card = await club.run(club.ben, "rating")
    assert "1500 ▁█ 1516" in next(str(it.json) for it in club.env.http_requests[sent:] if it.json)
    assert card.message.attachments and "▁█" not in card

import io
import re
import sys

import pytest
from matplotlib.font_manager import findfont, get_font
from PIL import Image

from bot.charts import tournaments as charts
from bot.charts.lettering import drawable
from bot.charts.pictures import render
from bot.services.play.tournaments import views
from bot.store import schema
from bot.store.database import open_database
from tests.play.tournaments.test_to_the_end import FORMATS, ByUseCases, guests
from tests.support.cups import show, start, to_play, win

pytestmark = pytest.mark.usefixtures("painted_charts")

FOUR = "@Ben, @Cy, @Dot, @Eve"


def chances(seen):
    listed = seen.text.partition("Chance to win it\n")[2]
    return {name: int(share) for name, share in re.findall(r"^(\w+) (\d+)%$", listed, re.M)}


async def test_chances_follow_the_ratings_and_the_series_and_do_not_jitter(club):
    await club.seed(Ben=1900, Cy=1500)
    await start(club, "knockout", "@Ben, @Cy", best_of=3)
    first = await show(club)
    assert chances(first)["Ben"] == pytest.approx(97.7, abs=1.5)  # p²(3 - 2p), for p = 10/11
    await club.wait(3600)
    assert (await show(club)).text == first.text
    await win(club, "Cy")
    await club.seed(Ben=1500, Cy=1500)
    assert chances(await show(club)) == pytest.approx({"Cy": 75, "Ben": 25}, abs=3)
    await win(club, "Cy")
    over = await show(club)
    assert "Chance" not in over and over.buttons == ["As text"]


async def test_a_lead_that_cannot_be_caught_is_not_called_certain(club):
    await start(club, "round-robin", "@Ben, @Cy, @Dot")
    await club.beat(club.ben, club.cy, game="Cup · Round 2")
    await club.beat(club.ben, club.dot, game="Cup · Round 3")
    assert "Chance to win it\nBen over 99%" in await show(club)


async def test_a_crosstable_has_performance_ratings_and_a_text_form(club):
    await club.seed(Ben=1800, Cy=1700, Dot=1600, Eve=1500)
    await start(club, "swiss", FOUR, rounds=2)
    await win(club, "Ben")
    await club.apply("tournament forfeit", player="Eve")
    await club.wait(120)
    await club.press(club.ada, to_play(club)["Cy vs Ben"], "Draw")
    seen = await show(club)
    assert Image.open(io.BytesIO(await seen.file("chart.png"))).format == "PNG"
    text = await club.press(club.eve, seen, "As text")
    assert text.private
    # 75% against a mean of 1650 is 193 above it. A forfeit is no performance.
    assert "Ben 1½\n+3 =2\nPerformance: 1843" in text
    assert "+4F =1\nPerformance: 1800" in text and "4. Eve 0\n−2F v3\nBuchholz: 0" in text
    assert "To play: Round 2\nDot vs Eve" in text


async def test_the_win_shows_in_a_rating_and_follows_a_correction_and_a_link(club):
    await start(club, "knockout", "@Ben, Gus")
    await win(club, "Ben")
    assert "🏆 Won Cup" in await club.run(club.ben, "rating")
    await club.apply("match edit", id=1, result="swap")
    assert "🏆" not in await club.run(club.ben, "rating")
    await club.run(club.cy, "report win", opponent=club.dot)
    await club.apply("player link", guest="Gus", member=club.cy)
    assert "🏆 Won Cup" in await club.run(club.cy, "rating")


async def test_a_bracket_survives_any_name(club):
    names = ["W" * 60, "🎲 Gus", "🎲", "李小龙", "שרה", r"$\frac$"]
    await start(club, "double-elimination", ", ".join(f'"{name}"' for name in names))
    seen = await show(club)
    assert await seen.file("chart.png")
    assert "In the picture, Seed 3 is 🎲, Seed 4 is 李小龙 and Seed 5 is שרה\u200e." in seen
    assert "Winners’ round 1\n李小龙 vs שרה" in await club.press(club.eve, seen, "As text")


def test_the_font_has_every_letter_that_is_drawn():
    font = get_font(findfont("DejaVu Sans"))
    letters = set("".join(drawable(chr(code)) for code in range(sys.maxunicode // 8)))
    assert set("aßŁяΩễ") < letters
    assert [letter for letter in letters if not font.get_char_index(ord(letter))] == []


async def test_a_long_text_form_has_pages(club):
    await start(club, "swiss", guests(90).replace("P", "P" * 50))
    await club.wait(1)
    first = await club.press(club.eve, await show(club), "As text")
    assert "P90" not in first and "P90" in await club.press(club.eve, first, "Next ▶")


@pytest.mark.parametrize("size", [2, 5, 16, 32])
@pytest.mark.parametrize("format", FORMATS)
async def test_a_picture_is_never_much_taller_than_wide_and_ends_with_the_winner(
    database, format, size
):
    schema.migrate(database)
    async with open_database(database) as opened:
        event = ByUseCases(opened)
        await event.start(format, size)
        while (view := await event.app.read(event.actor, views.view, 1)).left:
            picture = charts.picture(view)
            assert picture or size > 16
            assert picture is None or picture.height < 5.3
            await event.play(view, [(game, 1) for game in view.left])
    picture = charts.picture(view)
    assert view.winners[0] in picture.seeds and len(picture.seeds) <= 16
    if size == 5:
        assert not picture.is_partial and render(picture.drawing, picture.height)


async def test_a_player_can_check_their_tie_breaks_after_a_bye(club):
    await start(club, "swiss", "@Ben, @Cy, @Dot", rounds=2)
    await win(club, "Ben", "Dot")
    text = await club.press(club.dot, await show(club), "As text")
    assert "1. Dot 2\nbye +2\n" in text
    assert max(len(line) for line in text.lines[1:-1]) <= 34
    # The bye counts as her own 2 points, but as no more than half of the two rounds.
    mine = await club.press(club.dot, text, "My tie-breaks")
    assert "R1 · Bye: 1 †\nR2 · Beat Ben: 1\n" in mine and "Buchholz, their sum: 2" in mine
    assert "Cut 1: 2 − 1 = 1" in mine and "Sonneborn-Berger: 2 + (0 ÷ 2) = 2" in mine
    other = await club.choose(club.dot, mine, "Someone else's", ["2. Ben"])
    assert "R1 · Beat Cy: 1\nR2 · Lost to Dot: 2\n" in other
    assert "† A round without a game" in mine and "†" not in other

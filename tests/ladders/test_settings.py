import pytest
from pytest import approx

from bot.services.ladders import ladders
from tests.support.club import DAY
from tests.support.reference import elo


async def test_k_holds_from_now_on_unless_recalculated(club):
    await club.beat(club.ben, club.cy)
    assert "now uses Elo, K 10" in await club.run(club.ada, "settings k", value=10)
    await club.beat(club.dot, club.eve)
    assert await club.ratings() == {"Ben": 1516, "Cy": 1484, "Dot": 1505, "Eve": 1495}
    preview = await club.run(club.ada, "settings k", value=20, recalculate=True)
    assert "Ben 1516 → 1510 (−6.0)" in preview
    await club.press(club.ada, preview, "Apply")
    assert await club.ratings() == {"Ben": 1510, "Cy": 1490, "Dot": 1510, "Eve": 1490}
    assert "Elo, K 20" in await club.run(club.ada, "settings show")


async def test_a_rule_set_before_the_first_match_holds_for_the_whole_history(club):
    await club.run(club.ada, "settings k", value=10)
    await club.beat(club.ben, club.cy)
    await club.run(club.ada, "ladder create", name="Chess")
    await club.run(club.ada, "settings k", value=40)
    for ladder in ("Main", "Chess"):
        await club.rank("@Dot > @Eve", date="2020-01-01", ladder=ladder)
    assert (await club.ratings("Main"))["Dot"] == 1505
    assert (await club.ratings("Chess"))["Dot"] == 1520


async def test_a_ladders_override_is_spared_until_it_inherits(club):
    await club.beat(club.ben, club.cy)
    await club.run(club.ada, "ladder create", name="Chess")
    await club.run(club.ada, "settings k", value=10, ladder="Chess")
    await club.beat(club.ben, club.cy, ladder="Chess")
    assert "Keeping their own setting: Chess" in await club.apply(
        "settings k", value=40, recalculate=True
    )
    await club.apply("settings start", value=1000, recalculate=True)
    assert await club.ratings("Chess") == {"Ben": 1005, "Cy": 995}
    await club.apply("settings inherit", ladder="Chess")
    assert await club.ratings("Chess") == await club.ratings("Main") == {"Ben": 1020, "Cy": 980}


async def test_provisional_k(club):
    await club.run(club.ada, "settings policy", value="provisional", provisional_games=1)
    await club.run(club.ben, "report draw", opponent=club.cy)
    await club.beat(club.dot, club.ben)
    assert await club.ratings() == {"Dot": 1532, "Cy": 1500, "Ben": 1484}


@pytest.mark.parametrize(
    ("games", "ratings", "junior", "k"),
    [(29, [2450], False, 40), (30, [2000], False, 20), (30, [2000], True, 40),
     (30, [2350], True, 20), (30, [2400], False, 10), (30, [2400, 2200], True, 10)],
)  # fmt: skip
async def test_fide_k(club, games, ratings, junior, k):
    await club.run(club.ada, "settings policy", value="fide")
    await club.load("White,Black,Result\n" + "Pat,Sam,1/2-1/2\n" * games)
    await club.run(club.ada, "player junior", player="Pat", junior=junior)
    for rating in ratings:
        await club.run(club.ada, "player adjust", player="Pat", rating=rating)
    await club.seed(Ben=ratings[-1])
    await club.rank("Pat > @Ben")
    assert (await club.ratings())["Pat"] == ratings[-1] + k / 2


async def test_glicko2_recalculates_and_its_deviation_grows_with_time_away(club):
    await club.beat(club.ben, club.cy)
    await club.apply("settings system", value="glicko2")
    # Two newcomers at 1500 and 350 end 162.31 from the start, with a deviation of 290.32.
    assert await club.ratings() == approx({"Ben": 1662.31, "Cy": 1337.69}, abs=0.01)
    assert "Ben 1662? ±290" in await club.run(club.ben, "leaderboard")
    assert "deviation now 290" in await club.run(club.ben, "match show", id=1)
    await club.wait(700 * DAY)
    assert "±300" in await club.run(club.ben, "leaderboard")  # √(290.32² + 50 × 10.42²)
    await club.rank("@Ben + @Dot > @Cy = @Eve")
    assert "Ben 1813? · 75.3%" in await club.run(club.ben, "matchup", lineup="Ben, Cy, Dot")
    await club.apply("settings system", value="elo")
    assert await club.ratings() == approx(elo("Ben > Cy", "Ben + Dot > Cy = Eve"))


async def test_ladders_are_created_renamed_archived_and_listed(club):
    await club.beat(club.ben, club.cy, ladder="Pool")
    await club.run(club.ada, "ladder default", ladder="Pool")
    await club.run(club.ada, "ladder create", name="Chess")
    (await club.run(club.ada, "ladder create", name=" CHESS")).refused("already a ladder")
    (await club.beat(club.ben, club.cy, ladder="chss")).refused("Did you mean “Chess”?")
    await club.run(club.ada, "ladder rename", name="Snooker")
    (await club.run(club.ada, "ladder archive", ladder="Snooker")).refused("server's default")
    await club.run(club.ada, "ladder default", ladder="Chess")
    await club.run(club.ada, "ladder archive", ladder="Snooker")
    (await club.beat(club.ben, club.cy, ladder="Snooker")).refused("is archived")
    assert "Ben 1516" in await club.run(club.ben, "leaderboard", ladder="snooker")
    assert "Snooker\n1 game · Elo, K 32 · archived" in await club.run(club.ada, "ladder list")
    await club.run(club.ada, "ladder reopen", ladder="Snooker")
    assert "Match 2 · Snooker" in await club.beat(club.ben, club.cy, ladder="Snooker")


async def test_five_hundred_ladders_and_no_more(club):
    rows = "".join(f"Catan {n} XL,Pat,Sam\n" for n in range(ladders.MAX_LADDERS))
    await club.load("Game,Winner,Loser\n" + rows)
    (await club.run(club.ada, "ladder create", name="More")).refused("at most 500 ladders")
    assert len(await club.complete(club.ben, "leaderboard", "ladder", "catan")) == 25
    assert list(await club.complete(club.ben, "report win", "ladder", "n 499")) == ["Catan 499 XL"]
    assert "Catan 112 XL" in await club.press(
        club.ada, await club.run(club.ada, "ladder list"), "Next ▶"
    )
    assert "and 495 more ladders" in await club.apply("settings k", value=10, recalculate=True)

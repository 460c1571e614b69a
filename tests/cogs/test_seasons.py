from tests.support.club import DAY


async def test_a_season_carries_ratings_and_keeps_its_final_table(club):
    await club.beat(club.ben, club.cy)
    await club.seed(Dot=1800)
    preview = await club.run(club.ada, "season start", name="Spring")
    assert "Ben 1516 → 1508" in preview
    podium = await club.press(club.ada, preview, "Apply")
    assert not podium.private and "🥇 Ben 1516\n🥈 Cy 1484" in podium
    assert await club.ratings() == {"Dot": 1800, "Ben": 1508, "Cy": 1492}
    assert "0W 0L (this season, 1 game in all) · peak 1516" in await club.run(club.ben, "rating")
    assert list(await club.complete(club.ben, "leaderboard", "season")) == [
        "Spring",
        "First season",
    ]
    past = await club.run(club.ben, "leaderboard", season="first season")
    assert " 1 Ben 1516? · 1W 0L" in past and "Dot" not in past
    (await club.run(club.ben, "leaderboard", season="Winter")).refused("has no season")
    (await club.run(club.ada, "season start", name="spring")).refused("has had a season")
    club.forget_declarations()
    (await club.run(club.ada, "season start", name="X", carry=101)).refused("0 to 100")


async def test_only_scorekeepers_change_a_closed_season_and_it_flows_through(club):
    card = await club.beat(club.ben, club.cy)
    await club.wait(DAY)
    await club.apply("season start", name="Spring", carry=25)
    for refusal in (
        await club.press(club.ben, card, "Undo"),
        await club.press(club.cy, card, "Dispute"),
        await club.beat(club.cy, club.ben, date="yesterday"),
    ):
        refusal.refused("a season that has closed")
    await club.apply("match edit", id=1, result="swap")
    assert await club.ratings() == {"Cy": 1504, "Ben": 1496}
    assert " 1 Cy 1516" in await club.run(club.ben, "leaderboard", season="1")


async def test_a_season_can_be_taken_back(club):
    await club.beat(club.ben, club.cy)
    await club.apply("season start", name="Oops", carry=0)
    await club.beat(club.dot, club.eve)
    await club.apply("season undo")
    assert await club.ratings() == {"Ben": 1516, "Dot": 1516, "Cy": 1484, "Eve": 1484}
    (await club.run(club.ada, "season undo")).refused("still in its first season")


async def test_a_title_survives_a_fall_and_a_season_but_not_a_correction(club):
    assert "GM from 2500" in await club.run(club.ada, "tier preset", preset="fide")
    await club.seed(Ben=2290, Cy=2290)
    assert "Ben reaches FM" in await club.beat(club.ben, club.cy)
    await club.beat(club.dot, club.ben)
    await club.apply("season start", name="Spring")
    assert " · FM" in await club.run(club.ben, "rating")
    await club.apply("match void", id=1)
    assert " · CM" in await club.run(club.ben, "rating")


async def test_tiers_follow_the_rating(club):
    await club.run(club.ada, "tier preset")
    await club.seed(Ben=1540)
    assert "Ben reaches Gold" in await club.beat(club.ben, club.cy)
    await club.beat(club.cy, club.ben)
    assert "1W 1L · Silver" in await club.run(club.ben, "leaderboard")
    (await club.run(club.ada, "tier set", name="New")).refused("needs a rating")
    (await club.run(club.ada, "tier set", name="New", rating=1550)).refused("already starts")
    assert "Silver" not in await club.run(club.ada, "tier remove", name="silver")
    assert "1W 1L · Bronze" in await club.run(club.ben, "leaderboard")


async def test_a_seasons_preview_names_what_still_waits(club):
    await club.beat(club.cy, club.ben)
    await club.run(club.dot, "report ranking", order="Ben > Cy")
    assert "for scorekeepers: 2" in await club.run(club.ada, "season start", name="Spring")

from tests.support.club import DAY
from tests.support.sheets import sheet


async def test_a_season_carries_ratings_and_keeps_its_final_table(club):
    await club.beat(club.ben, club.cy)
    await club.seed(Dot=1800)
    preview = await club.run(club.ada, "season start", name="Spring")
    assert "Ben 1516 → 1508" in preview
    podium = await club.press(club.ada, preview, "Apply")
    assert not podium.private and "First season ends with no podium" in podium
    assert await club.ratings() == {"Dot": 1800, "Ben": 1508, "Cy": 1492}
    assert "0W 0L this season, 1 game in all · peak 1516" in await club.run(club.ben, "rating")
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


async def test_the_podium_is_the_boards_and_takes_three_games(club):
    await club.load("Date,Winner,Loser\n" + "2020-01-31,Old,Gone\n" * 5)
    for order in ["Pat > Sam"] * 3 + ["Kim > Lou"] * 2:
        await club.rank(order)
    board = await club.run(club.ben, "leaderboard")
    podium = await club.apply("season start", name="Spring")
    assert "ends with:\n🥇 Pat 1544\n🥈 Sam 1456\nA medal takes" in podium
    past = await club.run(club.ben, "leaderboard", season="1")
    assert [row.rstrip(" ·🥇🥈") for row in past.lines[1:-1]] == board.lines[1:-1]
    assert "medals take 3 games" in past
    everyone = await club.press(club.ben, past, "Show everyone")
    assert everyone.lines[1].startswith(" 1 Old") and everyone.lines[2].endswith("3W 0L · 🥇")


async def test_a_preview_says_when_a_closed_seasons_podium_changes(club):
    await club.load(sheet([("Pat", "Sam")] * 5 + [("Sam", "Pat")] * 2))
    await club.apply("season start", name="Spring", carry=0)
    swap = "podium of First season\nWas: 🥇 Pat · 🥈 Sam\nBecomes: 🥇 Sam · 🥈 Pat"
    assert swap in await club.run(club.ada, "settings k", value=200, recalculate=True)
    assert swap in await club.run(club.ada, "match edit", id=5, result="swap")
    assert "Becomes: nobody" in await club.run(club.ada, "imports undo")
    # No rating of today's moves, so only the podium holds this one for a preview.
    system = await club.run(club.ada, "settings system", value="glicko2")
    assert swap in system and "Apply" in system.buttons
    for unchanged in (
        await club.run(club.ada, "settings k", value=16, recalculate=True),
        await club.run(club.ada, "player link", guest="Pat", member=club.ben),
        await club.run(club.ada, "season undo"),
    ):
        assert "podium" not in unchanged and "Apply" in unchanged.buttons


async def test_a_preset_asks_before_it_overwrites_an_edited_tier(club):
    await club.run(club.ada, "tier preset")
    assert "Gold from 1550" in await club.run(club.ada, "tier preset")
    await club.run(club.ada, "tier set", name="Gold", rating=1600, permanent=True)
    preview = await club.run(club.ada, "tier preset")
    assert "Overwrite 1 tier on Main?\nGold: a title from 1600 → from 1550" in preview
    assert "Gold from 1600" in await club.run(club.ada, "tier list")
    await club.press(club.ada, preview, "Apply")
    assert "Gold from 1550\n" in await club.run(club.ada, "tier list")

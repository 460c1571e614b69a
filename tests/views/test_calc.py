import pytest


async def test_gap_table(club):
    rows = [line.split() for line in (await club.run(club.ben, "calc gaps")).lines if "%" in line]
    assert {int(gap): stronger for gap, stronger, _ in rows} == {
        0: "50.0%", 50: "57.1%", 100: "64.0%", 150: "70.3%", 200: "76.0%",
        300: "84.9%", 400: "90.9%", 600: "96.9%", 800: "99.0%",
    }  # fmt: skip


async def test_climb(club):
    async def climb(score, target=1800, **options):
        return await club.run(
            club.ben, "calc climb", rating=1500, target=target, score=score, **options
        )

    for score, points, games, weeks in [
        (52, "0.64", 469, 23), (56, "1.92", 157, 8), (60, "3.20", 94, 5), (65, "4.80", 63, 3),
    ]:  # fmt: skip
        card = await climb(score, k=32, games_per_week=20)
        assert f"{games} games, about {weeks} weeks" in card and f"+{points} points a game" in card
        assert "Opponents get harder" in card
    assert "100 games" in await climb(60, k=30)
    assert "Never" in await climb(50)
    assert "already there" in await climb(40, target=1400)
    (await climb(0.6)).refused("write 60")


@pytest.mark.parametrize(
    ("options", "lines"),
    [
        # From the table, gaps of 100, 0 and 200 give 0.36, 0.50 and 0.76.
        ({"rating": 1500, "results": "1600 win, 1500 ½; 1300 0"},
         ["1500 → 1498 (−2)", "K 20 × (1.5 scored − 1.62 expected) = −2.40", "Performance 1467"]),
        ({"rating": 1500, "results": "+1600", "games_played": 5}, ["K 40", "(+26)"]),
        ({"rating": 2200, "results": "2200 W", "junior": True}, ["K 40"]),
        ({"rating": 2300, "results": "2300 1-0", "reached_2400": True}, ["K 10"]),
        # A gap over 400 counts as 400, but not from 2650.
        ({"rating": 2649, "results": "2000 1"}, ["0.92 expected"]),
        ({"rating": 2650, "results": "2000 1"}, ["0.99 expected"]),
        # Halves round away from zero: 10 × ∓0.05.
        ({"rating": 2435, "results": "2400 draw"}, ["2435 → 2434"]),
        ({"rating": 2400, "results": "2435 draw"}, ["2400 → 2401"]),
        ({"rating": 1500, "results": "1500 1, " * 18, "k": 40}, ["K 38 ×", "drops from 40"]),
        # 7/9 is 78%, or +220; 6/9 is 67%, or +125.
        ({"rating": 2400, "results": "2380 1 " * 7 + "2380 0 " * 2},
         ["Performance 2600", "GM norm"]),
        ({"rating": 2400, "results": "2325 1 " * 6 + "2325 0 " * 3},
         ["Performance 2450", "IM norm"]),
        ({"rating": 2400, "results": "2500 1 " * 8}, ["No norm"]),
        # The performance is enough in these, but the opponents or the score are not.
        ({"rating": 2400, "results": "1800 1 " * 9}, ["Performance 2600", "No norm"]),
        ({"rating": 2400, "results": "2379 1 " * 9}, ["IM norm"]),
        ({"rating": 2400, "results": "2229 1 " * 9}, ["No norm"]),
        ({"rating": 2400, "results": "2750 1 " * 3 + "2750 0 " * 6},
         ["Performance 2625", "No norm"]),
    ],
)  # fmt: skip
async def test_fide(club, options, lines):
    card = await club.run(club.ben, "calc fide", **options)
    for line in lines:
        assert line in card


async def test_fide_names_the_game_that_it_cant_read(club):
    refusal = await club.run(club.ben, "calc fide", rating=1500, results="1600 win, 1700 maybe")
    refusal.refused("game 2, “1700 maybe”")


async def test_fide_reads_results_as_people_write_them(club):
    spellings = {
        "1850 1, 1900 0.5, 2010 0": [
            "1850 1-0, 1900 ½-½, 2010 0-1",
            "1850 1 – 0; 1900 0.5-0.5; 2010 0:1",
            "1850 - win, 1900 - draw, 2010 - loss",
            "1850-1 1900 — 1/2 - 1/2 2010 - 0-1",
            "win - 1850, draw - 1900, loss - 2010",
        ],
        "1850 0, 1900 1, 2010 0": ["1850 - 1900 + 2010 -", "-1850 +1900 −2010"],
    }
    for plain, others in spellings.items():
        right = await club.run(club.ben, "calc fide", rating=1800, results=plain)
        assert "3 games" in right
        for results in others:
            card = await club.run(club.ben, "calc fide", rating=1800, results=results)
            assert card.text == right.text, results


async def test_the_calculators_take_k_from_the_ladders_policy(club):
    await club.run(club.ada, "settings policy", value="fide")
    game = await club.run(club.ben, "calc game", rating=1500, opponent_rating=1600)
    assert "K 40" in game and "Win +25.6" in game and "uses Elo, FIDE's K" in game
    await club.load("Winner,Loser\n" + f"{club.ben.mention},Gus\n" * 30)
    assert "K 20" in await club.run(club.ben, "calc game", rating=1500, opponent_rating=1600)
    assert "K 10" in await club.run(club.ben, "calc game", rating=2600, opponent_rating=2400)
    assert "at K 20" in await club.run(club.cy, "calc climb", rating=1500, target=1800, score=60)
    await club.apply("settings system", value="glicko2")
    game = await club.run(club.ben, "calc game", rating=1500, opponent_rating=1600)
    assert "the ladder here uses Glicko-2" in game


async def test_with_no_usual_game_the_k_is_the_servers(club):
    await club.load("game,winner,loser\nAzul,Pat,Sam\nChess,Sam,Pat\n")
    seen = await club.run(club.ben, "calc game", rating=1500, opponent_rating=1500)
    assert "Win +16.0" in seen and "K 32 is this server's." in seen
    await club.run(club.ada, "ladder default", ladder="Azul")
    assert "K 32 is that of Azul." in await club.run(
        club.ben, "calc climb", rating=1, target=9, score=60
    )


async def test_the_lowest_opponent_is_raised_to_a_norms_floor(club):
    """The mean is 2176, or 2237 with the floor of 2050, and 7 of 9 adds 220."""
    results = ", ".join(["2260 win"] * 6 + ["2260 loss"] * 2 + ["1500 win"])
    seen = await club.run(club.ben, "calc fide", rating=2300, results=results)
    assert "IM norm" in seen and "counts as 2050, and the mean is 2237" in seen

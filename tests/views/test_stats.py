"""/stats. The simulated clock starts at midnight, UTC, on 1 January 2026."""

import pytest

from tests.support.club import DAY, HOUR

SHEET = """Date,Game,Winner,Loser
2024-12-31,Azul,Pat,Sam
2025-03-01,Azul,Pat,Sam
2025-03-01,Azul,Pat,Kim
2025-03-31,Chess,Kim,Sam
2025-12-05,Azul,Sam,Pat
"""


async def stats(club, **options):
    return await club.run(club.ben, "stats", **options)


async def test_an_empty_server_has_no_plays(club):
    assert (await stats(club)).lines == ["Stats · All time", "No plays in this period."]
    assert "No plays" in await stats(club, player=club.cy, period="2022")
    assert "All time" in await club.complete(club.ben, "stats", "period")


async def test_a_year_across_all_games(club, painted_charts):
    await club.load(SHEET)
    seen = await stats(club, period="2025")
    assert "4 plays of 2 games on 3 evenings, by 3 players" in seen
    assert "Most played: Azul (3), Chess (1)" in seen
    assert "Most evenings: Sam (3), Pat (2), Kim (2)" in seen
    # At K 16, Pat is expected to score .523 and .522, then .567: 16 × (2 − 1.612) = 6.2.
    assert "Pat won 2 of 3, scoring 2.0 against 1.6 expected (+0.4)" in seen
    assert "and climbed most, +6.2 on All games" in seen
    # On Azul, Sam has 1469.5 and Pat 1545.1.
    assert "Sam beat Pat (Azul, match 5), on an expected score of 39.3%" in seen
    await club.wait(5)
    [chart] = club.message(seen.message.id).attachments
    assert chart.description == "Plays by month. Busiest month: Mar 2025, with 3 plays."


async def test_one_game_and_one_player(club):
    await club.load(SHEET)
    chess = await stats(club, ladder="chess")
    assert "1 play on 1 evening, by 2 players" in chess and "+16.0 on Chess" in chess
    assert "Most played" not in chess and "upset" not in chess
    kim = await stats(club, player="Kim")
    assert "2 plays of 2 games, on 2 of 4 evenings" in kim and "Wins: 1 of 2" in kim
    assert "upset" not in kim
    assert "1 play, on 1 of 3 evenings" in await stats(club, player="Kim", ladder="Azul")
    assert "5 plays of 2 games" in await stats(club, ladder="All games")


@pytest.mark.parametrize(
    ("typed", "title", "plays"),
    [
        ("2024", "2024", "1 play "),
        ("Last Year", "2025", "4 plays"),
        ("this year", "2026", "No plays"),
        ("march", "March 2025", "3 plays"),
        ("jan", "January 2026", "No plays"),
        ("Dec 2024", "December 2024", "1 play "),
        ("2025-03", "March 2025", "3 plays"),
        ("3/2025", "March 2025", "3 plays"),
        ("last month", "December 2025", "1 play "),
        ("all time", "All time", "5 plays"),
    ],
)
async def test_periods_as_people_type_them(club, typed, title, plays):
    await club.load(SHEET)
    seen = await stats(club, period=typed)
    assert seen.lines[0] == f"Stats · {title}" and seen.lines[1].startswith(plays)


async def test_what_is_no_period_is_refused(club):
    for typed in ("spring", "2025-13", "0000", "this season", "ma"):
        (await stats(club, period=typed)).refused("no year, month or season")


async def test_the_calendar_is_the_servers(club):
    await club.run(club.ada, "settings timezone", value="America/Los_Angeles")
    await club.beat(club.ben, club.cy)  # at four in the afternoon of 31 December
    assert (await stats(club, period="this year")).lines[0] == "Stats · 2025"
    assert "1 play" in await stats(club, period="december")
    assert "No plays" in await stats(club, period="2026")


async def test_an_evening_that_runs_past_midnight_is_one(club):
    await club.run(club.ada, "settings timezone", value="Asia/Tokyo")
    for hours in (13, 4, 17):  # at 22:00, 02:00 and 19:00
        await club.wait(hours * HOUR)
        await club.beat(club.ben, club.cy if hours > 4 else club.dot)
    assert "Ben (2), Cy (2), Dot (1)" in await stats(club)
    assert "3 plays on 2 evenings" in await stats(club)


async def test_a_season_by_name_and_one_named_like_a_year(club):
    await club.beat(club.ben, club.cy)
    await club.apply("season start", name="Spring")
    await club.beat(club.cy, club.dot)
    await club.beat(club.cy, club.eve)
    await club.apply("season start", name="2026")
    for typed, plays in {
        "spring": "2 plays",
        "last season": "2 plays",
        "season 1": "1 play ",
    }.items():
        assert plays in await stats(club, period=typed)
    (await stats(club, period="2026")).refused("season 2026 or calendar 2026")
    offered = await club.complete(club.ben, "stats", "period", "2026")
    assert "3 plays" in await stats(club, period=offered["2026"])
    assert "No plays" in await stats(club, period=offered["2026 (season)"])
    assert "2 plays" in await stats(club, period="Spring (season)")


async def test_a_season_that_two_games_have_needs_the_game(club):
    await club.load(SHEET)
    for game in ("Azul", "Chess"):
        await club.apply("season start", name="Spring", ladder=game)
    (await stats(club, period="first season")).refused("Give one of them as ladder")
    assert "4 plays" in await stats(club, period="first season", ladder="Azul")


async def test_a_hidden_player_counts_but_is_not_named(club):
    await club.load(SHEET)
    await club.run(club.ada, "player hide", player="Pat")
    seen = await stats(club)
    assert "5 plays" in seen and "by 3 players" in seen and "Pat" not in seen
    assert "Wins: 3 of 4" in await stats(club, player="Pat")


async def test_corrections_reach_it(club):
    await club.load(SHEET + "2025-12-05,Azul,Kimberly,Sam\n")
    await club.apply("match void", id=1)
    await club.apply("player merge", player="Kimberly", into="Kim")
    await club.wait(DAY)
    assert "5 plays of 2 games on 3 evenings, by 3 players" in await stats(club)
    assert "3 plays of 2 games, on 3 of 3 evenings" in await stats(club, player="Kim")


async def test_undated_plays_count_only_in_all_time(club):
    await club.load("Winner,Loser\nPat,Sam\nPat,Kim\n")
    seen = await stats(club)
    assert "2 plays, by 3 players" in seen and "Most plays: Pat (2)" in seen
    assert "2 plays have no date" in seen
    assert "No plays" in await stats(club, period="this year")


async def test_another_servers_plays_stay_out(club):
    await (await club.neighbour()).load(SHEET)
    assert "No plays" in await stats(club)


async def with_guests(club, *names):
    await club.rank(" > ".join(names), ladder="Warm-up")
    await club.apply("match void", id=1)
    for game in ("Azul", "Golf", "Pandemic"):
        await club.run(club.ada, "ladder create", name=game)


async def test_high_scores_follow_which_score_wins(club):
    await with_guests(club, "Pat", "Sam", "Kim")
    for scores in ("Pat 71, Sam 65", "Sam 80.5, Kim 12, Pat 79"):
        await club.run(club.ada, "report scores", scores=scores, ladder="Azul")
    golf = {"scores": "Pat + Kim -3, Sam 4", "best": "lowest", "ladder": "Golf"}
    await club.run(club.ada, "report scores", **golf)
    assert "Azul 80.5 by Sam · Golf -3 by Pat + Kim (lowest wins)" in await stats(club)
    assert "High score: 79" in await stats(club, player="Pat", ladder="Azul")
    await club.run(club.ada, "player hide", player="Sam")
    assert "High score: 79 by Pat" in await stats(club, ladder="Azul")


async def test_co_operative_plays_count_with_the_rest(club):
    await with_guests(club, "Pat", "Sam", "Kim")
    for players, won in (("Pat, Sam", True), ("Pat, Kim", False), ("Pat", True)):
        await club.run(club.ada, "report coop", players=players, won=won, ladder="Pandemic")
    assert "3 plays on 1 evening, by 3 players" in await stats(club)
    await club.rank("Sam > Kim", ladder="Azul", date="3 days ago")
    seen = await stats(club)
    assert "Pandemic (3), Azul (1)" in seen and "Co-operative: won 2, lost 1" in seen
    assert "Most evenings: Sam (2), Kim (2), Pat (1)" in seen
    assert "Co-operative: won 0, lost 1" in await stats(club, player="Kim")
    assert "Co-operative" not in await stats(club, ladder="Azul")


async def test_a_game_that_is_left_out_of_all_games_was_still_played(club):
    await club.load(SHEET)
    await club.apply("ladder overall", ladder="Chess", include=False)
    seen = await stats(club, period="2025")
    assert "4 plays of 2 games" in seen and "Sam (3), Pat (2), Kim (2)" in seen
    assert "Wins: 0 of 1" in await stats(club, player="Kim")


async def test_the_most_wins_and_one_line_for_one_leader(club):
    for loser in (club.cy, club.dot):
        await club.beat(club.ben, loser)
    await club.beat(club.cy, club.dot)
    seen = await club.run(club.ben, "stats")
    assert "Most wins: Ben (2), Cy (1)" in seen and "Biggest climb" not in seen


async def test_sets_and_points_may_be_typed_from_either_side(club):
    await club.beat(club.ben, club.cy, score="11-7, 9-11, 11-5")
    await club.run(club.ben, "report loss", opponent=club.cy, score="8-11, 10-12")
    await club.beat(club.ben, club.cy, score="3-1")  # This may be sets, so it gives no points.
    await club.beat(club.ben, club.dot, score="7-6(4), 6-3")
    versus = await club.run(club.cy, "versus", opponent=club.ben)
    assert "Cy: sets 3–2, points 46–49 (−3), over 2 games" in versus
    stats = await club.run(club.ben, "stats", player=club.ben)
    assert "Main: sets 4–3, points 62–55 (+7), over 3 games" in stats


async def test_the_picks_lead_with_the_one_that_wins(club):
    for winner, loser in ((club.ben, club.cy), (club.cy, club.ben), (club.dot, club.eve)):
        await club.beat(winner, loser, **{"as": "White", "against": "Black"})
    text = (await club.run(club.ben, "stats")).text
    assert "White does best: it won 3 of 3, though that may be luck." in text
    assert text.index("White won 3 of 3") < text.index("Black won 0 of 3")

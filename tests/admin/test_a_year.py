"""Digests, seasons that start by themselves, and the review, over a club's year."""

import io
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest
from PIL import Image

from tests.support.club import DAY, HOUR, plain
from tests.support.reference import changes

pytestmark = pytest.mark.usefixtures("painted_charts")

BERLIN = ZoneInfo("Europe/Berlin")


def titled(club, words):
    cards = [message for message in club.channel.history() if message.embeds]
    return [card for card in cards if words in (card.embeds[0].title or "")]


def titles(club, words):
    return [card.embeds[0].title for card in titled(club, words)]


async def wait_until(club, day, hour=19, zone=BERLIN):
    moment = datetime(day.year, day.month, day.day, hour, tzinfo=zone)
    await club.wait((moment - club.env.now()).total_seconds())


async def be_off_until(club, day, zone=BERLIN):
    await club.simulation.bot.timers.stop()
    await wait_until(club, day, 12, zone)
    await club.simulation.restart()
    await club.wait(60)


async def test_a_year_has_each_digest_and_each_season_once(club):
    await club.run(club.ada, "settings timezone", value="Europe/Berlin")
    await club.run(club.ada, "board digest", every="week")
    await club.apply("season start", ladder="Every ladder", every="quarter")
    rng, members, played = Random(0), [club.ben, club.cy, club.dot, club.eve], []
    for week in range(52):
        friday = date(2026, 1, 2) + timedelta(weeks=week)
        if week in (25, 26) or week % 5 == 4:  # Nobody plays, or the bot is off.
            continue
        await wait_until(club, friday)
        for _ in range(2):
            winner, loser = rng.sample(members, 2)
            await club.beat(winner, loser)
            played.append((friday, winner.name, loser.name))
        if week % 9 == 0:
            await club.simulation.restart()
        if week == 23:
            await wait_until(club, date(2026, 6, 19))
            await club.beat(club.ben, club.cy)
            played.append((date(2026, 6, 19), "Ben", "Cy"))
            await be_off_until(club, date(2026, 7, 2))  # That misses two Mondays and a quarter.
        if week == 40:
            await club.apply("match void", id=len(played) - 3)
            del played[-4]
            await club.wait(60)
            assert "1 play on 1 evening" in plain(titled(club, "Week of 21 Sep")[0])
    await wait_until(club, date(2027, 1, 1), 1)

    mondays = sorted({day - timedelta(days=4) for day, _, _ in played})
    assert titles(club, "Week of") == [f"Week of {day.day} {day:%b %Y}" for day in mondays]
    seasons = ["Q2 2026", "Q3 2026", "Q4 2026", "Q1 2027"]
    assert titles(club, "has begun") == [f"{name} has begun on every ladder" for name in seasons]
    starts = [at for (at,) in club.sql("SELECT at FROM events WHERE kind = 'season' ORDER BY at")]
    firsts = [(2026, 4), (2026, 7), (2026, 10), (2027, 1)]
    assert starts == [datetime(*month, 1, tzinfo=BERLIN).timestamp() for month in firsts]
    assert not any(card.content for card in titled(club, "Week of"))

    ratings = dict.fromkeys((member.name for member in members), 1500)
    for quarter in range(4):
        for day, winner, loser in played:
            if (day.month - 1) // 3 == quarter:
                for name, change in changes(
                    [(1, [winner]), (2, [loser])], ratings, lambda _: 32
                ).items():
                    ratings[name] += change
        ratings = {name: 1500 + (rating - 1500) / 2 for name, rating in ratings.items()}
    assert await club.ratings() == pytest.approx(ratings)

    review = await club.press(club.ben, await club.run(club.ben, "stats", period="2026"), "Review")
    [(name, wins)] = Counter(winner for _, winner, _ in played).most_common(1)
    said = review.message.attachments[0].description
    assert f"{len(played)} plays" in said and f"Most wins: {name} {wins}," in said
    assert Image.open(io.BytesIO(await review.file("chart.png"))).width == 676


async def test_a_digest_tells_the_weeks_story_and_names_no_hidden_player(club):
    await club.beat(club.ben, club.cy)
    await wait_until(club, date(2026, 1, 6))
    await club.run(club.ada, "board digest", every="week")
    for loser in (club.ben, club.dot, club.eve):
        await club.beat(club.cy, loser)
    await wait_until(club, date(2026, 1, 12), 1, UTC)
    [digest] = titled(club, "Week of 5 Jan 2026")
    assert plain(digest).splitlines()[1:] == [
        "3 plays on 1 evening, by 4 players",
        "New leader: Cy leads Main with 1533, ahead of Ben",
        "Biggest climb: Cy +48.6",
        "Biggest upset: Cy beat Ben (match 2), on an expected score of 45.4%",
        "Streak: Cy won 3 in a row",
        "Newcomers: Dot and Eve",
    ]
    await club.run(club.ada, "player hide", player=club.cy)
    await club.wait(60)
    assert "Cy" not in plain(club.message(digest.id))


async def test_after_a_long_stop_only_the_latest_digest_comes_and_off_ends_them(club):
    await club.run(club.ada, "board digest", every="month")
    await club.beat(club.ben, club.cy)
    await club.simulation.bot.timers.stop()
    await wait_until(club, date(2026, 2, 10))
    await club.beat(club.ben, club.cy)
    await be_off_until(club, date(2026, 3, 20))
    assert titles(club, " 2026") == ["February 2026"]
    assert "The next comes in" in await club.run(club.ada, "settings show")
    await club.beat(club.ben, club.cy)
    await club.run(club.ada, "board digest", every="off")
    await club.wait(40 * DAY)
    assert titles(club, " 2026") == ["February 2026"]
    (await club.run(club.ada, "board digest", every="off")).refused("no such digest")


@pytest.fixture
async def three_games(club):
    rows = ["Azul,Pat,Sam"] * 3 + ["Chess,Sam,Pat"] * 3
    await club.load("\n".join(["game,winner,loser", *rows]))
    await club.run(club.ada, "ladder create", name="Darts")
    return club


def seasons_on(club):
    sql = """SELECT name FROM events JOIN ladders ON ladders.id = ladder
             WHERE kind = 'season' AND NOT void ORDER BY name"""
    return [name for (name,) in club.sql(sql)]


async def test_every_ladder_has_one_preview_one_announcement_and_one_undo(three_games):
    club, before = three_games, await three_games.ratings("Azul")
    assert "Every ladder" in await club.complete(club.ada, "season start", "ladder", "ev")
    done = await club.apply("season start", name="Spring", ladder="Every ladder")
    assert "Azul: 🥇 Pat · 🥈 Sam" in done and "Chess: 🥇 Sam" in done
    assert seasons_on(club) == ["All games", "Azul", "Chess"]
    await club.apply("season undo")
    assert seasons_on(club) == [] and await club.ratings("Azul") == before


async def test_a_schedule_skips_idle_ladders_follows_the_zone_and_can_be_stopped(three_games):
    club = three_games
    await club.apply("season start", ladder="Every ladder", every="month")
    assert "February 2026, starts by itself on 1 Feb 2026" in await club.run(
        club.ada, "settings show"
    )
    await club.wait(HOUR)
    await club.beat(club.ben, club.cy, ladder="Chess")
    await club.run(club.ada, "settings timezone", value="Asia/Tokyo")
    await wait_until(club, date(2026, 1, 31), 16, UTC)
    assert Counter(seasons_on(club)) == {"All games": 2, "Azul": 1, "Chess": 2}
    await club.run(club.ada, "season start", every="off")
    await club.beat(club.ben, club.cy, ladder="Chess")
    await club.wait(40 * DAY)
    assert len(seasons_on(club)) == 5


async def test_schedules_move_with_an_archive(three_games):
    await three_games.apply("season start", ladder="Azul", every="year")
    archive = await (await three_games.run(three_games.ada, "export")).file("archive.json")
    other = await three_games.neighbour()
    await other.load(archive, name="archive.json")
    assert "Seasons on Azul: The next season, 2027" in await other.run(other.ada, "settings show")
    assert len(other.sql("SELECT * FROM timers WHERE kind = 'season-due'")) == 2


async def test_a_players_review_of_a_season(club):
    await club.beat(club.dot, club.eve)
    await club.apply("season start", name="Spring")
    for winner, loser in [(club.ben, club.cy)] * 3 + [(club.cy, club.ben)] * 2:
        await club.wait(2 * DAY)
        await club.beat(winner, loser, **{"as": "White", "against": "Black"})
    assert "Review" not in (await club.run(club.ben, "stats")).buttons
    figures = await club.run(club.ben, "stats", period="Spring", player=club.cy)
    review = await club.press(club.cy, figures, "Review")
    assert "Cy's Spring" in review
    assert review.message.attachments[0].description == (
        "5 plays, 5 evenings, 2 wins. Main: 5 plays, won 2. Closest rivalry: Cy 2–3 Ben."
    )


async def test_a_report_that_waits_at_the_boundary_can_still_be_confirmed(club):
    await club.run(club.ada, "settings confirmation", value="opponent")
    await club.apply("season start", every="month")
    await wait_until(club, date(2026, 1, 31), 22, UTC)
    card = await club.beat(club.ben, club.cy)
    await wait_until(club, date(2026, 2, 1), 8, UTC)
    await club.press(club.cy, card, "Confirm")
    assert await club.ratings() == {"Ben": 1508, "Cy": 1492}
    await club.wait(2 * DAY)
    (await club.beat(club.dot, club.eve, date="31 January")).refused("season that has closed")


async def test_an_empty_season_takes_the_name_of_the_period_in_which_it_is_played(club):
    await club.apply("season start", every="month")
    await wait_until(club, date(2026, 3, 10))
    await club.wait(60)
    await club.beat(club.ben, club.cy)
    assert "Main leaderboard · March 2026" in await club.run(club.ben, "leaderboard")
    assert seasons_on(club) == ["Main"]


async def test_undo_takes_back_the_latest_start_of_several_ladders(three_games):
    club = three_games
    await club.apply("season start", name="Spring", ladder="Every ladder")
    await club.run(club.ada, "ladder default", ladder="Azul")
    await club.beat(club.ben, club.cy, ladder="Chess")
    await club.apply("season start", name="Summer", ladder="Every ladder")
    assert "Take back Summer on All games and Chess?" in await club.run(club.ada, "season undo")

"""What the pages say, against worked examples and the cards."""

import csv
import json
from datetime import date, timedelta
from random import Random

import pytest

from bot.web import site as website
from tests.support.cups import start, win
from tests.support.website import Site, publish

AWKWARD = [
    "<script>alert(1)</script>",
    '"><img src=x>',
    "</text></svg>",
    "{{ 7 * 7 }}",
    "../../index.html",
    "O'Neil & Co",
    "CON",
    "#1? 100%",
    "שרה",
    "山田 🎲",
    "W" * 64,
]


@pytest.fixture
def site(elobot, club, tmp_path):
    return lambda: publish(elobot, club, tmp_path / "site")


def write_history(path):
    """Long enough to page the games, a leaderboard, the matches and a history."""
    rng = Random(1)
    games = [*AWKWARD[:6], *(f"The {number} Isles" for number in range(60))]
    rows = [("match", "date", "game", "player", "team", "place")]
    for number in range(330):
        day = date(2020, 1, 1) + timedelta(days=number)
        game = games[number] if number < len(games) else games[number % 2]
        players = [*rng.sample(AWKWARD, rng.choice([1, 2, 3])), f"Guest {number % 120}"]
        rng.shuffle(players)
        for seat, player in enumerate(players):
            team = seat // 2 if len(players) == 4 else seat
            rows.append((number, day, game, player, team + 1, team + 1))
    with path.open("w", newline="", encoding="utf-8") as sheet:
        csv.writer(sheet).writerows(rows)
    return path


def test_every_link_resolves_and_names_stay_text(elobot, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.web.player_pages._ROWS_TO_A_PAGE", 2)
    sheet = write_history(tmp_path / "history.csv")
    elobot("site", sheet, "--output", tmp_path / "site", "--title", AWKWARD[0])
    site = Site(tmp_path / "site")
    pages = site.walk()
    assert {"games-2.html", "matches/14.html", "ladders/0/index-everyone-2.html"} <= site.addresses
    assert any("/player" in name and "-2" in name for name in site.addresses)
    for page in pages:
        assert not page.tags & {"script", "img", "style"}
        assert not [name for name in page.attributes if name.startswith(("style", "on"))]
    headings = {page.lines[2] for page in pages if "/player" in page.address}
    assert set(AWKWARD) < headings
    listed = json.loads(site.files["ladders/0/standings.json"])
    assert set(AWKWARD) < {line["player"] for line in listed}


async def test_an_empty_server_has_a_site(club, site):
    await club.run(club.ada, "settings timezone", value="Europe/Oslo")
    assert "No games yet" in site()["wall.html"]
    site().walk()
    await club.run(club.ada, "ladder create", name="Chess")
    assert "No rated games yet." in site().home
    site().walk()


async def test_from_the_server_to_a_ladder_a_player_and_a_match(club, site):
    await club.beat(club.ben, club.cy)
    await club.beat(club.cy, club.ben, score="3-1")
    home = site().home
    assert "Cy beat Ben Cy +17.5 Ben −17.5" in home
    ladder = home.follow("Full standings")
    assert "1 Cy 1W 1L 1501? 1W 1L 2 Ben 1W 1L 1499? 1W 1L" in ladder
    player = ladder.follow("Ben")
    assert "Rank 2nd of 2 Games 2 1W 1L Peak 1516" in player
    match = player.follow("Cy beat Ben")
    assert "Cy beat Ben · 3-1" in match.lines
    assert "Cy 1484 → 1501 32 × (1 − 0.454) = +17.5 Expected 45.4%, scored 100.0%" in match


async def test_a_matchs_arithmetic_is_its_cards_under_the_rules_of_its_day(club, site):
    await club.rank("@Ben + @Cy > @Dot")
    await club.run(club.ada, "settings k", value=20)
    await club.rank("@Dot > @Ben = @Cy > @Eve")
    page = site()["matches/1.html"]
    assert "Elo, K 32" in page and "Elo, K 20" in page
    for number, seats in ((1, 3), (2, 4)):
        card = await club.run(club.ben, "match show", id=number)
        sums = [line for line in card.lines if "→" in line or line.startswith("Expected")]
        assert len(sums) > seats
        for line in sums:
            assert line.replace(":", "") in page
    await club.apply("settings system", value="glicko2")
    assert "deviation now" in site()["matches/1.html"]


async def test_the_grid_counts_each_pair_of_opponents(club, site):
    await club.rank("@Ben > @Cy > @Dot")
    await club.rank("@Ben + @Dot > @Cy")
    await club.rank("@Cy = @Ben")
    grid = site().home.follow("Full standings").follow("Head to head")
    assert "Ben Dot Cy" in grid.lines
    assert {"Ben 1–0 2–0 1 drawn", "Dot 0–1 1–1", "Cy 0–2 1 drawn 1–1"} < set(grid.lines)


async def test_the_grid_holds_a_whole_club_and_says_who_is_left_out(club, site):
    rows = [f"2025-12-01,Winner {number},Loser {number}" for number in range(10)]
    await club.load("\n".join(["date,winner,loser", "2020-01-01,Pat,Sam", *rows]))
    grid = site()["ladders/1/head-to-head.html"]
    assert {"Winner 9 1–0", "Loser 9 0–1"} < set(grid.lines)
    assert "Left out: 2 players away over 90 days." in grid


async def test_seasons_and_tiers(club, site):
    await club.run(club.ada, "tier set", name="Gold", rating=1510)
    await club.beat(club.ben, club.cy)
    await club.apply("season start", name="Spring")
    written = site()
    written.walk()
    ladder = written.home.follow("Full standings")
    assert "Gold from 1510" in ladder.lines
    assert "1 Ben 0W 0L 1508?" in ladder
    assert "1 Ben Gold 1W 0L 1516?" in ladder.follow("First season")
    assert "Spring began" in ladder.follow("Ben")


async def test_links_resolve_after_every_kind_of_correction(club, site):
    for game in ("Chess", "Go", "Darts", "Checkers", "Pandemic"):
        await club.run(club.ada, "ladder create", name=game)
    await club.rank("@Ben > Zed", ladder="Chess")
    await club.rank("@Ben > @Cy", ladder="Go")
    await club.rank("@Dot > @Ben", ladder="Darts")
    await club.rank("@Cy > @Dot", ladder="Checkers")
    await club.rank("@Dot > @Cy", ladder="Chess")
    await club.run(club.ada, "report coop", players="me Ben", won=True, ladder="Pandemic")
    await club.seed("Go", Eve=1700)
    await club.apply("ladder overall", ladder="Darts", include=False)
    await club.apply("ladder merge", ladder="Checkers", into="Go")
    await club.apply("player link", guest="Zed", member=club.cy)
    await club.apply("match void", id=5)
    written = site()
    written.walk()
    ben = written.home.follow("Ben")
    assert "Ben + Ada won together" in ben
    assert "Dot beat Ben" not in ben
    assert "Dot beat Ben" in ben.follow("Darts")
    assert "Match 5" not in written["matches/1.html"]


async def test_someone_with_only_co_operative_plays_has_a_page_and_no_rating(club, site):
    players = f"me {club.ben.mention} {club.eve.mention}"
    await club.run(club.ada, "report coop", players=players, won=True)
    await club.run(club.ada, "player hide", player=club.eve)
    written = site()
    assert not any("Eve" in page for page in written.walk())
    ben = written["matches/1.html"].follow("Ben")
    assert "Co-operative 1 of 1 won" in ben and "won together" in ben and "1500" not in ben

    for game in ("Chess", "Go"):
        await club.run(club.ada, "ladder create", name=game)
        await club.beat(club.cy, club.dot, ladder=game)
    written = site()
    written.walk()
    assert "won together" in written["matches/1.html"].follow("Ben")


async def test_a_players_page_says_which_rating_it_shows(club, site):
    await club.load("game,winner,loser\nGo,Pat,Sam\nChess,Sam,Pat\n")
    pat = site().home.follow("Games").follow("Go").follow("Pat")
    assert "Rating 1516?" in pat and "Pat beat Sam" in pat and "Sam beat Pat" not in pat
    pat = pat.follow("Form, rivals and other games")
    assert "All games rating 1500?" in pat and "Go 1516? 1W 0L" in pat


async def test_standings_json_is_the_commands_without_ids(club, site, elobot):
    await club.rank("@Ben > @Cy > Zed")
    printed = elobot.json("standings", "--server", club.guild.id)
    assert printed[0]["discord_id"] == str(club.ben.id)
    published = json.loads(site().files["ladders/1/standings.json"])
    assert published == [line | {"discord_id": None} for line in printed]


async def test_a_single_page_is_the_same_as_its_file(club, site, tmp_path):
    await club.load("game,winner,loser\nGo,A,B\nGo,C,D\nGo,A,C\nChess,B,A\nChess,E,F\nGo,G,H\n")
    written = site()
    app, visitor = club.simulation.bot.app, website.visitor(club.guild.id)
    for address in written.addresses:
        document = await app.read(visitor, website.render, address, "Leaderboards")
        assert document.body == written.files[address], address


async def test_other_addresses_are_no_pages(club):
    await club.beat(club.ben, club.cy)
    app, visitor = club.simulation.bot.app, website.visitor(club.guild.id)
    for address in (
        *("", "/index.html", "index.html\n", "../index.html", "templates/base.html"),
        *("games-1.html", "games-2.html", "matches/0.html", "matches/2.html", "matches/01.html"),
        *("ladders/0/index.html", "ladders/2/wall.html", f"ladders/{10**30}/index.html"),
        *("ladders/1/index-2.html", "ladders/1/season1.html", "ladders/1/season2.html"),
        *("ladders/1/player9.html", "ladders/1/player1-2.html", "ladders/0/player1.html"),
    ):
        assert await app.read(visitor, website.render, address, "Club") is None, address


async def test_lists_of_players_and_games_and_every_rival(club, site):
    rows = "".join(f"Go,Pat,R{n}\n" for n in range(12))
    await club.load(f"game,winner,loser\n{rows}Azul,Abe,Pat\n")
    home = site().home
    assert "Abe Pat R0 R1 R10" in home.follow("Players")
    assert "Azul 1 rated match Abe 1516 Go" in home.follow("Games")
    pat = home.follow("Players").follow("Pat")
    assert all(f"R{n} 1–0" in pat for n in range(12)) and "Last game Abe beat Pat" in pat


async def test_a_tile_says_who_is_away_and_the_wall_agrees_with_its_table(club, site):
    await club.load("date,game,winner,loser\n2024-01-05,Go,Pat,Sam\n2024-01-05,Go,Pat,Sam\n")
    await club.rank("@Ben > @Cy", ladder="Go")
    await club.rank("@Dot > @Eve", ladder="Chess")
    await start(club, "knockout", "@Ben, @Dot", ladder="Go")
    written = site()
    assert "Ben 1516 Pat (1531) is away" in written.home
    assert "Dot +8.0 Eve −8.0" in written["wall.html"]
    assert "Final Ben vs Dot" in written["wall.html"]


async def test_the_wall_has_a_whole_round_its_table_and_for_some_hours_the_winner(club):
    await start(club, "swiss", ", ".join(f"P{number}" for number in range(16)), name="Open")
    await start(club, "knockout", "@Ben, @Dot")
    await win(club, "Ben")

    async def wall():
        visitor = website.visitor(club.guild.id)
        app = club.simulation.bot.app
        return (await app.read(visitor, website.render, "wall.html", "Club")).body.decode()

    await club.wait(5 * 3600)
    page = await wall()
    assert page.count(" vs ") == 8 and page.count("<b>0</b>") == 16
    assert "🏆 Ben won." in page and 'content="19"' in page
    await club.wait(2 * 3600)
    assert "🏆" not in await wall() and 'content="5"' in await wall()


async def test_a_games_results_a_year_and_a_linked_guests_bookmark(club, site, monkeypatch):
    monkeypatch.setattr("bot.web.ladder_pages._RESULTS_TO_A_PAGE", 2)
    await club.rank("Gus > @Ben > @Cy")
    for _ in range(2):
        await club.beat(club.ben, club.dot)
    home = site().home
    older = home.follow("Full standings").follow("All results").follow("2")
    assert "Gus won, ahead of Ben and Cy" in older and "Dot" not in older
    assert "plays 3" in home.follow("2026") and "Ben 2 of 3" in home.follow("2026")
    assert "Last game 3rd of 3 · Gus won" in home.follow("Full standings").follow("Cy")

    bookmark = home.follow("Full standings").follow("Gus").address
    await club.apply("player link", guest="Gus", member=club.eve)
    assert "Eve won" in site()[bookmark].follow("the page of Eve")
    site().walk()


async def test_the_race_has_a_leader_who_has_not_played_lately(club, site, monkeypatch):
    monkeypatch.setattr("bot.services.views.leaders._CURVE_GAMES", 3)
    await club.seed(Ben=1900)
    await club.beat(club.ben, club.cy)
    for _ in range(3):
        await club.beat(club.cy, club.dot)
    assert any(line.startswith("Ben 1903 Cy") for line in site().home.lines)

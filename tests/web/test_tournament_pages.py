"""A tournament's bracket or crosstable."""

from bot.web import tournament_pages
from tests.support.cups import create, start, to_play, win
from tests.support.website import publish


async def test_a_bracket_with_a_bye_and_a_hidden_entrant(club, elobot, tmp_path):
    club.member("Shyvonne")
    await start(club, "knockout", "@Ben, @Cy, @Shyvonne")
    await win(club, "Shyvonne", "Ben")
    await club.run(club.ada, "player hide", player=club.member("Shyvonne"))
    site = publish(elobot, club, tmp_path / "site")
    assert not any("Shyvonne" in page for page in site.walk())
    cup = site.home.follow("Cup")
    assert "Ben won." in cup.lines
    assert "Semi-final 1 Ben bye 2 Cy 0 3 Hidden player 1 Final 1 Ben 1 3 Hidden player 0" in cup


async def test_a_crosstable_shows_a_disputed_game_as_unplayed(club, elobot, tmp_path):
    await start(club, "round-robin", "@Ben, @Cy, @Dot")
    await club.beat(club.ben, club.cy, game="Cup · Round 2")
    question = await club.run(club.ben, "report draw", opponent=club.dot)
    await club.answer(club.ben, question, "Cup · Round 3")
    [last] = to_play(club).values()
    await win(club, "Dot")
    await club.press(club.cy, last, "Dispute")
    site = publish(elobot, club, tmp_path / "site")
    assert not any("disput" in page for page in site.walk())
    cup = site.home.follow("Cup")
    assert "Ben leads with 1½ points." in cup.lines
    assert "1. Ben 1½ ½ 1 0.25 1693 2. Dot ½ ½ 0.75 1500 3. Cy 0 0 0 700" in cup


async def test_a_swiss_names_each_rounds_opponent(club, elobot, tmp_path):
    await start(club, "swiss", "@Ben, @Cy, @Dot", rounds=2)
    await club.wait(5)
    assert len(to_play(club)) == 1
    await win(club, "Ben")
    await club.wait(5)
    cup = publish(elobot, club, tmp_path / "site").home.follow("Cup")
    assert "Ben 1 1 vs Cy vs Dot" in cup
    assert "Dot 1 1 bye vs Ben" in cup


async def test_one_that_has_not_started_has_no_page(club, elobot, tmp_path):
    await create(club, "double-elimination", "@Ben, @Cy")
    site = publish(elobot, club, tmp_path / "site")
    site.walk()
    assert "None has started yet." in site.home.follow("Tournaments")


async def test_a_long_crosstable_is_paged(club, elobot, tmp_path, monkeypatch):
    monkeypatch.setattr(tournament_pages, "_ENTRANTS_TO_A_PAGE", 2)
    await start(club, "round-robin", "@Ben, @Cy, @Dot")
    await club.beat(club.ben, club.cy, game="Cup · Round 2")
    await club.beat(club.ben, club.dot, game="Cup · Round 3")
    await club.beat(club.cy, club.dot, game="Cup")
    site = publish(elobot, club, tmp_path / "site")
    site.walk()
    first, second = site["tournaments/1.html"], site["tournaments/1-2.html"]
    assert "2. Cy 1 0 1" in first and "3. Dot 0 0 0" not in first
    assert "3. Dot 0 0 0" in second and "2. Cy 1 0 1" not in second


async def test_a_series_is_one_result_with_the_arithmetic_of_each_game(club, elobot, tmp_path):
    await start(club, "knockout", "@Ben, @Cy", best_of=3)
    await win(club, "Ben", "Cy", "Ben")
    site = publish(elobot, club, tmp_path / "site")
    site.walk()
    assert "Ben beat Cy 2–1" in site.home
    page = site["matches/1.html"]
    assert "Game 2: Cy beat Ben" in page and "32 × (0 − 0.546) = −17.5" in page
